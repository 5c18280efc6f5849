use alloc::vec::Vec;

use hashbrown::hash_table::{self, HashTable};

/// A map from hashes that only grows, and wastes little.
///
/// A hash table is up to half empty, and needs a second one beside it to grow. So this one holds
/// only short indices, and is made anew from the entries, which lie in blocks that never move.
#[derive(Clone, Debug, Default)]
pub(super) struct Table<T> {
    blocks: Vec<Vec<Entry<T>>>,
    indices: HashTable<Index>,
}

/// The key is bytes so that it is not padded.
type Entry<T> = ([u8; 16], T);

/// The entries in a block.
const BLOCK: usize = 1 << 12;

/// 40 bits, which is more entries than any memory holds.
#[derive(Clone, Copy, Debug)]
struct Index([u8; 5]);

impl Index {
    fn new(index: usize) -> Self {
        let [low @ .., _, _, _] = (index as u64).to_le_bytes();
        Self(low)
    }

    fn entry<T: Copy>(self, blocks: &[Vec<Entry<T>>]) -> (u128, T) {
        let [a, b, c, d, e] = self.0;
        let index = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]) as usize;
        let (key, value) = blocks[index / BLOCK][index % BLOCK];
        (u128::from_le_bytes(key), value)
    }
}

impl<T: Copy> Table<T> {
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn get(&self, key: u128) -> Option<T> {
        let has_key = |index: &Index| index.entry(&self.blocks).0 == key;
        Some(
            self.indices
                .find(key as u64, has_key)?
                .entry(&self.blocks)
                .1,
        )
    }

    /// The value that `key` has. If there is none, it gets this one.
    pub fn get_or_insert(&mut self, key: u128, value: T) -> Option<T> {
        if self.len() == self.indices.capacity() {
            self.grow();
        }
        let (next, key_of) = (self.len(), |index: &Index| index.entry(&self.blocks).0);
        let (has_key, hash) = (|i: &Index| key_of(i) == key, |i: &Index| key_of(i) as u64);
        match self.indices.entry(key as u64, has_key, hash) {
            hash_table::Entry::Occupied(slot) => Some(slot.get().entry(&self.blocks).1),
            hash_table::Entry::Vacant(slot) => {
                slot.insert(Index::new(next));
                if next.is_multiple_of(BLOCK) {
                    self.blocks.push(Vec::with_capacity(BLOCK));
                }
                self.blocks[next / BLOCK].push((key.to_le_bytes(), value));
                None
            }
        }
    }

    fn grow(&mut self) {
        let (length, blocks) = (self.len(), &self.blocks);
        let hash = |index: &Index| index.entry(blocks).0 as u64;
        self.indices = HashTable::new();
        self.indices.reserve(length + 1, hash);
        for index in (0..length).map(Index::new) {
            self.indices.insert_unique(hash(&index), index, hash);
        }
    }
}
