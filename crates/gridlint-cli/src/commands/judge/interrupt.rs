//! Ctrl-C and its kin, held back until the judge has cleaned up.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::{consts, flag, low_level};

const SIGNALS: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(unix)]
    consts::SIGQUIT,
];

pub struct Interrupt {
    /// While this is set there is nothing to clean up, and a signal acts at once.
    idle: Arc<AtomicBool>,
    raised: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub fn watch() -> io::Result<Self> {
        let watch = Self {
            idle: Arc::new(true.into()),
            raised: Arc::default(),
            signal: Arc::default(),
        };
        for &signal in SIGNALS {
            flag::register_conditional_default(signal, Arc::clone(&watch.idle))?;
            flag::register_usize(signal, Arc::clone(&watch.signal), signal as usize)?;
            flag::register(signal, Arc::clone(&watch.raised))?;
        }
        Ok(watch)
    }

    /// Set once a signal has come.
    pub fn flag(&self) -> &AtomicBool {
        &self.raised
    }

    /// Does `work`, and only then dies of any signal that came meanwhile, as a shell expects.
    pub fn deferred<T>(&self, work: impl FnOnce() -> T) -> T {
        self.idle.store(false, SeqCst);
        let result = work();
        self.idle.store(true, SeqCst);
        if self.raised.load(SeqCst) {
            // If this fails, the caller still gets the judge's error.
            let _ = low_level::emulate_default_handler(self.signal.load(SeqCst) as i32);
        }
        result
    }
}
