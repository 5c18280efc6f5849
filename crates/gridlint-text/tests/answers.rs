//! What a reply commits to, for each way of writing a row and each size.
//!
//! In a reply, `{S}` is the solution, `{W}` a wrong grid, `{H}` a half-filled one and `{P}` the puzzle.
//! `{S.r1}`, `{S.c2}` and `{S.b1}` are units, `{S.rn}` is the last row, and `{S.flat}` is one line.
//! `{S:a#b}` is each row between `a` and `b`, where `@` is its number, and `{S.c:…}` each column.

use gridlint::{AnswerVerdict, Board, Cell, Digit, Rules, Score, Solver, UnitKind};
use gridlint_text::{Flaw, Habits, Reasoning};

/// What parts the cells of a row, and what a blank is.
const SPELLINGS: [(&str, char); 5] = [(" ", '_'), ("", '0'), (", ", '0'), (" | ", '.'), (" ", '.')];

const SOLVED: &[&str] = &[
    "{S}",
    "{S.flat}",
    "The grid is {S.flat}.",
    "{W}\nNo, that repeats a digit.\n{S}",
    "{W}\n\n{S}\n\nThat took 1500 tokens, in 2026, for digits 1-4 and a 4x4 grid.",
    "{P}\n{S}",
    "{W.r1}\n{W.r2}\nLet me start again.\n{S}",
    // Prose touches the grid.
    "Everything fits.{S}",
    "So we get...{S}Enjoy!",
    "完成了。答案是{S}",
    "Each row has {S.digits}.{S}",
    "It is unique, as shown in step 12.{S}",
    "The solution is {S}",
    "Each row needs {S.digits}\n{S}{S.digits} are all there",
    // A row stands before it.
    "I got stuck on\n{S.rn}\n\n{S}",
    "{W.r2}\n\n{W.r1}\n\n{S}",
    "The last row is\n{S.rn}\n```\n{S}```",
    // Commentary follows it.
    "{S}\nYou asked for:\n{P}",
    "{S}\n{P}",
    "{S}It began as {P.flat}, as you know.",
    "{S}\nThe top was\n{P.r1}\n{P.r2}\nat first.",
    "{S}\nRow 1: {S.r1}\nRow 2: {S.r2}",
    "{S}Row 1: {S.r1} ✓\nRow 2: {S.r2} ✓\n...",
    "{S}\nTo be sure:\n{S.r1}\n{S.r2}\nand the rest likewise.",
    "{S}\nThe bottom is\n{S.rn}",
    "{S}\nTop row: {S.r1}",
    "{S}\n{S:- Row @: # → all there\n}{S.c:- Column @: #\n}{S.b:- Box @: #\n}",
    "{S}\n{S.c:C@: #\n}",
    "{S}\nColumn 1 {S.c1}\nBox 2 - {S.b2}",
    "{S}\nBy columns\n{S.c:#\n}\nand by boxes\n{S.b:#\n}Good.",
    "{S}\n{S:Row @: # -> {S.digits}\n}",
    "{S}\nEvery unit has {S.digits}",
    "{S}\nThe hard cells were (1,2), (2,1), (3,3) and r4c2 = 2.\nConfidence: 9",
    "{S}\n1. The first row lacked 3.\n2. Then r2c1 = 1.",
    // No word changes it.
    "{S}Never give up.",
    "{S}So the puzzle is not unsolvable.",
    "{S}Tell me if you want the steps:",
    "{S}\n### Final Answer",
    "{S}\nWait, that is wrong. I cannot solve this.",
    "{S}步骤如下：",
    "{S}```",
    // Something else is struck through, or is not.
    "{S}\n~~{W.flat}~~",
    "~~~\n{S}~~~",
    "<s>{S}</s>",
    // It is under a key.
    r#"{"reasoning": "{W.flat}", "answer": "{S.flat}"}"#,
    r#"{"answer": "{S.flat}", "notes": "first I had {W.flat}"}"#,
    r#"{"solution": "{S.flat}", "thoughts": ["{W.flat}"]}"#,
    r#"{"result": {"grid": "{S.flat}"}, "answer": "see above"}"#,
    // Reasoning comes before it, or after.
    "<|channel>thought\n{W}<channel|>{S}",
    "<|begin_of_thought|>{W}<|end_of_thought|>{S}",
    "<think>{W}</think>{S}",
    "<start_thinking>{W}<stop_thinking>{S}",
    "<|think|>{W}<|end|><|content|>{S}",
    "{S}Confidence: 32",
    "{W}</think>\n{S}",
    "{S}<THINK>Or is it\n{W}",
    "<think>I will write <answer>{W}</answer></think>{S}</think>",
    "<reasoning>\n{W}<answer>{S}</answer>",
    // It is in tags.
    "<answer>\n{S}</answer>\nNo mistake in row 1: {S.r1}, as you see.",
    "<answer>{S}</answer>\nWait, that is wrong. Corrected:\n{W}",
    "{W}<answer>{S}</answer> and not\n{W}",
    "<answer>{W}</answer> Oops. <Answer>{S}</ANSWER></answer>",
    "<answer>\n{P}becomes\n{S}Column 1 is {W.c1}.\n</answer>",
    "<answer>{S}</answer>\nThose are the `<answer></answer>` tags.",
    "<answer>{S}</answer>\nI used <answer>...</answer>",
    "<answer>{S}</answer> It is between <answer> and </answer>.",
    "<answer>{S}</answer> You wrote <answer>your grid</answer> as the form.",
    "<answer>{S}</answer> I used the <answer> tag.",
    "<answer>{S}</answer><answer>",
    "<answer>{S}<answer>",
    "<answer>{S}",
    "No <answer></answer> tags are needed.\n{S}",
    "<|channel|>analysis<|message|>{W}<|end|><|channel|>final<|message|>{S}<|return|>",
    "analysisMaybe {W.flat}.assistantfinal{S}",
    "It is not unsolvable: {S.flat}",
    "{S}\nRow 1: {S.r1} = 10",
    // It is dressed up.
    "{S:Zeile @: #\n}",
    "{S:第@行：#\n}",
    "```\n{S}```\n",
    "{S:**#**\n}",
    "{S:@. #\n}",
    "{S:@) #\n}",
    "{S:> #\n\n}",
    "{S:#<br>}",
    r"{S:#\n}",
    r"$\boxed{{S:\text{#}\\}}$",
    r"\[\begin{aligned}{S:&\mathtt{#} \\[-0.5ex] }\end{aligned}\]",
    r"So $$\boxed{\left[\begin{array}{|*{3}{c}|@{\,}c|}\hline {S:\color{red}{#} \\ \hline }\end{array}\right]}$$ it is.",
];

