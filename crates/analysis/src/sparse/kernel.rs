//! The attempts on a user's matrix, and what the folder remembers of them.

use std::ops::ControlFlow;

use sha2::{Digest, Sha256};

use super::map::{Group, Map};
use super::{Blocks, Matrix, Solver, Wanted};
use crate::ErrorKind;
use crate::error::Result;
use crate::linear::buckets::{MAX_TERMS, Sum};
use crate::linear::{self, Elimination, Line, eliminate};
use crate::random::Dice;
use crate::run::{Database, Flow, Identity, Options, Outcome, Progress, Run, Team, decimal};
use crate::text::hex;

const ATTEMPTS: u64 = 3;
const MAX_VECTORS: usize = 64;

pub(super) fn solve(
    matrix: &Matrix,
    options: &Options,
    observer: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Outcome<Vec<Vec<u8>>>> {
    let run = Run::start(options, &matrix.identity(), observer)?;
    let checked = |database: &Database, elements: Vec<u8>| {
        let vectors = Vec::from_iter(elements.chunks(matrix.columns).map(<[u8]>::to_vec));
        let is_right =
            !vectors.is_empty() && vectors.iter().all(|vector| matrix.annihilates(vector));
        is_right.then_some(vectors).ok_or_else(|| database.damaged())
    };
    let known = run.lead(|database| {
        database
            .parse_numbers(database.answer()?)?
            .map(|known| checked(database, known))
            .transpose()
    })?;
    if let Some(vectors) = known {
        return Ok(Outcome::Solved(vectors));
    }

    let (field, mut map) = (matrix.field, matrix.map());
    let (size, launch) = (map.size(), run.lead(|database| database.launch(0, options.seed))?);
    // The one result is the run id, the attempt and the blocks.
    let (id, first, blocks) = run.lead(|database| match database.numbers(0)?.as_deref() {
        None => Ok((
            launch.id,
            0,
            Blocks::cheapest(field, &size, Wanted::All, options.cluster.ranks(), None),
        )),
        Some(&[id, attempt, strips, height, method]) => Ok((
            id,
            attempt,
            Blocks::from_numbers([strips, height, method]).ok_or_else(|| database.damaged())?,
        )),
        Some(_) => Err(database.damaged()),
    })?;
    run.together(options.check_memory(blocks.bytes(field, &size), "this matrix"))?;
    let outcome = run.delegate(launch, |team| {
        for attempt in first..ATTEMPTS {
            let position = [&[id, attempt][..], &blocks.to_numbers()].concat();
            team.lead(|| Ok(team.save(move |database| database.save_numbers(0, &position))?))?;
            team.expect(blocks.steps(field, &size, Wanted::All).iter().sum());
            // In a random order, the rows of a structured matrix have few repeated eigenvalues.
            let mut dice = Dice::new(&[id, attempt]);
            map.outputs.sort_unstable();
            dice.shuffle(&mut map.outputs);
            let solver = Solver { map: &map, blocks, wanted: Wanted::All, seed: dice.word(), team };
            let elements = select(&map, &solver.candidates()?, team)?;
            if !elements.is_empty() {
                return Ok(elements);
            }
        }
        let cause =
            format_args!("{ATTEMPTS} attempts found no kernel vector; there is probably none");
        Err(ErrorKind::GaveUp.because(cause).into())
    });
    outcome?.try_map(|elements| {
        run.lead(|database| {
            let (text, vectors) = (decimal(&elements), checked(database, elements)?);
            database.save_answer(&text).map(|()| vectors)
        })
    })
}

/// The elements of a basis of those combinations of the `candidates` that all the rows annihilate.
fn select(map: &Map, candidates: &[Line], team: &Team<'_>) -> Flow<Vec<u8>> {
    team.lead(|| {
        let (field, lanes, mut slots) = (map.field, map.field.lanes(), map.slots());
        let [images, own] = [map.outputs.len(), map.inputs].map(|len| len.div_ceil(lanes));
        let mut both = linear::Matrix::zeros(field, lanes, images + own);
        slots[..map.inputs].copy_from_slice(candidates);
        both.lines[images * lanes..][..map.inputs].copy_from_slice(candidates);
        let echelon = Team::alone(|team| {
            map.apply(&mut slots, &mut both.lines[..map.outputs.len()], team);
            both.lines.chunks_mut(lanes).for_each(|square| field.transpose(square));
            eliminate(&mut both, Elimination::Forward, team)
        });
        let (start, both) = (images * lanes, &both);
        let rows = (0..echelon.columns.len()).filter(|&row| echelon.columns[row] >= start);
        let vector = |row| (start..start + map.inputs).map(move |column| both.get(row, column));
        Ok(rows.take(MAX_VECTORS).flat_map(vector).collect())
    })
}

impl Matrix {
    fn identity(&self) -> Identity {
        let instance = format!("{} by {} over {}\n", self.rows.len(), self.columns, self.field);
        let mut hash = Sha256::new_with_prefix(&instance);
        for row in &self.rows {
            let entries =
                row.iter().map(|&(column, element)| u64::from(column) << 8 | u64::from(element));
            entries.chain([u64::MAX]).for_each(|word| hash.update(word.to_le_bytes()));
        }
        let digest = hex(&hash.finalize());
        Identity { solver: "sparse".into(), instance, digest, parameters: "wiedemann 1".into() }
    }

    /// A row that is too long for one sum gets a slot for each piece, and their sum a level later.
    fn map(&self) -> Map {
        let (field, zero) = (self.field, self.columns as u32);
        let (sums, places, picks, levels, outputs) = Default::default();
        let mut map = Map { field, inputs: self.columns, sums, places, picks, levels, outputs };
        let mut rows = Vec::from_iter(self.rows.iter().map(|row| row.as_slice().into()));
        while !rows.is_empty() {
            let mut level = Vec::new();
            rows.retain_mut(|row: &mut std::borrow::Cow<'_, [(u32, u8)]>| {
                let slots = Vec::from_iter(row.chunks(MAX_TERMS).map(|piece| {
                    let (start, pick) = (map.places.len(), map.sums.len() as u32);
                    map.places.extend(piece.iter().map(|entry| entry.0));
                    map.sums
                        .push(Sum::new(field, &Vec::from_iter(piece.iter().map(|entry| entry.1))));
                    map.picks.push(pick);
                    level.push(Group { places: start..map.places.len(), slots: 1 });
                    (zero + 1 + pick, 1)
                }));
                if let [(slot, _)] = slots[..] {
                    map.outputs.push([slot, zero]);
                }
                *row = slots.into();
                row.len() > 1
            });
            map.levels.push(level);
        }
        map.outputs.resize(map.outputs.len().max(self.columns), [zero; 2]);
        map
    }
}
