//! Texts, lists and replies on the edge between a board, a near miss and neither.
//!
//! `{B}` is a classic board, `{c40}` its first 40 cells, and `{r1-8}` its rows 1 to 8, a line each.
//! What follows a colon parts the cells. `{P}` and `{S}` are a small puzzle and its solution.

use gridlint_text::{
    Flaw, Found, Habits, Notation, Reasoning, Value, are_several_answers, classify,
};
use serde_json::Value as Json;

const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[rustfmt::skip]
const BOARDS: &[(&str, &str)] = &[
    ("12|34\n34|12\n21|43\n43|21", "{S}"),
    ("1 2   4\n  4 1  \n2     3\n4 3   1", "{P}"),
    ("1: 12*4\n2: *41*\n3: 2**3\n4: 43*1", "{P}"),
    ("{B}\n-----", "{B}"),
    ("1204.0410.2003.4301", "{P}"),
    ("12 | 34\n\n34 | 12\n\n21 | 43\n\n43 | 21", "{S}"),
    ("{r1-9}\n12", "{B}"),
    ("1|2  x|4\nx|4  1|x\n2|x  x|3\n4|3  x|1", "{P}"),
    ("12?4 = 10\n?41? = 10\n2??3 = 10\n43?1 = 10", "{P}"),
    ("{r1-9}\n2024-01-05", "{B}"),
    ("0,1,2,3\n1,2|3,4\n3,4|1,2\n-----\n2,1|4,3\n4,3|2,1", "{S}"),
    ("{B:;} 12.4.41.2..343.1", "{B} & {P}"),
    ("12.4.41.2..343.1\n{r1-9:-}", "{P} & {B}"),
    ("1 2 3 4 5 6 7 8 9\n\n{r1-9}", "{B}"),
    ("1 2|* 4\n* 4|1 *\n2 *|* 3\n4 3|  1", "{P}"),
    ("1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1. so", "{S}"),
    ("  1 2 3 4\nr1 1 2 | . 4\nr2 . 4 | 1 .\n\nr3 2 . | . 3\nr4 4 3 | . 1", "{P}"),
    ("| 1 | 2  x | 4 |\n| x | 4  1 | x |\n| 2 | x  x | 3 |\n| 4 | 3  x | 1 |", "{P}"),
    ("A | 1|2|3|4\nB | 3|4|1|2\nC | 2||4|3\nD | 4|3|2|1", "123434122.434321"),
    ("Puzzle 1\n1 2 |   4\n  4 | 1  \n2   |   3\n4 3 |   1", "{P}"),
    ("1 2 . 4\n. 4 1 .\n2 . . 3\n4 3 . 1\n1 2 3 4 are the digits", "{P}"),
];

