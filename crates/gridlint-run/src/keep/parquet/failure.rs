//! Wording what goes wrong in the `parquet` crate.

use std::io;

use anyhow::anyhow;
use gridlint_read::without_panics;
use parquet::errors::{ParquetError, Result};

/// A failure to write stays what it is, and any other is the original's.
pub(super) fn guarded<T>(step: impl FnOnce() -> Result<T>) -> anyhow::Result<T> {
    without_panics(step).map_err(|error| {
        let message = match error {
            ParquetError::External(error) => match error.downcast::<io::Error>() {
                Ok(error) => return anyhow!(*error),
                Err(error) => error.to_string(),
            },
            error => error.to_string(),
        };
        let cause = message.rsplit("Parquet error: ").next().unwrap_or_default();
        anyhow!(
            "the Parquet file is truncated, damaged or of a kind that is not supported ({cause})"
        )
    })
}

pub(super) fn lost_rows() -> ParquetError {
    ParquetError::General("a row group has lost rows".into())
}
