//! Reading FlatBuffers. The `flatbuffers` crate does that only through `unsafe` calls.
//!
//! A field is known by its *slot*: where the table's list of offsets has its entry.

use flatbuffers::VOffsetT as Slot;

/// The bytes of an offset or a length.
const WORD: usize = 4;

/// A table, which is what FlatBuffers calls a record. A field that is out of bounds is absent.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buffer: &'a [u8],
    start: usize,
}

impl<'a> Table<'a> {
    pub fn root(buffer: &'a [u8]) -> Option<Self> {
        let start = follow(buffer, 0)?;
        Some(Self { buffer, start })
    }

    /// How far before the end of the buffer it starts, which is how a builder refers to it.
    pub fn distance_from_end(self) -> u32 {
        (self.buffer.len() - self.start) as u32
    }

    /// The bytes of a number or a flag, least first.
    pub fn scalar<const N: usize>(self, slot: Slot) -> Option<[u8; N]> {
        read(self.buffer, self.field(slot)?)
    }

    pub fn table(self, slot: Slot) -> Option<Self> {
        let start = follow(self.buffer, self.field(slot)?)?;
        Some(Self { start, ..self })
    }

    pub fn bytes(self, slot: Slot) -> Option<&'a [u8]> {
        let (first, length) = self.vector(slot)?;
        self.buffer.get(first..)?.get(..length)
    }

    /// The items of a vector of tables, up to any that is out of bounds.
    pub fn tables(self, slot: Slot) -> impl Iterator<Item = Self> + 'a {
        let (first, length) = self.vector(slot).unwrap_or_default();
        let items = (first..self.buffer.len()).step_by(WORD).take(length);
        (items.map_while(move |at| follow(self.buffer, at)))
            .map(move |start| Self { start, ..self })
    }

    /// Where its first item is, and how many it has.
    fn vector(self, slot: Slot) -> Option<(usize, usize)> {
        let at = follow(self.buffer, self.field(slot)?)?;
        let length = u32::from_le_bytes(read(self.buffer, at)?);
        Some((at + WORD, length as usize))
    }

    fn field(self, slot: Slot) -> Option<usize> {
        let back = i32::from_le_bytes(read(self.buffer, self.start)?);
        let offsets = self.start.checked_sub_signed(back as isize)?;
        let entry = |at: Slot| read(self.buffer, offsets.checked_add(at.into())?);
        let (length, offset) = (entry(0)?, entry(slot)?);
        let [length, offset] = [length, offset].map(u16::from_le_bytes);
        (slot < length && offset != 0).then_some(self.start + usize::from(offset))
    }
}

/// Where the offset at `at` leads. That is always forward, so no walk can go in circles.
fn follow(buffer: &[u8], at: usize) -> Option<usize> {
    let offset = u32::from_le_bytes(read(buffer, at)?);
    (at.checked_add(offset as usize)).filter(|&target| at < target && target < buffer.len())
}

fn read<const N: usize>(buffer: &[u8], at: usize) -> Option<[u8; N]> {
    buffer.get(at..)?.first_chunk().copied()
}
