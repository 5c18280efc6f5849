//! The search for the least form, on a board with boxes of any shape.
//!
//! Once the order of the rows and the labels of the digits are chosen, the best order of the columns
//! is found by sorting. So the search chooses only which row comes next, and which digit takes the
//! next label. It follows every choice in step, and drops those that read higher than another.

use alloc::vec::Vec;
use core::{array, iter, mem};

use super::layout::{Layout, Row, UNLABELLED, blur};
use super::{LARGEST, Symmetry};

/// The choices that lead to the least beginning of a board.
#[derive(Clone, Copy)]
pub(super) struct Path<const HEIGHT: usize, const WIDTH: usize> {
    /// The label of each digit. A blank keeps 0.
    labels: [u8; 16],
    layout: Layout<HEIGHT, WIDTH>,
    /// The line that is being read.
    line: u8,
    /// The lines taken, a bit for each.
    taken: u32,
    /// The same in their order, with five bits for each.
    order: u64,
}

impl<const HEIGHT: usize, const WIDTH: usize> Path<HEIGHT, WIDTH> {
    fn new() -> Self {
        Self {
            labels: array::from_fn(|digit| if digit == 0 { 0 } else { UNLABELLED }),
            layout: Layout::default(),
            line: 0,
            taken: 0,
            order: 0,
        }
    }

    #[inline(always)]
    fn taking(mut self, line: usize) -> Self {
        self.line = line as u8;
        self.taken |= 1 << line;
        self.order = self.order << 5 | line as u64;
        self
    }
}

/// For boxes of `HEIGHT` rows and `WIDTH` columns.
pub(super) struct Search<const HEIGHT: usize, const WIDTH: usize> {
    /// The rows, and then the columns, which are the rows of the transposed board.
    pub lines: [Row; 2 * LARGEST],
    /// For each line, the earlier ones of its band that are equal to it. They are taken first.
    twins: [u32; 2 * LARGEST],
    /// The paths whose line reads as `least`.
    paths: Vec<Path<HEIGHT, WIDTH>>,
    least: u64,
    /// Room for the paths of the step before.
    spare: Vec<Path<HEIGHT, WIDTH>>,
}

impl<const HEIGHT: usize, const WIDTH: usize> Search<HEIGHT, WIDTH> {
    const SIZE: usize = HEIGHT * WIDTH;

    pub fn least(values: &[u8]) -> Symmetry {
        let mut search = Self::new(values);
        let sides = if HEIGHT == WIDTH { 2 } else { 1 };
        search.offer_lines(Path::new(), (1 << (sides * Self::SIZE)) - 1);
        search.finish(1, 0)
    }

    pub fn new(values: &[u8]) -> Self {
        let mut lines = [Row::default(); 2 * LARGEST];
        for (row, values) in values[..Self::SIZE * Self::SIZE]
            .chunks_exact(Self::SIZE)
            .enumerate()
        {
            for (column, &value) in values.iter().enumerate() {
                lines[row][column] = value;
                lines[Self::SIZE + column][row] = value;
            }
        }
        let twins = array::from_fn(|line| {
            let earlier = line / HEIGHT * HEIGHT..line;
            earlier
                .map(|other| u32::from(lines[other] == lines[line]) << other)
                .sum()
        });
        Self {
            lines,
            twins,
            paths: Vec::with_capacity(20),
            least: u64::MAX,
            spare: Vec::with_capacity(20),
        }
    }

    /// Offers a path that starts with these lines of a band, and has its columns in this order.
    /// The first line must hold every digit.
    pub fn offer_opening(&mut self, lines: [usize; HEIGHT], columns: &[u8; LARGEST]) {
        let mut path = lines.into_iter().fold(Path::new(), Path::taking);
        for (label, &column) in (1..).zip(columns) {
            path.labels[usize::from(self.lines[lines[0]][usize::from(column)])] = label;
        }
        path.layout = Layout::fixed(columns);
        self.offer(path);
    }

    /// Follows the paths to their end. They have taken so many `rows`, and given so many `labels`.
    pub fn finish(mut self, mut rows: usize, mut labels: u8) -> Symmetry {
        while rows < Self::SIZE || self.needs_label() {
            if self.needs_label() {
                labels += 1;
                self.step(|search, path| search.offer_labels(path, labels));
            } else {
                self.step(|search, path| search.offer_rows(path, rows));
                rows += 1;
            }
        }
        let mut path = self.paths[0];
        path.layout.settle(&self.read(&path));
        let mut rows = [0; LARGEST];
        for (at, row) in rows[..Self::SIZE].iter_mut().rev().enumerate() {
            *row = (path.order >> (5 * at) & 0x1F) as u8 % Self::SIZE as u8;
        }
        Symmetry {
            transposes: usize::from(path.line) >= Self::SIZE,
            rows,
            columns: path.layout.order(),
        }
    }

    fn needs_label(&self) -> bool {
        self.least as u8 & UNLABELLED == UNLABELLED
    }

    /// Replaces the paths with the least of those that `extend` offers for each.
    #[inline(always)]
    fn step(&mut self, extend: impl Fn(&mut Self, Path<HEIGHT, WIDTH>)) {
        let paths = mem::replace(&mut self.paths, mem::take(&mut self.spare));
        self.least = u64::MAX;
        paths.iter().for_each(|&path| extend(self, path));
        self.spare = paths;
    }

    #[inline(always)]
    fn offer_labels(&mut self, path: Path<HEIGHT, WIDTH>, label: u8) {
        let columns = members(path.layout.first_unlabelled(&self.read(&path)));
        let line = &self.lines[usize::from(path.line)];
        let digits = columns.fold(0, |digits, column| digits | 1 << line[column]);
        for digit in members(digits) {
            let mut path = path;
            path.labels[digit] = label;
            self.offer(path);
        }
    }

    /// After so many `rows`, offers the rest of the band, or the start of any other.
    #[inline(always)]
    fn offer_rows(&mut self, mut path: Path<HEIGHT, WIDTH>, rows: usize) {
        path.layout.settle(&self.read(&path));
        let span = if rows.is_multiple_of(HEIGHT) {
            Self::SIZE
        } else {
            HEIGHT
        };
        let lines = ((1 << span) - 1) << (usize::from(path.line) / span * span);
        self.offer_lines(path, lines & !path.taken);
    }

    #[inline(always)]
    fn offer_lines(&mut self, path: Path<HEIGHT, WIDTH>, lines: u32) {
        for line in members(lines) {
            if self.twins[line] & lines == 0 {
                self.offer(path.taking(line));
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, path: Path<HEIGHT, WIDTH>) {
        let reading = blur(path.layout.least(&self.read(&path)));
        if reading < self.least {
            self.least = reading;
            self.paths.clear();
        }
        if reading == self.least {
            self.paths.push(path);
        }
    }

    /// The labels in the line that `path` has come to.
    #[inline(always)]
    fn read(&self, path: &Path<HEIGHT, WIDTH>) -> Row {
        self.lines[usize::from(path.line)].map(|digit| path.labels[usize::from(digit & 0xF)])
    }
}

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}
