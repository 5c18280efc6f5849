//! Checks what a step's sentence claims against plain pencil marks, and that its effect follows.

use gridlint::logic::Step;
use gridlint::logic::Technique::*;

use crate::chains;
use crate::marks::{Mark, Marks};
use crate::reading::{between, facts, numbers, places, units};

pub struct Claim<'a> {
    pub marks: &'a Marks<'a>,
    pub step: &'a Step,
    pub text: String,
    pub placed: Option<Mark>,
    pub removed: Vec<Mark>,
}

pub fn holds(marks: &Marks<'_>, step: &Step) -> bool {
    let shape = marks.shape;
    let claim = Claim {
        marks,
        step,
        text: step.describe(|digit| digit.get().to_string()),
        placed: shape.marks(&step.placed).pop(),
        removed: shape.marks(&step.removed),
    };
    let named = [&step.placed, &step.removed, &step.candidates].map(|list| shape.marks(list));
    named.iter().flatten().all(|&mark| marks.has(mark))
        && step.placed.len() + step.removed.len().min(1) == 1
        && claim.says_its_effect()
        && claim.has_its_pattern()
}

impl Claim<'_> {
    fn says_its_effect(&self) -> bool {
        let size = self.marks.shape.size;
        let start = ["o r", "Either way, r"]
            .map(|start| self.text.rfind(start).map(|at| at + start.len() - 1));
        let conclusion = start[1]
            .or(start[0])
            .map(|start| facts(&self.text[start..], size));
        match (self.placed, conclusion) {
            (Some((place, digit)), _) => {
                places(&self.text, size).contains(&place) && numbers(&self.text).contains(&digit)
            }
            (None, said) => said.is_some_and(|mut said| {
                said.sort();
                said.into_iter()
                    .eq(self.removed.iter().map(|&mark| (mark, false)))
            }),
        }
    }

    fn has_its_pattern(&self) -> bool {
        let (marks, text) = (self.marks, &*self.text);
        match self.step.technique {
            LastCell => {
                let unit = marks.shape.unit(between(text, "cell of ", ","));
                let blank = unit.iter().filter(|&&place| marks.values[place] == 0);
                blank.eq(self.placed.iter().map(|(place, _)| place))
            }
            HiddenSingle => self.leaves_single(&[]),
            NakedSingle => self
                .placed
                .is_some_and(|(place, digit)| marks.digits(place) == [digit]),
            Pointing | Claiming | DirectPointing | DirectClaiming => self.is_confined(1),
            XWing => self.is_confined(2),
            Swordfish => self.is_confined(3),
            Jellyfish => self.is_confined(4),
            HiddenPair | DirectHiddenPair => self.is_hidden_set(2),
            HiddenTriple | DirectHiddenTriple => self.is_hidden_set(3),
            HiddenQuad => self.is_hidden_set(4),
            NakedPair => self.is_naked_set(2),
            NakedTriple => self.is_naked_set(3),
            NakedQuad => self.is_naked_set(4),
            XyWing => self.is_wing(2),
            XyzWing => self.is_wing(3),
            AlignedPairExclusion | AlignedTripleExclusion => self.leaves_no_filling(),
            UniqueRectangle | UniqueLoop => self.is_loop(),
            Bug => self.is_grave(),
            _ => chains::hold(self),
        }
    }

    pub fn cells(&self) -> Vec<usize> {
        Vec::from_iter(
            self.step
                .cells
                .iter()
                .map(|&cell| self.marks.shape.place(cell)),
        )
    }

    /// Whether the digit has one place in the unit that the sentence ends with, once some marks are `gone`.
    fn leaves_single(&self, gone: &[Mark]) -> bool {
        let name = self
            .text
            .rsplit_once(" in ")
            .unwrap()
            .1
            .trim_end_matches('.');
        self.placed.is_some_and(|(place, digit)| {
            let left = self
                .marks
                .places(self.marks.shape.unit(name), digit)
                .into_iter();
            left.filter(|&own| !gone.contains(&(own, digit)))
                .eq([place])
        })
    }

    /// Whether the effect follows, given that a pattern rules out these marks.
    fn follows_from(&self, gone: &[Mark]) -> bool {
        match self.placed {
            Some(_) => self.leaves_single(gone),
            None => self.removed.iter().all(|mark| gone.contains(mark)),
        }
    }

    fn is_confined(&self, count: usize) -> bool {
        let (head, tail) = self.text.split_once(" can only be in ").unwrap();
        let (from, digit) = head["In ".len()..].rsplit_once(", ").unwrap();
        let to = tail
            .split_once(", so")
            .or(tail.split_once(", which"))
            .unwrap()
            .0;
        let (digit, names) = (digit.parse().unwrap(), [from, to].map(units));
        let places_in = |name: &String| self.marks.places(self.marks.shape.unit(name), digit);
        let [from, to] = names
            .each_ref()
            .map(|names| Vec::from_iter(names.iter().flat_map(places_in)));
        let gone = to.iter().filter(|place| !from.contains(place));
        names.iter().all(|names| names.len() == count)
            && names[0].iter().all(|name| !places_in(name).is_empty())
            && from
                .iter()
                .all(|place| to.contains(place) && self.cells().contains(place))
            && self.follows_from(&Vec::from_iter(gone.map(|&place| (place, digit))))
    }

    fn is_hidden_set(&self, count: usize) -> bool {
        let (marks, text) = (self.marks, &*self.text);
        let unit = marks.shape.unit(between(text, "In ", ","));
        let digits = numbers(between(text, ",", " can only go"));
        let mut cells = Vec::from_iter(digits.iter().flat_map(|&digit| marks.places(unit, digit)));
        cells.sort();
        cells.dedup();
        let all = cells.iter().flat_map(|&place| {
            marks
                .digits(place)
                .into_iter()
                .map(move |digit| (place, digit))
        });
        [digits.len(), cells.len()] == [count; 2]
            && digits
                .iter()
                .all(|&digit| !marks.places(unit, digit).is_empty())
            && places(text, marks.shape.size).starts_with(&cells)
            && self.follows_from(&Vec::from_iter(
                all.filter(|(_, digit)| !digits.contains(digit)),
            ))
    }

    fn is_naked_set(&self, count: usize) -> bool {
        let (marks, text, cells) = (self.marks, &*self.text, self.cells());
        let (unit, digits) = (
            marks.shape.unit(between(text, "In ", ",")),
            numbers(between(text, "hold", "so")),
        );
        let fits = |place: &usize| {
            unit.contains(place) && marks.digits(*place).iter().all(|own| digits.contains(own))
        };
        [digits.len(), cells.len()] == [count; 2]
            && cells.iter().all(fits)
            && self.leaves_no_filling()
    }

    fn is_wing(&self, in_middle: usize) -> bool {
        let mut counts = Vec::from_iter(
            self.cells()
                .iter()
                .map(|&place| self.marks.digits(place).len()),
        );
        counts.sort();
        counts == [2, 2, in_middle] && self.leaves_no_filling()
    }

    /// Whether any of the removed marks would leave the pattern's cells with no way to be filled.
    fn leaves_no_filling(&self) -> bool {
        self.removed
            .iter()
            .all(|&mark| !self.marks.with(mark).can_fill(&self.cells()))
    }

    fn extras(&self) -> Vec<Mark> {
        let said = facts(
            between(&self.text, "That means ", "."),
            self.marks.shape.size,
        );
        said.into_iter().map(|(mark, _)| mark).collect()
    }

    fn without_extras(&self) -> Marks<'_> {
        let mut marks = self.marks.clone();
        self.extras()
            .into_iter()
            .for_each(|mark| marks.remove(mark));
        marks
    }

    fn is_loop(&self) -> bool {
        let (marks, (cells, _)) = (
            self.without_extras(),
            self.text.split_once(" cannot all be").unwrap(),
        );
        let (cells, pair) = (
            places(cells, marks.shape.size),
            numbers(between(&self.text, "all be", "since")),
        );
        let in_loop = |unit: &[usize]| unit.iter().filter(|place| cells.contains(place)).count();
        (cells.len() == 4) == (self.step.technique == UniqueRectangle)
            && pair.len() == 2
            && cells.iter().all(|&place| marks.digits(place) == pair)
            && marks
                .shape
                .units
                .iter()
                .all(|(_, unit)| [0, 2].contains(&in_loop(unit)))
            && self.leaves_no_extra()
    }

    fn is_grave(&self) -> bool {
        let (marks, size) = (self.without_extras(), self.marks.shape.size);
        let has_two_places = |(_, unit): &(String, Vec<usize>)| {
            (1..=size).all(|digit| [0, 2].contains(&marks.places(unit, digit).len()))
        };
        (0..size * size).all(|place| marks.values[place] != 0 || marks.digits(place).len() == 2)
            && marks.shape.units.iter().all(has_two_places)
            && self.leaves_no_extra()
    }

    /// Whether each removed mark goes with no extra: the two clash, or leave one of its units no way to be filled.
    fn leaves_no_extra(&self) -> bool {
        let (shape, extras) = (self.marks.shape, self.extras());
        let excludes = |mark: Mark, extra: Mark| {
            let mut units = shape
                .units
                .iter()
                .filter(|(_, unit)| unit.contains(&extra.0));
            shape.clash(mark, extra)
                || units.any(|(_, unit)| !self.marks.with(mark).with(extra).can_fill(unit))
        };
        self.removed
            .iter()
            .all(|&mark| extras.iter().all(|&extra| excludes(mark, extra)))
    }
}
