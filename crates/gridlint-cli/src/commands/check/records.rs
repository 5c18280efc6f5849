//! Output for programs: a line a board.

use gridlint::Status;
use gridlint_run::Checked;

use super::stencil::Stencil;
use crate::json;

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

pub fn objects(checked: &Checked<'_>) -> Vec<u8> {
    let (mut out, Some(batch)) = (
        Vec::with_capacity(USUAL_LENGTH * checked.statuses.len()),
        checked.part.batch(),
    ) else {
        return Vec::new();
    };
    let mut stencils: Vec<Stencil<'_>> = Vec::new();
    let are_plain =
        !batch.has_own_rules() && batch.rules().all(|rules| rules.constraints().is_empty());
    for (index, (entry, &status)) in batch.entries().zip(checked.statuses).enumerate() {
        let start = out.len();
        if let Some(stencil) = stencils.iter().find(|stencil| stencil.suits(entry, status)) {
            stencil.write(&mut out, entry);
            continue;
        }
        json::write_line(
            &mut out,
            &checked
                .part
                .get(index)
                .place()
                .before(checked.finding(index)),
        );
        stencils.retain(|stencil| !stencil.is_outgrown_by(entry));
        if are_plain && stencils.len() < MOST_STENCILS {
            stencils.extend(Stencil::cut(&out[start..], entry, status));
        }
    }
    out
}