#[rustfmt::skip]
const NEAR_MISSES: &[(&str, &str)] = &[
    ("{B:-}", "161 cells"),
    ("{c16}", r#"r1c1 holds "5""#),
    ("{c83:,}", "83 cells"),
    ("12343412\n21434321", "row 1 has 8 cells"),
    ("{r1-8} {r9-9}", "8 rows"),
    ("|12 4|\n| 41 |\n|2  3|\n|43 1|", "3 rows"),
    ("{B: }.", "82 cells"),
    ("-{r1-9: }", "row 1 has 10 cells"),
    ("  1|2|3|4\n1|2||4\n|4|1|\n2|||3\n4|3||1", "5 rows"),
    ("{r1-9:;}\t(1)", "row 9 has 10 cells"),
    ("{B: | } - 1.", "83 cells"),
    ("12.4.4.2..343.1", "15 cells"),
    ("124.41.2..343.1", "15 cells"),
    ("{r1-6}\n1)", "6 rows"),
    ("1 2 .  \n. 4 1 .\n--+--\n2 . . 3\n4 3 . 1", "row 1 has 3 cells"),
    ("{r1-9: } (1)", "row 9 has 10 cells"),
    ("{c41:\t}\n{c41:\t} ", "41 cells & 41 cells"),
    ("1 2 3 4\n1 2 . 4 ok\n. 4 1 . ok\n2 . . 3 ok\n4 3 . 1 ok", "5 rows"),
];

#[rustfmt::skip]
const LISTS: &[(&str, &str)] = &[
    ("[1,2,0,4,0,4,-1,0,2,0,0,3,4,3,0,1]", "r2c3 holds -1"),
    ("[1,2,3,4,1.5,4,1,2,2,1,4,3,4,3,2,1]", r#"r2c1 holds "1.5""#),
    ("[1,2,123456789,4,0,4,1,0,2,0,0,3,4,3,0,1]", ""),
    ("[[1,2,0,4],[0,4,1,0],[2,0,0,3],[4,5,0,1]]", "r4c2 holds 5"),
    (r#"[1,2,0,4,5,6,4,0,6,1,2,3,2,3,0,5,6,1,5,0,1,2,3,4,3,4,5,6,1,"1234",1,2,3,4,5]"#, "35 cells"),
];

#[rustfmt::skip]
const ANSWERS: &[(&str, &str)] = &[
    ("A | 1234\n\nB | 3412\n\nC | 2143\n\nD | 4321", "{S}"),
    ("1|2  3|4\n3|4  1|\n2|1  4|3\n4|3  2|1", "12344..121434321"),
    ("1234|3412|2143|4321\t1...\n..1.\n.1..\n...1", "{S}"),
    ("1;2;3;4;3;4;1;2;2;1;4;3;4;3;2;1Wait, no.", "{S}"),
    ("1...\n..1.\n.1..\n...1\t1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1", "{S}"),
    ("2024-01-05\n\"1, 2, 3, 4\",\n\"3, 4, 1, 2\",\n\"2, 1, 4, 3\",\n\"4, 3, 2, 1\",", "{S}"),
    ("1: 1 | 2 |   | \n2:   | 4 | 1 |  \n3: 2 |   |   | 3\n4: 4 | 3 |   | 1", "12...41.2..343.1"),
];

#[rustfmt::skip]
const UNREADABLE_REPLIES: &[(&str, &str)] = &[
    ("1 2 3 4\n- 1234\n- 3412\n- 2143\n- 4321", "5 rows"),
    ("12  34 1\n34  12 2\n21  43 3\n43  21 4", "row 1 has 5 cells"),
    ("[1|2| |4]\n[ |4|1| ]\n[2| | |3]\n[4|3| |1]", "row 1 has 3 cells"),
    ("1 2 3 4 1\n3 4 1 2 2\n2 1 4 3 3\n4 3 2 1 4", "row 1 has 5 cells"),
    ("1534341221434321", r#"r1c2 holds "5""#),
    ("12343041221434321", "17 cells"),
    ("1234341221434321. Final answer: [[", "the reply begins another grid, and breaks off"),
];

fn expanded(template: &str) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (field, after) = part.split_once('}').unwrap();
        let (name, between) = field.split_once(':').unwrap_or((field, ""));
        let line = |cells: &str| Vec::from_iter(cells.chars().map(String::from)).join(between);
        text += &match name.split_at_checked(1) {
            Some(("B", _)) => line(CLASSIC),
            Some(("P", _)) => line("12.4.41.2..343.1"),
            Some(("S", _)) => line("1234341221434321"),
            Some(("c", count)) => line(&CLASSIC.repeat(2)[..count.parse().unwrap()]),
            Some(("r", range)) => {
                let [first, last] =
                    [&range[..1], &range[2..]].map(|row| row.parse::<usize>().unwrap());
                Vec::from_iter((first..=last).map(|row| line(&CLASSIC[9 * row - 9..9 * row])))
                    .join("\n")
            }
            _ => format!("{{{field}}}"),
        };
        text += after;
    }
    text
}

fn value_of(json: &Json) -> Value<'static> {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => Value::Numeral(number.to_string().leak().as_bytes()),
        Json::String(text) => Value::Text(text.clone().into_bytes().into()),
        Json::Array(items) => Value::List(
            items
                .iter()
                .map(|item| value_of(item).named("", 0))
                .collect(),
        ),
        Json::Object(_) => Value::Object(Vec::new()),
    }
}

