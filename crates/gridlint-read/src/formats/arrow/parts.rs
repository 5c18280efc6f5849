//! The parts of a Parquet file that threads decode side by side.

use std::ops::Range;

use parquet::file::metadata::ParquetMetaData;

use crate::options::Options;

/// Whatever a damaged file claims, there is room to count on from here.
const MOST_ROWS: u64 = u64::MAX / 2;
/// Each part decodes a dictionary and some of a page again, which fewer rows would not pay for.
const FEWEST_ROWS: usize = 200_000;
/// Each part reads the headers of all the pages before it.
const MOST_IN_GROUP: usize = 64;

/// A row group, or some rows of one.
pub(super) struct Part {
    pub group: usize,
    /// Its rows within that, unless it has them all.
    pub selection: Option<Range<usize>>,
    /// Counted within the file.
    pub first_row: u64,
    /// How many the file claims.
    pub rows: i64,
    /// About those that it takes in the file.
    pub bytes: u64,
}

/// Row groups are cut up if they are too few to keep the threads busy.
pub(super) fn of(file: &ParquetMetaData, options: &Options) -> Vec<Part> {
    // The rows of a list cannot be passed over without decoding them.
    let columns = file.file_metadata().schema_descr().columns();
    let cuts_groups = options.reads_far_ahead
        && file.num_row_groups() < options.threads
        && columns.iter().all(|column| column.max_rep_level() == 0);
    let (mut parts, mut first_row) = (Vec::new(), 0_u64);
    for (index, group) in file.row_groups().iter().enumerate() {
        let sizes = group
            .columns()
            .iter()
            .map(|own| own.compressed_size().unsigned_abs());
        let bytes = sizes.fold(0, u64::saturating_add);
        // Rows past those that a damaged group claims would be in no part.
        let is_even = group
            .columns()
            .iter()
            .all(|own| own.num_values() == group.num_rows());
        let rows = usize::try_from(group.num_rows())
            .ok()
            .filter(|_| cuts_groups && is_even)
            .unwrap_or(0);
        let most = (rows / FEWEST_ROWS).clamp(1, MOST_IN_GROUP);
        // All threads then end together.
        let count = if most > options.threads {
            most - most % options.threads
        } else {
            most
        };
        let start = |part: usize| {
            if part == count {
                rows
            } else {
                rows / count * part
            }
        };
        for selection in (0..count).map(|part| (count > 1).then(|| start(part)..start(part + 1))) {
            let rows = selection
                .as_ref()
                .map_or(group.num_rows(), |own| own.len() as i64);
            parts.push(Part {
                group: index,
                selection,
                first_row,
                rows,
                bytes: bytes / count as u64,
            });
            first_row = first_row.saturating_add(rows.unsigned_abs()).min(MOST_ROWS);
        }
    }
    parts
}
