//! How many threads a command may work on.

use std::num::NonZeroUsize;
use std::thread;

const MOST: u64 = 256;
/// The allocator reserves this much address space for each, and aborts if `ulimit -v` refuses it.
const RESERVED: u64 = 200 << 20;

/// As many as are `wanted`, or else one for each core, if the system has room for them.
pub fn allowed(wanted: Option<NonZeroUsize>) -> usize {
    #[cfg(target_os = "linux")]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    let limit: Option<u64> = None;
    let most = limit.map_or(MOST, |bytes| (bytes / RESERVED).clamp(1, MOST)) as usize;
    let wanted = wanted.or_else(|| thread::available_parallelism().ok());
    wanted.map_or(1, NonZeroUsize::get).min(most)
}
