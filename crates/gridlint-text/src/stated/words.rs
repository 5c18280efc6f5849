//! The words that name a rule, in a prompt or as the name of a field.

use memchr::memmem;
use smallvec::SmallVec;

/// In small letters, and without the `s` of a plural.
type Word = SmallVec<[u8; 16]>;

/// Whether a word, after the one `before` it, names a rule. No account of the classic rules has one.
#[rustfmt::skip]
fn is_rule(before: &[u8], word: &[u8]) -> bool {
    matches!(word,
        b"antiking" | b"antiknight" | b"arrow" | b"cage" | b"consecutive" | b"diagonal" | b"diagonally"
        | b"disjoint" | b"disjointgroup" | b"entropic" | b"futoshiki" | b"inequalitie" | b"inequality"
        | b"irregular" | b"jigsaw" | b"kenken" | b"killer" | b"killercage" | b"king" | b"knight" | b"kropki"
        | b"lockout" | b"nabner" | b"nonconsecutive" | b"odd" | b"palindrome" | b"parity" | b"quadruple"
        | b"renban" | b"sandwich" | b"skyscraper" | b"thermo" | b"thermometer" | b"whisper" | b"windoku"
        | b"xsum" | b"xv" | b"zipper"
    ) || matches!((before, word),
        (b"x" | b"hyper" | b"than", b"sudoku") | (b"sudoku", b"x") | (b"x", b"sum")
        | (b"black" | b"white", b"dot") | (b"extra", b"region") | (b"visual", b"element")
        | (b"between" | b"modular" | b"sum", b"line")
        | (b"is" | b"are" | b"be", b"even") | (b"even", b"digit" | b"number")
    )
}

/// Killer, diagonal, thermometer, anti-knight and jigsaw, in a language with no spaces between words.
const CHINESE: [&str; 5] = ["杀手", "对角线", "温度计", "无马", "锯齿"];

/// The words of a text. A capital after a small letter starts one, as in `antiKnight`.
fn words(text: &[u8]) -> impl Iterator<Item = Word> {
    let runs = text.split(|byte| !byte.is_ascii_alphanumeric());
    let parts = runs
        .flat_map(|run| run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())));
    parts.map(|part| {
        let singular = match part {
            [stem @ .., b's' | b'S'] if stem.len() > 1 => stem,
            _ => part,
        };
        singular
            .iter()
            .take(Word::new().inline_size())
            .map(u8::to_ascii_lowercase)
            .collect()
    })
}

pub(super) fn names_a_rule(text: &[u8]) -> bool {
    let mut before = Word::new();
    words(text).any(|word| is_rule(&std::mem::replace(&mut before, word.clone()), &word))
        || (!text.is_ascii()
            && CHINESE
                .iter()
                .any(|name| memmem::find(text, name.as_bytes()).is_some()))
}

/// What a field is about, as its name tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    /// A rule, such as `cages`.
    Rule,
    /// Regions: those of a jigsaw, or where a request was served.
    Regions,
    /// Words that may name a rule, such as a `prompt`.
    Words,
    /// Anything else.
    #[default]
    Other,
}

impl Topic {
    /// That of a field with this name. Its last word decides, but for those that only tell its form.
    pub fn of(name: &str) -> Self {
        let (mut topic, mut before) = (Self::Other, Word::new());
        for word in words(name.as_bytes()) {
            topic = match &*word {
                b"n" | b"num" | b"total" if before.is_empty() => return Self::Other,
                word if is_rule(&before, word) => Self::Rule,
                b"constraint" => Self::Rule,
                b"region" => Self::Regions,
                b"rule" | b"type" | b"sudoku" if topic == Self::Rule => topic,
                b"rule" | b"ruleset" | b"variant" | b"type" | b"description" | b"prompt"
                | b"system" | b"instruction" | b"question" | b"problem" | b"task" | b"input"
                | b"query" => Self::Words,
                b"cell" | b"clue" | b"data" | b"definition" | b"dot" | b"grid" | b"index"
                | b"info" | b"json" | b"label" | b"layout" | b"line" | b"list" | b"map"
                | b"mask" | b"str" | b"string" | b"sum" | b"text" => topic,
                b"id" if topic != Self::Words => topic,
                _ => Self::Other,
            };
            before = word;
        }
        topic
    }

    /// Whether it is a rule whatever its words are.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Rule | Self::Regions)
    }
}
