//! The circuits of Hash256, from chapter 6 of Chou, *Accelerating pre- and post-quantum cryptography*:
//! the product in the tower GF(256), and the additive FFT from 32 coefficients to 64 values.
//!
//! Write w(n) for the sum of the elements of the Cantor basis that the bits of n choose. The map
//! x^2 + x takes w(n) to w(n / 2). Coefficients are in the basis of products of that map's iterates,
//! so the layer that splits on iterate k has the constant w(n >> k) at position n, and there is no
//! radix conversion.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use widelane_circuit::compile::{Machine, Options, compile};
use widelane_circuit::linear::{self, Matrix};
use widelane_circuit::{Builder, Circuit, Wire};

const CANTOR_BASIS: [u8; 6] = [0x01, 0x02, 0x05, 0x08, 0x10, 0x2b];

/// The field of 2n bits is that of n bits with a root of x^2 + x + c. These are n and c.
const EXTENSIONS: [(usize, u8); 3] = [(1, 0x1), (2, 0x2), (4, 0x8)];

type Element = Vec<Wire>;

pub(super) fn kernels() -> Result<String> {
    let is_cantor = |n: usize| times(point(n), point(n)) ^ point(n) == point(n / 2);
    ensure!((0..64).all(is_cantor), "the basis is not Cantor's");

    let mut maps = LinearMaps::default();
    let first = first_layers(&mut maps)?;
    let last = (0..16).map(|coset| last_layers(&mut maps, coset)).collect::<Result<Vec<_>>>()?;
    let (mut text, mut options) = (constants(), Options::default());
    options.rounds = Some(10_000);
    for (suffix, machine) in [("", Machine::AVX2), ("_ternary", Machine::AVX512)] {
        let mut functions = String::new();
        let mut write = |name: &str, circuit: &Circuit| -> Result<usize> {
            let program = compile(circuit, &machine, &options)?;
            functions += &format!("\n{}", program.to_lanes(&format!("{name}{suffix}"))?);
            Ok(program.report().gates)
        };
        let product = write("multiply_add", &multiply_add(&mut maps, machine.ternary)?)?;
        let mut transform = 4 * write("first_layers", &first)?;
        for (coset, circuit) in last.iter().enumerate() {
            transform += write(&format!("coset_{coset}"), circuit)?;
        }
        let per_bit = (512 + 2 * transform + 64 * product) as f64 / 512.0;
        text += &format!(
            "\n// A pair of elements takes 512 gates to add the key, 2 transforms of {transform}, and 64 \
             products\n// with their sums, of {product}. That is {per_bit:.2} gates a bit.\n{functions}\n{}",
            choice_of_coset(suffix),
        );
    }
    Ok(text)
}

/// The element w(n).
fn point(n: usize) -> u8 {
    (0..6).filter(|i| n >> i & 1 == 1).fold(0, |sum, i| sum ^ CANTOR_BASIS[i])
}

/// The product in GF(256). A subfield has the low bits.
fn times(a: u8, b: u8) -> u8 {
    let Some(&(half, c)) = EXTENSIONS.iter().rev().find(|&&(half, _)| (a | b) >> half != 0) else {
        return a & b;
    };
    let [(a0, a1), (b0, b1)] = [a, b].map(|x| (x & ((1 << half) - 1), x >> half));
    let high = times(a0, b1) ^ times(a1, b0 ^ b1);
    times(a0, b0) ^ times(c, times(a1, b1)) ^ high << half
}

/// What the inverse transform and the reduction multiply by.
fn constants() -> String {
    let multiples = |c: u8| format!("{:?}", [0, 1, 2, 3, 4, 5, 6, 7].map(|i| times(c, 1 << i)));
    let rows: String = (0..32).map(|n| format!("    {},\n", multiples(point(2 * n)))).collect();
    format!(
        "/// Row n has the products of the point 2 n with each bit of a byte.\n\
         pub(crate) const EVEN_POINTS: [[u8; 8]; 32] = [\n{rows}];\n\n\
         /// The same for the root that extends GF(16) to GF(256).\n\
         pub(crate) const ALPHA_8: [u8; 8] = {};\n",
        multiples(0x10),
    )
}

fn choice_of_coset(suffix: &str) -> String {
    let arm = |coset| format!("        {coset} => coset_{coset}{suffix}(x0, x1, x2, x3, y),\n");
    format!(
        "#[inline(always)]\npub(crate) fn last_layers{suffix}<V: widelane_simd::Lanes>\
         (coset: usize, [x0, x1, x2, x3]: [&[V; 8]; 4], y: &mut [V; 32]) {{\n    match coset {{\n{}        \
         _ => unreachable!(),\n    }}\n}}\n",
        String::from_iter((0..16).map(arm)),
    )
}

/// From 8 coefficients to the values at the first 16 points. Its constants are in GF(16).
fn first_layers(maps: &mut LinearMaps) -> Result<Circuit> {
    let mut builder = Builder::new();
    let coefficients: Vec<_> = builder.input(64).chunks(8).map(Element::from).collect();
    let values = evaluate(&mut builder, maps, &coefficients, 0, 4)?;
    builder.output(&values.concat());
    Ok(builder.finish()?)
}

