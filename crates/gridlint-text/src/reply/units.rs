//! Telling the units of a board, as a reply lists them to check it, from a new attempt.

use gridlint::Rules;

use super::mentions::Mention;

/// The places of each unit's cells: the rows, the columns, the boxes, and then any others.
pub(super) struct Units {
    places: Vec<usize>,
    size: usize,
}

impl Units {
    pub fn of(rules: &Rules) -> Self {
        let rules = rules.clone().with_diagonals();
        let (size, count) = (rules.size(), rules.units().count());
        let (mut places, mut lengths) = (vec![0; count * size], vec![0; count]);
        for (place, cell) in rules.cells().enumerate() {
            for (kind, unit) in rules.units_of(cell).enumerate() {
                let unit = kind.min(3) * size + unit.index();
                places[unit * size + lengths[unit]] = place;
                lengths[unit] += 1;
            }
        }
        Self { places, size }
    }

    /// The boards of which these `values` would list all the columns, and all the boxes.
    pub fn read_as_lists(&self, values: &[u8]) -> impl Iterator<Item = Vec<u8>> {
        let kinds = self.places.chunks(self.size * self.size);
        kinds.skip(1).take(2).map(move |places| {
            let mut board = vec![0; values.len()];
            places
                .iter()
                .zip(values)
                .for_each(|(&place, &value)| board[place] = value);
            board
        })
    }

    /// Whether the cells are whole units of the answer or the puzzle, and no new start on the grid.
    pub fn are_repeated(
        &self,
        mention: &Mention,
        answer: Option<&[u8]>,
        givens: &[u8],
        is_block: bool,
    ) -> bool {
        let is_among = |cells: &[u8], places: &[usize], board: &[u8]| {
            places.chunks(self.size).any(|unit| {
                cells
                    .iter()
                    .zip(unit)
                    .all(|(&cell, &place)| cell == 0 || cell == board[place])
            })
        };
        let is_unit = |cells: &[u8]| {
            [answer, Some(givens)]
                .into_iter()
                .flatten()
                .any(|board| is_among(cells, &self.places, board))
        };
        let (values, size) = (&mention.values[..], self.size);
        // The number of a unit may stand right before its cells.
        let values = if mention.is_inline && values.len() == size + 1 {
            &values[1..]
        } else {
            values
        };
        let starts_again = answer.is_some_and(|answer| match values.len() > size {
            true => values
                .chunks(size)
                .all(|row| !row.contains(&0) && is_among(row, &self.places[..size * size], answer)),
            false => mention.is_bare && answer.starts_with(values),
        });
        values.len().is_multiple_of(size)
            && values.chunks(size).all(is_unit)
            && !(starts_again
                && mention.ends_text
                && !is_block
                && (mention.is_bare || mention.is_inline))
    }
}
