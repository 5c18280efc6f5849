use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::digit::MAX_SIZE;
use crate::unchecked::Unchecked;
use crate::variant::{Clue, Variant};
use crate::{Cell, Constraint, Digit, Error, UncheckedRule, Unit, UnitKind};

/// The plain entry of the npm package has no way to make a constraint, and no room for the code that goes by them.
/// Its build says so, and the compiler leaves that out. A Cargo feature could not be off by default for it alone.
pub(crate) const HAS_VARIANTS: bool = option_env!("GRIDLINT_BUILD_WITHOUT_VARIANTS").is_none();
pub(crate) const MIN_SIZE: usize = 4;
/// In the order of their indices as units.
static DIAGONALS: [Constraint; 2] = [Constraint::FallingDiagonal, Constraint::RisingDiagonal];

/// A board's size, the units in which it may not repeat a digit, and any variant rules. Cheap to clone.
///
/// ```
/// use gridlint::{Board, Rules};
///
/// let text = "1... .... .... ...1";
/// let plain = Rules::for_size(4)?;
/// assert!(Board::parse(text, &plain)?.is_valid());
/// assert!(!Board::parse(text, &plain.with_diagonals())?.is_valid());
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u8,
    tiling: Tiling,
    /// Whether each is a unit, by its index.
    diagonals: [bool; 2],
    variant: Option<Arc<Variant>>,
    unchecked: Option<Arc<Unchecked>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Tiling {
    Boxes {
        rows: u8,
        columns: u8,
    },
    /// The region of each cell, row by row.
    Regions(Arc<[u8]>),
}

impl Rules {
    /// 9×9 with 3×3 boxes.
    pub const CLASSIC: Self = Self::boxed(3, 3);

    const fn boxed(rows: u8, columns: u8) -> Self {
        Self {
            size: rows * columns,
            tiling: Tiling::Boxes { rows, columns },
            diagonals: [false; 2],
            variant: None,
            unchecked: None,
        }
    }

