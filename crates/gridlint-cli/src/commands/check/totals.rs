//! What a whole run comes to.

use gridlint::CheckSummary;
use gridlint_read::Batch;
use serde::Serialize;

use crate::rule_log::RuleNames;

#[derive(Serialize)]
pub struct Totals {
    #[serde(flatten)]
    pub boards: CheckSummary,
    pub skipped_lines: u64,
    #[serde(flatten)]
    pub names: Option<FieldNames>,
    #[serde(flatten)]
    pub rules: Option<RuleNames>,
}

/// For inputs that have fields.
#[derive(Default, Serialize)]
pub struct FieldNames {
    pub fields: Vec<String>,
    /// Those of a board's size that were not checked.
    pub ignored_fields: Vec<String>,
}

/// Where each board has a name of its own, the first few stand for all.
const MOST_NAMES: usize = 100;

impl Totals {
    pub fn new(boards: CheckSummary) -> Self {
        Self {
            boards,
            skipped_lines: 0,
            names: None,
            rules: None,
        }
    }

    pub fn add(&mut self, batch: &Batch<'_>, boards: &CheckSummary) {
        self.boards.merge(boards);
        self.skipped_lines += batch.skipped_lines();
        for field in batch.fields() {
            add_name(&mut self.names.get_or_insert_default().fields, field);
        }
        (batch.plan().ignored_fields.iter()).for_each(|field| self.ignore(field));
    }

    pub fn ignore(&mut self, field: &str) {
        add_name(
            &mut self.names.get_or_insert_default().ignored_fields,
            field,
        );
    }
}

fn add_name(names: &mut Vec<String>, name: &str) {
    if names.len() < MOST_NAMES && !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}
