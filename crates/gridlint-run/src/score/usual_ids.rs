//! The ids that answers are paired by where the user names none.

use gridlint::Label;

use crate::records::{ID, Record};
use crate::settings::IdField;

/// The ids of a batch's requests, whose answers come back in any order.
const OF_REQUESTS: [&str; 2] = ["custom_id", "recordId"];
/// Those that can only be a puzzle's come before `id`, since a batch log has an `id` of its own.
const OF_PUZZLES: [&str; 6] = [
    "puzzle_id",
    "question_id",
    "problem_id",
    "task_id",
    "id",
    "key",
];
/// These may count other things, so they pair only with their like.
const LESSER: [&str; 7] = [
    "doc_id",
    "example_id",
    "prompt_id",
    "qid",
    "uid",
    "uuid",
    "idx",
];

/// How the ids start that an API gives its own responses. They name no puzzle.
const RESPONSE_IDS: [&str; 5] = ["chatcmpl-", "cmpl-", "resp_", "msg_", "gen-"];
/// The length of a UUID without its dashes, which other APIs give.
const RANDOM_ID: usize = 32;

/// What ids are usually called, the likeliest first.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    OF_REQUESTS.into_iter().chain(OF_PUZZLES).chain(LESSER)
}

/// The name and the value of an item's id.
fn usual_id(item: Record<'_>) -> Option<(&'static str, &Label)> {
    let (name, id) = (names().nth(item.tag(ID)?.name)?, item.id()?);
    let is_of_response =
        matches!(id, Label::Text(id) if RESPONSE_IDS.iter().any(|start| id.starts_with(start)));
    (name != "id" || !is_of_response).then_some((name, id))
}

/// What a puzzle and an answer call their ids, if both have one of a kind.
pub(super) fn shared_by(puzzle: Record<'_>, answer: Record<'_>) -> Option<IdField> {
    let ((puzzles, own), (answers, theirs)) = usual_id(puzzle).zip(usual_id(answer))?;
    let is_random = |id: &Label| matches!(id, Label::Text(id) if id.len() >= RANDOM_ID);
    let is_of_response = answers == "id" && is_random(theirs) && !is_random(own);
    let are_unlike = puzzles != answers
        && !OF_REQUESTS.contains(&answers)
        && (LESSER.contains(&puzzles) || LESSER.contains(&answers));
    (!is_of_response && !are_unlike).then(|| IdField {
        puzzles: puzzles.into(),
        answers: answers.into(),
    })
}

/// The number that the id of a batch's request ends in.
pub(super) fn request_number(answer: Record<'_>) -> Option<u64> {
    let (_, id) = usual_id(answer).filter(|(name, _)| OF_REQUESTS.contains(name))?;
    let id = id.to_string();
    id.rsplit(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
