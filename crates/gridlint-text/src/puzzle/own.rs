//! gridlint's own forms of a board with rules. Their cells would pass for a plain board, and so
//! could be called valid with no look at the rules.

use gridlint::{Board, Rules};
use memchr::memmem;
use serde_json::Value as Json;

use super::json::Reading;
use crate::{Message, Rulebook};

/// The key by which a board that the crate's `serde` feature has saved is known.
pub(super) const TILING: &str = "tiling";
/// A key and the first within it. A saved board has one of these, even if its keys have been sorted.
pub(super) const NESTED_KEYS: [(&str, &str); 3] =
    [("rules", TILING), (TILING, "boxes"), (TILING, "regions")];

pub(super) fn is_saved(json: &Json) -> bool {
    json["cells"].is_string() && json["rules"][TILING].is_object()
}

/// Other keys beside its two may be an id or the like. Within its rules there may be none.
pub(super) fn saved_board(json: &Json, rulebook: &Rulebook) -> Reading<Board> {
    let rules: Rules =
        serde_json::from_value(json["rules"].clone()).map_err(|why| format!("rules: {why}"))?;
    let rules = rules.with_constraints(rulebook.added().iter().cloned());
    let cells = json["cells"].as_str().unwrap_or_default();
    let board = rules.and_then(|rules| Board::parse(cells, &rules));
    board.map_err(Message::from)
}

/// Whether the text has a link to the site with rules in it.
pub(super) fn has_site_link(text: &[u8]) -> bool {
    memchr::memchr(b'#', text).is_some()
        && text.split(u8::is_ascii_whitespace).any(|word| {
            let has = |part: &str| memmem::find(word, part.as_bytes()).is_some();
            (has("&rules=") || has("#rules=")) && (has("cells=") || has("givens="))
        })
}