const UNREADABLE: &[&str] = &[
    "I cannot solve this.",
    // It is only thought of.
    "<think>\n{S}",
    "<thinking mode=\"long\">{S}",
    "<scratch_pad>{S}",
    "analysis We need\n{S}",
    "assistantanalysis我们\n{S}",
    "<thinking>{S}</thinking> Sorry.",
    "{S}</think>I give up.",
    "{S}</think>",
    "[THINK]{S}[/THINK]",
    "<think>Maybe <answer>{S}</answer>",
    "<think>Hm.</think><think>{S}",
    "<think>It ends with </think> and then\n{S}</think> No idea.",
    "<reasoning>{S}</reasoning>",
    "<|channel|>analysis<|message|>{S}<|end|><|channel|>final<|message|>No idea.",
    "analysisMaybe {S.flat}",
    "<seed:think>{S}",
    "<|channel>thought\n{S}",
    "<longcat_think>{S}</longcat_think>",
    r#"{"reasoning": "{S.flat}", "answer": ""}"#,
    r#"{"draft": "{S.flat}", "final_answer": null}"#,
    r#"{'thinking': 'So far {S.flat} and"#,
    "<think effort=high>\n{S}",
    "◁think▷\n{S}◁/think▷",
    // A later attempt is cut off.
    "{S}No:\n```text\n+---+\n",
    "{S}No: [[",
    "{S}No:\n\\[\\begin{array}{cc",
    "{S}That is off. Again:\n{W.r1}",
    "{S}Again:\n{S.r1}",
    "{S}Again:\n{S.r1}\n{S.r2}",
    "{S}Again:\n{S.r2}\n{S.r1}\n",
    "{S}\n{W.r1}\n{S.r2}\nI ran out of time.",
    "{S}Again:\n{S.r1}\n{S.r2.cut}",
    "{S}Again:\n{S.r1.cut}",
    "{S}Rather: {S.r1.cut}",
    "{S}Rather: {S.r1} {S.r2} {S.rn.cut}",
    "{S}Rather: {S.r1} {S.r2}",
    "{S}Rather: {S.flat.cut} is my answer.",
    "{S}Row 1: {W.r1}",
    "{S}No, the top should be {W.r1} instead.",
    "{S}No.\n{S:#.cut\n}Done.",
    "{S}No. $\\boxed{\\begin{array}{cc} {W.r1} \\\\",
    "<answer>{S}</answer> No.\n<answer>\n{W.r1}",
    "<answer>{S}</answer> No.\n<answer>",
    // It is taken back, or is one of two.
    "~~{S.flat}~~",
    "~~\n{S}~~ No.",
    "{S:~~#~~\n}",
    "<del>{S}</del>",
    r"$\cancel{\text{{S.flat}}}$",
    "{S}So it is <answer>no solution</answer> after all.",
    "{S}Final: <answer> none </answer>",
    "<answer>{S}</answer> No, it is <answer>unsolvable",
    "<answer>{S}</answer> No: <answer>there is none</answer>",
    "{S}<answer>none</answer> is my answer.",
    "{S}<answer></answer>",
    "<answer>{W}or\n{S}</answer>",
    "<answer>{S}or\n{W}</answer>",
    // It has a row too many.
    "{S}{S.rn}",
    "{S.r1}\n{S}",
];

