//! ECM on one core. GMP-ECM is timed if `ecm` is on PATH. Otherwise its times are stated, from a Zen 1.

use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::time::Instant;

use widelane_analysis::BigUint;
use widelane_analysis::factor::{Bounds, Effort, Report, factor, is_prime};
use widelane_analysis::run::Options;

use crate::Row;
use crate::Shown::{Always, WithAll};
use crate::race::Race;

pub const ROWS: &[Row] = &[
    ("ecm-stage1-192", Always, stage_1),
    ("ecm-find-20-digits", Always, find),
    ("ecm-cofactors", WithAll, cofactors),
];

/// For a curve: the least of five runs on each side, in turns.
fn stage_1() -> Race {
    let n = [prime_from(BigUint::from(3u8) << 94) * prime_from(BigUint::from(7u8) << 93)];
    let rounds = (0..5).map(|seed| {
        let (ours, report) = ours(&n, 8192, Some(0), 2048, seed);
        assert_eq!(report.curves, 2048);
        (ours / 2048.0, gmp_ecm("-c 200 8192 0", &n).map(|(peer, _)| peer / 200.0))
    });
    let (ours, peer): (Vec<_>, Vec<_>) = rounds.unzip();
    race(ours.into_iter().fold(f64::MAX, f64::min), peer.into_iter().flatten().reduce(f64::min), 6.08e6)
}

/// The mean over 64 numbers whose primes are spread over all that have 20 digits. Both sides take
/// the B1 that GMP-ECM's manual gives for them.
fn find() -> Race {
    let small = (0..64).map(|i| prime_from((10f64.powf(19.0 + f64::from(i) / 64.0) as u128).into()));
    let times = small.zip(0..).map(|(p, seed)| {
        let n = [prime_from((BigUint::from(3u8) << 254) / &p) * &p];
        let (ours, report) = ours(&n, 11_000, None, 100_000, seed);
        assert!(report.factorizations[0].primes.contains_key(&p));
        let peer = gmp_ecm("-one -c 100000 11000", &n);
        assert!(peer.as_ref().is_none_or(|(_, output)| output.starts_with(&format!("{p} "))));
        (ours, peer.map(|(peer, _)| peer))
    });
    let (ours, peer): (Vec<_>, Vec<_>) = times.unzip();
    race(ours.iter().sum::<f64>() / 64.0, peer.into_iter().sum::<Option<f64>>().map(|sum| sum / 64.0), 2.0e9)
}

/// For a product of primes of 36 and 64 bits, such as a sieve leaves, out of 4,000 in one call.
fn cofactors() -> Race {
    let product = |i: u64| prime_from(((1 << 35) + (i << 23)).into()) * prime_from(((1 << 63) + (i << 50)).into());
    let numbers = Vec::from_iter((0..4000).map(product));
    let (ours, report) = ours(&numbers, 400, None, 1000, 1);
    assert!(report.factorizations.iter().all(|result| result.primes.len() == 2));
    let (peer, output) = gmp_ecm("-one -c 1000 400", &numbers).expect("this row needs GMP-ECM");
    // The peer's curves are random. One that finds both primes at once leaves its number whole.
    let split = output.lines().filter(|line| line.split_whitespace().count() == 2).count();
    assert!(output.lines().count() == numbers.len() && numbers.len() - split <= 4);
    Race::timed_elsewhere(ours / 4000.0, "GMP-ECM", peer / 4000.0)
}

fn race(ours: f64, peer: Option<f64>, stated: f64) -> Race {
    let name = if peer.is_some() { "GMP-ECM" } else { "GMP-ECM (stated, Zen 1)" };
    Race::timed_elsewhere(ours, name, peer.unwrap_or(stated))
}

fn prime_from(start: BigUint) -> BigUint {
    (0u32..).map(|step| &start + step).find(is_prime).unwrap()
}

/// In nanoseconds.
fn ours(numbers: &[BigUint], b1: u64, b2: Option<u64>, curves: u64, seed: u64) -> (f64, Report) {
    let effort = Effort::curves(Bounds::new(b1, b2).unwrap(), Some(curves)).unwrap();
    let (mut options, start) = (Options::default(), Instant::now());
    (options.threads, options.seed) = (Some(1), Some(seed));
    let report = factor(numbers, &effort, &options, |_| ControlFlow::Continue(())).unwrap();
    (1e9 * start.elapsed().as_secs_f64(), report)
}

fn gmp_ecm(arguments: &str, numbers: &[BigUint]) -> Option<(f64, String)> {
    let (mut command, start) = (Command::new("ecm"), Instant::now());
    command.arg("-q").args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().ok()?;
    let mut input = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || numbers.iter().for_each(|n| writeln!(input, "{n}").unwrap()));
        child.wait_with_output().unwrap()
    });
    Some((1e9 * start.elapsed().as_secs_f64(), String::from_utf8(output.stdout).unwrap()))
}
