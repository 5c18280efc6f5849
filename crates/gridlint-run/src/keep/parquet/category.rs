//! Copying a column of categories.
//!
//! Readers take a category's values, and their order, from the column's dictionary. A writer builds
//! that from the values as it meets them. So it is first given a *primer*, a page with every value
//! in order, and that page is then left out of the file.

use bytes::Bytes;
use parquet::basic::{Encoding, PageType};
use parquet::column::page::{
    CompressedPage, Page, PageMetadata, PageReader, PageWriteSpec, PageWriter,
};
use parquet::column::reader::ColumnReaderImpl;
use parquet::column::writer::{ColumnCloseResult, ColumnWriterImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::properties::{
    DEFAULT_DATA_PAGE_ROW_COUNT_LIMIT, EnabledStatistics, WriterProperties,
};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescriptor;

use super::chunk::{Chunk, ROWS_AT_ONCE};

/// The most bytes that the format lets a page have.
const LARGEST_PAGE: usize = i32::MAX as usize;

/// The values in the dictionary of a `chunk`, if it has any.
pub(super) fn values<T: DataType>(chunk: &Chunk<'_>) -> Result<Option<Vec<T::T>>> {
    let first = chunk.pages()?.get_next_page()?;
    let Some(Page::DictionaryPage {
        buf, num_values, ..
    }) = first
    else {
        return Ok(None);
    };
    // A dictionary is laid out like a page of a flat column with no nulls, and so can be read as one.
    let page = Page::DataPage {
        buf,
        num_values,
        encoding: Encoding::PLAIN,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let column = chunk.metadata.column_descr();
    let flat = ColumnDescriptor::new(column.self_type_ptr(), 0, 0, column.path().clone());
    let mut reader = ColumnReaderImpl::<T>::new(flat.into(), Box::new(OnePage(Some(page))));
    let mut values = Vec::new();
    while let (1.., ..) = reader.read_records(ROWS_AT_ONCE, None, None, &mut values)? {}
    Ok((!values.is_empty()).then_some(values))
}

/// Encodes the kept rows of a `chunk`, with a dictionary that starts with `values`.
pub(super) fn copy<T: DataType>(
    chunk: &Chunk<'_>,
    values: &[T::T],
) -> Result<(Bytes, ColumnCloseResult)> {
    let (column, rows) = (chunk.metadata, chunk.selection.row_count());
    // Only the count of rows ends a page, so that the primer is exactly one.
    let page_rows = (rows.min(DEFAULT_DATA_PAGE_ROW_COUNT_LIMIT)).max(values.len());
    let properties = WriterProperties::builder()
        .set_compression(column.compression())
        .set_data_page_row_count_limit(page_rows)
        .set_data_page_size_limit(LARGEST_PAGE)
        .set_dictionary_page_size_limit(LARGEST_PAGE)
        // They would take in the primer.
        .set_statistics_enabled(EnabledStatistics::None)
        .build();
    let mut bytes = TrackedWrite::new(Vec::new());
    let pages = Box::new(WithoutPrimer {
        bytes: &mut bytes,
        is_past_primer: false,
    });
    let mut writer =
        ColumnWriterImpl::<T>::new(column.column_descr_ptr(), properties.into(), pages);

    let primer = Vec::from_iter(values.iter().cycle().take(page_rows).cloned());
    let definitions = vec![column.column_descr().max_def_level(); page_rows];
    writer.write_batch(&primer, Some(&definitions), Some(&vec![0; page_rows]))?;
    chunk.copy_to(&mut writer)?;
    let written = forget_primer(writer.close()?, page_rows)?;
    Ok((bytes.into_inner()?.into(), written))
}

/// Takes the primer, which has so many `rows`, out of the writer's account of a chunk.
fn forget_primer(mut written: ColumnCloseResult, rows: usize) -> Result<ColumnCloseResult> {
    written.rows_written -= rows as u64;
    let metadata = written.metadata.into_builder();
    written.metadata = metadata.clear_page_encoding_stats().build()?;
    if let Some(index) = &mut written.offset_index {
        index.unencoded_byte_array_data_bytes = None;
        index.page_locations.retain_mut(|page| {
            page.first_row_index -= rows as i64;
            page.first_row_index >= 0
        });
    }
    Ok(written)
}

/// Writes every page but the first of data.
struct WithoutPrimer<'a> {
    bytes: &'a mut TrackedWrite<Vec<u8>>,
    is_past_primer: bool,
}

impl PageWriter for WithoutPrimer<'_> {
    fn write_page(&mut self, page: CompressedPage) -> Result<PageWriteSpec> {
        if self.is_past_primer || page.page_type() == PageType::DICTIONARY_PAGE {
            return SerializedPageWriter::new(self.bytes).write_page(page);
        }
        self.is_past_primer = true;
        Ok(PageWriteSpec {
            offset: self.bytes.bytes_written() as u64,
            ..PageWriteSpec::new()
        })
    }

    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

struct OnePage(Option<Page>);

impl Iterator for OnePage {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take().map(Ok)
    }
}

impl PageReader for OnePage {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        Ok(self.0.take())
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Ok(self.0.as_ref().map(|page| PageMetadata {
            num_rows: None,
            num_levels: Some(page.num_values() as usize),
            is_dict: false,
        }))
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0 = None;
        Ok(())
    }
}
