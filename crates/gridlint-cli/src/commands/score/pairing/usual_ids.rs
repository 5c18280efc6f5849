//! The ids that answers are paired by where the user names none.

use gridlint::Label;

use super::open::IdField;
use crate::commands::score::items::Item;

/// What ids are usually called. Those that can only be a puzzle's come first, since a batch log has an
/// `id` of its own beside `custom_id`.
pub(super) const USUAL_IDS: [&str; 8] = [
    "custom_id",
    "puzzle_id",
    "question_id",
    "problem_id",
    "task_id",
    "recordId",
    "id",
    "key",
];

/// How the ids start that an API gives its own responses. They name no puzzle.
const RESPONSE_IDS: [&str; 5] = ["chatcmpl-", "cmpl-", "resp_", "msg_", "gen-"];

/// The name and the value of an item's id.
pub(super) fn usual_id(item: &Item) -> Option<(&'static str, &Label)> {
    let (name, id) = (*USUAL_IDS.get(item.id.as_ref()?.name)?, item.id()?);
    let is_of_response =
        matches!(id, Label::Text(id) if RESPONSE_IDS.iter().any(|start| id.starts_with(start)));
    (name != "id" || !is_of_response).then_some((name, id))
}

/// What a puzzle and an answer call their ids, if both have one.
pub(super) fn shared_by(puzzle: &Item, answer: &Item) -> Option<IdField> {
    let ((puzzles, _), (answers, _)) = usual_id(puzzle).zip(usual_id(answer))?;
    Some(IdField {
        puzzles: puzzles.into(),
        answers: answers.into(),
    })
}
