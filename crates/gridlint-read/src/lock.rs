use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic stops the whole run, so what it leaves behind a lock does no harm.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
