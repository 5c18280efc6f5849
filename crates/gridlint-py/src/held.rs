//! What Python hands over, borrowed for the length of a call.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use gridlint::{Label, Rules};
use gridlint_run::{GROUP, ID, Job, Location, Source, Tag};
use gridlint_text::{Message, Notation, Pick, StringReader};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::boards::{Boards, Cells, Extras, Role};
use crate::call::Call;
use crate::chats::HeldStated;
use crate::numbers::Numbers;
use crate::texts::{Column, HeldChunk, Texts};

/// Arrays are `(boards, cells)`, in C order.
#[derive(FromPyObject)]
pub enum Held<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I64(PyReadonlyArray2<'py, i64>),
    I32(PyReadonlyArray2<'py, i32>),
    I16(PyReadonlyArray2<'py, i16>),
    I8(PyReadonlyArray2<'py, i8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
    Strings(Vec<PyBackedStr>),
    Arrow(Vec<HeldChunk<'py>>),
    Files { paths: Vec<PathBuf> },
}

/// The `Column` of `_pairs.py`.
#[derive(FromPyObject)]
pub struct HeldColumn<'py> {
    batch: Held<'py>,
    ids: Bound<'py, PyAny>,
    groups: Vec<Bound<'py, PyAny>>,
    sources: Option<Vec<usize>>,
    failed: HashSet<usize>,
    stated: HashMap<usize, HeldStated>,
    games: Bound<'py, PyAny>,
}

impl HeldColumn<'_> {
    pub fn open<'a>(
        &'a self,
        call: &Call,
        job: &'a Job<'a>,
        role: Role,
        known: Option<&Rules>,
    ) -> PyResult<Opened<'a>> {
        let tags = |labels| {
            PyResult::Ok(
                pythonize::depythonize::<Option<Vec<Label>>>(labels)?
                    .into_iter()
                    .flatten()
                    .map(Tag::new)
                    .collect(),
            )
        };
        let mut all = vec![Vec::new(); GROUP];
        all[ID] = tags(&self.ids)?;
        for values in &self.groups {
            all.push(tags(values)?);
        }
        let extras = Extras {
            tags: all,
            games: pythonize::depythonize(&self.games)?,
            sources: self.sources.as_deref(),
            failed: Some(&self.failed),
            stated: Some(&self.stated),
        };
        self.batch.open(call, job, role, known, extras)
    }
}

/// A source, and the rules of most of its boards if it is in memory.
pub struct Opened<'a> {
    pub source: Source<'a>,
    pub rules: Option<Rules>,
    /// Whether searches on it would be shared among threads.
    pub is_shared: bool,
}

impl Held<'_> {
    /// Its boards must have the `known` rules, if there are any.
    pub fn open<'a>(
        &'a self,
        call: &Call,
        job: &'a Job<'a>,
        role: Role,
        known: Option<&Rules>,
        extras: Extras<'a>,
    ) -> PyResult<Opened<'a>> {
        let mut notation = job.notation().map_err(|error| call.error(error))?;
        let offset = job.settings.offset;
        notation.size = known.map(Rules::size).or(notation.size);
        let numbers = |(values, cells): (_, usize)| (Cells::Numbers(values), cells);
        let (cells, count) = match self {
            Self::U8(array) => numbers(Numbers::of(array, offset)?),
            Self::I64(array) => numbers(Numbers::of(array, offset)?),
            Self::I32(array) => numbers(Numbers::of(array, offset)?),
            Self::I16(array) => numbers(Numbers::of(array, offset)?),
            Self::I8(array) => numbers(Numbers::of(array, offset)?),
            Self::U16(array) => numbers(Numbers::of(array, offset)?),
            Self::U32(array) => numbers(Numbers::of(array, offset)?),
            Self::U64(array) => numbers(Numbers::of(array, offset)?),
            Self::Strings(strings) => texts(&strings[..], &notation, role.pick),
            Self::Arrow(chunks) => texts(Column::open(chunks)?, &notation, role.pick),
            Self::Files { paths } => {
                let source = Source::Files(paths.iter().cloned().map(Location::Path).collect());
                return Ok(Opened {
                    source,
                    rules: None,
                    is_shared: true,
                });
            }
        };
        let size = known
            .or(notation.rulebook.given())
            .map_or(count.isqrt(), Rules::size);
        let rules = notation
            .rulebook
            .rules(size)
            .map_err(|error| call.error(error))?;
        if count != rules.cell_count() {
            return Err(call.error(Message::new(format_args!(
                "expected {size}×{size} boards, but these have {count} cells"
            ))));
        }
        job.note_rules(&rules, None);
        let boards = Boards {
            cells,
            rules: rules.clone(),
            rulebook: notation.rulebook,
            job,
            role,
            extras,
        };
        Ok(Opened {
            is_shared: boards.is_shared(),
            source: Source::Memory(Arc::new(boards)),
            rules: Some(rules),
        })
    }
}

/// With the number of cells that most of them have.
fn texts<'a>(texts: impl Texts + 'a, notation: &Notation, pick: Pick) -> (Cells<'a>, usize) {
    let reader = StringReader::new(
        (0..texts.len()).map(|index| texts.get(index)),
        notation,
        pick,
    );
    let count = reader.size().pow(2);
    (Cells::Strings(Box::new(texts), reader.into()), count)
}
