//! Products and squares in GF(2^m), in the polynomial basis.

use super::network::{Id, Network, ZERO};
use super::order::accumulate_early;
use super::polish::{Effort, polish};
use super::product::Search;
use super::{Modulus, Splits, plain};
use crate::check::confirm;
use crate::circuit::Circuit;
use crate::error::Result;
use crate::linear::{self, Matrix};

/// The product of two elements of GF(2^m), in ANDs and XORs.
///
/// The two inputs and the output have `m` coefficients each, the lowest first. With
/// [`Splits::All`], the reduction also shares gates with the product.
pub fn field_product(modulus: &Modulus, splits: Splits) -> Result<Circuit> {
    let m = modulus.degree();
    let reduction = reduction(modulus, 1)?;
    let reduced = |product: &Circuit| {
        let (mut network, inputs) = Network::new(&[m, m]);
        let product = network.call(product, &inputs);
        let outputs = network.call(&reduction, &product);
        network.circuit(&outputs)
    };
    let mut search = Search::new(splits);
    let circuit = match splits {
        Splits::All => {
            best_of(search.contenders(m).iter().map(|product| reduced(&product.circuit)))
        }
        _ => reduced(&search.best(m).circuit),
    };
    let circuit = accumulate_early(&circuit)?;
    confirm(&plain::product(m, Some(modulus))?, &circuit)?;
    Ok(circuit)
}

/// The square of an element of GF(2^m), in XORs.
pub fn field_square(modulus: &Modulus) -> Result<Circuit> {
    let circuit = reduction(modulus, 2)?;
    confirm(&plain::square(modulus)?, &circuit)?;
    Ok(circuit)
}

/// Reduces a polynomial of degree `2m - 2`, given each coefficient whose place is a multiple of
/// `stride`. The others are zero.
fn reduction(modulus: &Modulus, stride: usize) -> Result<Circuit> {
    let folded = fold(modulus, stride);
    let options = linear::Options { max_time: None, rounds: Some(1), ..Default::default() };
    let optimised = linear::optimise(&Matrix::of(&folded)?, &options)?.into_circuit();
    Ok(best_of([folded, optimised].into_iter()))
}

/// Replaces `x^m` by the rest of the modulus, from the top down.
fn fold(modulus: &Modulus, stride: usize) -> Circuit {
    let m = modulus.degree();
    let (mut network, inputs) = Network::new(&[(2 * m - 1).div_ceil(stride)]);
    let mut value: Vec<Id> = vec![ZERO; 2 * m - 1];
    value.iter_mut().step_by(stride).zip(inputs).for_each(|(slot, input)| *slot = input);
    for shift in (0..m - 1).rev() {
        for place in modulus.exponents()[1..].iter().map(|exponent| shift + exponent) {
            value[place] = network.xor(value[place], value[shift + m]);
        }
    }
    network.circuit(&value[..m])
}

fn best_of(candidates: impl Iterator<Item = Circuit>) -> Circuit {
    let polished = candidates.map(|candidate| polish(&candidate, Effort::FULL));
    polished.min_by_key(|circuit| circuit.gates().len()).expect("there is a candidate")
}
