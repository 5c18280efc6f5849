//! What a full reading has shown about one record, and the skeleton that this gives.

use std::ops::Range;

use super::{Alphabet, BoardSite, Cells, Filler, LONGEST_RECORD, Segment, Skeleton, Unread};
use crate::findings::{Findings, RawEntry};
use crate::record::count_lines;

/// The parts of a record, each by its address, since values only borrow from the record.
#[derive(Default)]
pub(crate) struct Lesson {
    /// For each board in the order of the entries, its cells.
    boards: Vec<(Vec<usize>, Alphabet)>,
    fillers: Vec<(Range<usize>, Unread)>,
    /// Whether the next board is on a line or in a list.
    pub is_among_others: bool,
    /// Whether only those around some board may tell it from a row of a larger one.
    could_be_row: bool,
}

/// What a byte of the record is.
#[derive(Clone, Copy)]
enum Byte {
    Literal,
    Cell(usize),
    Filler(usize),
}

impl Lesson {
    pub fn add_board<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a u8>,
        alphabet: Alphabet,
        could_be_row: bool,
    ) {
        self.could_be_row |= could_be_row && self.is_among_others;
        let addresses = cells.map(|cell| std::ptr::from_ref(cell).addr());
        self.boards.push((addresses.collect(), alphabet));
    }

    pub fn add_filler(&mut self, value: &[u8], unread: Unread) {
        let start = value.as_ptr().addr();
        self.fillers.push((start..start + value.len(), unread));
    }

    /// The skeleton of a `record` that gave these `entries`, whose lines count from its first.
    pub(super) fn into_skeleton(
        mut self,
        record: &[u8],
        entries: impl ExactSizeIterator<Item = RawEntry>,
        findings: &Findings,
    ) -> Option<Skeleton> {
        if entries.len() != self.boards.len() || record.len() > LONGEST_RECORD {
            return None;
        }
        let place = |address: usize| address.wrapping_sub(record.as_ptr().addr());
        // An empty value has no byte to mark, and a field of CSV that was unescaped lies elsewhere. Both stay literal.
        self.fillers.retain_mut(|(value, unread)| {
            let own = unread.locate(record, place(value.start)..place(value.end));
            own.map(|own| *value = own).is_some()
        });
        let mut kinds = vec![Byte::Literal; record.len()];
        for (index, (value, _)) in self.fillers.iter().enumerate() {
            kinds.get_mut(value.clone())?.fill(Byte::Filler(index));
        }
        for (index, (cells, _)) in self.boards.iter_mut().enumerate() {
            for cell in cells {
                *cell = place(*cell);
                *kinds.get_mut(*cell)? = Byte::Cell(index);
            }
        }

        let (mut segments, mut segment) = (Vec::new(), Segment::default());
        let (mut boards, mut at) = (self.boards.iter().zip(entries).peekable(), 0);
        loop {
            let start = at;
            while let Some(&kind) = kinds.get(at) {
                let (range, other) = match kind {
                    Byte::Literal => (record[at]..=record[at], record[at]),
                    Byte::Cell(board) => {
                        self.boards[board].1.as_plain().unwrap_or((0..=u8::MAX, 0))
                    }
                    Byte::Filler(_) => break,
                };
                segment.template.push(range, other);
                at += 1;
            }
            let is_here = |((cells, _), _): &(&(Vec<usize>, _), _)| {
                cells.iter().all(|cell| (start..at).contains(cell))
            };
            while let Some(((cells, alphabet), entry)) = boards.next_if(is_here) {
                let places = cells.iter().map(|cell| cell - start).collect();
                segment
                    .boards
                    .push(board(places, alphabet, entry, findings));
            }
            let Some(&Byte::Filler(index)) = kinds.get(at) else {
                segments.push(segment);
                break;
            };
            let (value, unread) = &self.fillers[index];
            let before = record[..at].last().copied();
            at += value.len();
            segment.filler = Some(Filler::new(*unread, before, *record.get(at)?));
            segments.push(std::mem::take(&mut segment));
        }
        let skeleton = Skeleton {
            could_be_row: self.could_be_row,
            ..Skeleton::new(segments, count_lines(record))
        };
        boards.next().is_none().then_some(skeleton)
    }
}

fn board(
    places: Vec<usize>,
    alphabet: &Alphabet,
    mut entry: RawEntry,
    findings: &Findings,
) -> BoardSite {
    let run = places[0]..places[0] + places.len();
    entry.start = run.start as u32;
    let cells = match (places.iter().copied().eq(run.clone()), alphabet.as_plain()) {
        (true, Some(_)) => Cells::Plain(run),
        (true, None) => Cells::Together(run, alphabet.clone()),
        (false, plain) => Cells::Apart(
            places.iter().map(|&place| place as u16).collect(),
            plain.is_none().then(|| alphabet.clone()),
        ),
    };
    BoardSite {
        field: findings.field_of(&entry).unwrap_or_default().to_owned(),
        spelling: findings.spelling_of(&entry),
        entry,
        cells,
    }
}
