//! The published ways to make a curve, as text that can be run again.

mod brainpool;
pub(super) mod pseudorandom;
pub(super) mod seeded;

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use num_bigint::BigUint;

use super::sieve::{Candidate, Demand, Hit, Sequence, Sieve};
use super::words::Words;
use super::{Curve, MAX_FIELD_BITS};
use crate::ecdlp::curve::Curve as Equation;
use crate::error::{Result, ensure};
use crate::factor::is_prime;
use crate::run::{Identity, Options, Outcome, Progress, Run, Seed};
use crate::{Error, ErrorKind};
use brainpool::Brainpool;
use pseudorandom::Pseudorandom;
use seeded::{Ansi, Hashed};

/// Smaller fields may have no acceptable curve, and a small prime may be the whole order.
const MIN_PRIME_BITS: u64 = 32;
const KINDS: &str = "x9.62, hashed, increment, brainpool, brainpool-2005 or pseudorandom";

/// A way to make a curve. It is read from text with [`str::parse`], and `Display` writes that text.
///
/// | Text | Curve |
/// |---|---|
/// | `x9.62 p=P a=A seed=HEX` | That of ANSI X9.62 and FIPS 186, from SHA-1 of the seed |
/// | `hashed p=P hash=HASH seed=HEX [digits=N]` | a = -3, and b is the digest, or its first N hex digits |
/// | `increment p=P b=B` | a = -3, and the first b from B on with a prime order, and a twist of prime order |
/// | `brainpool bits=N` | That of RFC 5639, from the digits of pi and e |
/// | `brainpool-2005 bits=N` | What the Brainpool standard of 2005 describes |
/// | `pseudorandom p=P ...` | The first whose a and b are digests of a counter and a constant, with the choices of `docs/curve-audits.md` |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Procedure(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ansi(Ansi),
    Hashed(Hashed),
    Increment(Increment),
    Brainpool(Brainpool),
    Pseudorandom(Pseudorandom),
}

/// What a procedure makes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Derivation {
    /// It has an order if the procedure counts points.
    pub curve: Curve,
    /// X9.62 fixes only the square of b. The curve has the lesser root, and this is the other.
    pub other_b: Option<BigUint>,
    /// How far the procedure counted. Brainpool's has a count for a and one for b.
    pub counters: Vec<u64>,
}

impl Derivation {
    /// Whether `curve` is what the procedure makes.
    pub fn matches(&self, curve: &Curve) -> bool {
        let own = &self.curve;
        let has_b = own.b() == curve.b() || self.other_b.as_ref() == Some(curve.b());
        has_b && !curve.is_binary() && (own.modulus(), own.a()) == (curve.modulus(), curve.a())
    }
}