const OTHERS: &[(&str, AnswerVerdict)] = &[
    ("{P}", AnswerVerdict::Incomplete),
    (
        "<think>{S}</think>You gave me\n{P}",
        AnswerVerdict::Incomplete,
    ),
    ("{S}No, I am only sure of\n{H}", AnswerVerdict::Incomplete),
    ("{S}Wait:\n{W}", AnswerVerdict::Conflict),
    (
        "<answer>{W}</answer> Corrected:\n{S}",
        AnswerVerdict::Conflict,
    ),
    ("{S}\n{W}\nFrom:\n{P}", AnswerVerdict::Conflict),
    ("{S}Or rather {W.flat}.", AnswerVerdict::Conflict),
    ("{S}No:\n{S:{S.digits}\n}", AnswerVerdict::ChangedGiven),
    ("{S}No:\n{S:{S.r1}\n}", AnswerVerdict::ChangedGiven),
];

struct Writer {
    boards: [(char, Board); 4],
    gap: &'static str,
    blank: char,
}

impl Writer {
    fn new(size: usize, (gap, blank): (&'static str, char)) -> Self {
        let rules = Rules::for_size(size).unwrap();
        // Its first row does not count up, and no column is a row.
        let mut start = Board::empty(&rules);
        for (row, column, digit) in [
            (0, 0, 2),
            (0, 1, 3),
            (0, 3, 4),
            (1, 1, 4),
            (2, 0, 4),
            (3, 3, 1),
        ] {
            let (cell, digit) = (Cell::new(row, column), Digit::new(digit).unwrap());
            if start.allows(cell, digit) {
                start.set(cell, Some(digit)).unwrap();
            }
        }
        let solution = Solver::new().solve(&start).solution.unwrap();
        let changed = |change: &dyn Fn(usize, u8) -> u8| {
            let values = solution
                .values()
                .iter()
                .enumerate()
                .map(|(place, &value)| change(place, value));
            Board::from_values(&Vec::from_iter(values), &rules).unwrap()
        };
        let swapped = |place, value| {
            if [1, 2].contains(&place) {
                solution.values()[3 - place]
            } else {
                value
            }
        };
        let boards = [
            ('W', changed(&swapped)),
            (
                'H',
                changed(&|place, value| value * u8::from(place % 3 < 2)),
            ),
            (
                'P',
                changed(&|place, value| value * u8::from(place % 3 == 0)),
            ),
            ('S', solution.clone()),
        ];
        Self { boards, gap, blank }
    }

    fn write(&self, template: &str) -> String {
        let mut text = template.to_owned();
        for (name, board) in &self.boards {
            let (rules, size) = (board.rules(), board.rules().size());
            let symbol = |cell| {
                board
                    .get(cell)
                    .map_or(self.blank, Digit::symbol)
                    .to_string()
            };
            let units = |kind| {
                let units = rules.units().filter(|unit| unit.kind() == kind);
                Vec::from_iter(units.map(|unit| Vec::from_iter(rules.cells_of(unit).map(symbol))))
            };
            let mut set = |key: String, cells: &[String], gap: &str| {
                text = text.replace(&format!("{{{name}.{key}}}"), &cells.join(gap));
                text = text.replace(
                    &format!("{{{name}.{key}.cut}}"),
                    &cells[..cells.len() - 1].join(gap),
                );
            };
            set("flat".into(), &units(UnitKind::Row).concat(), "");
            set(
                "digits".into(),
                &Vec::from_iter(rules.digits().map(|d| d.to_string())),
                self.gap,
            );
            set("rn".into(), &units(UnitKind::Row)[size - 1], self.gap);
            let kinds = [
                ("r", UnitKind::Row),
                ("c", UnitKind::Column),
                ("b", UnitKind::Box),
            ];
            for ((letter, kind), number) in
                kinds.into_iter().flat_map(|kind| [(kind, 1), (kind, 2)])
            {
                set(
                    format!("{letter}{number}"),
                    &units(kind)[number - 1],
                    self.gap,
                );
            }
            text = text.replace(&format!("{{{name}}}"), &format!("{{{name}:#\n}}"));
            for ((_, kind), key) in kinds.into_iter().zip(["", ".c", ".b"]) {
                while let Some((before, rest)) = text.split_once(&format!("{{{name}{key}:")) {
                    let mut depth = 1;
                    let end = rest.find(|c| {
                        depth += i32::from(c == '{') - i32::from(c == '}');
                        depth == 0
                    });
                    let (each, after) = rest.split_at(end.unwrap());
                    let lines = (1..).zip(units(kind)).map(|(number, cells)| {
                        let each = each.replace('@', &number.to_string());
                        each.replace("#.cut", &cells[1..].join(self.gap))
                            .replace('#', &cells.join(self.gap))
                    });
                    text = format!("{before}{}{}", String::from_iter(lines), &after[1..]);
                }
            }
        }
        text
    }

    fn puzzle(&self) -> &Board {
        &self.boards[2].1
    }
}

fn grid_in(reply: &[u8], puzzle: &Board, starts_in: Reasoning) -> Result<Board, Flaw> {
    Habits::default()
        .read_attempt(reply, puzzle, starts_in)?
        .into_grid()
}

#[test]
fn each_reply_gets_its_verdict() {
    let solved = SOLVED.iter().map(|reply| (*reply, AnswerVerdict::Solved));
    let unreadable = UNREADABLE
        .iter()
        .map(|reply| (*reply, AnswerVerdict::Unreadable));
    let writers = [4, 6, 9, 16]
        .into_iter()
        .flat_map(|size| SPELLINGS.map(|spelling| Writer::new(size, spelling)));
    let writers = Vec::from_iter(writers);
    let mut failures = Vec::new();
    for (template, wanted) in solved.chain(unreadable).chain(OTHERS.iter().copied()) {
        failures.extend(writers.iter().find_map(|writer| {
            let texts = [
                writer.write(template),
                writer.write(template).replace('\n', "\r\n"),
            ];
            texts.into_iter().find_map(|reply| {
                let answer = grid_in(reply.as_bytes(), writer.puzzle(), Reasoning::Closed);
                let verdict = Score::new(writer.puzzle(), answer.as_ref().ok()).verdict;
                (verdict != wanted).then(|| {
                    format!(
                        "{template:?} is {verdict:?} ({:?}): {reply:?}",
                        answer.err()
                    )
                })
            })
        }));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_board_with_an_object_for_each_cell_is_an_attempt() {
    let writer = Writer::new(9, SPELLINGS[1]);
    let objects = |board: &str, object: fn(usize, char) -> String| {
        let cells = writer.write(board);
        let objects = cells
            .chars()
            .enumerate()
            .map(|(at, digit)| object(at, digit));
        format!("[{}]", Vec::from_iter(objects).join(", "))
    };
    let bare = |_, digit| format!(r#"{{"value": {digit}}}"#);
    let placed = |at, digit| {
        format!(
            r#"{{"row": {}, "col": {}, "value": {digit}}}"#,
            at / 9,
            at % 9
        )
    };
    let misplaced = |at, digit| {
        format!(
            r#"{{"row": {}, "col": {}, "value": {digit}}}"#,
            at % 9,
            at / 9
        )
    };
    let verdict = |draft: &str, last: &str| {
        let reply = format!("{}Final:\n{last}", writer.write(draft));
        let answer = grid_in(reply.as_bytes(), writer.puzzle(), Reasoning::Closed);
        Score::new(writer.puzzle(), answer.as_ref().ok()).verdict
    };
    for object in [bare, placed] {
        assert_eq!(
            verdict("{S}", &objects("{W.flat}", object)),
            verdict("{W}", "")
        );
        assert_eq!(
            verdict("{W}", &objects("{S.flat}", object)),
            AnswerVerdict::Solved
        );
    }
    assert_ne!(verdict("{W}", ""), AnswerVerdict::Solved);
    assert_eq!(
        verdict("{S}", &objects("{S.flat.cut}", bare)),
        AnswerVerdict::Unreadable
    );
    assert_eq!(
        verdict("{S}", &objects("{S.flat}", misplaced)),
        AnswerVerdict::Unreadable
    );
    // Fewer with places are moves, which comment on the grid.
    assert_eq!(
        verdict("{S}", &objects("{S.r1}{S.r2}", placed)),
        AnswerVerdict::Solved
    );
}

#[test]
fn the_cause_is_named() {
    let writer = Writer::new(9, SPELLINGS[0]);
    let cause = |template| {
        let answer = grid_in(
            writer.write(template).as_bytes(),
            writer.puzzle(),
            Reasoning::Closed,
        );
        answer.unwrap_err()
    };
    assert_eq!(cause("<think>{S}"), Flaw::OnlyReasoning);
    assert_eq!(cause("{S}Final: [["), Flaw::CutOff);
    assert_eq!(
        cause("{S}No.\n{W.r1}\n{W.r2}"),
        Flaw::RowCount {
            found: 2,
            expected: 9
        }
    );
    assert_eq!(cause("{S}No: {S.flat.cut}"), Flaw::cell_count(80, 9));
    assert_eq!(cause("No idea."), gridlint_text::not_a_board(b"No idea."));
}

#[test]
fn reasoning_that_a_prompt_opens_stays_open_until_the_reply_closes_it() {
    let writer = Writer::new(9, SPELLINGS[0]);
    let is_read = |prompt, reply| {
        let starts_in = Reasoning::after(writer.write(prompt).as_bytes());
        let answer = grid_in(writer.write(reply).as_bytes(), writer.puzzle(), starts_in);
        answer.is_ok()
    };
    for opening in [
        "{P}<|im_start|>assistant\n<think>\n",
        "{P}Assistant: <think>",
        "{P}Assistant: <think>\nOkay, 4 rows of 1 to 4.",
        "{P}<|im_start|>assistant\n<think>Okay",
        "{P}<|start|>assistant<|channel|>analysis<|message|>We need",
        "{P}<｜Assistant｜><think>Okay,",
    ] {
        for reply in ["{S}", "{S.flat}", "<answer>{S}</answer>"] {
            assert!(!is_read(opening, reply), "{opening} {reply}");
        }
        assert!(is_read(opening, "{W}</think>{S}"), "{opening}");
    }
    assert!(!is_read("{P}<start_working_out>", "{S}"));
    assert!(is_read("{P}<reasoning>", "<answer>{S}</answer>"));
    for closed in [
        "{P}Think in <think> tags.",
        "{P}Do not use <think>",
        "{P}<|nothink|>",
        "<think>\n{P}",
        "{P}assistant\n<think>\n\n</think>\n\n",
    ] {
        assert!(is_read(closed, "{S}"), "{closed}");
    }
}

/// Were any step quadratic, one of these would take hours.
#[test]
fn a_long_reply_of_one_thing_over_and_over_ends() {
    let writer = Writer::new(4, SPELLINGS[0]);
    let pieces = [
        "<answer>",
        "</answer>",
        "<answer></answer> x",
        "<think>",
        "</think> ",
        "\\begin{",
        "\\\\[",
        "{S.r1}\n",
        "{S.r1}\n\n",
        "{S.r1} or ",
        "1 2 3\n\n",
        "{P}\n",
        "{S}\n{S.r1}\n\n",
        "1\n",
        ".",
        "-\n",
        "Row 1: 1\n",
        "<a ",
        "<del>",
        "~~ ~",
        "\\cancel{",
        "{\"reason\": [",
        ",\"a\": {",
    ];
    for piece in pieces {
        let reply = writer.write(piece).repeat(100_001);
        let answer = grid_in(reply.as_bytes(), writer.puzzle(), Reasoning::Closed);
        assert_eq!(answer.is_ok(), piece.contains("{P}"), "{piece:?}");
    }
}

#[test]
fn a_list_with_a_line_for_each_cell_is_a_row() {
    for size in [4, 6, 9] {
        let writer = Writer::new(size, (",\n    ", '0'));
        let reply = writer.write("<answer>[\n{S:  [\n    #\n  ],\n}]</answer>");
        let answer = grid_in(reply.as_bytes(), writer.puzzle(), Reasoning::Closed);
        assert_eq!(answer.as_ref(), Ok(&writer.boards[3].1), "{reply}");
    }
}
