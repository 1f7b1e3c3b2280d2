//! The names of wires in a straight-line program.

use std::collections::HashMap;

use super::netlist::Net;
use crate::circuit::Circuit;
use crate::error::Result;
use crate::text::{Line, quote};

/// Bounds the memory that a range of names takes.
const MAX_NAME_LEN: usize = 64;

/// Numbers names in the order in which they come. `x[3]` is another way to write `x3`,
/// but `x1[2]` is not `x12`.
#[derive(Default)]
pub(super) struct Names {
    nets: HashMap<String, Net>,
    names: Vec<String>,
}

impl Names {
    pub(super) fn net(&mut self, name: &str) -> Net {
        let name = match name.strip_suffix(']').and_then(|name| name.split_once('[')) {
            Some((stem, index)) if !index.contains('[') && split_index(stem).is_none() => {
                &format!("{stem}{index}")
            }
            _ => name,
        };
        self.nets.get(name).copied().unwrap_or_else(|| {
            self.nets.insert(name.into(), self.names.len());
            self.anonymous(name)
        })
    }

    /// A net that no other gate can read. Errors call it `name`.
    pub(super) fn anonymous(&mut self, name: &str) -> Net {
        self.names.push(name.into());
        self.names.len() - 1
    }

    pub(super) fn name(&self, net: Net) -> String {
        quote(&self.names[net])
    }
}

/// Refuses a word that cannot be one wire's name.
pub(super) fn check_name(word: &str, line: Line<'_>) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_[].".contains(c);
    if word.len() > MAX_NAME_LEN {
        Err(line.error(format!("{} is over the limit of {MAX_NAME_LEN} characters", quote(word))))
    } else if word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && word.chars().all(is_allowed)
    {
        Ok(())
    } else {
        Err(line.error(format!("{} is not the name of a wire", quote(word))))
    }
}

/// Splits `x12` into `x` and 12.
pub(super) fn split_index(name: &str) -> Option<(&str, &str)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < name.len()).then(|| name.split_at(stem.len()))
}

/// The names in each item of a declaration such as `a0:a7 b[0:7] key[1:10][0:127] carry`.
pub(super) fn read_list(list: &str, line: Line<'_>) -> Result<Vec<Vec<String>>> {
    let list = String::from_iter(list.split(':').flat_map(|piece| [":", piece.trim()]).skip(1));
    let mut room = Circuit::MAX_WIDTH;
    let items = list.split(|c: char| c.is_whitespace() || c == ',').filter(|item| !item.is_empty());
    items
        .map(|item| {
            check_name(&item.replace(':', "_"), line)?;
            let names = expand(item, room, line)?;
            room -= names.len();
            Ok(names)
        })
        .collect()
}

fn expand(item: &str, room: usize, line: Line<'_>) -> Result<Vec<String>> {
    let too_many =
        || line.error(format!("{} is over the limit of {} wires", quote(item), Circuit::MAX_WIDTH));
    let Some((before, after)) = item.split_once(':') else {
        return if room == 0 { Err(too_many()) } else { Ok(vec![item.into()]) };
    };
    let malformed = || line.error(format!("{} is not a range such as `x0:x7`", quote(item)));
    let (stem, first) = split_index(before).ok_or_else(malformed)?;
    let after = after.strip_prefix(stem).unwrap_or(after);
    let (last, rest) =
        after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
    if last.is_empty()
        || stem.ends_with('[') != rest.starts_with(']')
        || !stem.ends_with('[') && !rest.is_empty()
    {
        return Err(malformed());
    }
    let digits = if first.starts_with('0') { first.len() } else { 0 };
    let (Ok(first), Ok(last)) = (first.parse::<usize>(), last.parse::<usize>()) else {
        return Err(too_many());
    };
    if first.abs_diff(last) >= room {
        return Err(too_many());
    }
    let count = first.abs_diff(last) + 1;
    let endings = expand(rest, room / count, line).map_err(|_| too_many())?;
    let indices = (0..count).map(|i| if first <= last { first + i } else { first - i });
    Ok(indices
        .flat_map(|i| endings.iter().map(move |ending| format!("{stem}{i:0digits$}{ending}")))
        .collect())
}
