//! An instance as Certicom's text, and its digest.

use std::fmt::{self, Formatter};

use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use super::Instance;
use crate::ecdlp::curve::{Curve, Point};

impl Instance {
    /// SHA-256 of the numbers that define it, so the same whatever else its text said.
    pub(in crate::ecdlp) fn digest(&self) -> String {
        let (name, modulus, a, b) = match &self.curve {
            Curve::Prime { p, a, b } => ("p", p, a, b),
            Curve::Binary { modulus, a, b } => ("f", modulus, a, b),
        };
        let coordinates = self.coordinates().map(|(_, value)| value);
        let numbers = [modulus, a, b, &self.order].into_iter().chain(coordinates);
        let text = numbers.fold(name.to_owned(), |text, number| format!("{text} {number:x}"));
        crate::text::hex(&Sha256::digest(text))
    }

    fn coordinates(&self) -> impl Iterator<Item = (&'static str, &BigUint)> {
        let points = [(["P_x", "P_y"], &self.base), (["Q_x", "Q_y"], &self.target)];
        points.into_iter().flat_map(|(names, point)| match point {
            Point::Affine { x, y } => names.into_iter().zip([x, y]),
            Point::Identity => unreachable!("an instance is made from coordinates"),
        })
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Curve::Prime { a, b, .. } | Curve::Binary { a, b, .. }) = &self.curve;
        match &self.curve {
            Curve::Prime { p, .. } => writeln!(f, "p = {}", hex(p))?,
            Curve::Binary { modulus, .. } => {
                writeln!(f, "m = {}\nf = {}", self.field_bits(), polynomial(modulus))?;
            }
        }
        writeln!(f, "a = {}\nb = {}", hex(a), hex(b))?;
        if let Some(cofactor) = &self.cofactor {
            writeln!(f, "h = {}", hex(cofactor))?;
        }
        writeln!(f, "n = {}", hex(&self.order))?;
        if !self.factors.contains_key(&self.order) {
            let primes: Vec<_> = self.factors.keys().map(hex).collect();
            writeln!(f, "factors = {}", primes.join(", "))?;
        }
        self.coordinates().try_for_each(|(name, value)| writeln!(f, "{name} = {}", hex(value)))
    }
}

/// Whole bytes, in groups of four from the right.
fn hex(number: &BigUint) -> String {
    let group = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    number.to_bytes_be().rchunks(4).rev().map(group).collect::<Vec<String>>().join(" ")
}

fn polynomial(bits: &BigUint) -> String {
    let terms = (0..bits.bits()).rev().filter(|&i| bits.bit(i)).map(|degree| match degree {
        0 => "1".into(),
        1 => "x".into(),
        _ => format!("x^{degree}"),
    });
    terms.collect::<Vec<_>>().join(" + ")
}
