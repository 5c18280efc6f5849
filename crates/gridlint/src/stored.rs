//! What an app saves and loads. A later release reads all that an earlier one wrote.
//!
//! Loading goes through the public constructors, so it makes nothing that they would refuse. An
//! unknown key is an error, since a rule that was skipped would give a wrong "valid".

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Cell, Constraint, Digit, DigitSet, Error, Rules};

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Board",
    expecting = "a board's cells and rules",
    deny_unknown_fields
)]
struct StoredBoard {
    cells: String,
    rules: Rules,
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Rules",
    expecting = "a tiling and constraints",
    deny_unknown_fields
)]
struct StoredRules {
    tiling: Tiling,
    constraints: Vec<Constraint>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Tiling {
    Boxes { rows: usize, columns: usize },
    Regions(Vec<u8>),
}

/// Its `cells` as text, and its `rules`.
///
/// ```
/// use gridlint::{Board, Rules};
///
/// let board = Board::parse("1... .... .... ...2", &Rules::for_size(4)?.with_diagonals())?;
/// let saved = serde_json::to_value(&board)?;
/// assert_eq!(saved, serde_json::json!({
///     "cells": "1..............2",
///     "rules": {
///         "tiling": {"boxes": {"rows": 2, "columns": 2}},
///         "constraints": ["falling_diagonal", "rising_diagonal"],
///     },
/// }));
/// assert_eq!(serde_json::from_value::<Board>(saved)?, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cells, rules) = (self.to_string(), self.rules().clone());
        StoredBoard { cells, rules }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBoard { cells, rules } = StoredBoard::deserialize(deserializer)?;
        Self::parse(&cells, &rules).map_err(D::Error::custom)
    }
}

/// Its `tiling`, which is `boxes` or the `regions` of the cells, and its `constraints`, diagonals among them.
///
/// A constraint is its variant's name in snake case, with its fields in order, as in
/// `{"cage": [["r1c1", "r1c2"], 12]}`. An [`Edge`](crate::Edge) keeps its index from 0.
///
/// [Unchecked rules](crate::UncheckedRule) have no place in it, so it fails for them rather than lose one.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.unchecked().is_empty() {
            let why =
                "unchecked rules are not saved; keep them apart, and save `without_unchecked`";
            return Err(S::Error::custom(why));
        }
        let tiling = match self.box_shape() {
            Some((rows, columns)) => Tiling::Boxes { rows, columns },
            None => Tiling::Regions(self.regions().to_vec()),
        };
        let constraints = self.constraints_and_diagonals().cloned().collect();
        StoredRules {
            tiling,
            constraints,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredRules::deserialize(deserializer)?;
        let tiled = match stored.tiling {
            Tiling::Boxes { rows, columns } => Self::from_boxes(rows, columns),
            Tiling::Regions(regions) => Self::from_regions(&regions),
        };
        let rules = tiled.and_then(|rules| rules.with_constraints(stored.constraints));
        rules.map_err(D::Error::custom)
    }
}

/// Its name, such as `r1c9`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (row @ ..9, column @ ..9) = (self.row(), self.column()) else {
            return serializer.collect_str(self);
        };
        // Formatting is too slow for a record a board.
        let name = [b'r', b'1' + row as u8, b'c', b'1' + column as u8];
        serializer.serialize_str(str::from_utf8(&name).unwrap_or_default())
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

/// Its value.
impl Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.get())
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = u8::deserialize(deserializer)?;
        Self::new(value).ok_or_else(|| D::Error::custom(Error::DigitName(value.to_string())))
    }
}

/// A list of its digits.
impl Serialize for DigitSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for DigitSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Digit>::deserialize(deserializer).map(Self::from_iter)
    }
}
