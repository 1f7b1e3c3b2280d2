//! What the text formats share.

/// The lines with their numbers, without `#` comments and blanks.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let entry =
        |line| str::split(line, '#').next().unwrap_or("").trim_start_matches('\u{feff}').trim();
    (1..).zip(lines.map(entry)).filter(|(_, entry)| !entry.is_empty())
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