fn list(template: &str) -> Value<'static> {
    value_of(&serde_json::from_str(&expanded(template)).unwrap())
}

/// The first clause of its message.
fn cause(flaw: Flaw) -> String {
    flaw.to_string().split(", w").next().unwrap().to_owned()
}

/// The cells or the flaw of each board and near miss.
fn holdings(value: &Value<'_>) -> String {
    let notation = Notation::default();
    let found = classify(value, &notation);
    let sample = Vec::from_iter(found.iter().map(|one| (0, one)));
    let habits = Habits::learn(&sample, &notation, true);
    let tell = |one: &Found| {
        let mut cells = Vec::new();
        match habits.read(one, &mut cells) {
            Ok(_) => String::from_utf8(cells).unwrap().replace('0', "."),
            Err(flaw) => cause(flaw),
        }
    };
    Vec::from_iter(found.iter().filter(|one| one.is_meant()).map(tell)).join(" & ")
}

fn in_text(template: &str) -> String {
    holdings(&Value::text(expanded(template).as_bytes()))
}

fn answer(reply: &str) -> String {
    let puzzle = "1... ..1. .1.. ...1".parse().unwrap();
    let answer = Habits::default()
        .read_attempt(reply.as_bytes(), &puzzle, Reasoning::Closed)
        .and_then(gridlint_text::Attempt::into_grid);
    answer.map_or_else(cause, |board| board.to_string())
}

#[track_caller]
fn assert_each(cases: &[(&str, &str)], read: impl Fn(&str) -> String) {
    let wrong = cases
        .iter()
        .filter(|(written, wanted)| read(written) != expanded(wanted));
    let wrong = wrong
        .map(|(written, wanted)| format!("{written:?} is {:?}, and not {wanted:?}", read(written)));
    let wrong = Vec::from_iter(wrong).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_board_is_read_whatever_stands_beside_it() {
    assert_each(BOARDS, in_text);
}

#[test]
fn a_near_miss_has_its_cause() {
    assert_each(NEAR_MISSES, in_text);
}

#[test]
fn a_small_part_of_a_board_is_not_meant_as_one() {
    for text in ["{r1-4}", "{c40: }", "{c17:|}"] {
        assert_eq!(in_text(text), "", "{text}");
    }
}

#[test]
fn an_odd_item_is_named_unless_the_list_is_something_else() {
    assert_each(LISTS, |template| holdings(&list(template)));
}

#[test]
fn a_list_is_of_answers_unless_its_items_could_be_rows_or_cells() {
    let is_several = |template| are_several_answers(&list(template), &Notation::default());
    for template in [
        r#"["{c10}"]"#,
        "[null,0.123456789,1234567890]",
        r#"[["12.4"],[".41."],["2..3"],["43.1"]]"#,
    ] {
        assert!(is_several(template), "{template}");
    }
    for template in [
        "[[]]",
        "[[1],[],7]",
        "[0.123456789]",
        r#"[[],"{c9}",""]"#,
        r#"[[1],"{c9: }","{c9}"]"#,
        r#"["",[]]"#,
        r#"["1234","ab","2143","4321"]"#,
        "[{},[3,4,1,2],[2,1,4,3],[4,3,2,1]]",
    ] {
        assert!(!is_several(template), "{template}");
    }
}

#[test]
fn an_untidy_reply_gives_its_answer() {
    assert_each(ANSWERS, answer);
}

#[test]
fn a_broken_reply_has_its_cause() {
    assert_each(UNREADABLE_REPLIES, answer);
}
