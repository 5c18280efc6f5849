//! Output for programs: a line a board.

use gridlint::{Checker, Finding, Kernel, Status};
use gridlint_read::{Batch, Entry};
use serde::Serialize;

use super::stencil::Stencil;
use super::totals::Totals;
use crate::explain;
use crate::json::{self, Placed};

/// Bytes enough for most records.
pub const USUAL_LENGTH: usize = 256;
/// Where each board has a field of its own, looking for its stencil would cost more than it saves.
const MOST_STENCILS: usize = 16;

pub fn bools(statuses: &[Status]) -> Vec<u8> {
    // Each word is copied whole and then cut to its length, which needs no branch.
    const WORDS: [&[u8; 8]; 3] = [b"false\n  ", b"true\n   ", b"error\n  "];
    let (mut out, mut length) = (vec![0; 6 * statuses.len() + 2], 0);
    for &status in statuses {
        let is_valid = usize::from(status == Status::Valid);
        let is_error = usize::from(matches!(status, Status::Malformed | Status::Undecided));
        out[length..length + 8].copy_from_slice(WORDS[is_valid + 2 * is_error]);
        length += 6 - is_valid;
    }
    out.truncate(length);
    out
}

pub fn finding(entry: Entry<'_>, status: Status, checker: &Checker) -> Finding {
    (entry.board()).map_or_else(Finding::malformed, |board| {
        explain::advised(checker.explain(status, board))
    })
}

pub fn objects(batch: &Batch<'_>, statuses: &[Status], checker: &Checker) -> Vec<u8> {
    let mut out = Vec::with_capacity(USUAL_LENGTH * statuses.len());
    let mut stencils: Vec<Stencil<'_>> = Vec::new();
    let are_plain =
        !batch.has_own_rules() && batch.rules().all(|rules| rules.constraints().is_empty());
    for (entry, &status) in batch.entries().zip(statuses) {
        let (origin, field) = (batch.origin(), entry.field());
        let known = stencils.iter().find(|stencil| stencil.suits(field, status));
        if let Some(stencil) = known {
            stencil.write(&mut out, entry);
            continue;
        }
        let start = out.len();
        let finding = finding(entry, status, checker);
        json::write_line(&mut out, &Placed::new(origin, entry.line(), field, finding));
        if are_plain && stencils.len() < MOST_STENCILS {
            stencils.extend(Stencil::cut(&out[start..], field, status));
        }
    }
    out
}

pub fn summary(totals: &Totals, kernel: Kernel) -> Vec<u8> {
    #[derive(Serialize)]
    struct Summary<'a> {
        #[serde(flatten)]
        totals: &'a Totals,
        kernel: &'static str,
    }
    let (mut out, kernel) = (Vec::new(), kernel.name());
    json::write_line(&mut out, &Summary { totals, kernel });
    out
}
