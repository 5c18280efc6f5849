//! Strings where they lie: in a Python list, or in the buffers of an Arrow column.

use std::ops::Range;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

pub trait Texts: Send + Sync {
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> &[u8];

    fn slice(&self, indices: Range<usize>) -> Vec<&[u8]> {
        indices.map(|index| self.get(index)).collect()
    }
}

impl Texts for &[PyBackedStr] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn get(&self, index: usize) -> &[u8] {
        self[index].as_bytes()
    }
}

/// What `_arrow.py` makes of one array of a column.
#[derive(FromPyObject)]
pub struct HeldChunk<'py> {
    places: HeldPlaces<'py>,
    buffers: Vec<PyReadonlyArray1<'py, u8>>,
    present: Option<PyReadonlyArray1<'py, bool>>,
}

#[derive(FromPyObject)]
enum HeldPlaces<'py> {
    Offsets(PyReadonlyArray1<'py, i32>),
    LargeOffsets(PyReadonlyArray1<'py, i64>),
    Views(PyReadonlyArray2<'py, u8>),
}

/// A null, or a place that is outside its buffer, is an empty string.
pub struct Column<'a> {
    chunks: Vec<Chunk<'a>>,
}

struct Chunk<'a> {
    /// Its strings' indices in the column.
    indices: Range<usize>,
    places: Places<'a>,
    buffers: Vec<&'a [u8]>,
    present: Option<&'a [bool]>,
}

#[derive(Clone, Copy)]
enum Places<'a> {
    Offsets(&'a [i32]),
    LargeOffsets(&'a [i64]),
    Views(&'a [[u8; 16]]),
}

impl<'a> Column<'a> {
    pub fn open(held: &'a [HeldChunk<'_>]) -> PyResult<Self> {
        let mut chunks: Vec<Chunk<'a>> = Vec::new();
        for chunk in held {
            let places = match &chunk.places {
                HeldPlaces::Offsets(array) => Places::Offsets(array.as_slice()?),
                HeldPlaces::LargeOffsets(array) => Places::LargeOffsets(array.as_slice()?),
                HeldPlaces::Views(array) => Places::Views(array.as_slice()?.as_chunks().0),
            };
            let count = match places {
                Places::Offsets(offsets) => offsets.len().saturating_sub(1),
                Places::LargeOffsets(offsets) => offsets.len().saturating_sub(1),
                Places::Views(views) => views.len(),
            };
            let start = chunks.last().map_or(0, |last| last.indices.end);
            let buffers = chunk.buffers.iter().map(PyReadonlyArray1::as_slice);
            chunks.push(Chunk {
                indices: start..start + count,
                places,
                buffers: buffers.collect::<Result<_, _>>()?,
                present: chunk.present.as_ref().map(|a| a.as_slice()).transpose()?,
            });
        }
        Ok(Self { chunks })
    }

    fn chunks_from(&self, index: usize) -> &[Chunk<'a>] {
        &self.chunks[self
            .chunks
            .partition_point(|chunk| chunk.indices.end <= index)..]
    }
}

impl Texts for Column<'_> {
    fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| last.indices.end)
    }

    fn get(&self, index: usize) -> &[u8] {
        self.chunks_from(index)[0].get(index).unwrap_or_default()
    }

    fn slice(&self, indices: Range<usize>) -> Vec<&[u8]> {
        let mut texts = Vec::with_capacity(indices.len());
        let chunks = self.chunks_from(indices.start).iter();
        for chunk in chunks.take_while(|chunk| chunk.indices.start < indices.end) {
            let own = chunk.indices.start.max(indices.start)..chunk.indices.end.min(indices.end);
            texts.extend(own.map(|index| chunk.get(index).unwrap_or_default()));
        }
        texts
    }
}

impl<'a> Chunk<'a> {
    #[inline(always)]
    fn get(&self, index: usize) -> Option<&'a [u8]> {
        /// A string up to this long is in its view.
        const LONGEST_INLINE: usize = 12;
        let at = index - self.indices.start;
        if self
            .present
            .is_some_and(|present| present.get(at) != Some(&true))
        {
            return None;
        }
        let (buffer, bytes) = match self.places {
            Places::Offsets(offsets) => (0, offsets[at] as usize..offsets[at + 1] as usize),
            Places::LargeOffsets(offsets) => (0, offsets[at] as usize..offsets[at + 1] as usize),
            Places::Views(views) => {
                let word =
                    |index: usize| u32::from_ne_bytes(views[at].as_chunks().0[index]) as usize;
                match word(0) {
                    length @ ..=LONGEST_INLINE => return views[at][4..].get(..length),
                    length => (word(2), word(3)..word(3).saturating_add(length)),
                }
            }
        };
        self.buffers.get(buffer)?.get(bytes)
    }
}
