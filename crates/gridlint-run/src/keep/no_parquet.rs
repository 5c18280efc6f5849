//! Copying Parquet, in a build that reads none and so has no [`Table`].

use std::io::Write;

use anyhow::Result;
use gridlint_read::Table;

pub enum TableCopy {}

impl TableCopy {
    pub fn new(table: &Table, _: &[&str], _: Box<dyn Write + Send>) -> Result<Self> {
        match *table {}
    }

    pub fn keep(&mut self, _: &Table, _: &[&str], _: &[u64]) -> Result<()> {
        match *self {}
    }

    pub fn finish(self) -> Result<()> {
        match self {}
    }
}
