//! `--command`, whose programs have no driver to keep them in order.

use serde_json::Value;

use crate::{BITMASK, Desk, board_of, digit_count, text};

/// Judges a Python program that does `step` with each `board` and its right `answer`.
fn verdict(step: &str, ending: &str) -> Value {
    let program = format!(
        "import json, os, sys, time\n{BITMASK}\nheld = []\n\
         for n, line in enumerate(sys.stdin):\n  \
           board = json.loads(line)[0]\n  \
           answer = json.dumps(Solution().isValidSudoku(board))\n  \
           {step}\n\
         {ending}\n"
    );
    let desk = Desk::new().with("a.py", program);
    desk.verdict(&["--command", "PYTHONUNBUFFERED= python3 a.py"])
}

#[test]
fn shell_commands_get_each_kind_of_verdict() {
    let cases = [
        ("yes true", "wrong_answer"),
        ("sed s/.*/1/", "not_boolean"),
        ("true", "early_exit"),
        ("exit 3", "crash"),
        ("kill -9 $$", "crash"),
        ("yes junk", "endless_output"),
        ("cat /dev/zero >&2", "endless_output"),
    ];
    for (command, reason) in cases {
        let record = Desk::new().verdict(&["--command", command]);
        assert_eq!(record["reason"], reason, "{record}");
        assert!(digit_count(&record) <= 2, "{record}");
        assert!(record.to_string().len() < 20_000);
    }
}

#[test]
fn a_command_that_does_not_exist_is_not_judged() {
    let output = Desk::new().run(&["--command", "./absent"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("the command does not run"));
}

#[test]
#[ignore = "needs python3"]
fn junk_between_answers_is_only_printing() {
    let step = "print('checking'); print(answer.title(), end='\\r\\n'); print(n, file=sys.stderr)";
    assert_eq!(verdict(step, "")["verdict"], "accepted");
}

#[test]
#[ignore = "needs python3"]
fn answers_may_be_held_back_for_longer_than_the_timeout() {
    let record = verdict(
        "held.append(answer)",
        "time.sleep(n / 6000); print(*held, sep='\\n', end='')",
    );
    assert_eq!(record["verdict"], "accepted");
}

#[test]
#[ignore = "needs python3"]
fn a_failure_behind_lost_or_shifted_answers_is_found() {
    let cases = [
        ("os._exit(3)", "crash"),
        ("print('maybe')", "not_boolean"),
        ("print(answer, answer, sep='\\n')", "extra_answer"),
    ];
    for (action, reason) in cases {
        let record = verdict(
            &format!("{action} if board[3][3] == '2' else print(answer)"),
            "",
        );
        assert_eq!(record["reason"], reason, "{record}");
        assert_eq!(board_of(&record).to_string().trim_matches('.'), "2");
        assert_eq!(record.get("diagnosis"), None);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_hang_after_many_boards_is_not_taken_for_buffering() {
    let record = verdict(
        "time.sleep(999) if n == 33_000 else print(answer, flush=True)",
        "",
    );
    assert_eq!(record["verdict"], "timeout");
    assert_eq!(record["boards"], 33_001);
}
