//! Finding the moves and the puzzle of a game, in chats, lists and texts.

use serde_json::{Value, json};

use crate::games::{CLASSIC, Triple, first_band, moves, outlines, written};
use crate::{PUZZLE, STORED, UNIQUE, json_lines, records, score};

fn wanted() -> String {
    format!(
        "solved: mistake repeat illegal illegal conflict{}",
        " right".repeat(10)
    )
}

fn outline_of_answer(puzzle: &str, answer: Value) -> String {
    let log = json_lines([json!({"puzzle": puzzle, "steps": answer})]);
    outlines(&log, " --puzzle-field puzzle --answer-field steps").join("; ")
}

fn said(role: &str, text: impl Into<Value>) -> Value {
    json!({"role": role, "content": text.into()})
}

/// The user shows the board after each turn, with every entry on it.
fn chat(turn: impl Fn(Triple) -> Vec<Value>) -> Vec<Value> {
    let mut board = UNIQUE.0.as_bytes().to_vec();
    let mut all = vec![said("user", format!("Move as in [1 1 5]. {}", UNIQUE.0))];
    for own @ [row, column, digit] in moves() {
        all.extend(turn(own));
        if let Some(cell) = board.get_mut((row - 1) * 4 + column - 1) {
            *cell = b'0' + digit as u8;
        }
        all.push(said(
            "user",
            format!("Now: {}", String::from_utf8_lossy(&board)),
        ));
    }
    all
}

const TURNS: &[&str] = &[
    "[@1 @2 @3]",
    "[@1@2@3]",
    "@1 @2 @3",
    "I play **[ @1, @2, @3 ]**.",
    "(@1, @2, @3)",
    "［@1 @2 @3］",
    r"$\boxed{@1 @2 @3}$",
    r"\boxed{@1,\,@2,\,@3}",
    r"\boxed{\text{@1 @2 @3}}",
    r"\boxed{@1 \quad @2 \quad @3}",
    "Since r1c1=2:\n\n@1 @2 @3\n",
    "**Move:** @1 @2 @3",
    r#"{"move": "@1 @2 @3"}"#,
    "Place @3 in row @1, column @2.",
    "I will put a **@3** at (@1, @2)",
    "<answer>place @3 at row @1 col @2</answer>",
    "r@1c@2=@3",
    "So `R@1C@2` → @3",
    "Row @1, column @2: @3",
    "make_move(row=@1, col=@2, number=@3)",
    "Not [1 1 1], but [@1 @2 @3], since r1c1=2 and the candidates are [1, 2, 3].",
    "[@1 @2 @3] and not ~~[4 4 4]~~<think>Or [4 4 4]?</think>",
    "[4 4 4] fails.\n<ANSWER>\nr@1c@2: @3\n</ANSWER>\nAnd r4c4=4 too.",
    r#"{"reasoning": "Not [4 4 4]", "col": @2, "row": @1, "value": @3}"#,
    r#"<tool_call>{"name": "place", "arguments": {"row": "@1", "column": "@2", "digit": "@3"}}</tool_call>"#,
    "The board is\n2 . . 4\n. 4 . .\n4 . 3 .\n. . . 1\nand so [@1 @2 @3]",
];

#[test]
fn each_spelling_of_a_turn_gives_the_same_game() {
    for form in TURNS {
        let messages = chat(|own| vec![said("assistant", written(form, own))]);
        assert_eq!(
            outlines(&json_lines([json!({"messages": messages})]), ""),
            [wanted()],
            "{form}"
        );
    }
}

#[test]
fn each_shape_of_a_call_gives_the_same_game() {
    fn arguments([row, col, number]: Triple) -> Value {
        json!({"state": {"row": 4, "col": 4, "number": 4}, "row": row, "col": col, "number": number})
    }
    let shapes: [fn(Triple) -> Vec<Value>; 4] = [
        |own| {
            let call =
                json!({"function": {"name": "move", "arguments": arguments(own).to_string()}});
            vec![
                json!({"role": "assistant", "content": "Not [4 4 4]", "tool_calls": [call]}),
                said("tool", "ok"),
            ]
        },
        |own| {
            vec![said(
                "assistant",
                json!([{"type": "tool_use", "input": arguments(own)}]),
            )]
        },
        |own| vec![json!({"role": "model", "parts": [{"functionCall": {"args": arguments(own)}}]})],
        |own| {
            let call = json!({"type": "function_call", "arguments": arguments(own).to_string()});
            vec![
                said("assistant", "I will move."),
                call,
                json!({"type": "function_call_output", "output": "[4 4 4]"}),
            ]
        },
    ];
    for shape in shapes {
        let log = json_lines([json!({"messages": chat(shape)})]);
        assert_eq!(outlines(&log, ""), [wanted()], "{log}");
        assert_eq!(
            records(score(&log, "", "a --output json"))[0]["turns_without_move"],
            0
        );
    }
    let output = Vec::from_iter(
        moves()
            .into_iter()
            .flat_map(|own| shapes[3](own).split_off(1)),
    );
    let rollout =
        json!({"params": {"input": [said("user", UNIQUE.0)]}, "response": {"output": output}});
    assert_eq!(outlines(&json_lines([rollout]), ""), [wanted()]);
}

