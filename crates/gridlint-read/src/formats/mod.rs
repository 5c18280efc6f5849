//! One module a format. Each splits bytes into records as it is told to, and guesses nothing.

#[cfg_attr(not(feature = "parquet"), path = "arrow/absent.rs")]
pub(crate) mod arrow;
pub(crate) mod csv;
pub(crate) mod json;
mod layout;
pub(crate) mod npy;
pub(crate) mod sdk;
pub(crate) mod text;
pub(crate) mod xml;

pub use arrow::Table;
#[cfg(feature = "parquet")]
pub use arrow::without_panics;
pub use layout::Form;
pub(crate) use layout::{Layout, Parted, Reader, Splitter, Streamer};
