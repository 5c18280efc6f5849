//! The text of the Interactive Sudoku Solver: items such as `.Cage~3~R1C1~R1C2`, and killers on one line.

mod item;
mod killer;
mod sections;
mod types;

use gridlint::Board;
use gridlint::phrase;

use super::draft::Draft;
use super::json::{Reading, unknown_keys};
use crate::Rulebook;
use crate::thresholds::CLASSIC;
use item::Item;
pub use sections::has_iss_text;
pub(super) use sections::{has_wrapped_killer, item_lines, split, word_length};

pub(super) const NAME: &str = "ISS";

/// As many as a link may unpack to.
const MOST_CHARACTERS: usize = 1 << 20;
/// These hold the items up to an `End`.
const ENCLOSING: [&str; 3] = ["Or", "And", "Replicate"];

/// The types that a negative rule goes by, and their rules.
const MARKS: [(&str, &str); 4] = [
    ("WhiteDot", "difference"),
    ("BlackDot", "ratio"),
    ("X", "xv"),
    ("V", "xv"),
];

/// The puzzle in the query of a link, where `+` stands for a space.
pub(super) fn read_link<'r>(query: &str, rulebook: &'r Rulebook) -> Reading<Draft<'r>> {
    read(&sections::all_of(&query.replace('+', " ")), rulebook)
}

/// The puzzle that some sections add up to. They have no whitespace left.
pub(super) fn read<'r>(sections: &[String], rulebook: &'r Rulebook) -> Reading<Draft<'r>> {
    match sections.iter().map(String::len).sum() {
        0 => return Err(phrase!("it holds no puzzle").into()),
        1..=MOST_CHARACTERS => {}
        _ => {
            return Err(phrase!("it has more than the limit of 1,048,576 characters").into());
        }
    }
    let (mut items, mut boards, mut killers) = (Vec::new(), Vec::new(), Vec::new());
    for section in sections {
        if killer::is_form(section) {
            killers.push(section);
        } else if let Some(board) = sections::board(section) {
            boards.push(board);
        } else {
            items.extend(Item::all_in(section)?);
        }
    }
    let (items, left_out) = supported(items, rulebook)?;
    let sizes =
        (boards.iter().map(|board| board.rules().size())).chain(killers.iter().map(|_| CLASSIC));
    let mut draft = Draft::new(size(&items, sizes)?, rulebook)?;
    let marks = MARKS
        .into_iter()
        .filter(|(kind, _)| left_out.contains(kind));
    draft.hidden.extend(marks.map(|(_, rule)| rule));
    draft.ignored.extend(left_out.into_iter().map(String::from));
    types::add_all(&items, &mut draft)?;
    for board in boards {
        add_givens(&board, &mut draft)?;
    }
    for form in killers {
        draft.add(killer::read(form)?)?;
    }
    Ok(draft)
}

/// The items that can be checked, and the types that the user leaves out. Any other is refused by name.
fn supported<'t>(
    items: Vec<Item<'t>>,
    rulebook: &Rulebook,
) -> Reading<(Vec<Item<'t>>, Vec<&'t str>)> {
    let (mut kept, mut others, mut depth) = (Vec::new(), Vec::new(), 0);
    for item in items {
        match (item.kind, depth) {
            ("End", 1..) => depth -= 1,
            (_, 1..) => {}
            (kind, _) if types::is_known(kind) && !rulebook.ignores(kind) => kept.push(item),
            (kind, _) => others.push(kind),
        }
        depth += usize::from(ENCLOSING.contains(&item.kind));
    }
    others.sort_unstable();
    others.dedup();
    let (ignored, unknown): (Vec<&str>, _) = others.iter().partition(|kind| rulebook.ignores(kind));
    match unknown.is_empty() {
        true => Ok((kept, ignored)),
        false => Err(unknown_keys(phrase!("rule"), &unknown)),
    }
}

/// The one size that all its shapes and these `others` have.
fn size(items: &[Item<'_>], others: impl Iterator<Item = usize>) -> Reading<usize> {
    let shapes = items.iter().filter(|item| item.kind == "Shape");
    let sizes = shapes.map(|item| item.shape().map_err(|why| why.at(item.kind)));
    let sizes: Vec<usize> = sizes.chain(others.map(Ok)).collect::<Reading<_>>()?;
    let first = sizes.first().copied().unwrap_or(CLASSIC);
    match sizes.iter().find(|&&size| size != first) {
        Some(&other) => Err(sections::contradiction(phrase!(
            "it is both {first}×{first} and {other}×{other}",
            first,
            other
        ))),
        None => Ok(first),
    }
}

fn add_givens(board: &Board, draft: &mut Draft<'_>) -> Reading<()> {
    let filled = board
        .rules()
        .cells()
        .filter_map(|cell| Some((cell, board.get(cell)?)));
    for (cell, digit) in filled {
        types::allow(cell, vec![digit], draft)?;
    }
    Ok(())
}
