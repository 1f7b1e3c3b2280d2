//! FSB's instances, which print as text that reads the same and can be planned, and the answers to
//! FSB and Equihash, of which an edited one is wrong.

#![no_main]

use std::sync::LazyLock;

use widelane_analysis::birthday::{Choices, Equihash, Fsb};
use widelane_analysis::run::Options;
use widelane_fuzz::{TextEdits, edited_text};

static SOLVED: LazyLock<(Equihash, Vec<Vec<u32>>)> = LazyLock::new(|| {
    let equihash = Equihash::new(96, 5).unwrap();
    (equihash, equihash.solver(u64::MAX).unwrap().solve(b"block header", &[0; 32]).solutions)
});

libfuzzer_sys::fuzz_target!(|input: (TextEdits<'_>, Vec<(u8, u32)>, Vec<u64>)| {
    let (edits, changes, columns) = input;
    let (equihash, solutions) = &*SOLVED;
    let mut indices = solutions[0].clone();
    changes.iter().for_each(|&(place, index)| indices[usize::from(place) % 32] = index);
    indices.extend(columns.first().map(|&index| index as u32));
    assert_eq!(equihash.verify(b"block header", &[0; 32], &indices), solutions.contains(&indices));

    let Ok(fsb) = edited_text(&["n = 64\nw = 4\nr = 16 # rows\n"], &edits).parse::<Fsb>() else {
        return;
    };
    let [n, w, _] = fsb.parameters();
    assert_eq!(fsb.to_string().parse::<Fsb>().unwrap().parameters(), fsb.parameters());
    if n <= 1024 {
        let columns = Vec::from_iter(columns.iter().map(|column| column % 2048));
        assert!(!fsb.verify(&columns) || columns.len() % 2 == 0 && columns.len() <= 2 * w as usize);
        let mut choices = Choices::default();
        choices.disk = Some(1 << 40);
        let plan = fsb.estimate(&choices, &Options::default());
        assert!(plan.ok().is_none_or(|plan| plan.log2_steps.is_finite()));
    }
});
