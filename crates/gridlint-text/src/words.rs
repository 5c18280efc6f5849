//! The words that name a rule, in a prompt or as the name of a field.

use memchr::memmem;

use crate::thresholds::BOARD_OR_ROW;

/// No word that matters is longer.
const LONGEST_WORD: usize = 16;
/// A run with more dots is cells, whose letters may spell a word by chance.
const MOST_DOTS: usize = 2;

/// Whether a word, after the one `before` it, names a rule. No account of the classic rules has one.
#[rustfmt::skip]
fn is_rule(before: &[u8], word: &[u8]) -> bool {
    matches!(word,
        b"antiking" | b"antiknight" | b"arrow" | b"betweenline" | b"cage" | b"circle" | b"diagonal"
        | b"diagonally" | b"disjoint" | b"disjointgroup" | b"entropic" | b"extraregion" | b"futoshiki"
        | b"inequalitie" | b"inequality" | b"irregular" | b"jigsaw" | b"kenken" | b"killer" | b"killercage" | b"king"
        | b"knight" | b"kropki" | b"lockout" | b"nabner" | b"nonconsecutive" | b"palindrome" | b"parity"
        | b"quadruple" | b"regionsumline" | b"renban" | b"sandwich" | b"shaded" | b"thermo" | b"thermometer"
        | b"whisper" | b"windoku" | b"xsum" | b"xv" | b"zipper"
    ) || matches!((before, word),
        (b"x" | b"hyper" | b"samurai" | b"than", b"sudoku") | (b"sudoku", b"x") | (b"x" | b"same", b"sum")
        | (b"black" | b"white", b"dot") | (b"extra", b"region") | (b"visual", b"element")
        | (b"between" | b"modular" | b"sum", b"line") | (b"clue" | b"value", b"outside")
        | (b"blue" | b"gray" | b"green" | b"grey" | b"orange" | b"purple", b"line" | b"cell")
        | (b"differ", b"by") | (b"difference", b"of") | (b"greater", b"than") | (b"taller", b"building")
        // A skyscraper is also a way to solve a classic puzzle.
        | (b"skyscraper", b"clue" | b"constraint" | b"rule" | b"sudoku")
        | (b"is" | b"are" | b"be" | b"only", b"even" | b"odd")
        | (b"even" | b"odd", b"cell" | b"digit" | b"even" | b"number" | b"odd" | b"value")
    ) || (before == b"consecutive" && !matches!(word, b"character" | b"line" | b"row"))
}

/// Killer, diagonal, thermometer, anti-knight and jigsaw, in a language with no spaces between words.
const CHINESE: [&str; 5] = ["杀手", "对角线", "温度计", "无马", "锯齿"];

/// A word in small letters, and without the `s` of a plural.
#[derive(Clone, Copy, Default)]
struct Word([u8; LONGEST_WORD], usize);

impl std::ops::Deref for Word {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0[..self.1]
    }
}

/// The words of a text. A capital after a small letter starts one, as in `antiKnight`.
#[inline]
fn words(mut text: &[u8]) -> impl Iterator<Item = Word> {
    std::iter::from_fn(move || {
        loop {
            text = &text[text.iter().position(u8::is_ascii_alphanumeric)?..];
            let (mut word, mut length, mut is_small) = (Word::default(), 0, false);
            for &byte in text.iter().take_while(|byte| byte.is_ascii_alphanumeric()) {
                if std::mem::replace(&mut is_small, byte.is_ascii_lowercase())
                    && byte.is_ascii_uppercase()
                {
                    break;
                }
                word.0[length.min(LONGEST_WORD - 1)] = byte.to_ascii_lowercase();
                length += 1;
            }
            if text.get(length) == Some(&b'.') {
                let run = text
                    .iter()
                    .take(LONGEST_WORD * LONGEST_WORD)
                    .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'.');
                let (cells, dots) = run.fold((0, 0), |(cells, dots), &byte| {
                    (cells + 1, dots + usize::from(byte == b'.'))
                });
                if cells >= BOARD_OR_ROW && dots > MOST_DOTS {
                    text = &text[cells..];
                    continue;
                }
            }
            let is_plural = matches!(text[..length], [_, _, .., b's' | b'S']);
            (text, word.1) = (
                &text[length..],
                (length - usize::from(is_plural)).min(LONGEST_WORD),
            );
            return Some(word);
        }
    })
}

/// Whether a name has any of these parts, in any letter case.
pub fn is_named_like(name: &str, parts: &[&str]) -> bool {
    let has = |part: &&str| {
        name.as_bytes()
            .windows(part.len())
            .any(|own| own.eq_ignore_ascii_case(part.as_bytes()))
    };
    parts.iter().any(has)
}

/// Whether a key or a field with this name holds a model's reasoning.
pub fn is_named_for_reasoning(name: &str) -> bool {
    is_named_like(
        name,
        &[
            "think",
            "thought",
            "reason",
            "analysis",
            "scratch",
            "rationale",
        ],
    )
}

