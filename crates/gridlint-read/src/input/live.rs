use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// A writer that is silent for this long is taken to be waiting for an answer.
const PAUSE: Duration = Duration::from_millis(40);

/// What a pipe holds.
pub(super) const LARGEST_READ: usize = 64 << 10;

/// A pipe or a terminal that can be asked whether its writer has paused.
pub(crate) struct Live {
    reader: Arc<Mutex<dyn Read + Send>>,
    /// A read that is under way on another thread, since there is no portable way to time one out.
    pending: Option<Receiver<io::Result<Vec<u8>>>>,
    arrived: Option<io::Result<Cursor<Vec<u8>>>>,
}

impl Live {
    pub fn new(reader: impl Read + Send + 'static) -> Self {
        Self {
            reader: Arc::new(Mutex::new(reader)),
            pending: None,
            arrived: None,
        }
    }

    pub fn is_paused(&mut self) -> bool {
        if self.arrived.is_some() {
            return false;
        }
        let pending = self.pending.take().unwrap_or_else(|| {
            let (sender, receiver) = mpsc::channel();
            let reader = Arc::clone(&self.reader);
            // If no thread starts, the channel closes, and the caller reads and waits as usual.
            let _ = thread::Builder::new().spawn(move || {
                let mut bytes = vec![0; LARGEST_READ];
                let count = read_from(&reader, &mut bytes);
                sender.send(count.map(|count| bytes[..count].to_vec()))
            });
            receiver
        });
        match pending.recv_timeout(PAUSE) {
            Ok(result) => self.arrived = Some(result.map(Cursor::new)),
            Err(RecvTimeoutError::Timeout) => self.pending = Some(pending),
            Err(RecvTimeoutError::Disconnected) => {}
        }
        self.pending.is_some()
    }
}

impl Read for Live {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(Ok(result)) = self.pending.take().map(|pending| pending.recv()) {
            self.arrived = Some(result.map(Cursor::new));
        }
        let Some(mut bytes) = self.arrived.take().transpose()? else {
            return read_from(&self.reader, buffer);
        };
        let count = bytes.read(buffer)?;
        if bytes.position() < bytes.get_ref().len() as u64 {
            self.arrived = Some(Ok(bytes));
        }
        Ok(count)
    }
}

fn read_from(reader: &Mutex<dyn Read + Send>, buffer: &mut [u8]) -> io::Result<usize> {
    let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
    reader.read(buffer)
}