impl Procedure {
    /// Runs the procedure. [`run`](crate::run) describes the options and the observer, whose steps are
    /// curves. `x9.62` and `hashed` count no points, so they need no PARI, and end at once.
    pub fn derive(
        &self,
        options: &Options,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Outcome<Derivation>> {
        let run = Run::start(options, &identity("curve derive", self.to_string()), &mut observer)?;
        let outcome = self.derive_within(&run, 0)?;
        if let Outcome::Solved(Derivation { curve, .. }) = &outcome {
            run.lead(|database| database.save_answer(&format!("{} {}", curve.a(), curve.b())))?;
        }
        Ok(outcome)
    }

    /// The curves whose points it expects to count, if it counts any.
    pub fn expected_curves(&self) -> Option<f64> {
        let (p, demand) = match &self.0 {
            Kind::Ansi(_) | Kind::Hashed(_) => return None,
            Kind::Increment(increment) => (increment.p.clone(), Demand::Twist),
            Kind::Brainpool(brainpool) => return Some(brainpool.expected_curves()),
            Kind::Pseudorandom(pseudorandom) => (pseudorandom.p.clone(), pseudorandom.demand),
        };
        Some(demand.expected_curves(&p))
    }

    pub(super) fn derive_within(&self, run: &Run<'_>, stage: u32) -> Result<Outcome<Derivation>> {
        let first = |sequence: &dyn Sequence, demand, end, counters: &dyn Fn(u64) -> Vec<u64>| {
            let work = self.expected_curves().unwrap_or_default();
            Sieve { sequence, demand, pieces: 0..end, work }.run(run, stage)?.try_map(|hit| {
                let exhausted = "the counter runs out before any curve is acceptable";
                let Hit { piece, curve, .. } =
                    hit.ok_or(ErrorKind::NoSolution.because(exhausted))?;
                Ok(Derivation { curve, other_b: None, counters: counters(piece.index) })
            })
        };
        match &self.0 {
            Kind::Ansi(ansi) => ansi.derive().map(Outcome::Solved),
            Kind::Hashed(hashed) => hashed.derive().map(Outcome::Solved),
            Kind::Increment(increment) => first(increment, Demand::Twist, u64::MAX, &|i| vec![i]),
            Kind::Brainpool(brainpool) => {
                let pairs = run.together(brainpool.pairs())?;
                first(&pairs, Demand::OrderBelowP, brainpool::MAX_PAIRS, &|i| {
                    pairs.offsets(i).into()
                })
            }
            Kind::Pseudorandom(procedure) => {
                let curves = run.together(procedure.curves())?;
                first(&curves, procedure.demand, procedure.style.counters(), &|i| vec![i])
            }
        }
    }
}

impl FromStr for Procedure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = Words::read(text)?;
        let kind = match &words.title[..] {
            "x9.62" => Kind::Ansi(Ansi::read(&words)?),
            "hashed" => Kind::Hashed(Hashed::read(&words)?),
            "increment" => {
                let p = prime(words.natural("p")?)?;
                Kind::Increment(Increment { b: words.residue("b", &p)?, p })
            }
            "brainpool" => Kind::Brainpool(Brainpool::read(&words, false)?),
            "brainpool-2005" => Kind::Brainpool(Brainpool::read(&words, true)?),
            "pseudorandom" => Kind::Pseudorandom(Pseudorandom::read(&words)?),
            other => {
                let cause = format_args!("`{other}` is not a procedure, which starts with {KINDS}");
                return Err(ErrorKind::Syntax.because(cause));
            }
        };
        words.finish().map(|()| Self(kind))
    }
}

impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Ansi(ansi) => ansi.fmt(f),
            Kind::Hashed(hashed) => hashed.fmt(f),
            Kind::Increment(Increment { p, b }) => write!(f, "increment p={p:#x} b={b:#x}"),
            Kind::Brainpool(brainpool) => brainpool.fmt(f),
            Kind::Pseudorandom(pseudorandom) => pseudorandom.fmt(f),
        }
    }
}

/// The thesis's section 9.2.3.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Increment {
    p: BigUint,
    b: BigUint,
}

impl Sequence for Increment {
    fn piece(&self, piece: Seed) -> (Vec<Candidate>, u64) {
        lone(equation(&self.p, &self.p - 3u8, &self.b + piece.index))
    }
}

/// A piece of one curve.
fn lone(equation: Equation) -> (Vec<Candidate>, u64) {
    (vec![Candidate { number: 0, equation }], 1)
}

fn equation(p: &BigUint, a: BigUint, b: BigUint) -> Equation {
    Equation::Prime { p: p.clone(), a: a % p, b: b % p }
}

/// Refuses a modulus that procedures cannot use.
pub(super) fn prime(p: BigUint) -> Result<BigUint> {
    let (bits, sizes) = (p.bits(), MIN_PRIME_BITS..=MAX_FIELD_BITS);
    ensure!(
        sizes.contains(&bits),
        Limit,
        "p has {bits} bits, not {MIN_PRIME_BITS} to {MAX_FIELD_BITS}"
    );
    ensure!(is_prime(&p), NotAField, "p is not prime");
    Ok(p)
}

pub(super) fn identity(solver: &str, instance: String) -> Identity {
    Identity::of_text(solver, instance, "pieces 1")
}
