//! What each kind of clue on a board means.

use gridlint::phrase::Phrase;
use gridlint::{Constraint, Relation, Rules, phrase};
use gridlint_text::{Colour, Tint};
use serde::Serialize;

use crate::clue::Clue;
use crate::setter::DIAGONALS;
use crate::words::Words;

#[derive(PartialEq, Serialize)]
pub struct Entry {
    rule: &'static str,
    colour: Option<Colour>,
    meaning: Words,
}

/// An entry for each meaning and colour.
pub fn legend(rules: &Rules, tints: &[Tint]) -> Vec<Entry> {
    let names = rules.variant_names();
    let diagonals = DIAGONALS.iter().filter(|one| names.contains(&one.rule()));
    let mut entries = Vec::new();
    for constraint in diagonals.chain(rules.constraints()) {
        let entry = Entry {
            rule: constraint.rule(),
            colour: Clue::new(constraint, tints).colour,
            meaning: Words(meaning(constraint, rules.size())),
        };
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries
}

fn meaning(constraint: &Constraint, size: usize) -> Phrase {
    use Constraint::*;
    let lockout = |gap: u32| {
        phrase!(
            "The diamonds differ by at least {gap}. The digits on the line lie outside their range.",
            gap
        )
    };
    let modular = |count: u32| {
        phrase!(
            "Any {count} cells in a row along the line leave different remainders by {count}.",
            count
        )
    };
    match *constraint {
        AntiKnight => phrase!("Cells a knight's move apart differ."),
        AntiKing => phrase!("Cells that touch at a corner differ."),
        DisjointGroups => phrase!("Cells in the same place of their boxes differ."),
        FallingDiagonal | RisingDiagonal => phrase!("No digit repeats on the marked diagonal."),
        NonConsecutive | Negative(Relation::Difference(1), _) => {
            phrase!("Cells that share a side are not consecutive, unless a dot allows it.")
        }
        NegativeRatio => phrase!(
            "Cells that share a side are in no ratio of a black dot, unless a dot is between them."
        ),
        NegativeXv => {
            phrase!("Cells that share a side sum to neither 10 nor 5, unless an X or a V says so.")
        }
        Negative(Relation::Difference(by), _) => {
            phrase!(
                "Cells that share a side do not differ by {by}, unless a dot allows it.",
                by
            )
        }
        Negative(Relation::Ratio(times), _) => {
            phrase!(
                "Cells that share a side are not in the ratio {times}, unless a dot allows it.",
                times
            )
        }
        Negative(Relation::Sum(sum), _) => {
            phrase!(
                "Cells that share a side do not sum to {sum}, unless a mark allows it.",
                sum
            )
        }

        Even(_) => phrase!("A digit in a grey square is even."),
        Odd(_) => phrase!("A digit in a grey disc is odd."),
        OneOf(..) => phrase!("The cell holds one of its small digits."),
        Maximum(_) => phrase!("The digit is above each neighbour that is no maximum itself."),
        Minimum(_) => phrase!("The digit is below each neighbour that is no minimum itself."),
        RowIndexer(_) => {
            phrase!("The digit names the row in which this column has the number of this row.")
        }
        ColumnIndexer(_) => {
            phrase!("The digit names the column in which this row has the number of this column.")
        }
        BoxIndexer(_) => {
            phrase!("The digit names the place in which this box has the number of this place.")
        }
        Difference(..) => {
            phrase!("Digits at a white dot differ by its number, or by 1 if it has none.")
        }
        Ratio(..) => phrase!(
            "At a black dot, one digit is the other times its number, or twice the other if it has none."
        ),
        X(_) | V(_) => phrase!("Digits at an X sum to 10, and at a V to 5."),

        Cage(..) => {
            phrase!("No digit repeats in a cage, and they sum to its number if it has one.")
        }
        ExtraRegion(_) => phrase!("No digit repeats in a shaded region."),
        LittleKiller(..) => phrase!(
            "The digits that an arrow points along, or that a dotted outline holds, sum to its number. They may repeat."
        ),
        Quadruple(..) => phrase!("The digits in a circle are all in the cells around it."),
        Clones(..) => {
            phrase!("Shaded shapes with the same letter hold the same digits, in the same places.")
        }
        Arrow { .. } => phrase!("The digits on an arrow sum to the number in its circle or pill."),

        Thermometer(_) => phrase!("The digits rise from the bulb."),
        Palindrome(_) => phrase!("The line reads the same from either end."),
        Renban(_) => phrase!("The line holds a run of consecutive digits, in any order."),
        Nabner(_) => phrase!("No two digits on the line are equal or consecutive."),
        Whispers(_, by) => phrase!("Neighbours on the line differ by at least {by}.", by),
        Between(_) => phrase!("The digits on the line lie strictly between those in its circles."),
        Lockout(_) => lockout(size as u32 / 2),
        LockoutBy(_, gap) => lockout(gap),
        Entropic(_) => phrase!(
            "Any three cells in a row along the line hold a low, a middle and a high digit."
        ),
        Modular(_) => modular(3),
        ModularBy(_, count) => modular(count),
        RegionSum(_) => phrase!("The line has the same sum in each visit to a box or region."),
        Zipper(_) => {
            phrase!("Cells equally far from the middle have one sum, which a middle cell holds.")
        }
        DoubleArrow(_) => {
            phrase!("The digits on the line have the same sum as those in its two rings.")
        }
        AllowedPairs(..) => phrase!("Neighbours on the line are a pair that the setter allows."),

        Sandwich(..) => phrase!(
            "A plain number outside is the sum of the digits between the 1 and the {size}.",
            size
        ),
        Skyscraper(..) => {
            phrase!("A number in a square counts the digits that are larger than all before them.")
        }
        XSum(..) => {
            phrase!("A number in a circle is the sum of the first X digits, where X is the first.")
        }
        _ => Phrase::default(),
    }
}
