//! A first circuit for the S-box, by inversion over the subfield GF(16).
//!
//! The inverse of x is x^16 / N, where the norm N = x^17 lies in GF(16). Take two coordinates A and
//! B of x over GF(16). Then N is a multiple of AB plus linear terms, and the result is linear in
//! A / N and B / N. Each of the three products takes nine ANDs, by Karatsuba's method twice over.
//! This is the plan of Canright's "A very compact S-box for AES"; here the coordinates are free.

use anyhow::{Context, Result};
use widelane_circuit::linear::{Matrix, Options, optimise};
use widelane_circuit::{Builder, Circuit, Operation, Wire};

use super::table::{Table, mul, pow, trace};

/// One of the many equivalent plans.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tower {
    /// A and B are the traces down to GF(16) of x times these.
    pub(super) coordinates: [u8; 2],
    /// Which three of the five cosets of GF(4)* in GF(16)* give the operands of the ANDs.
    pub(super) cosets: [u32; 3],
    /// 1 / N is scaled by this power of the generator of GF(16)*.
    pub(super) scale: u32,
}

#[derive(Clone, Copy)]
struct Signal {
    wire: Wire,
    table: Table,
}

/// A power of the generator of GF(16)*.
fn unit(exponent: u32) -> u8 {
    pow(pow(3, 17), exponent % 15)
}

impl Tower {
    /// A circuit for `after(1 / before(x))`, where both maps are linear. It fails if the
    /// coordinates are dependent.
    pub(super) fn circuit(&self, before: fn(u8) -> u8, after: fn(u8) -> u8) -> Result<Circuit> {
        let factors: Vec<u8> =
            (0..9).map(|i| unit(self.cosets[i / 3] + 5 * (i as u32 % 3))).collect();
        let forms = |scale: u8, degree, value: &dyn Fn(u8) -> u8| -> Vec<Table> {
            let form = |&factor| Table::of(|x| trace(mul(mul(scale, factor), value(x)), degree));
            factors.iter().map(form).collect()
        };
        let norm = |x| pow(before(x), 17);
        let operands = self.coordinates.map(|scale| forms(scale, 8, &before));
        let norm_bits = [0, 1, 3, 4].map(|i| forms(1, 4, &norm)[i]);
        let operations =
            first_operations(&operands, &norm_bits).context("A and B must be independent")?;

        let mut builder = Builder::new();
        let inputs = builder.input(8).into_iter().zip(Table::bits_of(|x| x));
        let inputs: Vec<_> = inputs.map(|(wire, table)| Signal { wire, table }).collect();
        let operands = linear(&mut builder, &inputs, &operands.concat())?;
        let products: Vec<_> = (0..9)
            .map(|i| gate(&mut builder, operations[i], operands[i], operands[9 + i]))
            .collect();

        // Any function of four bits is a sum of their monomials. The search will do better.
        let mut monomials: Vec<Signal> = Vec::new();
        for bit in linear(&mut builder, &[&products[..], &operands].concat(), &norm_bits)? {
            let multiples: Vec<_> =
                monomials.iter().map(|&other| gate(&mut builder, 0, other, bit)).collect();
            monomials.push(bit);
            monomials.extend(multiples);
        }
        let inverse =
            linear(&mut builder, &monomials, &forms(unit(self.scale), 4, &|x| pow(norm(x), 14)))?;

        let products: Vec<_> =
            (0..18).map(|i| gate(&mut builder, 0, operands[i], inverse[i % 9])).collect();
        let outputs =
            linear(&mut builder, &products, &Table::bits_of(|x| after(pow(before(x), 254))))?;
        builder.output(&Vec::from_iter(outputs.iter().map(|signal| signal.wire)));
        Ok(builder.finish()?)
    }
}

/// `a b`, plus `a` if bit 0 of `terms` is set, and plus `b` if bit 1 is.
fn with_terms(terms: usize, a: Table, b: Table) -> Table {
    [a & b, a & !b, b & !a, a | b][terms]
}

fn gate(builder: &mut Builder, terms: usize, a: Signal, b: Signal) -> Signal {
    let wire = match terms {
        0 => builder.and(a.wire, b.wire),
        1 => builder.gate(Operation::AndNot, &[a.wire, b.wire]),
        2 => builder.gate(Operation::AndNot, &[b.wire, a.wire]),
        _ => builder.or(a.wire, b.wire),
    };
    Signal { wire, table: with_terms(terms, a.table, b.table) }
}

/// An OR or an AND-NOT in place of an AND adds linear terms for free. Chooses those for the first
/// nine products, so as to leave the norm with the fewest.
fn first_operations([a, b]: &[Vec<Table>; 2], norm_bits: &[Table; 4]) -> Option<Vec<usize>> {
    let products = (0..9).map(|i| a[i] & b[i]);
    let terms: Vec<_> =
        [a, b].iter().flat_map(|forms| [0, 1, 3, 4].map(|i| forms[i])).chain(products).collect();
    let sums: Vec<u64> =
        norm_bits.iter().map(|bit| bit.in_terms_of(&terms)).collect::<Option<_>>()?;
    // The terms in A and those in B are independent, so each side has its own 2^9 choices.
    let choose = |forms: &[Table], shift: u32| {
        let masks: Vec<_> = forms.iter().filter_map(|form| form.in_terms_of(&terms)).collect();
        (0..512).min_by_key(|choice| {
            let rest = |sum: &u64| {
                let added = (0..9).filter(|i| (choice & sum >> 8) >> i & 1 == 1);
                added.fold(*sum, |rest, i| rest ^ masks[i]) >> shift & 15
            };
            // The fewer sums of these survive, the lower their rank.
            let rests: Vec<_> = sums.iter().map(rest).collect();
            let sum_of = |subset: usize| {
                (0..4).fold(0, |sum, i| sum ^ (rests[i] * (subset >> i & 1) as u64))
            };
            (0..16).filter(|&subset| sum_of(subset) != 0).count()
        })
    };
    let (with_a, with_b) = (choose(a, 0)?, choose(b, 4)?);
    Some((0..9).map(|i| (with_a >> i & 1 | (with_b >> i & 1) << 1) as usize).collect())
}

/// Makes each target as a sum of `terms`.
fn linear(builder: &mut Builder, terms: &[Signal], targets: &[Table]) -> Result<Vec<Signal>> {
    let (wires, tables): (Vec<_>, Vec<_>) =
        terms.iter().map(|term| (term.wire, term.table)).unzip();
    let rows = targets.iter().map(|target| target.in_terms_of(&tables));
    let rows: Vec<_> =
        rows.collect::<Option<_>>().context("a target is not linear in the terms")?;
    let matrix =
        Matrix::from_fn(rows.len(), terms.len(), |row, column| rows[row] >> column & 1 == 1)?;
    let mut options = Options::default();
    (options.max_time, options.rounds) = (None, Some(1));
    let wires = builder.call(optimise(&matrix, &options)?.circuit(), &wires);
    Ok(wires.into_iter().zip(targets).map(|(wire, &table)| Signal { wire, table }).collect())
}
