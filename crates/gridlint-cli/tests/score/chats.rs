//! Chats and the logs of batch APIs.

use serde_json::{Value, json};

use crate::{OTHER, PUZZLE, STORED, UNIQUE, json_lines, records, score, verdicts};

/// Each has a worked example, which is neither the puzzle nor the answer.
fn chats(key: &str, message: fn(&str, &str) -> Value) -> String {
    let (example, worked) = UNIQUE;
    let replies = [
        format!("It is {OTHER}."),
        "I give up.".into(),
        format!("<think>{STORED}</think>{PUZZLE}"),
    ];
    json_lines(replies.map(|reply| {
        let turns = [
            ("system", format!("Puzzles look like {example}")),
            ("user", format!("Solve {example}")),
            ("assistant", worked.into()),
            ("user", format!("Now solve {PUZZLE}")),
            ("assistant", format!("Is it {STORED}?")),
            ("user", format!("You said {STORED}. Are you sure?")),
            ("assistant", reply),
        ];
        json!({key: turns.map(|(role, text)| message(role, &text))})
    }))
}

#[test]
fn one_file_of_chats_needs_no_flag() {
    let files = [
        chats(
            "messages",
            |role, text| json!({"role": role, "content": text}),
        ),
        chats("messages", |role, text| {
            let blocks = [
                json!({"type": "text", "text": text}),
                json!({"type": "thinking", "thinking": STORED}),
            ];
            json!({"role": role, "content": blocks})
        }),
        chats(
            "conversations",
            |role, text| json!({"from": role.replace("user", "human").replace("assistant", "gpt"), "value": text}),
        ),
    ];
    for (text, input) in files.iter().flat_map(|text| [(text, "a"), (text, "-")]) {
        let run = score(text, "", &format!("{input} --output json"));
        assert_eq!(verdicts(run), "solved unreadable incomplete", "{text}");
    }
}

fn batch_reply(id: &str, replies: &[Option<&str>]) -> Value {
    let message = |text| json!({"message": {"role": "assistant", "content": text, "reasoning_content": STORED}});
    let body = json!({"id": "cmpl", "model": "small", "choices": Vec::from_iter(replies.iter().map(message))});
    json!({"id": format!("req-{id}"), "custom_id": id, "response": {"status_code": 200, "body": body}, "error": null})
}

#[test]
fn a_batch_log_finds_its_requests() {
    let puzzles = [("p0", PUZZLE), ("p1", UNIQUE.0), ("p2", PUZZLE)];
    let log = json_lines([
        json!({"id": "req", "custom_id": "p2", "response": null, "error": {"message": "timed out"}}),
        batch_reply("p1", &[Some(UNIQUE.1), None]),
        batch_reply("p0", &[Some(UNIQUE.1), Some(OTHER)]),
    ]);
    let table = puzzles.map(|(id, puzzle)| json!({"id": id, "puzzle": puzzle}));
    let requests = puzzles.map(|(id, puzzle)| {
        json!({"custom_id": id, "body": {"messages": [{"role": "user", "content": format!("Solve {puzzle}")}]}})
    });
    for (first, field) in [(table, "id=custom_id"), (requests, "custom_id")] {
        let (first, args) = (
            json_lines(first),
            format!("a b --id-field {field} --output json"),
        );
        assert_eq!(
            verdicts(score(&first, &log, &args)),
            "unreadable solved unreadable changed_given solved"
        );
        let found = records(score(&first, &log, &format!("{args} --group-by model")));
        assert_eq!(
            (&found[1]["id"], &found[1]["group"]),
            (&json!("p1"), &json!("small"))
        );
    }
}

#[test]
fn a_choice_with_no_message_is_an_answer() {
    let choices = json!([{"finish_reason": "filtered"}, {"message": {"role": "Assistant", "content": OTHER}}, null]);
    let log = json_lines([json!({"choices": choices})]);
    assert_eq!(
        verdicts(score(PUZZLE, &log, "a b --output json")),
        "unreadable solved unreadable"
    );
}

#[test]
fn a_text_file_for_one_puzzle_is_one_reply() {
    let grid = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
    for (reply, verdict) in [
        (
            format!("<think>\n{grid}</think>\nI cannot.\n"),
            "unreadable",
        ),
        (
            format!("{grid}\nWrong.\n<answer>none</answer>\n"),
            "unreadable",
        ),
        (format!("You gave {PUZZLE}, so:\n{grid}"), "solved"),
    ] {
        assert_eq!(
            verdicts(score(PUZZLE, &reply, "a b --output json")),
            verdict,
            "{reply}"
        );
    }
}

#[test]
fn an_attempt_that_is_quoted_back_is_no_puzzle() {
    let (easier, turn) = (
        STORED.replace('1', "0"),
        |role, text: &str| json!({"role": role, "content": text}),
    );
    let messages = [
        turn("user", UNIQUE.0),
        turn("assistant", &easier),
        turn(
            "user",
            &format!("{} changes the givens.", easier.replace('0', ".")),
        ),
        turn("assistant", STORED),
    ];
    let chat = json_lines([json!({"messages": messages})]);
    assert_eq!(
        verdicts(score(&chat, "", "a --output json")),
        "changed_given"
    );
}

#[test]
fn no_other_field_stands_in_for_replies_that_have_no_board() {
    let run = |record| score(PUZZLE, &json_lines([record]), "a b --output json");
    assert_eq!(
        verdicts(run(json!({"response": "I can't.", "thinking": STORED}))),
        "unreadable"
    );
    for record in [
        json!({"solution": STORED, "response": "I can't."}),
        json!({"solution": STORED, "result": {"role": "assistant", "content": "I can't."}}),
        json!({"reasoning": STORED}),
    ] {
        run(record).code(2).stderr_eq(
            "error: b: it is not clear which field has the answers [..] --answer-field; [..]\n",
        );
    }
}
