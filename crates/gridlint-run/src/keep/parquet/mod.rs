//! Copying some rows of Parquet files into a new one, with all that is known of them.

mod added;
mod arrow;
mod category;
mod chunk;
mod copy;
mod failure;
mod group;
mod misfit;
mod notes;
mod original;
mod pandas;
mod partition;
mod raw;

pub use copy::TableCopy;
