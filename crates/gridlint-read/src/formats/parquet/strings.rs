//! A column of strings that are in no list, read where they lie in their pages.
//!
//! The `parquet` crate counts a reference to the page for each string, which takes longer than
//! checking a board. So plain pages with no nulls are kept from it, and it decodes all the others.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};

use gridlint_text::Value;
use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;

use super::values::Values;
use crate::record::Flat;

pub(super) struct Strings {
    reader: ColumnReaderImpl<ByteArrayType>,
    plain_pages: Receiver<PlainPage>,
    page: PlainPage,
    most_defined: i16,
    /// What the strings lie in: a page, or the string itself.
    holders: Vec<ByteArray>,
    strings: Vec<(usize, Range<usize>)>,
}

/// With the strings that have not been taken yet.
#[derive(Default)]
struct PlainPage(bytes::Bytes, std::vec::IntoIter<Range<usize>>);

/// Sends each plain page aside, and tells the reader that there is none. The reader does not take that
/// for the end, and asks again when it is next used; a test of mixed pages holds it to that.
struct Sieve {
    pages: Box<dyn PageReader>,
    has_levels: bool,
    aside: Sender<PlainPage>,
}

impl Strings {
    pub fn new(column: ColumnDescPtr, pages: Box<dyn PageReader>) -> Self {
        let ((aside, plain_pages), most_defined) = (mpsc::channel(), column.max_def_level());
        let has_levels = most_defined > 0;
        Self {
            reader: ColumnReaderImpl::new(
                column,
                Box::new(Sieve {
                    pages,
                    has_levels,
                    aside,
                }),
            ),
            plain_pages,
            page: PlainPage::default(),
            most_defined,
            holders: Vec::new(),
            strings: Vec::new(),
        }
    }
}

impl Values for Strings {
    fn decode(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        _: &mut Vec<i16>,
    ) -> Result<usize> {
        self.holders.clear();
        self.strings.clear();
        let mut done = 0;
        while done < rows {
            let (PlainPage(bytes, places), first) = (&mut self.page, self.holders.len());
            if let count @ 1.. = places.len().min(rows - done) {
                self.holders.push(bytes.clone().into());
                self.strings
                    .extend(places.take(count).map(|place| (first, place)));
                if self.most_defined > 0 {
                    definitions.resize(definitions.len() + count, self.most_defined);
                }
                done += count;
                continue;
            }
            done += self
                .reader
                .read_records(rows - done, Some(definitions), None, &mut self.holders)?
                .0;
            let decoded = (first..).zip(&self.holders[first..]);
            self.strings
                .extend(decoded.map(|(holder, string)| (holder, 0..string.len())));
            match self.plain_pages.try_recv() {
                Ok(page) => self.page = page,
                Err(_) => break,
            }
        }
        Ok(done)
    }

    fn len(&self) -> usize {
        self.strings.len()
    }

    fn get(&self, index: usize) -> Value<'_> {
        let text = |(holder, place): &(usize, Range<usize>)| {
            Value::text(&self.holders[*holder].data()[place.clone()])
        };
        self.strings.get(index).map_or(Value::Null, text)
    }

    fn flat(&self) -> Vec<Flat<'_>> {
        let holders: Vec<&[u8]> = self.holders.iter().map(ByteArray::data).collect();
        let text =
            |(holder, place): &(usize, Range<usize>)| Flat::Text(&holders[*holder][place.clone()]);
        self.strings.iter().map(text).collect()
    }

    fn add_cells(&self, _: &mut Vec<u8>) {}
}

impl Sieve {
    /// Where its strings are, if each follows its length and there is one for every row.
    fn places(&self, page: &Page) -> Option<Vec<Range<usize>>> {
        let bytes = page.buffer();
        let after_length = |at: usize| {
            let length = u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?);
            let end = (at + 4).checked_add(length as usize)?;
            (end <= bytes.len()).then_some(at + 4..end)
        };
        let mut at = match *page {
            _ if page.encoding() != Encoding::PLAIN => return None,
            Page::DataPage { .. } if !self.has_levels => 0,
            Page::DataPage {
                def_level_encoding: Encoding::RLE,
                ..
            } => after_length(0)?.end,
            Page::DataPageV2 {
                def_levels_byte_len,
                rep_levels_byte_len: 0,
                ..
            } => def_levels_byte_len as usize,
            _ => return None,
        };
        let rows = page.num_values() as usize;
        let mut places = Vec::with_capacity(rows.min(bytes.len() / 4));
        for _ in 0..rows {
            places.push(after_length(at).inspect(|place| at = place.end)?);
        }
        (at == bytes.len()).then_some(places)
    }
}

impl PageReader for Sieve {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(page) = self.pages.get_next_page()? else {
            return Ok(None);
        };
        let Some(places) = self.places(&page) else {
            return Ok(Some(page));
        };
        // Whoever reads holds the other end.
        let _ = self
            .aside
            .send(PlainPage(page.buffer().clone(), places.into_iter()));
        Ok(None)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for Sieve {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.get_next_page().transpose()
    }
}
