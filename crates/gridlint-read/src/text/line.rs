//! Boards that lie on one line, whatever else is on it.
//!
//! A board is one token, or a run of equal ones: nine rows, 27 triples or 81 cells. What is left
//! over is weighed, to tell a broken board from an id, a rating or a date.

use super::bystanders::{is_count, is_figure, is_hash, starts_with_date};
use super::fold::fold;
use super::token::{self, Token};
use super::{Alphabet, Flaw, Reading};

/// Holds the buffers, so that a line costs no allocation.
#[derive(Default)]
pub(crate) struct LineFinder {
    tokens: Vec<Token>,
    cells: Vec<u8>,
}

impl LineFinder {
    /// Reports each board of `line`, and each near miss. Returns whether there was any.
    ///
    /// Where a board is `expected`, cells with nothing else around them are a miss however few.
    pub fn find(
        &mut self,
        line: &[u8],
        alphabet: &Alphabet,
        expected: bool,
        report: &mut dyn FnMut(Reading<'_>),
    ) -> bool {
        let line = &*fold(line);
        token::split(line, alphabet, &mut self.tokens);
        let mut search = Search {
            line,
            alphabet,
            cells: &mut self.cells,
            report,
            found: false,
        };
        search.run(&self.tokens);
        if expected && !search.found {
            search.weigh_whole_line(&self.tokens);
        }
        search.found
    }
}

struct Search<'a> {
    line: &'a [u8],
    alphabet: &'a Alphabet,
    cells: &'a mut Vec<u8>,
    report: &'a mut dyn FnMut(Reading<'_>),
    found: bool,
}

