//! One fault among good boards, in every layout: the run never passes.

use std::io::Cursor;
use std::ops::{ControlFlow, Range};

use gridlint::{CheckSummary, Checker};
use gridlint_read::{Input, Options};

use crate::dice::{Dice, seed};
use crate::styles::{self, Style};
use crate::{B, write};

/// Enough that the last few lie far past the sample, in the tersest layout.
const MANY: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Repeat,
    Cut(usize),
    Letter,
    Null,
    OtherSize,
    OtherLayout,
}

/// A file with one board's cells left out, so that anything can be put in their place.
struct Bed {
    style: Style,
    before: String,
    after: String,
    boards: u64,
}

/// Where a style writes each cell of the board at `index` that is `$`, found by varying them.
fn places(style: Style, boards: &[String], index: usize) -> (String, Vec<usize>) {
    let [one, two] = ["1", "2"].map(|digit| {
        let mut boards = boards.to_vec();
        boards[index] = boards[index].replace('$', digit);
        style.1(&boards)
    });
    let pairs = one.bytes().zip(two.bytes()).enumerate();
    let places = pairs
        .filter(|(_, (a, b))| a != b)
        .map(|(at, _)| at)
        .collect();
    (one, places)
}

impl Bed {
    fn new(style: Style, count: usize, index: usize, dice: &mut Dice) -> Self {
        let mut boards: Vec<String> = (0..count).map(|_| dice.valid()).collect();
        boards[index] = "$".repeat(81);
        let (text, places) = places(style, &boards, index);
        Self {
            style,
            before: text[..places[0]].to_owned(),
            after: text[places[80] + 1..].to_owned(),
            boards: count as u64,
        }
    }

    /// A lone board's text, from its first cell to the end of its first `kept`.
    fn cells(&self, board: &str, kept: usize) -> String {
        let (full, all) = places(self.style, &["$".repeat(board.len())], 0);
        let (text, rest) = places(
            self.style,
            &[board[..kept].to_owned() + &"$".repeat(board.len() - kept)],
            0,
        );
        let end = match rest.first() {
            Some(next) => next - (all[kept] - all[kept - 1] - 1),
            None => text.len() - (full.len() - all[kept - 1] - 1),
        };
        text[all[0]..end.max(all[0])].to_owned()
    }

    fn with(&self, cells: &str) -> String {
        [&self.before, cells, &self.after].concat()
    }

    /// The brackets and quotes around the cells, as their lengths before and after.
    fn wrapping(&self) -> Range<usize> {
        let pairs = self.before.bytes().rev().zip(self.after.bytes());
        let is_pair = |pair: &(u8, u8)| matches!(pair, (b'[', b']') | (b'"', b'"'));
        let lists = if self.cells(B, 81).contains(']') {
            2
        } else {
            1
        };
        let depth = pairs.take_while(is_pair).count().min(lists + 1);
        self.before.len() - depth..depth
    }

    fn plant(&self, fault: Fault, dice: &mut Dice) -> String {
        // Styles that dress a digit unlike a blank are cut apart only between digits.
        let framed = |board: String, dice: &mut Dice| match self.style.0 {
            "bold givens" | "latex"
                if board.starts_with(['.', '7']) || board.ends_with(['.', '7']) =>
            {
                dice.valid().replace(['.', '7'], "1")
            }
            _ => board,
        };
        let valid = dice.valid();
        match fault {
            Fault::Repeat => {
                let board = framed(dice.spoil(&valid), dice);
                self.with(&self.cells(&dice.spoil(&board).replace('7', "1"), 81))
            }
            Fault::Letter => self.with(&self.cells(&dice.with_letter(), 81)),
            Fault::Cut(kept) => {
                let cells = self.cells(&framed(valid, dice), kept);
                // Where blanks are not written, a stump of blanks is no text at all.
                let is_visible = cells.contains(|c: char| c.is_ascii_digit() || "._N".contains(c))
                    || cells.contains("null");
                if is_visible {
                    self.with(&cells)
                } else {
                    self.plant(fault, dice)
                }
            }
            Fault::Null => {
                let Range { start, end } = self.wrapping();
                [&self.before[..start], "null", &self.after[end..]].concat()
            }
            Fault::OtherSize => {
                let small =
                    ["1234341221434321", "123456456123231564564231312645645312"][dice.below(2)];
                self.with(&self.cells(&dice.spoil(small), small.len()))
            }
            Fault::OtherLayout => {
                let others: Vec<&Style> = styles::all().collect();
                let other = others[dice.below(others.len())].1(&[dice.spoil(&valid)]);
                let line = self.before.rfind('\n').map_or(0, |at| at + 1);
                let (before, start) = self.before.split_at(line);
                [before, &other, start, &self.cells(B, 81), &self.after].concat()
            }
        }
    }
}

/// The totals, and whether all of the input was read.
fn check(bytes: Vec<u8>) -> (CheckSummary, bool) {
    let (checker, input) = (
        Checker::new(),
        Input::Reader("input".into(), Box::new(Cursor::new(bytes))),
    );
    let mut totals = checker.summary();
    let problems = gridlint_read::read(
        input,
        &Options::default(),
        |batch| batch.statuses(&checker),
        |_, statuses| {
            totals.add(&statuses);
            ControlFlow::Continue(())
        },
    );
    (totals, problems.iter().all(|problem| problem.is_harmless()))
}

