//! The tables of `docs/performance.md`.

use std::fmt::Write;

use super::{figure, time};
use crate::race::Outcome;

const START: &str = "<!-- Written by `cargo xtask bench --docs`. -->\n";
const END: &str = "<!-- End of the written part. -->\n";

/// What a row does, the paper's figure, the limit in cycles, and what sets that.
pub fn notes(id: &str) -> Option<[&'static str; 4]> {
    let mut lines = include_str!("../../rows.tsv").lines().map(|line| line.split('\t'));
    let mut fields = lines.find_map(|mut fields| (fields.next() == Some(id)).then_some(fields))?;
    Some([(); 4].map(|()| fields.next().unwrap_or_default()))
}

/// `page` with the tables in place of its old ones.
pub fn rewritten(page: &str, cpu: &str, main: &[&Outcome], more: &[&Outcome]) -> Option<String> {
    let (before, after) = (page.split_once(START)?.0, page.split_once(END)?.1);
    let mut clocks = Vec::from_iter(main.iter().map(|row| row.hertz / 1e9));
    clocks.sort_by(f64::total_cmp);
    let clock = clocks.get(clocks.len() / 2)?;

    let mut text = format!("{before}{START}One run on {cpu}, at about {clock:.1} GHz.\n\n");
    text += "![The ratio of each row of the table below](performance.svg)\n\n";
    text += "| Row | Work | Widelane | Fastest peer | Ratio | Cycles | The paper's | Limit | Set by |\n";
    text += "|---|---|--:|---|--:|--:|---|--:|---|\n";
    for row in main {
        let [work, paper, limit, cause] = notes(row.id)?;
        let cycles = count(row.ours * row.hertz / 1e9);
        let limit = limit.parse().map(count).unwrap_or_default();
        writeln!(text, "{} {cycles} | {paper} | {limit} | {cause} |", cells(row, work)).unwrap();
    }
    text += "\n### Other sizes and forms\n\n";
    text += "| Row | Work | Widelane | Fastest peer | Ratio |\n|---|---|--:|---|--:|\n";
    for row in more {
        writeln!(text, "{}", cells(row, notes(row.id)?[0])).unwrap();
    }
    Some(text + "\n" + END + after)
}

/// A loss is in bold.
fn cells(row: &Outcome, work: &str) -> String {
    let (ours, peer, ratio) = (time(row.ours), time(row.peer), figure(row.ratio()));
    let ratio = if row.ratio() < 1.0 { format!("**{ratio}**") } else { ratio };
    format!("| `{}` | {work} | {ours} | {}: {peer} | {ratio} |", row.id, row.peer_name)
}

fn count(cycles: f64) -> String {
    super::scaled(cycles, ["", " k", " M", " G"])
}
