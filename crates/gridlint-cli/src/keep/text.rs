use gridlint_read::{Batch, Form};

/// Makes one file of the records of several.
#[derive(Default)]
pub struct Joiner {
    /// That of the last file.
    form: Option<Form>,
    last_header: Vec<u8>,
    is_mid_line: bool,
}

impl Joiner {
    /// Why the records of this file do not go with those before them, if they do not.
    pub fn misfit(&self, batch: &Batch<'_>) -> Option<String> {
        let (name, own) = (&batch.origin().name, &batch.plan().form);
        let last = self
            .form
            .as_ref()
            .filter(|last| last.to_string() != own.to_string())?;
        Some(format!(
            "{name}: it has {own}, and the file before it has {last}, so their records do not make one file"
        ))
    }

    /// What to print for a batch: its header if that is new, or its `records`, after any ending that
    /// the last file lacked.
    pub fn join(&mut self, batch: &Batch<'_>, mut records: Vec<u8>) -> Vec<u8> {
        let (mut header, form) = (batch.header(), &batch.plan().form);
        if let Some(last) = &self.form {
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
            // A count of the boards would no longer be true.
            let is_count = |line: &&[u8]| {
                str::from_utf8(line.trim_ascii()).is_ok_and(|n| n.parse::<u64>().is_ok())
            };
            let lines = header.split_inclusive(|&byte| byte == b'\n');
            (lines.filter(|line| !is_count(line))).for_each(|line| batch.copy(line, &mut records));
        }
        if let Some(&last) = records.last() {
            if self.is_mid_line {
                records.insert(0, b'\n');
            }
            self.is_mid_line = last != b'\n' && last != b'\r' && header.is_empty();
        }
        records
    }
}
