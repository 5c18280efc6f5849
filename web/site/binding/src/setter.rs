//! The rules that can be set on the page: those that need no drawing, and the regions.

use gridlint::Constraint::{self, *};
use gridlint::{Board, Error, Rules};
use serde::Deserialize;

use crate::sheet::Sheet;
use crate::words::Words;

pub const DIAGONALS: [Constraint; 2] = [RisingDiagonal, FallingDiagonal];

const SWITCHES: [Constraint; 6] = [
    FallingDiagonal,
    RisingDiagonal,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    DisjointGroups,
];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Turns the rule of this name on or off.
    Switch(String, bool),
    /// A label for each cell, or none for the usual boxes.
    Regions(Option<Vec<usize>>),
}

pub fn switches(rules: &Rules) -> Vec<(&'static str, bool)> {
    let names = rules.variant_names();
    SWITCHES
        .map(|one| (one.rule(), names.contains(&one.rule())))
        .into()
}

pub fn blank(size: usize) -> Result<Sheet, Words> {
    let board = Board::empty(&usual(size)?);
    Ok(Sheet::new(&board, |digit| digit.to_string()))
}

pub fn amend(sheet: Sheet, change: Change) -> Result<Sheet, Words> {
    let board = sheet.open()?.board;
    let (rules, names) = (board.rules(), board.rules().variant_names());
    let diagonals = DIAGONALS
        .into_iter()
        .filter(|one| names.contains(&one.rule()));
    let mut constraints = Vec::from_iter(diagonals.chain(rules.constraints().iter().cloned()));
    let units = match change {
        Change::Regions(Some(labels)) => Rules::from_regions(&labels)?,
        Change::Regions(None) => usual(rules.size())?,
        Change::Switch(rule, is_on) => {
            constraints.retain(|one| one.rule() != rule);
            constraints.extend(
                SWITCHES
                    .into_iter()
                    .filter(|one| is_on && one.rule() == rule),
            );
            units_of(rules)?
        }
    };
    let rules = units.constrained(constraints).map_err(|(_, why)| why)?;
    Ok(sheet.under(&rules))
}

/// No boxes tile a board whose side is prime, so its rows stand in until regions are drawn.
fn usual(size: usize) -> Result<Rules, Error> {
    Rules::for_size(size).or_else(|_| Rules::from_boxes(1, size))
}

/// The same boxes or regions, with no other rule.
fn units_of(rules: &Rules) -> Result<Rules, Error> {
    let region = |cell| rules.units_of(cell).nth(2).map(|unit| unit.index());
    match rules.box_shape() {
        Some((rows, columns)) => Rules::from_boxes(rows, columns),
        None => Rules::from_regions(&Vec::from_iter(rules.cells().map(region))),
    }
}