/// From the values at w(`coset`) of the four parts of a polynomial, to its own at the four points
/// from w(4 `coset`) on.
fn last_layers(maps: &mut LinearMaps, coset: usize) -> Result<Circuit> {
    let mut builder = Builder::new();
    let parts = [(); 4].map(|()| builder.input(8));
    let values = evaluate(&mut builder, maps, &parts, 2 * coset, 2)?;
    builder.output(&values.concat());
    Ok(builder.finish()?)
}

/// Splits `f` on its highest iterate, which takes the `count` values from w(`first`) on.
fn evaluate(
    builder: &mut Builder,
    maps: &mut LinearMaps,
    f: &[Element],
    first: usize,
    count: usize,
) -> Result<Vec<Element>> {
    if f.len() == 1 {
        return Ok(f.to_vec());
    }
    let rows: Vec<_> = (first..first + count).map(|n| vec![1, point(n)]).collect();
    let (low, high) = f.split_at(f.len() / 2);
    let sums = (low.iter().zip(high))
        .map(|(low, high)| maps.apply(builder, &rows, &[low, high]))
        .collect::<Result<Vec<_>>>()?;
    let mut values = Vec::new();
    for i in 0..count {
        let rest: Vec<_> = sums.iter().map(|sum| sum[i].clone()).collect();
        values.extend(evaluate(builder, maps, &rest, 2 * (first + i), 2)?);
    }
    Ok(values)
}

/// `x0 x1 + x2`. Karatsuba's method pays down to GF(4), or with ternary logic, down to GF(16).
fn multiply_add(maps: &mut LinearMaps, is_ternary: bool) -> Result<Circuit> {
    let mut builder = Builder::new();
    let [a, b, sum] = [(); 3].map(|()| builder.input(8));
    let plain_bits = if is_ternary { 4 } else { 2 };
    let sum = add_product(&mut builder, maps, plain_bits, &sum, &a, &b)?;
    builder.output(&sum);
    let circuit = builder.finish()?;

    let bits = |byte: u8| (0..8).map(move |i| byte >> i & 1 == 1);
    for (a, b) in (0..8).flat_map(|i| (0..8).map(move |j| (1 << i, 1 << j))) {
        let sum = circuit.evaluate(&Vec::from_iter([a, b, 0x5c].into_iter().flat_map(bits)))?;
        ensure!(bits(times(a, b) ^ 0x5c).eq(sum), "the product of {a} and {b} is wrong");
    }
    Ok(circuit)
}

fn add_product(
    builder: &mut Builder,
    maps: &mut LinearMaps,
    plain_bits: usize,
    sum: &[Wire],
    a: &[Wire],
    b: &[Wire],
) -> Result<Element> {
    if a.len() <= plain_bits {
        // Each bit of a chooses a multiple of b.
        let rows: Vec<_> = (0..a.len()).map(|i| vec![1 << i]).collect();
        let mut sum = sum.to_vec();
        for (&bit, multiple) in a.iter().zip(maps.apply(builder, &rows, &[b])?) {
            let term: Element = multiple.iter().map(|&wire| builder.and(bit, wire)).collect();
            sum = add(builder, &sum, &term);
        }
        return Ok(sum);
    }
    let (half, c) = EXTENSIONS[a.len().ilog2() as usize - 1];
    let [(a0, a1), (b0, b1), (sum0, sum1)] = [a, b, sum].map(|x| x.split_at(half));
    let zero = vec![builder.constant(false); half];
    let shared = add_product(builder, maps, plain_bits, &zero, a0, b0)?;
    let [low, high, a01, b01] =
        [(sum0, &shared[..]), (sum1, &shared), (a0, a1), (b0, b1)].map(|(x, y)| add(builder, x, y));
    let scaled = maps.apply(builder, &[vec![c]], &[b1])?.concat();
    let low = add_product(builder, maps, plain_bits, &low, a1, &scaled)?;
    Ok([low, add_product(builder, maps, plain_bits, &high, &a01, &b01)?].concat())
}

fn add(builder: &mut Builder, a: &[Wire], b: &[Wire]) -> Element {
    a.iter().zip(b).map(|(&a, &b)| builder.xor(a, b)).collect()
}

/// Short circuits for matrices over the tower, by their rows and the bits of an element.
#[derive(Default)]
struct LinearMaps(HashMap<(Vec<Vec<u8>>, usize), Circuit>);

impl LinearMaps {
    fn apply(
        &mut self,
        builder: &mut Builder,
        rows: &[Vec<u8>],
        vector: &[&[Wire]],
    ) -> Result<Vec<Element>> {
        let (bits, inputs) = (vector[0].len(), vector.concat());
        let key = (rows.to_vec(), bits);
        if !self.0.contains_key(&key) {
            let matrix = Matrix::from_fn(rows.len() * bits, inputs.len(), |row, column| {
                times(rows[row / bits][column / bits], 1 << (column % bits)) >> (row % bits) & 1
                    == 1
            })?;
            let mut options = linear::Options::default();
            (options.max_time, options.rounds) = (None, Some(2));
            self.0.insert(key.clone(), linear::optimise(&matrix, &options)?.into_circuit());
        }
        Ok(builder.call(&self.0[&key], &inputs).chunks(bits).map(Element::from).collect())
    }
}