pub(crate) fn names_a_rule(text: &[u8]) -> bool {
    // A tag is one word as it should be already, and need not be copied.
    if text.iter().all(u8::is_ascii_lowercase) && !text.ends_with(b"s") {
        return is_rule(b"", text) || is_rule(text, b"sudoku");
    }
    let (mut before, mut count) = (Word::default(), 0);
    for word in words(text) {
        if is_rule(&before, &word) {
            return true;
        }
        (before, count) = (word, count + 1);
    }
    // A word alone, such as `X`, is the name of a kind.
    is_rule(&before, if count == 1 { b"sudoku" } else { b"" })
        || (!text.is_ascii()
            && CHINESE
                .iter()
                .any(|name| memmem::find(text, name.as_bytes()).is_some()))
}

/// Whether it lists nothing but the units of the classic rules.
pub(crate) fn names_only_units(text: &[u8]) -> bool {
    let units = ["row", "col", "column", "box", "boxe", "block", "subgrid"];
    let is_unit = |word: Word| units.iter().any(|unit| unit.as_bytes() == &*word);
    let is_listed = |byte: &u8| byte.is_ascii_alphabetic() || b" ,[]'\"".contains(byte);
    text.iter().all(is_listed) && words(text).all(is_unit)
}

/// What the groups of cells in a field are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Killer cages.
    Cages,
    /// Regions in place of the boxes.
    Regions,
    /// Regions beside them.
    ExtraRegions,
}

impl Grouping {
    /// The one that a field's name or a tag names. Any other word, as in `clone_regions`, may make it something else.
    #[rustfmt::skip]
    pub fn named(name: &[u8]) -> Option<Self> {
        let (mut has_cages, mut has_regions, mut is_extra) = (false, false, false);
        for word in words(name) {
            match &*word {
                b"cage" | b"killer" | b"killercage" => has_cages = true,
                b"irregular" | b"jigsaw" | b"region" => has_regions = true,
                b"extraregion" => (has_regions, is_extra) = (true, true),
                b"extra" => is_extra = true,
                b"cell" | b"clue" | b"constraint" | b"data" | b"grid" | b"id" | b"index" | b"json" | b"label"
                | b"layout" | b"list" | b"map" | b"matrix" | b"puzzle" | b"str" | b"string" | b"sudoku" => {}
                [b'0'..=b'9', ..] => {}
                _ => return None,
            }
        }
        match (has_cages, has_regions, is_extra) {
            (true, false, false) => Some(Self::Cages),
            (false, true, false) => Some(Self::Regions),
            (false, true, true) => Some(Self::ExtraRegions),
            _ => None,
        }
    }
}

/// What a field is about, as its name tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A rule, such as `cages`.
    Rule,
    /// A rule if it is set, or laid out over a board. A region may also be where a request was served.
    Layout,
    /// Words that may name a rule, such as a `prompt`.
    Words,
    /// Anything else.
    #[default]
    Other,
}

impl Topic {
    /// That of a field with this name. Any of its words may tell, as in `cage_totals`.
    #[rustfmt::skip]
    pub fn of(name: &str) -> Self {
        let (mut topic, mut before, mut poses_nothing) = (Self::Other, Word::default(), false);
        for word in words(name.as_bytes()) {
            let own = match &*word {
                // It is a measure of something.
                b"total" if before.is_empty() => return Self::Other,
                b"accuracy" | b"count" | b"error" | b"loss" | b"n" | b"num" | b"rate" | b"reward" | b"satisfied"
                | b"score" | b"symmetry" | b"technique" | b"token" | b"violated" | b"violation" => return Self::Other,
                word if is_rule(&before, word) => Self::Rule,
                b"consecutive" | b"constraint" | b"odd" => Self::Rule,
                b"region" | b"skyscraper" => Self::Layout,
                b"argument" | b"category" | b"config" | b"context" | b"description" | b"info" | b"input"
                | b"instruction" | b"kind" | b"meta" | b"metadata" | b"mode" | b"problem" | b"prompt" | b"query"
                | b"question" | b"rule" | b"ruleset" | b"subset" | b"system" | b"tag" | b"task" | b"title" | b"type"
                | b"variant" => Self::Words,
                _ => Self::Other,
            };
            // After `constraint`, a word such as `density` may make it a measure too.
            let is_qualified = own == Self::Other && *word != *b"sudoku" && !word[0].is_ascii_digit();
            topic = if topic == Self::Rule && is_qualified { Self::Layout } else { topic.min(own) };
            poses_nothing |= matches!(&*word, b"answer" | b"completion" | b"id" | b"output" | b"reasoning" | b"response");
            before = word;
        }
        if poses_nothing && topic == Self::Words { Self::Other } else { topic }
    }

    /// Whether it is named for a rule.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Rule | Self::Layout)
    }
}