#[test]
fn a_list_or_a_text_of_moves_is_one_game_and_needs_no_flag() {
    let each = |form: &str| Vec::from_iter(moves().into_iter().map(|own| written(form, own)));
    let parsed = |form: &str| {
        json!(Vec::from_iter(
            each(form).iter().map(|text| text.parse::<Value>().unwrap())
        ))
    };
    for steps in [
        json!(moves()),
        json!(json!(moves()).to_string()),
        parsed(r#"{"row": @1, "col": @2, "value": @3}"#),
        parsed(r#"{"cell": "r@1c@2", "digit": @3, "why": "single"}"#),
        parsed(r#"["@1", "@2", "@3"]"#),
        parsed(r#"{"action": "[@1 @2 @3]", "reward": 0.1}"#),
        json!(format!("['{}']", each("@1 @2 @3").join("', '"))),
        json!(
            each(r#"<tool_call>{"row": @1, "col": @2, "value": @3}</tool_call>"#)
                .join(&format!("<tool_response>{}</tool_response>", UNIQUE.1))
        ),
        json!(each("r@1c@2=@3")),
        json!(each("@1@2@3")),
        json!(each("Now I play [@1 @2 @3].")),
        json!(each("[@1 @2 @3]").join(" ")),
        json!(each("@1 @2 @3").join("\r\n")),
        json!(format!(
            "```json\n{}\n```",
            json!({"moves": each("r@1c@2: @3")})
        )),
        json!(format!(
            "Not [4 4 4]. <answer>{}</answer>",
            each("r@1c@2: @3").join(", ")
        )),
    ] {
        let log = json_lines([json!({"puzzle": UNIQUE.0, "solution": UNIQUE.1, "steps": steps})]);
        assert_eq!(outlines(&log, ""), [wanted()], "{steps}");
    }
    let chat = json!(chat(|own| vec![said(
        "assistant",
        written("[@1 @2 @3]", own)
    )]));
    let table = format!(
        "id,conversation\n1,\"{}\"\n",
        chat.to_string().replace('"', "\"\"")
    );
    assert_eq!(
        outlines(
            &table,
            " --puzzle-field conversation --answer-field conversation"
        ),
        [wanted()]
    );
    let samples = json!({"puzzle": UNIQUE.0, "completions": ["[1 2 3]", "[1 2 1]"]});
    assert_eq!(
        outlines(&json_lines([samples]), ""),
        ["incomplete: right", "incomplete: mistake"]
    );
    assert_eq!(
        outline_of_answer(UNIQUE.0, json!([[[1, 2, 3]], [[1, 2, 1]]])),
        "incomplete: right; incomplete: mistake"
    );
}

#[test]
fn moves_that_make_as_many_numbers_as_a_board_are_no_grid() {
    let (puzzle, moves) = first_band(1);
    let text = |form| String::from_iter(moves.iter().map(|&own| written(form, own)));
    for steps in [
        json!(moves),
        json!(text("[@1 @2 @3]\n")),
        json!(text("[@1@2@3] ")),
        json!(text("@1 @2 @3\n")),
    ] {
        assert_eq!(
            outline_of_answer(&puzzle, steps.clone()),
            format!("solved:{}", " right".repeat(27)),
            "{steps}"
        );
    }
    let groups = CLASSIC
        .as_bytes()
        .chunks(3)
        .map(|own| format!("[{}]", String::from_utf8_lossy(own)));
    let rows = Vec::from_iter(Vec::from_iter(groups).chunks(3).map(|row| row.join(" ")));
    assert_eq!(
        outline_of_answer(&puzzle, json!(rows.join("\n"))),
        "solved:"
    );
}

#[test]
fn a_reply_with_a_grid_or_with_only_reasoning_is_no_game() {
    for (reply, wanted) in [
        (
            format!("First [1 3 3], then r1c4=4.\n{STORED}\nSo [1 3 4] fails."),
            "solved:",
        ),
        (format!("<answer>{STORED}</answer> [1 3 4]"), "solved:"),
        ("[1 3 3] gives\n1234\n3412\n2143\n43".into(), "unreadable:"),
        (
            "If r1c3=3, then r1c4=4, and the candidates [1, 2, 3] of the".into(),
            "unreadable:",
        ),
        ("<think>[1 3 3]</think>No idea.".into(), "unreadable:"),
        ("[1 3 3] <answer>none</answer>".into(), "unreadable:"),
        (
            "r1c3 is not 1, r1c3 != 2 and r1c3: I wonder".into(),
            "unreadable:",
        ),
        ("1 2 3".into(), "unreadable:"),
        ("534 678 912\n672 195 348".into(), "unreadable:"),
        (format!("{PUZZLE} has r1c3=3"), "incomplete:"),
        (format!("It is {PUZZLE}, so [1 3 3]"), "incomplete: right"),
        (
            format!("{STORED} <answer>r1c3: 4</answer>"),
            "incomplete: right",
        ),
    ] {
        assert_eq!(outline_of_answer(PUZZLE, json!(reply)), wanted, "{reply}");
    }
    let mut messages = chat(|own| vec![said("assistant", written("[@1 @2 @3]", own))]);
    // It is judged against the puzzle, and not against a state that has a wrong entry.
    messages.truncate(3);
    messages.push(said("assistant", format!("So {}", UNIQUE.1)));
    assert_eq!(
        outlines(&json_lines([json!({"messages": messages})]), ""),
        ["solved:"]
    );
}

#[test]
fn the_puzzle_is_the_first_board_after_any_worked_example() {
    let game = chat(|own| vec![said("assistant", written("[@1 @2 @3]", own))]);
    let example = [
        said("user", PUZZLE),
        said("assistant", "[1 3 3]"),
        said("user", "123.34.........."),
    ];
    let form = [
        said("user", "How do you move?"),
        said("assistant", "As in [3 4 2]."),
    ];
    let in_system = [said("system", UNIQUE.0), said("user", "Go.")];
    let dealt = |result: Value| {
        [
            said("system", PUZZLE),
            said("user", "Go."),
            said("assistant", "Deal."),
            result,
        ]
    };
    for messages in [
        [&dealt(said("tool", UNIQUE.0)), &game[1..]].concat(),
        [
            &dealt(said(
                "user",
                json!([{"type": "tool_result", "content": UNIQUE.0}]),
            )),
            &game[1..],
        ]
        .concat(),
        [
            &dealt(json!({"type": "function_call_output", "output": UNIQUE.0})),
            &game[1..],
        ]
        .concat(),
        [&game[..1], &[said("tool", PUZZLE)], &game[1..]].concat(),
        [&example, &game[..]].concat(),
        [&form, &game[..]].concat(),
        [&in_system, &game[1..]].concat(),
    ] {
        assert_eq!(
            outlines(&json_lines([json!({"messages": messages})]), ""),
            [wanted()],
            "{messages:?}"
        );
    }
    assert_eq!(outline_of_answer(UNIQUE.0, json!(game[1..])), wanted());
    let late = score(&json_lines([json!({"messages": game[1..]})]), "", "a").code(2);
    assert!(
        String::from_utf8_lossy(&late.get_output().stderr).contains("already has the model's move")
    );
    // A game that lets a given be played over must not make an easier puzzle of that.
    let turns = [
        ("user", PUZZLE),
        ("assistant", "[1 1 4]"),
        ("user", "42..34.........."),
        ("assistant", "[1 3 3]"),
    ];
    let messages = turns.map(|(role, text)| said(role, text));
    assert_eq!(
        outlines(&json_lines([json!({"messages": messages})]), ""),
        ["incomplete: illegal right"]
    );
}

#[test]
fn the_last_turn_of_a_game_may_show_the_board_or_talk() {
    let game = chat(|own| vec![said("assistant", written("[@1 @2 @3]", own))]);
    let ending = |turns: usize, last: String| {
        let messages = [&game[..=2 * turns], &[said("assistant", last)]].concat();
        outlines(&json_lines([json!({"messages": messages})]), "").remove(0)
    };
    for remark in [
        format!("Final board: {}", UNIQUE.1),
        "It needed (1, 2, 1).".into(),
        "So r4c4 = 1.".into(),
    ] {
        assert_eq!(ending(moves().len(), remark), wanted());
    }
    for last in [
        format!("[1 3 1], as in {}", UNIQUE.1),
        format!("{} has \\boxed{{1 3 1}}", UNIQUE.1),
        "r1c3=1".into(),
    ] {
        assert_eq!(ending(1, last), "conflict: mistake right");
    }
}

#[test]
fn a_game_under_way_poses_its_first_board() {
    let turns = chat(|own| vec![said("assistant", written("[@1 @2 @3]", own))]);
    for length in [3, 29] {
        let log = json_lines([json!({"prompt": turns[..length], "reply": "[1 2 3]"})]);
        assert_eq!(
            outlines(&log, " --answer-field reply"),
            ["incomplete: right"]
        );
    }
}

#[test]
fn a_grid_is_read_as_the_environments_draw_it() {
    let row = |(at, digits): (usize, &[u8])| {
        let boxes = digits
            .chunks(3)
            .map(|own| String::from_iter(own.iter().map(|&digit| format!(" {} ", digit as char))));
        let rule = if at == 3 || at == 6 {
            format!("   {}\n", "- ".repeat(16))
        } else {
            String::new()
        };
        format!("{rule}R{} {}\n", at + 1, Vec::from_iter(boxes).join("|"))
    };
    let rows = String::from_iter(CLASSIC.as_bytes().chunks(9).enumerate().map(row));
    let reply = format!("   C1 C2 C3   C4 C5 C6   C7 C8 C9\n{rows}");
    assert_eq!(outline_of_answer(&first_band(1).0, json!(reply)), "solved:");
}
