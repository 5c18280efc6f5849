//! The libraries trust a file more than gridlint can.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, Once, PoisonError};

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

/// A file that allocates nothing for a range that it does not have, and that threads can share.
#[derive(Clone, Debug)]
pub struct Table {
    file: Arc<Mutex<File>>,
    length: u64,
}

/// Clones of a file share one position, so each reader keeps its own.
pub struct FileFrom(Arc<Mutex<File>>, u64);

impl Table {
    pub(super) fn new(file: File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        let file = Arc::new(Mutex::new(file));
        Ok(Self { file, length })
    }

    /// Whether both are handles on one opening of a file.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }
}

impl Read for FileFrom {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.1))?;
        file.read(buffer).inspect(|&count| self.1 += count as u64)
    }
}

impl Length for Table {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for Table {
    type T = BufReader<FileFrom>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::new(FileFrom(Arc::clone(&self.file), start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if start.saturating_add(length as u64) > self.length {
            return Err(ParquetError::EOF(
                "a page lies past the end of the file".into(),
            ));
        }
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.get_bytes(start, length)
    }
}

/// Fails if the index of an Arrow file claims more than the file has, since that much would be allocated.
pub(super) fn check_index(mut file: &File) -> Result<()> {
    let mut ending = [0; size_of::<i32>() + "ARROW1".len()];
    let room = file.seek(SeekFrom::End(-(ending.len() as i64)))?;
    file.read_exact(&mut ending)?;
    let corrupt = || ParquetError::General("its index is corrupt".into());
    let length = arrow_ipc::reader::read_footer_length(ending)?;
    let index = file.get_bytes(room.checked_sub(length as u64).ok_or_else(corrupt)?, length)?;
    let index = arrow_ipc::root_as_footer(&index).map_err(|_| corrupt())?;
    let mut blocks = index
        .dictionaries()
        .into_iter()
        .chain(index.recordBatches())
        .flatten();
    let fits =
        blocks.all(|block| block.bodyLength().max(block.metaDataLength().into()) as u64 <= room);
    fits.then_some(()).ok_or_else(corrupt)
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Turns a panic of the decoder on corrupt data into an error, with no message on the terminal.
pub fn without_panics<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                usual(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(false);
    result.unwrap_or_else(|_| Err(ParquetError::General("its data is corrupt".into())))
}
