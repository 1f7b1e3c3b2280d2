use std::time::Duration;

use super::*;
use crate::ErrorKind;
use crate::run::Stop;

fn run(experiment: &Experiment, trials: u64, options: &Options) -> Result<Histogram> {
    experiment.run(trials, options, |_| ControlFlow::Continue(()))
}

fn seeded(threads: usize) -> Options {
    Options { threads: Some(threads), seed: Some(1), ..Options::default() }
}

/// It fails about half of the time.
fn small() -> Experiment {
    let decoder = Decoder::affine(0.02, 6.5, 8, 4).unwrap().with_gray_margin(2);
    Experiment { block_bits: 587, column_weight: 15, errors: 24, decoder }
}

#[test]
fn qcbits_takes_the_iterations_that_the_thesis_counted() {
    let histogram = run(&Experiment::named("QcBits").unwrap(), 3000, &seeded(2)).unwrap();
    let (three, mean) =
        (histogram.share(histogram.successes()[2]), histogram.mean_iterations().unwrap());
    assert_eq!((histogram.trials(), histogram.failures()), (3000, 0));
    // Four standard deviations.
    assert!((three.value - 0.697_326_74).abs() < three.high - three.low, "{histogram:?}");
    assert!((mean.value - 3.303).abs() < mean.high - mean.low && mean.high - mean.low < 0.04);
}

#[test]
fn the_seed_decides_whatever_the_threads() {
    let [one, three] = [1, 3].map(|threads| run(&small(), 200, &seeded(threads)).unwrap());
    assert!(one == three && (20..180).contains(&one.failures()), "{one:?}");
    assert_ne!(run(&small(), 200, &Options { seed: Some(2), ..seeded(1) }).unwrap(), one);
}

#[test]
fn a_folder_keeps_its_trials() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { folder: Some(folder.path().into()), ..seeded(2) };
    let brief = Options { max_time: Some(Duration::from_millis(50)), ..options.clone() };
    let first = run(&small(), MAX_TRIALS, &brief).unwrap();
    assert_eq!(first.stop(), Some(Stop::OutOfTime));

    let more = run(&small(), first.trials() + 5, &options).unwrap();
    assert_eq!((more.trials(), more.stop()), (first.trials() + 5, None));
    assert!(more.counts.iter().zip(&first.counts).all(|(more, first)| more >= first));
    assert_eq!(run(&small(), 1, &options).unwrap(), more);
    let other = Experiment { decoder: small().decoder.with_gray_margin(3), ..small() };
    assert_eq!(run(&other, 1, &options).unwrap_err().kind(), ErrorKind::OtherRun);
}

#[test]
fn folders_name_an_experiment_as_they_always_have() {
    let experiment = Experiment { decoder: small().decoder.with_iterations(2).unwrap(), ..small() };
    let threshold = "threshold = max(0.020000000000 w + 6.500000000000, 8)";
    let expected = format!("r = 587\nd = 15\nt = 24\n{threshold}, gray 2\n{threshold}\n");
    assert_eq!(experiment.identity().instance, expected);
    assert_eq!(Decoder::fixed(&[9]).unwrap().text(), "threshold = 9\n");
}

/// Newcombe, "Two-sided confidence intervals for the single proportion", has these four examples.
#[test]
fn intervals_are_those_of_wilson() {
    let cases = [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0.0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ];
    for (count, trials, low, high) in cases {
        let share = Histogram { counts: vec![count, trials - count], stop: None }.share(count);
        assert!((share.low - low).abs() < 5e-5 && (share.high - high).abs() < 5e-5, "{share:?}");
    }
    let empty = Histogram { counts: vec![0, 0], stop: None };
    assert_eq!(
        (empty.share(0).low, empty.share(0).high, empty.mean_iterations()),
        (0.0, 1.0, None)
    );
}

#[test]
fn the_smallest_codes_run_and_the_limits_refuse() {
    let options = seeded(1);
    for (block_bits, column_weight, errors) in [(2, 2, 4), (2, 1, 1), (64, 64, 1), (512, 255, 1024)]
    {
        let experiment = Experiment { block_bits, column_weight, errors, ..small() };
        assert_eq!(run(&experiment, 3, &options).unwrap().failures(), 3);
    }
    let refusals = [
        (run(&Experiment { block_bits: usize::MAX, ..small() }, 1, &options).err(), "block length"),
        (run(&Experiment { column_weight: 256, ..small() }, 1, &options).err(), "from 1 to 255"),
        (run(&Experiment { errors: 1175, ..small() }, 1, &options).err(), "from 1 to 1174"),
        (run(&small(), 0, &options).err(), "0 trials"),
        (Decoder::fixed(&[]).err(), "0 iterations"),
        (Decoder::fixed(&[3, 0]).err(), "threshold, 0,"),
        (Decoder::affine(f64::NAN, 1.0, 1, 1).err(), "slope"),
        (small().decoder.with_iterations(1001).err(), "1001 iterations"),
    ];
    for (error, cause) in refusals {
        assert!(error.is_some_and(|error| error.cause().contains(cause)), "{cause}");
    }
}
