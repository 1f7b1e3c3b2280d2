//! Checks against what others published or compute.

#[path = "../common/mod.rs"]
mod common;
mod curves;
mod equihash;
mod factoring;
mod fukuoka;
#[cfg(unix)]
mod kills;
mod stored;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use widelane_analysis::ecdlp::{self, Instance, Kind};
use widelane_analysis::{BigUint, ErrorKind};

use common::*;

const CERTICOM: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/vectors/certicom/challenges.json");

fn text_of(challenge: &Value) -> String {
    let hex = |value: &Value| value.as_str().unwrap().to_owned();
    let mut lines = vec![match challenge["reduction_exponents"].as_array() {
        Some(terms) => {
            format!("f = {}", Vec::from_iter(terms.iter().map(|i| format!("x^{i}"))).join("+"))
        }
        None => format!("p = {}", hex(&challenge["p"])),
    }];
    lines.push(format!("a = {}", hex(challenge.get("a_as_published").unwrap_or(&challenge["a"]))));
    lines.extend(["b", "h", "n"].map(|name| format!("{name} = {}", hex(&challenge[name]))));
    for point in ["P", "Q"] {
        lines.extend(["x", "y"].map(|c| format!("{point}_{c} = {}", hex(&challenge[point][c]))));
    }
    lines.join("\n")
}

#[test]
fn certicoms_challenges_are_built_in_and_their_answers_verify() {
    let file: Value = serde_json::from_slice(&std::fs::read(CERTICOM).unwrap()).unwrap();
    let (mut built_in, mut larger, mut answers) = (0, 0, 0);
    for challenge in file["challenges"].as_array().unwrap() {
        let name = challenge["name"].as_str().unwrap();
        let instance: Instance = text_of(challenge).parse().unwrap();
        if instance.field_bits() <= 163 {
            assert_eq!(Instance::named(name).as_ref(), Some(&instance), "{name}");
            built_in += 1;
        } else {
            let estimate = ecdlp::estimate(&instance);
            assert!(estimate.steps.log2() > 94.0, "{name}");
            assert_eq!(estimate.is_supported, ["ECCp-191", "ECCp-239"].contains(&name));
            if !estimate.is_supported {
                let error = try_solve(&instance, &options(1, 1, None)).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Limit);
            }
            larger += 1;
        }
        if let Some(k) = challenge["solution"]["k_decimal"].as_str() {
            let k: BigUint = k.parse().unwrap();
            assert!(instance.verify(&k) && !instance.verify(&(k + 1u8)), "{name}");
            answers += 1;
        }
    }
    assert_eq!((built_in, larger, answers), (16, 8, 10));
}

/// What PARI/GP prints for a short script.
fn pari(script: &str) -> String {
    let gp =
        Command::new("gp").args(["-q", "-f"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut gp = gp.expect("this test needs PARI/GP");
    writeln!(gp.stdin.take().unwrap(), "{script}").unwrap();
    String::from_utf8(gp.wait_with_output().unwrap().stdout).unwrap()
}

/// Whether PARI finds that the order is prime, the count of points right, and Q = kP.
fn pari_confirms(instance: &Instance, k: &BigUint) -> bool {
    let text = instance.to_string();
    let [a, b, h, n, px, py, qx, qy] =
        ["a", "b", "h", "n", "P_x", "P_y", "Q_x", "Q_y"].map(|name| field(&text, name));
    let curve = match line(&text, "f") {
        Some(f) => format!(
            "g = ffgen(Mod(1, 2) * ({f})); e(v) = subst(Pol(binary(v)), x, g) + 0 * g
             E = ellinit([1, e({a}), 0, 0, e({b})], g);"
        ),
        None => format!("e(v) = Mod(v, {})\nE = ellinit([e({a}), e({b})]);", field(&text, "p")),
    };
    let script = format!(
        "{curve}\nP = [e({px}), e({py})]; Q = [e({qx}), e({qy})];
         print(isprime({n}) && ellcard(E) == {h} * {n} && ellisoncurve(E, P) && ellmul(E, P, {k}) == Q)"
    );
    pari_agrees(&script)
}

/// Whether the script prints 1.
fn pari_agrees(script: &str) -> bool {
    let output = pari(script);
    let verdict = output.lines().last().filter(|verdict| ["0", "1"].contains(verdict));
    verdict.unwrap_or_else(|| panic!("{script}\n{output}")) == "1"
}

#[test]
fn pari_confirms_new_instances_and_their_solutions() {
    for &kind in Kind::ALL {
        for bits in [20, 36, 44] {
            let (instance, _) = planted(kind, bits, 5);
            let k = solve(&instance, &options(2, 1, None)).k;
            assert!(pari_confirms(&instance, &k) && !pari_confirms(&instance, &(k + 1u8)));
        }
        let (instance, k) = planted(kind, 80, 5);
        assert!(pari_confirms(&instance, &k));
    }
}
