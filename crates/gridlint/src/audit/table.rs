use alloc::vec::Vec;

use hashbrown::hash_table::{self, HashTable};

/// A map from hashes that only grows, and wastes little.
///
/// A hash table is up to half empty, and needs a second one beside it to grow. So this one holds
/// only short indices, and the entries lie end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Table<T> {
    /// Keys are bytes so that no entry is padded.
    entries: Vec<([u8; 16], T)>,
    indices: HashTable<Index>,
}

/// 40 bits, which is more entries than any memory holds.
#[derive(Clone, Copy, Debug)]
struct Index([u8; 5]);

impl Index {
    fn new(index: usize) -> Self {
        let [low @ .., _, _, _] = (index as u64).to_le_bytes();
        Self(low)
    }

    fn get(self) -> usize {
        let [a, b, c, d, e] = self.0;
        u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]) as usize
    }
}

impl<T: Copy> Table<T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, key: u128) -> Option<T> {
        let has_key = |index: &Index| self.entries[index.get()].0 == key.to_le_bytes();
        let index = self.indices.find(key as u64, has_key)?;
        Some(self.entries[index.get()].1)
    }

    /// The value that `key` has. If there is none, it gets this one.
    pub fn get_or_insert(&mut self, key: u128, value: T) -> Option<T> {
        let key_of = |index: &Index| u128::from_le_bytes(self.entries[index.get()].0);
        let (has_key, hash) = (|i: &Index| key_of(i) == key, |i: &Index| key_of(i) as u64);
        match self.indices.entry(key as u64, has_key, hash) {
            hash_table::Entry::Occupied(slot) => Some(self.entries[slot.get().get()].1),
            hash_table::Entry::Vacant(slot) => {
                slot.insert(Index::new(self.entries.len()));
                self.entries.push((key.to_le_bytes(), value));
                None
            }
        }
    }
}
