//! The JSON of snarkjs, with one of its three files edited. A batch must give each item the result
//! that it has alone.

#![no_main]

use std::sync::LazyLock;

use widelane::bn254::G2;
use widelane::groth16::snarkjs::{Document, VerifyingKey};
use widelane_fuzz::{Edit, edited};

/// A key whose secrets are all 1, an input, and a true proof.
static SEEDS: LazyLock<[String; 3]> = LazyLock::new(|| {
    let numbers = |bytes: &[u8]| {
        let hex =
            |number: &[u8]| String::from_iter(number.iter().map(|byte| format!("{byte:02x}")));
        Vec::from_iter(bytes.chunks(32).map(|number| format!(r#""0x{}""#, hex(number))))
    };
    let q = numbers(&G2::GENERATOR.to_ethereum());
    let q = format!("[[{},{}],[{},{}]]", q[1], q[0], q[3], q[2]);
    let key = format!(
        r#"{{"curve":"bn128","IC":[[0,1,0],[1,2]],"vk_alpha_1":[1,2],
        "vk_beta_2":{q},"vk_gamma_2":{q},"vk_delta_2":{q}}}"#
    );
    [key, r#"["0"]"#.into(), format!(r#"{{"pi_a":[1,2,1],"pi_b":{q},"pi_c":[0,1,0]}}"#)]
});
static GOOD_KEY: LazyLock<VerifyingKey> = LazyLock::new(|| VerifyingKey::parse(&SEEDS[0]).unwrap());

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Edit<'_>>)| {
    let (mut texts, (which, edits)) = (SEEDS.clone(), input);
    let text = &mut texts[usize::from(which) % 3];
    *text = String::from_utf8_lossy(&edited(text.as_bytes(), &edits)).into();
    let [key, public, proof] = texts.each_ref().map(String::as_str);
    let key = (key != SEEDS[0]).then(|| VerifyingKey::parse(key));
    let key = match &key {
        Some(Err(error)) => return assert_eq!(error.document(), Some(Document::Key)),
        Some(Ok(key)) => key,
        None => &GOOD_KEY,
    };
    let alone = key.verify(public, proof);
    assert!(alone.is_ok() || !edits.is_empty());
    assert_eq!(key.verify_batch(&[(public, proof); 2]), [alone.clone(), alone]);
});
