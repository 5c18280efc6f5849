//! The logs of APIs, and of models that reason.

use serde_json::json;

use super::*;

const ONE_PUZZLE: &str = r#"{"id": "p", "puzzle": "2..4.4..4.3....1"}"#;

fn summary(log: impl IntoIterator<Item = Value>, flags: &str) -> Value {
    let args = format!("a b --id-field id=custom_id --output json --summary{flags}");
    records(score(ONE_PUZZLE, &json_lines(log), &args)).remove(0)
}

/// The Python package is tested on the same file.
#[test]
fn each_shape_of_response_gives_its_answers() {
    for line in include_str!("responses.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let log = json!({"custom_id": "p", "response": case["response"]});
        let log = json_lines([log.clone(), log]);
        let wanted = format!("{0} {0}", case["verdicts"].as_str().unwrap());
        for flags in ["", " --answer-field response"] {
            let args = format!("a b --id-field id=custom_id --output json{flags}");
            assert_eq!(
                verdicts(score(ONE_PUZZLE, &log, &args)),
                wanted,
                "{}{flags}",
                case["name"]
            );
        }
    }
}

#[test]
fn failed_requests_are_counted_however_many_come_first() {
    let quoting = format!("Too long: {}", UNIQUE.1);
    let failures = [
        json!({"response": null, "error": {"message": quoting}}),
        json!({"response": {"status_code": 429, "body": {"error": {"message": quoting}}}}),
        json!({"result": {"type": "expired"}}),
        json!({"reply": null, "solution": UNIQUE.1, "error": "timeout"}),
    ];
    let success = json!({"custom_id": "p", "response": {"body": {"choices": [{"text": UNIQUE.1}]}}, "error": null});
    for mut failure in failures {
        failure["custom_id"] = "p".into();
        for flags in ["", " --answer-field choices"] {
            let log = std::iter::repeat_n(failure.clone(), 2000).chain([success.clone()]);
            let summary = summary(log, flags);
            let counts =
                ["answers", "unreadable", "failed", "solved"].map(|key| summary[key].clone());
            assert_eq!(
                json!(counts),
                json!([2001, 2000, 2000, 1]),
                "{failure}{flags}"
            );
        }
    }
    // A field that the start of the log does not show is never guessed at.
    let unknown = [
        json!({"custom_id": "p", "error": "timeout"}),
        json!({"custom_id": "p", "said": UNIQUE.1}),
    ];
    let log = json_lines(std::iter::repeat_n(unknown[0].clone(), 3000).chain([unknown[1].clone()]));
    score(ONE_PUZZLE, &log, "a b")
        .code(2)
        .stderr_eq("...\nerror: b:3001: [..]--answer-field[..]\n");
}

#[test]
fn a_response_with_very_many_values_is_still_one_record() {
    let logprobs = vec![json!({"token": "a", "logprob": -1}); 40_000];
    let choice = json!({"message": {"role": "assistant", "content": UNIQUE.1}, "logprobs": {"content": logprobs}});
    let summary = summary(
        vec![json!({"custom_id": "p", "response": {"choices": [choice]}}); 2],
        "",
    );
    assert_eq!(
        (&summary["answers"], &summary["solved"]),
        (&json!(2), &json!(2))
    );
}

#[test]
fn a_long_first_line_is_one_record_of_several() {
    let long = json!({"puzzle": UNIQUE.0, "reply": "Hm. ".repeat(50_000) + UNIQUE.1});
    let log = json_lines([long, json!({"puzzle": UNIQUE.0})]);
    for lead in ["", "\n# A run\n"] {
        let run = score(
            &format!("{lead}{log}"),
            "",
            "a --puzzle-field puzzle --answer-field reply --output json",
        );
        assert_eq!(verdicts(run), "solved unreadable");
    }
}

#[test]
fn reasoning_that_the_prompt_opened_is_no_answer() {
    let prompt = format!(
        "Solve {}<|im_end|>\n<|im_start|>assistant\n<think>\n",
        UNIQUE.0
    );
    let replies = [
        UNIQUE.1.to_owned(),
        format!("So {}", UNIQUE.1),
        format!("Hm.</think>{}", UNIQUE.1),
    ];
    let log = json_lines(
        replies.map(|reply| json!({"puzzle": UNIQUE.0, "prompt": prompt, "reply": reply})),
    );
    let plain = format!("{}\n", UNIQUE.0).repeat(3);
    for args in ["a --puzzle-field prompt", "a --puzzle-field puzzle", "b a"] {
        let run = score(
            &log,
            &plain,
            &format!("{args} --answer-field reply --output json"),
        );
        assert_eq!(verdicts(run), "unreadable unreadable solved", "{args}");
    }
    assert_eq!(
        verdicts(score(&prompt, UNIQUE.1, "a b --output json")),
        "unreadable"
    );
}

#[test]
fn a_chat_that_ends_in_a_new_puzzle_has_no_answer() {
    let chat = |last: &str| {
        let turns = [("user", UNIQUE.0), ("assistant", UNIQUE.1), ("user", last)];
        json!({"messages": turns.map(|(role, content)| json!({"role": role, "content": content}))})
    };
    let log = json_lines([
        chat(PUZZLE),
        chat("Thanks."),
        chat(&format!("Sure of {}?", UNIQUE.0)),
    ]);
    let found = records(score(&log, "", "a --output json"));
    assert_eq!(
        Vec::from_iter(found.iter().map(|one| &one["verdict"])),
        ["unreadable", "solved", "solved"]
    );
    assert_eq!(found[0]["puzzle"], PUZZLE.replace('0', "."));
}

#[test]
fn replies_that_are_empty_at_the_start_of_a_log_are_still_its_answers() {
    let long = "Let me think. ".repeat(6000);
    let row = |reply| json!({"custom_id": "p", "model": "m", "response": reply, "thinking": long});
    assert_eq!(summary([row(""), row(UNIQUE.1)], "")["solved"], 1);
    let excuse = json!({"custom_id": "p", "error_message": long});
    let totals = summary([excuse, row(UNIQUE.1)], "");
    assert_eq!([&totals["solved"], &totals["failed"]], [1, 1]);
}

#[test]
fn a_stored_solution_is_never_guessed_for_the_reply() {
    let (long, wrong) = ("Let me think. ".repeat(6000), STORED);
    let chat = json!([{"role": "assistant", "content": UNIQUE.1}]);
    for first in [
        json!({"solution": UNIQUE.1, "response": "", "thinking": long}),
        json!({"messages": chat, "completion": wrong}),
        json!({"judge": {"choices": [{"text": UNIQUE.1}]}, "response": wrong}),
    ] {
        score(ONE_PUZZLE, &json_lines([first.clone(), first]), "a b")
            .code(2)
            .stderr_eq("...\nerror: b: [..]; name the one to read with --answer-field; `gridlint inspect` [..]\n");
    }
    let copied = json!({"custom_id": "p", "messages": chat, "completion": UNIQUE.1});
    assert_eq!(summary([copied.clone(), copied], "")["solved"], 2);
}