impl Search<'_> {
    fn run(&mut self, tokens: &[Token]) {
        // `loose..at` is cells that no board has claimed. No board starts before `run_end`.
        let (mut loose, mut at, mut run_end) = (0, 0, 0);
        while let Some(&token) = tokens.get(at) {
            if at >= run_end {
                let run = self.run_from(&tokens[at..]);
                run_end = at + run.len();
                if let Some(boards) = self.boards_in(run) {
                    self.weigh_loose(&tokens[loose..at]);
                    let per_board = self.alphabet.cell_count() / token.width();
                    boards.chunks(per_board).for_each(|board| self.read(board));
                    (loose, at) = (run_end, run_end);
                    continue;
                }
            }
            if let Some((flaw, used)) = self.broken_board(&tokens[at..]) {
                self.weigh_loose(&tokens[loose..at]);
                self.flaw(flaw);
                at += used;
                loose = at;
            } else if token.is_cells() && !is_figure(token.text(self.line)) {
                at += 1;
            } else {
                self.weigh_loose(&tokens[loose..at]);
                at += 1;
                loose = at;
            }
        }
        self.weigh_loose(&tokens[loose..]);
    }

    /// The tokens of equal width at the start, if that width can tile a board. Else just the first.
    fn run_from<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        let width = tokens[0].width();
        let equal = tokens.iter().take_while(|token| token.width() == width);
        let tiles = width < self.alphabet.cell_count() && self.tiles(width);
        &tokens[..if tiles { equal.count() } else { 1 }]
    }

    fn tiles(&self, width: usize) -> bool {
        let size = self.alphabet.size;
        size.is_multiple_of(width)
            || (width.is_multiple_of(size) && size.is_multiple_of(width / size))
    }

    /// The part of a run that is whole boards, less an id or rating that merely has the same width.
    fn boards_in<'t>(&self, run: &'t [Token]) -> Option<&'t [Token]> {
        let (width, cell_count) = (run[0].width(), self.alphabet.cell_count());
        if width * run.len() < cell_count || !self.tiles(width) {
            return None;
        }
        let mut run = run;
        let is_whole = |run: &[Token]| (width * run.len()).is_multiple_of(cell_count);
        let stands_apart = |token: Token, own: &[Token], next: &[Token]| {
            let is_float = |token: &Token| token.text(self.line).ends_with(b".0");
            !token.is_cells()
                || (is_float(&token) && !next.iter().any(is_float))
                || self.punctuation(own).ne(self.punctuation(next))
        };
        if !is_whole(run) && stands_apart(run[0], &run[..2], &run[1..3]) {
            run = &run[1..];
        }
        let last = run.len() - 1;
        if !is_whole(run) && stands_apart(run[last], &run[last - 1..], &run[last - 2..last]) {
            run = &run[..last];
        }
        let strays: usize = run.iter().map(|token| token.strays()).sum();
        let text = &self.line[run[0].start()..run[run.len() - 1].end()];
        let are_decimals = width > 1 && run.iter().all(|token| is_figure(token.text(self.line)));
        (is_whole(run)
            && !are_decimals
            && strays <= width * run.len() / 8
            && !self.alphabet.is_rule(text))
        .then_some(run)
    }

    /// What lies between two neighbouring tokens, but for spaces.
    fn punctuation(&self, pair: &[Token]) -> impl Iterator<Item = &u8> {
        let gap = &self.line[pair[0].end()..pair[1].start()];
        gap.iter().filter(|&&byte| byte != b' ')
    }

    fn read(&mut self, tokens: &[Token]) {
        self.found = true;
        let (line, size) = (self.line, self.alphabet.size);
        if self.alphabet.is_plain_board(tokens[0].text(line)) {
            return (self.report)(Ok(tokens[0].text(line)));
        }
        if let Some(flaw) = self.ragged_row(tokens) {
            return self.flaw(flaw);
        }
        self.cells.clear();
        for cell in tokens.iter().flat_map(|t| t.cells(line, self.alphabet)) {
            match cell {
                Ok(cell) => self.cells.push(cell),
                Err(stray) => {
                    let stray = String::from_utf8_lossy(stray);
                    return self.flaw(Flaw::symbol(self.cells.len(), &stray, size));
                }
            }
        }
        (self.report)(Ok(self.cells));
    }

    /// A row that is closed too early or too late, even if the total comes out right.
    fn ragged_row(&self, tokens: &[Token]) -> Option<Flaw> {
        let closes = |pair: &[Token]| {
            self.punctuation(pair)
                .any(|byte| b"])}/;\\\n".contains(byte))
        };
        if tokens.windows(2).all(closes) {
            return None;
        }
        let (mut row, mut found, expected) = (1, 0, self.alphabet.size);
        for pair in tokens.windows(2) {
            found += pair[0].width();
            if closes(pair) {
                if !found.is_multiple_of(expected) {
                    return Some(Flaw::RowLength {
                        row,
                        found,
                        expected,
                    });
                }
                (row, found) = (row + found / expected, 0);
            }
        }
        None
    }

    /// A board in one piece that has gone wrong, at the start of `tokens`, and how many it takes.
    fn broken_board(&self, tokens: &[Token]) -> Option<(Flaw, usize)> {
        let (first, cell_count) = (tokens[0], self.alphabet.cell_count());
        let text = first.text(self.line);
        if let Some(&second) = tokens.get(1) {
            let both = &self.line[first.start()..second.end()];
            if is_rounded(both, cell_count) {
                return Some((Flaw::Rounded(String::from_utf8_lossy(both).into()), 2));
            }
            let gap = &self.line[first.end()..second.start()];
            let widths = first.width() + second.width();
            if widths + 1 == cell_count && first.strays() + second.strays() == 0 && !is_figure(text)
            {
                let stray = String::from_utf8_lossy(gap);
                return Some((Flaw::symbol(first.width(), &stray, self.alphabet.size), 2));
            }
        }
        let miss = self.alphabet.miscount(first.width());
        // Longer than any id, or with more dots than any number.
        let long = first.width() >= (cell_count / 2).max(12)
            || (first.width() >= 20.max(self.alphabet.size + 1)
                && memchr::memchr_iter(b'.', text).count() > 2);
        let broken = (first.strays() == 0 && long) || (first.is_cells() && miss.is_near_miss());
        (broken && !self.alphabet.is_rule(text) && !is_figure(text)).then_some((miss, 1))
    }

    /// Reports scattered cells that add up to most of a board.
    fn weigh_loose(&mut self, tokens: &[Token]) {
        let total: usize = tokens.iter().map(|token| token.width()).sum();
        if 4 * total >= 3 * self.alphabet.cell_count() {
            self.report_scattered(tokens);
        }
    }

    fn report_scattered(&mut self, tokens: &[Token]) {
        let total: usize = tokens.iter().map(|token| token.width()).sum();
        let text = &self.line[tokens[0].start()..tokens[tokens.len() - 1].end()];
        if self.alphabet.is_rule(text) {
            return;
        }
        self.flaw(match self.ragged_row(tokens) {
            Some(flaw) if self.alphabet.miscount(total).is_near_miss() => flaw,
            _ if total == self.alphabet.cell_count() => Flaw::Uneven,
            _ => self.alphabet.miscount(total),
        });
    }

    /// The line should have had a board, so less evidence will do.
    fn weigh_whole_line(&mut self, tokens: &[Token]) {
        let (line, alphabet) = (self.line, self.alphabet);
        let like_cell = |byte: &&u8| byte.is_ascii_digit() || alphabet.symbol(**byte).is_some();
        let like_board = |token: &&Token| {
            let (text, width) = (token.text(line), token.width());
            let half_cells = 2 * text.iter().filter(like_cell).count() >= width;
            let fits = width == alphabet.cell_count() && (half_cells || width >= 36);
            let dotted = width >= 12 && memchr::memchr_iter(b'.', text).count() > 3;
            let least = if token.strays() == 0 {
                2 * alphabet.size + 4
            } else {
                alphabet.cell_count() / 2 + 1
            };
            let large = width >= least.max(12) && !is_hash(text);
            (fits || (half_cells && (large || dotted) && !is_figure(text)))
                && !alphabet.is_rule(text)
        };
        if let Some(token) = tokens.iter().find(like_board) {
            return match token.width() {
                width if width == alphabet.cell_count() => self.read(&[*token]),
                width => self.flaw(alphabet.miscount(width)),
            };
        }
        let total: usize = tokens.iter().map(|token| token.width()).sum();
        let text = line.trim_ascii();
        let has_digit = text.iter().any(u8::is_ascii_digit);
        let enough = total >= alphabet.size
            || (has_digit && tokens.len() == 1 && (text[0] == b'0' || text.contains(&b'.')));
        let only_cells = tokens.iter().all(|token| token.is_cells());
        if enough && only_cells && !is_count(text) && !is_figure(text) && !starts_with_date(text) {
            self.report_scattered(tokens);
        }
    }

    fn flaw(&mut self, flaw: Flaw) {
        self.found = true;
        (self.report)(Err(flaw));
    }
}

/// A number such as `4.30021E+78`, with about as many digits as a board.
fn is_rounded(text: &[u8], cell_count: usize) -> bool {
    let Some(plus) = text.iter().take(25).position(|&byte| byte == b'+') else {
        return false;
    };
    let number = |text| str::from_utf8(text).ok()?.parse::<f64>().ok();
    let about_a_board = |digits: f64| (cell_count / 2..=cell_count).contains(&(digits as usize));
    number(text).is_some() && number(&text[plus..]).is_some_and(about_a_board)
}