/// Whether the run went as it must.
fn is_caught(bytes: Vec<u8>, fault: Fault, boards: u64) -> bool {
    match check(bytes) {
        (totals, is_whole) if fault == Fault::Repeat => {
            is_whole && (totals.valid, totals.invalid, totals.boards()) == (boards - 1, 1, boards)
        }
        (totals, is_whole) => !is_whole || totals.valid < totals.boards(),
    }
}

/// A line before the boards that is their count or their size is just that.
fn is_true_figure(text: &str, boards: u64) -> bool {
    let numbers = text.lines().next().unwrap().split([' ', ',', ';', '\t']);
    let figures = [boards - 1, (boards - 1) / 2, 3, 9].map(|figure| figure.to_string());
    numbers
        .filter(|n| !n.is_empty())
        .all(|n| figures.iter().any(|figure| figure == n))
}

fn plant_in(styles: &[Style], count: usize, places: &[usize], seed: u8) {
    let (mut dice, mut missed) = (Dice::new(seed), Vec::new());
    for (&style, &index) in styles
        .iter()
        .flat_map(|s| places.iter().map(move |at| (s, at)))
    {
        let bed = Bed::new(style, count, index, &mut dice);
        let kinds = [
            Fault::Repeat,
            Fault::Letter,
            Fault::Null,
            Fault::OtherSize,
            Fault::OtherLayout,
        ];
        let faults: Vec<Fault> = match count {
            MANY => kinds
                .into_iter()
                .chain([8, 80].map(|most| Fault::Cut(1 + dice.below(most))))
                .collect(),
            _ => kinds
                .repeat(8)
                .into_iter()
                .chain((1..81).map(Fault::Cut))
                .collect(),
        };
        for fault in faults {
            let text = bed.plant(fault, &mut dice);
            let is_count = index == 0
                && text
                    .get(bed.before.len()..)
                    .is_some_and(|rest| is_true_figure(rest, bed.boards));
            if !is_count && !is_caught(text.clone().into(), fault, bed.boards) {
                let start = text.floor_char_boundary(bed.before.len().saturating_sub(60));
                let shown: String = text[start..].chars().take(300).collect();
                missed.push(format!(
                    "{} {fault:?} at {index} of {count}: {shown:?}",
                    style.0
                ));
            }
        }
    }
    assert!(
        missed.is_empty(),
        "{} missed:\n{}",
        missed.len(),
        missed.join("\n")
    );
}

#[test]
fn in_files_of_two_or_three_boards() {
    let styles: Vec<Style> = styles::all().copied().collect();
    plant_in(&styles, 2, &[0, 1], seed());
    plant_in(&styles, 3, &[1], seed());
}

#[test]
fn in_long_files_of_lines_and_records() {
    for styles in [styles::LINES, styles::RECORDS] {
        plant_in(styles, MANY, &[0, 30, MANY - 9], seed());
    }
}

#[test]
fn in_long_files_of_grids() {
    plant_in(styles::GRIDS, MANY, &[0, 30, MANY - 9], seed());
}

#[test]
fn in_binary_and_packed_files() {
    type Writer = fn(&[String]) -> Vec<u8>;
    let arrays: [Writer; 4] = [
        |boards| write::npy(boards, "|u1", false, false, 0),
        |boards| write::npy(boards, ">i8", true, true, 0),
        |boards| write::npy(boards, "<f4", false, true, 0),
        |boards| write::zip(&[("a.npy", &write::npy(boards, "<i4", false, false, 0))]),
    ];
    let texts: &[(Writer, u64)] = &[
        (|boards| write::gzip(boards.join("\n").as_bytes()), 1),
        (|boards| write::zstd(format!("{boards:?}").as_bytes()), 1),
        (
            |boards| write::zip(&[("README", b"Ours."), ("a", boards.join("\n").as_bytes())]),
            1,
        ),
        #[cfg(feature = "parquet")]
        (
            |boards| write::parquet(boards, 2, parquet::basic::Compression::SNAPPY),
            2,
        ),
    ];
    let mut dice = Dice::new(seed());
    for (count, index) in [(2, 0), (2, 1), (MANY, 0), (MANY, 30), (MANY, MANY - 9)] {
        let mut boards: Vec<String> = (0..count).map(|_| dice.valid()).collect();
        let spoilt = dice.spoil(&boards[index]);
        let others = [
            dice.with_letter(),
            B[..9 + dice.below(72)].to_owned(),
            "12..34..........".into(),
        ];
        let writers = arrays
            .iter()
            .map(|&write| (write, 1, 1))
            .chain(texts.iter().map(|&(w, n)| (w, n, 3)));
        for (write, copies, kinds) in writers {
            boards[index] = spoilt.clone();
            let (totals, is_whole) = check(write(&boards));
            assert_eq!(
                (is_whole, totals.invalid, totals.boards()),
                (true, copies, copies * count as u64)
            );
            for other in &others[..kinds] {
                boards[index] = other.clone();
                assert!(
                    is_caught(write(&boards), Fault::Letter, 0),
                    "{other} at {index} of {count}"
                );
            }
        }
    }
}
