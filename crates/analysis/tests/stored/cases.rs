//! Each stored run, and the call that made it. The fuzzer damages the same ones.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use widelane_analysis::birthday::{self, Equihash, Lists};
use widelane_analysis::curve::{Lever, Procedure, Search};
use widelane_analysis::ecdlp::{self, Instance, Kind};
use widelane_analysis::factor::{Bounds, Effort, evaluate, factor};
use widelane_analysis::mdpc::Experiment;
use widelane_analysis::mq::{self, Field, System};
use widelane_analysis::run::{Options, Outcome};
use widelane_analysis::{BigUint, Error, collide};

use crate::common::*;

/// Whether the answer is right, unless the solver was stopped.
pub(crate) type Verdict = Result<Option<bool>, Error>;

pub(crate) struct Case {
    pub(crate) name: &'static str,
    database: &'static [u8],
    pub(crate) solve: fn(&Options) -> Verdict,
}

macro_rules! cases {
    ($($name:literal => $solve:expr,)*) => {
        &[$(Case { name: $name, database: include_bytes!(concat!($name, "-1.sqlite")), solve: $solve }),*]
    };
}

pub(crate) const CASES: &[Case] = cases! {
    "run" => |options| logarithm(&ecdlp::status(options.folder.as_ref().unwrap())?.instance, options),
    "ecdlp-binary" => |options| logarithm(&planted(Kind::Binary, 38, 1).0, options),
    "ecdlp-koblitz" => |options| logarithm(&planted(Kind::Koblitz, 40, 1).0, options),
    "ecdlp-stages" => |options| logarithm(&composite().0, options),
    "collide" => collision,
    "fsb" => fsb,
    "xor" => xor,
    "equihash" => equihash,
    "mq" => |options| quadratic(Field::GF256, 7, 14, options),
    "mq-dense" => |options| quadratic(Field::GF16, 9, 18, options),
    "mq-search" => |options| quadratic(Field::GF2, 36, 45, options),
    "sparse" => kernel,
    "mdpc" => decodings,
    "factor" => |options| factors(&["(2^31-1)*(2^107-1)*(2^127-1)"], &Effort::digits(14), options),
    "ecm" => ecm,
};

/// These need PARI.
pub(crate) const CURVE_CASES: &[Case] = cases! {
    "curve-derive" => derivation,
    "curve-seeds" => |options| planting(Lever::Seeds, options),
    "curve-procedures" => |options| planting(Lever::Procedures, options),
};

/// The one finished list of `xor`: its index, and then its 16 files, each after its length.
const LIST: &[u8] = include_bytes!("xor-1.list");
pub(crate) const LIST_PATH: &str = "lists/0/positions-0-0-1";

impl Case {
    pub(crate) fn restore(&self, folder: &Path) {
        fs::write(folder.join("run.sqlite"), self.database).unwrap();
        if self.name == "xor" {
            let (path, mut rest) = (folder.join(LIST_PATH), LIST);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            for ending in ["index".into()].into_iter().chain((0..16).map(|i| i.to_string())) {
                let len = u32::from_le_bytes(rest.split_off(..4).unwrap().try_into().unwrap());
                fs::write(path.with_extension(ending), rest.split_off(..len as usize).unwrap())
                    .unwrap();
            }
        }
    }
}

fn judge<T>(outcome: Result<Outcome<T>, Error>, is_right: impl FnOnce(T) -> bool) -> Verdict {
    Ok(outcome?.solved().map(is_right))
}

fn logarithm(instance: &Instance, options: &Options) -> Verdict {
    judge(ecdlp::solve(instance, options, go_on), |solution| instance.verify(&solution.k))
}

fn collision(options: &Options) -> Verdict {
    let hash = collide::Hash::sha256();
    judge(collide::solve(&hash, 40, options, go_on), |found| {
        found.a != found.b && hash.digest(&found.a)[..5] == hash.digest(&found.b)[..5]
    })
}

fn fsb(options: &Options) -> Verdict {
    let fsb = small_fsb();
    judge(fsb.solve(&birthday::Choices::default(), options, go_on), |found| {
        fsb.verify(&found.indices)
    })
}

/// The memory is just too little for the lists. The first is short, to keep its files small.
fn xor(options: &Options) -> Verdict {
    static LISTS: LazyLock<Lists> = LazyLock::new(|| {
        let (random, mut lists) =
            (Lists::generate(4, 1 << 16, 42, Some(1)).unwrap(), Lists::default());
        for (list, bits) in random.iter().zip([10, 16, 16, 16]) {
            lists.push(list.take(1 << bits)).unwrap();
        }
        lists
    });
    let mut options = options.clone();
    options.memory = 7_700_000;
    judge(LISTS.solve(&birthday::Choices::default(), &options, go_on), |found| {
        LISTS.verify(&found.indices)
    })
}

fn equihash(options: &Options) -> Verdict {
    let (equihash, input, nonce) = (Equihash::new(96, 5)?, b"block header", &[0; 32]);
    judge(equihash.solve(input, nonce, options, go_on), |found| {
        found.solutions.iter().all(|indices| equihash.verify(input, nonce, indices))
    })
}

fn quadratic(field: Field, variables: usize, equations: usize, options: &Options) -> Verdict {
    let system = System::generate(field, variables, equations, Some(1))?.0;
    judge(system.solve(&mq::Choices::default(), options, go_on), |values| system.verify(&values))
}

fn kernel(options: &Options) -> Verdict {
    let matrix = sparse_matrix(Field::GF256, [29, 30], 8);
    judge(matrix.kernel(options, go_on), |vectors| matrix.annihilates(&vectors[0]))
}

fn decodings(options: &Options) -> Verdict {
    let histogram = Experiment::named("bike-l1").unwrap().run(40, options, go_on)?;
    Ok(histogram.stop().is_none().then_some(histogram.trials() >= 40))
}

fn factors(numbers: &[&str], effort: &Effort, options: &Options) -> Verdict {
    let numbers = Vec::from_iter(numbers.iter().map(|text| evaluate(text).unwrap()));
    let report = factor(&numbers, effort, options, go_on)?;
    let products = report.factorizations.iter().map(|found| {
        let powers = found.primes.iter().chain(&found.composites);
        powers.map(|(base, &exponent)| base.pow(exponent)).product::<BigUint>()
    });
    Ok(report.stop.is_none().then(|| products.eq(numbers)))
}

fn ecm(options: &Options) -> Verdict {
    let effort = Effort::curves(Bounds::new(300, None)?, Some(48))?;
    factors(&["(2^31-1)*(2^89-1)", "(2^107-1)*(2^127-1)"], &effort, options)
}

fn derivation(options: &Options) -> Verdict {
    let procedure: Procedure = "increment p=2^64-59 b=0xBADA55".parse()?;
    judge(procedure.derive(options, go_on), |made| made.counters == [3189])
}

fn planting(lever: Lever, options: &Options) -> Verdict {
    let search = Search::new(lever, evaluate("2^64-59")?, "BADA", false)?;
    judge(search.solve(options, go_on), |found| {
        let made = found.procedure.derive(&Options::default(), go_on).unwrap().solved();
        made.unwrap().matches(&found.curve)
    })
}
