//! A group of wires as a number in hex. The lowest bit is the first wire.

use crate::failure::{Failure, Result};
use crate::hex;

pub(crate) fn read(text: &str, width: usize) -> Result<Vec<bool>> {
    let digits = hex::digits(text).filter(|digits| !digits.is_empty());
    let digits = digits.ok_or_else(|| Failure::new(format!("`{text}` is not a number in hex")))?;
    let mut bits: Vec<_> =
        digits.iter().rev().flat_map(|digit| (0..4).map(move |i| digit >> i & 1 == 1)).collect();
    if bits.iter().skip(width).any(|&bit| bit) {
        return Err(Failure::new(format!("`{text}` does not fit in {width} bits")));
    }
    bits.resize(width, false);
    Ok(bits)
}

pub(crate) fn write_all(mut bits: &[bool], widths: &[usize]) -> Vec<String> {
    let digit =
        |bits: &[bool]| format!("{:x}", bits.iter().rfold(0, |sum, &bit| 2 * sum + u8::from(bit)));
    let values = widths.iter().filter_map(|&width| bits.split_off(..width));
    values.map(|value| value.chunks(4).rev().map(digit).collect()).collect()
}
