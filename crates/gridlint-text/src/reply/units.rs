//! The units of a board, as a reply lists them to check it.

use std::cell::OnceCell;

use gridlint::{Rules, UnitKind};

pub(super) struct Units<'a> {
    rules: &'a Rules,
    /// The kind of each unit, and the places of its cells. Most replies need none but the rows.
    places: OnceCell<Vec<(UnitKind, Vec<usize>)>>,
}

impl<'a> Units<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Self {
            rules,
            places: OnceCell::new(),
        }
    }

    fn all(&self) -> &[(UnitKind, Vec<usize>)] {
        self.places.get_or_init(|| {
            let rules = self.rules.clone().with_diagonals();
            let places = |unit| {
                rules
                    .cells_of(unit)
                    .map(|cell| cell.row() * rules.size() + cell.column())
                    .collect()
            };
            rules
                .units()
                .map(|unit| (unit.kind(), places(unit)))
                .collect()
        })
    }

    /// Whether these `values` are all the columns of the `board`, or all its boxes.
    pub fn are_listed(&self, values: &[u8], board: &[u8]) -> bool {
        self.all().chunk_by(|a, b| a.0 == b.0).any(|units| {
            let places = units.iter().flat_map(|(_, places)| places);
            places.map(|&place| &board[place]).eq(values)
        })
    }

    /// Whether these `cells` are a unit of the `board`, perhaps with more blanks.
    pub fn has(&self, cells: &[u8], board: &[u8]) -> bool {
        let agrees = |(&cell, &place): (&u8, &usize)| cell == 0 || cell == board[place];
        board.chunks(cells.len()).any(|row| row == cells)
            || self
                .all()
                .iter()
                .any(|(_, places)| cells.iter().zip(places).all(agrees))
    }
}
