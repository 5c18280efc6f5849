//! Making one text of the records of several files.

use std::sync::Arc;

use anyhow::{Result, bail};
use gridlint_read::{Batch, Form, Origin};

use super::grids::{Grids, is_count};

pub(super) fn has_grids(batch: &Batch<'_>) -> bool {
    batch.plan().has_grids() && batch.plan().form == Form::Lines
}

#[derive(Default)]
pub(super) struct Joiner {
    /// That of the last file.
    form: Option<Form>,
    last_header: Vec<u8>,
    is_mid_line: bool,
    has_records: bool,
    origin: Option<Arc<Origin>>,
    grids: Grids,
}

impl Joiner {
    /// What to print for a batch: its header if that is new, or its `records` or its `chosen` grids, after any
    /// ending that the last file lacked.
    pub fn join(
        &mut self,
        batch: &Batch<'_>,
        mut records: Vec<u8>,
        chosen: &[(usize, Option<bool>)],
    ) -> Result<Vec<u8>> {
        let (mut header, form, origin) = (batch.header(), &batch.plan().form, batch.origin());
        let mut text = Vec::new();
        if self
            .origin
            .replace(Arc::clone(origin))
            .is_some_and(|last| !Arc::ptr_eq(&last, origin))
        {
            text = self.grids.finish();
            self.is_mid_line &= text.is_empty();
            // Without a blank line, the last grid of one file would run into the next.
            text.extend(if has_grids(batch) { &b"\n"[..] } else { &[] });
        }
        if has_grids(batch) && header.is_empty() {
            records = self.grids.take(batch, chosen);
        }
        if let Some(last) = &self.form {
            if last.to_string() != form.to_string() {
                bail!(
                    "{}: it has {form}, and the file before it has {last}, so their records do not make one file",
                    origin.name
                );
            }
            header = match form {
                Form::Table {
                    header: Some(_), ..
                } if form == last => &[],
                _ => header.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(header),
            };
        }
        self.form = Some(form.clone());
        if !header.is_empty() && !self.last_header.ends_with(header) {
            self.last_header = header.to_vec();

            let lines = header.split_inclusive(|&byte| byte == b'\n');
            (lines.filter(|line| !is_count(line))).for_each(|line| batch.copy(line, &mut records));
        }
        if let Some(&last) = records.last() {
            match form {
                // Each item comes after a comma.
                Form::JsonList if !self.has_records => records[0] = b'[',
                Form::JsonList => {}
                _ if self.is_mid_line => text.insert(0, b'\n'),
                _ => {}
            }
            self.is_mid_line = last != b'\n' && last != b'\r' && header.is_empty();
            self.has_records = true;
        }
        Ok(if text.is_empty() {
            records
        } else {
            [text, records].concat()
        })
    }

    /// What ends the text.
    pub fn finish(mut self) -> Vec<u8> {
        match self.form {
            Some(Form::JsonList) if self.has_records => b"\n]\n".into(),
            Some(Form::JsonList) => b"[]\n".into(),
            _ => self.grids.finish(),
        }
    }
}
