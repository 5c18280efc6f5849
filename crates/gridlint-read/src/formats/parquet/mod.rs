//! Parquet tables, with boards in columns of strings or of lists.

mod column;
mod guard;

use std::sync::atomic::Ordering;

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};

use super::tree::{Fields, Walker};
use crate::Cause;
use crate::detect::{self, Trial};
use crate::pipeline::{Job, Run, queue};
use crate::problem::Stop;
use crate::source::Source;
use column::Column;
use guard::{BoundedFile, without_panics};

/// Rows decoded at a time. The first of them are the sample.
const ROWS_AT_ONCE: usize = 512;

pub(crate) fn read(source: Source<'_>, name: &str, run: &Run<'_>) -> Result<(), Stop> {
    let file = BoundedFile::new(source.into_file()?.0)?;
    let file = without_panics(|| SerializedFileReader::new(file)).map_err(damaged)?;
    let columns_of =
        |group| without_panics(|| columns_in(&*file.get_row_group(group)?)).map_err(damaged);

    let is_filled = |&group: &usize| file.metadata().row_group(group).num_rows() > 0;
    let first_group = (0..file.num_row_groups())
        .find(is_filled)
        .ok_or(Cause::Empty)?;
    let mut sample = columns_of(first_group)?;
    let rows = decode(&mut sample)?;
    let trial = detect::choose(run.options, false, &|dialect| {
        let (fields, collector) = Fields::learn(dialect, |fields, collector| {
            walk(&sample, rows, &mut Walker::new(collector, fields));
            Vec::new()
        });
        let is_absent = dialect.field.is_some() && collector.total == 0;
        (!is_absent).then(|| Trial::new(fields, collector))
    })?;

    let job = Job::new(run, &trial.dialect, name, true);
    queue::run(&job, |collector, outlet| {
        let mut walker = Walker::new(collector, &trial.layout);
        for group in 0..file.num_row_groups() {
            let (mut columns, metadata) = (columns_of(group)?, file.metadata().row_group(group));
            let first_row = walker.collector.line;
            while let rows @ 1.. = decode(&mut columns)? {
                walk(&columns, rows, &mut walker);
                if !outlet.offer(walker.collector) {
                    return Ok(());
                }
            }
            if Ok(walker.collector.line - first_row) != u64::try_from(metadata.num_rows())
                && !columns.is_empty()
            {
                return Err(
                    damaged(ParquetError::General("a row group has lost rows".into())).into(),
                );
            }
            let packed = metadata
                .columns()
                .iter()
                .map(|column| column.compressed_size().unsigned_abs());
            run.options
                .progress
                .fetch_add(packed.fold(0, u64::saturating_add), Ordering::Relaxed);
        }
        Ok(())
    })?;
    match run.options.field.is_none() && has_cell_columns(&file) {
        true => Err(Stop::from(Cause::Refused {
            what: "a table with a cell in each column, and those columns were not read",
            advice: "export it as CSV, or name another column with --field",
        })),
        false => Ok(()),
    }
}

/// Whether enough columns for a board are named alike but for a number, as `c0` to `c80` are.
fn has_cell_columns(file: &impl FileReader) -> bool {
    let columns = file
        .metadata()
        .file_metadata()
        .schema_descr()
        .columns()
        .iter();
    let flat = columns.filter(|column| column.max_rep_level() == 0);
    let stems: Vec<String> = flat
        .map(|column| column.name().replace(|c: char| c.is_ascii_digit(), ""))
        .collect();
    stems.chunk_by(|a, b| a == b).any(|alike| alike.len() >= 16)
}

fn columns_in(group: &dyn RowGroupReader) -> Result<Vec<Column>, ParquetError> {
    let columns = (0..group.num_columns()).map(|index| Column::open(group, index));
    columns.filter_map(Result::transpose).collect()
}

/// Decodes the next rows of every column, and says how many.
fn decode(columns: &mut [Column]) -> Result<usize, Cause> {
    let counts = columns
        .iter_mut()
        .map(|column| without_panics(|| column.decode(ROWS_AT_ONCE)));
    let counts: Vec<usize> = counts.collect::<Result<_, _>>().map_err(damaged)?;
    if counts.iter().any(|&count| count != counts[0]) {
        return Err(damaged(ParquetError::General(
            "its columns differ in length".into(),
        )));
    }
    Ok(counts.first().copied().unwrap_or(0))
}

fn walk(columns: &[Column], rows: usize, walker: &mut Walker<'_, '_>) {
    let mut cursors = vec![column::Cursor::default(); columns.len()];
    for _ in 0..rows {
        for (column, cursor) in columns.iter().zip(&mut cursors) {
            let before = walker.collector.total;
            column.walk_row(cursor, walker);
            walker.collector.allow_only_one(&column.name, before);
        }
        walker.collector.line += 1;
    }
}

fn damaged(error: ParquetError) -> Cause {
    let message = error.to_string();
    let message = message.trim_start_matches("Parquet error: ");
    Cause::Damaged(format!(
        "the Parquet file is truncated, damaged or of a kind that is not supported ({message})"
    ))
}
