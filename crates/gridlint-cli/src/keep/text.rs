use gridlint_read::Batch;

/// Makes one file of the records of several.
#[derive(Default)]
pub struct Joiner {
    last_header: Vec<u8>,
    is_mid_line: bool,
}

impl Joiner {
    /// What to print for a batch: its header if that is new, or its `records`, after any ending that
    /// the last file lacked.
    pub fn join(&mut self, batch: &Batch<'_>, mut records: Vec<u8>) -> Vec<u8> {
        let header = batch.header();
        if !header.is_empty() && header != self.last_header {
            self.last_header = header.to_vec();
            // A count of the boards would no longer be true.
            let is_count = |line: &&[u8]| {
                str::from_utf8(line.trim_ascii()).is_ok_and(|n| n.parse::<u64>().is_ok())
            };
            let lines = header.split_inclusive(|&byte| byte == b'\n');
            (lines.filter(|line| !is_count(line)))
                .for_each(|line| batch.origin().copy(line, &mut records));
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
