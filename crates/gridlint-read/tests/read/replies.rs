//! Finding the puzzle in a prompt, and the answer in a reply.

use gridlint::Rules;
use gridlint_read::Use;
use gridlint_text::{Notation, Pick, Reasoning, StringReader};

use crate::write::{cells, each_row, rows, values};
use crate::{A, B, C, read_with, styles};

fn find(pick: Pick, text: &str) -> Option<String> {
    let notation = Notation::new(Some(&Rules::CLASSIC), None, 0).unwrap();
    let reader = StringReader::new([].into_iter(), &notation, pick);
    let board = match pick {
        Pick::Answer => reader
            .habits()
            .read_attempt(text.as_bytes(), &A.parse().unwrap(), Reasoning::Closed)
            .and_then(gridlint_text::Attempt::into_grid),
        _ => reader.read(text.as_bytes(), &Rules::CLASSIC, |puzzle| {
            puzzle.givens.clone()
        }),
    };
    Some(board.ok()?.to_string())
}

fn grid(board: &str) -> String {
    each_row(board, |_, row| cells(row, ".", " "))
}

#[test]
fn the_last_board_is_the_answer_in_every_style() {
    let checks: String = ["Column", "Box"]
        .iter()
        .map(|unit| {
            each_row(B, |n, row| {
                format!("{unit} {}: {}", n + 1, cells(row, ".", ", "))
            })
        })
        .collect();
    for (name, style) in styles::LINES
        .iter()
        .chain(styles::GRIDS)
        .filter(|(name, _)| *name != "sdk")
    {
        let answer = style(&[B.into()]);
        let replies = [
            format!(
                "Given:\n{}Row 1 needs 1 2 4 6 8 9.\n\nSo:\n{answer}\nLet me check.\n{checks}",
                grid(A)
            ),
            format!("{C}\n<Answer>\n```\n{answer}```\n</answer> and not {A}"),
        ];
        for reply in replies {
            assert_eq!(
                find(Pick::Answer, &reply).as_deref(),
                Some(B),
                "{name}:\n{reply}"
            );
        }
    }
}

#[test]
fn a_reply_that_stops_in_its_last_row_has_a_board_only_if_that_is_whole() {
    for ending in ["\n", "\r\n"] {
        let reply = format!("So:\n{}", grid(B)).replace('\n', ending);
        let last_digit = reply.trim_end().len();
        for length in last_digit - "3 4 5 2 8 6 1 7".len()..=reply.len() {
            let found = find(Pick::Answer, &reply[..length]);
            assert_eq!(found.as_deref(), (length >= last_digit).then_some(B));
        }
    }
}

#[test]
fn markdown_and_pretty_printing() {
    let lists: Vec<Vec<i64>> = rows(B).iter().map(|row| values(row)).collect();
    for answer in [
        format!("#### {B}"),
        format!("### Final answer: {B}"),
        format!("```json\n{{\"solution\": {lists:#?}}}\n```"),
        format!("\\boxed{{{}}}", grid(B).trim_end()),
        format!("</think>{}.", grid(B).trim_end()),
        each_row(B, |_, row| format!("**{}**", cells(row, ".", " "))),
    ] {
        let reply = format!("{A}\nNo, wait.\n{answer}");
        assert_eq!(find(Pick::Answer, &reply).as_deref(), Some(B), "{reply}");
    }
}

#[test]
fn a_draft_does_not_stand_in_for_a_broken_answer() {
    for answer in [
        &grid(B)[..6 * 18],
        &B[1..],
        "<answer></answer>",
        "<answer>5346",
    ] {
        assert_eq!(
            find(Pick::Answer, &format!("{B}\nNo:\n{answer}")),
            None,
            "{answer}"
        );
    }
}

#[test]
fn an_example_is_not_the_puzzle() {
    for prompt in [
        format!("Example: {C}\n<answer>{B}</answer>\nNow solve: {A}"),
        format!("Solve: {A}\nFormat: <answer>{}</answer>", "x".repeat(81)),
        format!("### Puzzle: {A}\nFor example: {B}"),
    ] {
        assert_eq!(find(Pick::Puzzle, &prompt).as_deref(), Some(A), "{prompt}");
    }
}

#[test]
fn a_field_is_taken_from_its_own_record() {
    let answers = |text: String| read_with(text, |o| crate::take(o, Use::Answer, Some("a")));
    answers(format!(
        "{{\"a\": \"{A}\", \"gold\": {{\"a\": \"{B}\"}}}}\n{{\"gold\": {{\"a\": \"{B}\"}}}}\n"
    ))
    .is(&[A, "!no such"]);
    answers(format!(
        r#"{{"q1": {{"p": 1}}, "q2": {{"a": "{A}"}}, "q3": {{"a": "{B}"}}}}"#
    ))
    .is(&["!no such", A, B]);
    answers(format!(r#"{{"a": [{{"a": "{A}"}}, {{"a": "{B}"}}]}}"#)).is(&[A, B]);
    read_with(format!("# Run 7\n#### {A}\n# I give up\n{B}\n"), |o| {
        crate::take(o, Use::Answer, None)
    })
    .is(&[A, "!", B]);
}