    /// The usual rules for a board of this side: boxes as square as can be, and wider than tall.
    #[inline]
    pub fn for_size(size: usize) -> Result<Self, Error> {
        // Readers ask for each board.
        if size == Self::CLASSIC.size() {
            return Ok(Self::CLASSIC);
        }
        check_size(size)?;
        let rows = (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows));
        let rows = rows.ok_or(Error::NoBoxes(size))?;
        Self::from_boxes(rows, size / rows)
    }

    /// Rules with boxes of this shape, on a board whose side is `rows * columns`.
    pub fn from_boxes(rows: usize, columns: usize) -> Result<Self, Error> {
        check_size(rows.saturating_mul(columns))?;
        Ok(Self::boxed(rows as u8, columns as u8))
    }

    /// Jigsaw rules, from a label for each cell, row by row. Cells with equal labels form a region.
    ///
    /// ```
    /// let rules = gridlint::Rules::from_regions(b"aaabcabbccdbcddd")?;
    /// assert_eq!(rules.size(), 4);
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn from_regions<L: Ord>(labels: &[L]) -> Result<Self, Error> {
        let size = side_of(labels.len())?;
        let mut distinct: Vec<&L> = labels.iter().collect();
        distinct.sort_unstable();
        distinct.dedup();
        let mut regions = Vec::with_capacity(labels.len());
        for (place, label) in labels.iter().enumerate() {
            let found = labels.iter().filter(|&other| other == label).count();
            if found != size {
                return Err(Error::RegionSize {
                    cell: Cell::new(place / size, place % size),
                    found,
                    expected: size,
                });
            }
            regions.push(distinct.partition_point(|&other| other < label) as u8);
        }
        Ok(Self {
            size: size as u8,
            tiling: Tiling::Regions(regions.into()),
            diagonals: [false; 2],
            variant: None,
            unchecked: None,
        })
    }

    /// The same rules, with both long diagonals as units too.
    #[must_use]
    pub fn with_diagonals(mut self) -> Self {
        self.diagonals = [true; 2];
        self
    }

    /// Makes a diagonal a unit, and says whether the constraint was one.
    pub(crate) fn add_diagonal(&mut self, constraint: &Constraint) -> bool {
        let index = DIAGONALS.iter().position(|diagonal| diagonal == constraint);
        index
            .inspect(|&index| self.diagonals[index] = true)
            .is_some()
    }

    #[inline]
    fn variant(&self) -> Option<&Variant> {
        self.variant.as_deref().filter(|_| HAS_VARIANTS)
    }

    pub(crate) fn set_variant(&mut self, variant: Variant) {
        self.variant = Some(Arc::new(variant));
    }

    /// The constraints, but for diagonals, which have become [units](Self::units).
    pub fn constraints(&self) -> &[Constraint] {
        self.variant().map_or(&[], |own| &own.constraints)
    }

    /// The [names](Constraint::rule) of the variant rules, diagonals among them, in alphabetical order.
    pub fn variant_names(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.constraints_and_diagonals().map(Constraint::rule));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The same rules, with more that are stated and cannot be checked.
    #[must_use]
    pub fn with_unchecked(mut self, more: impl IntoIterator<Item = UncheckedRule>) -> Self {
        let mut more = more.into_iter().peekable();
        if more.peek().is_some() {
            let rules = &mut Arc::make_mut(self.unchecked.get_or_insert_default()).rules;
            rules.extend(more);
            rules.sort_unstable();
            rules.dedup();
        }
        self
    }

    /// The same rules, less those that are not checked.
    #[must_use]
    pub fn without_unchecked(mut self) -> Self {
        self.unchecked = None;
        self
    }

    /// The rules that are stated and not checked, in the order of their names.
    #[inline]
    pub fn unchecked(&self) -> &[UncheckedRule] {
        self.unchecked.as_ref().map_or(&[], |own| &own.rules)
    }

    /// Their names, each once.
    pub fn unchecked_names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.unchecked().iter().map(|rule| &*rule.name));
        names.dedup();
        names
    }

    pub(crate) fn known_values(&self) -> Option<&[u8]> {
        self.unchecked.as_ref()?.known_solution.as_deref()
    }

    pub(crate) fn knowing(mut self, solution: Option<&[u8]>) -> Self {
        if let Some(unchecked) = &mut self.unchecked {
            Arc::make_mut(unchecked).known_solution = solution.map(Into::into);
        }
        self
    }

    /// All that was added to the boxes or regions.
    pub(crate) fn constraints_and_diagonals(&self) -> impl Iterator<Item = &Constraint> {
        let diagonals = self.diagonal_indices().map(|index| &DIAGONALS[index]);
        diagonals.chain(self.constraints())
    }

    #[inline]
    pub(crate) fn clues(&self) -> &[Clue] {
        self.variant().map_or(&[], |own| &own.clues)
    }

    /// Whether units are all there is to them.
    #[inline]
    pub(crate) fn are_only_units(&self) -> bool {
        self.variant().is_none()
    }

    #[inline]
    pub(crate) fn have_classic_units(&self) -> bool {
        matches!(
            self.tiling,
            Tiling::Boxes {
                rows: 3,
                columns: 3
            }
        ) && self.diagonals == [false; 2]
    }

    /// The indices of the diagonals that are units.
    pub(crate) fn diagonal_indices(&self) -> impl Iterator<Item = usize> + use<> {
        let diagonals = self.diagonals;
        (0..2).filter(move |&index| diagonals[index])
    }

    /// The side of the board, which is also its largest digit.
    #[inline]
    pub fn size(&self) -> usize {
        usize::from(self.size)
    }

    /// The number of cells on the board.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.size() * self.size()
    }

    /// The rows and columns of a box, or `None` for a jigsaw.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        match self.tiling {
            Tiling::Boxes { rows, columns } => Some((rows.into(), columns.into())),
            Tiling::Regions(_) => None,
        }
    }

    /// Whether both long diagonals are units.
    pub fn has_diagonals(&self) -> bool {
        self.diagonals == [true; 2]
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size();
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell::new(row, column)))
    }

    /// Every digit, from 1 up.
    pub fn digits(&self) -> impl Iterator<Item = Digit> + use<> {
        (1..=self.size).filter_map(Digit::new)
    }

    /// Every unit: rows, columns, boxes or regions, and then diagonals.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        let tile = match self.tiling {
            Tiling::Boxes { .. } => UnitKind::Box,
            Tiling::Regions(_) => UnitKind::Region,
        };
        let (size, diagonals) = (self.size(), self.diagonal_indices());
        [UnitKind::Row, UnitKind::Column, tile]
            .into_iter()
            .flat_map(move |kind| (0..size).map(move |index| Unit::new(kind, index)))
            .chain(diagonals.map(|index| Unit::new(UnitKind::Diagonal, index)))
    }

    /// The units that hold `cell`, in the order of [`units`](Self::units). None, if it is off the board.
    #[inline]
    pub fn units_of(&self, cell: Cell) -> impl Iterator<Item = Unit> + use<> {
        let (r, c) = (cell.row(), cell.column());
        let mut units = [None; 5];
        if let Some(place) = self.place_of(cell) {
            let on_diagonal = |index: usize, on: bool| {
                (self.diagonals[index] && on).then_some(Unit::new(UnitKind::Diagonal, index))
            };
            let tile = match &self.tiling {
                &Tiling::Boxes { rows, columns } => {
                    let index = r as u8 / rows * rows + c as u8 / columns;
                    Unit::new(UnitKind::Box, index.into())
                }
                Tiling::Regions(regions) => Unit::new(UnitKind::Region, regions[place].into()),
            };
            units = [
                Some(Unit::new(UnitKind::Row, r)),
                Some(Unit::new(UnitKind::Column, c)),
                Some(tile),
                on_diagonal(0, r == c),
                on_diagonal(1, r + c + 1 == self.size()),
            ];
        }
        units.into_iter().flatten()
    }

    /// The cells of `unit`, row by row. None, if these rules have no such unit.
    pub fn cells_of(&self, unit: Unit) -> impl Iterator<Item = Cell> {
        self.cells()
            .filter(move |&cell| self.units_of(cell).any(|other| other == unit))
    }

    /// The [places](Self::place_of) of the cells of each of the [`units`](Self::units).
    pub(crate) fn places_by_unit(&self) -> Vec<Vec<usize>> {
        let mut units: Vec<_> = self
            .units()
            .map(|_| Vec::with_capacity(self.size()))
            .collect();
        for (place, cell) in self.cells().enumerate() {
            // A cell's units come in the order of their kinds, and there are as many of each as digits.
            for (kind, unit) in self.units_of(cell).enumerate() {
                let index = match unit.kind() {
                    UnitKind::Diagonal if !self.has_diagonals() => 0,
                    _ => unit.index(),
                };
                units[kind.min(3) * self.size() + index].push(place);
            }
        }
        units
    }

    /// Where `cell` comes when the board is read row by row.
    #[inline]
    pub(crate) fn place_of(&self, cell: Cell) -> Option<usize> {
        let size = self.size();
        (cell.row() < size && cell.column() < size).then(|| cell.row() * size + cell.column())
    }

    pub(crate) fn cell_at(&self, place: usize) -> Cell {
        Cell::new(place / self.size(), place % self.size())
    }

    /// The region of each cell of a jigsaw.
    pub(crate) fn regions(&self) -> &[u8] {
        match &self.tiling {
            Tiling::Boxes { .. } => &[],
            Tiling::Regions(regions) => regions,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

fn check_size(size: usize) -> Result<(), Error> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) {
        Ok(())
    } else {
        Err(Error::Size(size))
    }
}

/// The side of a board with this many cells.
pub(crate) fn side_of(cells: usize) -> Result<usize, Error> {
    let size = cells.isqrt();
    if size * size != cells {
        return Err(Error::NotSquare(cells));
    }
    check_size(size).map(|()| size)
}
