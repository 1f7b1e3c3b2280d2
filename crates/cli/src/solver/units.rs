//! Times, sizes and counts, as people write them.

use std::time::Duration;

pub(crate) const YEAR: f64 = 365.25 * 86_400.0;

/// A number, and its unit in lower case.
fn split(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    Some((number.trim().parse().ok()?, text.trim()[number.len()..].to_lowercase()))
}

pub(crate) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = split(text).and_then(|(number, unit)| match &unit[..] {
        "ms" => Some(number / 1e3),
        "" | "s" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        "d" => Some(number * 86_400.0),
        _ => None,
    });
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a time such as 0.5 or 90 (in seconds), 15m, 12h or 7d")
}

pub(crate) fn parse_size(text: &str) -> Result<u64, &'static str> {
    let bytes = split(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix)?;
        Some(number * 1024_f64.powi(power as i32))
    });
    let is_allowed = |bytes: &f64| *bytes >= f64::from(1 << 20);
    bytes
        .filter(is_allowed)
        .map(|bytes| bytes as u64)
        .ok_or("expected 1M or more, such as 64M or 8G")
}

/// A float holds every whole number below the limit exactly.
pub(crate) fn parse_count(text: &str) -> Result<u64, &'static str> {
    let is_count = |value: &f64| (0.0..1e15).contains(value) && value.fract() == 0.0;
    let count = text.trim().parse().ok().filter(is_count).map(|value| value as u64);
    count.ok_or("expected a whole number below 1e15, such as 8192 or 3e6")
}

/// Three digits, or as many as precede the point.
pub(crate) fn rounded(value: f64) -> String {
    match value {
        1e6.. => format!("{value:.2e}"),
        100.0.. => format!("{value:.0}"),
        10.0.. => format!("{value:.1}"),
        0.1.. | 0.0 => format!("{value:.2}"),
        _ => format!("{value:.2e}"),
    }
}

/// `value` in the largest unit that it fills. The first one takes all that is smaller.
fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    let (size, name) = units.iter().rfind(|(size, _)| value >= *size).unwrap_or(&units[0]);
    format!("{} {name}", rounded(value / size))
}

pub(crate) fn time(seconds: f64) -> String {
    let units = [
        (1e-3, "ms"),
        (1.0, "s"),
        (60.0, "min"),
        (3600.0, "h"),
        (86_400.0, "days"),
        (YEAR, "years"),
    ];
    scaled(seconds, &units)
}

/// A time that may be beyond any float, from the binary logarithm of its seconds.
pub(crate) fn long_time(log_seconds: f64) -> String {
    match log_seconds {
        ..60.0 => time(log_seconds.exp2()),
        _ => format!("2^{:.1} years", log_seconds - YEAR.log2()),
    }
}

pub(crate) fn size(bytes: f64) -> String {
    scaled(bytes, &[(1e3, "kB"), (1e6, "MB"), (1e9, "GB"), (1e12, "TB"), (1e15, "PB")])
}

pub(crate) fn count(count: f64) -> String {
    if count < 1e6 { format!("{count:.0}") } else { format!("2^{:.1}", count.log2()) }
}

pub(crate) fn rate(per_second: f64) -> String {
    scaled(per_second, &[(1.0, "steps/s"), (1e6, "million steps/s"), (1e9, "billion steps/s")])
}

#[test]
fn times_and_sizes_take_their_units() {
    let times =
        ["0.5", "500ms", "90 s", "15m", "2H", "1d"].map(|t| parse_time(t).unwrap().as_secs_f64());
    assert_eq!(times, [0.5, 0.5, 90.0, 900.0, 7200.0, 86_400.0]);
    assert_eq!(["64M", "1.5 GiB", "2048kb"].map(|s| parse_size(s).unwrap() >> 20), [64, 1536, 2]);
    for bad in ["", "-1", "nan", "1y", "5 é"] {
        assert!(parse_time(bad).is_err() && parse_size(bad).is_err(), "{bad}");
    }
    assert!(parse_size("64").is_err());
}
