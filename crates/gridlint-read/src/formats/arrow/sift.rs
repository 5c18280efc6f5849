//! Copying some rows of Arrow files.

use std::io::{Seek, Write};

use arrow_array::{BooleanArray, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::ArrowError;
use arrow_select::filter::filter_record_batch;

use crate::input::Source;
use crate::problem::Cause;

/// Writes the rows whose flags are set, as a file or as a stream, whichever the first source is.
pub(crate) fn sift<'a>(
    sources: impl Iterator<Item = Result<Source<'a>, Cause>>,
    flags: &mut dyn Iterator<Item = bool>,
    out: &mut dyn Write,
) -> Result<(), Cause> {
    let (mut readers, mut is_first_indexed) = (Vec::new(), None);
    for source in sources {
        let mut source = source?;
        let is_indexed = source.ahead().starts_with(b"ARROW1");
        let mut file = source.take_file()?.0;
        file.rewind()?;
        readers.push(match is_indexed {
            true => Box::new(FileReader::try_new(file, None)?) as Box<dyn RecordBatchReader>,
            false => Box::new(StreamReader::try_new(file, None)?),
        });
        is_first_indexed.get_or_insert(is_indexed);
    }
    let Some(schema) = readers.first().map(|first| first.schema()) else {
        return Ok(());
    };
    if readers
        .iter()
        .any(|reader| reader.schema().fields() != schema.fields())
    {
        return Err(Cause::NotFilterable(
            "Arrow files whose columns differ".into(),
        ));
    }
    let kept = readers.into_iter().flatten().map(|batch| {
        let batch = batch?;
        let own = Vec::from_iter(flags.take(batch.num_rows()));
        filter_record_batch(&batch, &BooleanArray::from(own))
    });
    // An empty batch has lost its categories, and a file may have only one list of those.
    let mut kept = kept.filter(|batch| !batch.as_ref().is_ok_and(|batch| batch.num_rows() == 0));
    if is_first_indexed == Some(true) {
        let mut writer = FileWriter::try_new(out, &schema)?;
        kept.try_for_each(|batch| writer.write(&batch?))?;
        Ok(writer.finish()?)
    } else {
        let mut writer = StreamWriter::try_new(out, &schema)?;
        kept.try_for_each(|batch| writer.write(&batch?))?;
        Ok(writer.finish()?)
    }
}

impl From<ArrowError> for Cause {
    fn from(error: ArrowError) -> Self {
        match error {
            ArrowError::IoError(_, error) => Self::Io(error),
            error => Self::Damaged(gridlint::phrase::verbatim(error)),
        }
    }
}
