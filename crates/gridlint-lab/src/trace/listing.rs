//! The solutions that the judge runs, with the part that each line plays in a step.

use serde::Serialize;

macro_rules! solution {
    ($folder:literal, $name:literal, $extension:literal) => {
        (
            $folder,
            $name,
            include_str!(concat!(
                "../../languages/",
                $folder,
                "/bitmask.",
                $extension
            )),
        )
    };
}

/// The folder, the name and the solution of each language.
const SOLUTIONS: [(&str, &str, &str); 9] = [
    solution!("python", "Python", "py"),
    solution!("c", "C", "c"),
    solution!("cpp", "C++", "cpp"),
    solution!("csharp", "C#", "cs"),
    solution!("java", "Java", "java"),
    solution!("javascript", "JavaScript", "js"),
    solution!("typescript", "TypeScript", "ts"),
    solution!("go", "Go", "go"),
    solution!("rust", "Rust", "rs"),
];

#[derive(Serialize)]
pub(super) struct Listing {
    id: &'static str,
    name: &'static str,
    /// What stands before, between and after two whole numbers to divide them.
    quotient: [&'static str; 3],
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    text: &'static str,
    part: Option<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Start,
    Bit,
    Box,
    Test,
    Reject,
    Mark,
    Accept,
}

impl Part {
    /// Knows a line by what it says, so that the solutions need no markers and no line numbers.
    fn of(line: &str) -> Option<Self> {
        const SIGNS: [(&str, Part); 6] = [
            ("1<<", Part::Bit),
            ("/3", Part::Box),
            ("&bit", Part::Test),
            ("|=bit", Part::Mark),
            ("false", Part::Reject),
            ("true", Part::Accept),
        ];
        // A test or a mark names the masks too, so the signs come first.
        let mut words = line.split(|letter: char| !letter.is_alphanumeric());
        let names_masks = words.any(|word| ["rows", "cols", "boxes"].contains(&word));
        let line = line.to_lowercase().replace(' ', "");
        let signed = SIGNS.into_iter().find(|(sign, _)| line.contains(sign));
        (signed.map(|(_, part)| part)).or(names_masks.then_some(Part::Start))
    }
}

pub(super) fn listings() -> [Listing; SOLUTIONS.len()] {
    SOLUTIONS.map(|(id, name, source)| {
        let line = |text| Line {
            text,
            part: Part::of(text),
        };
        let lines = source.lines().map(line).collect();
        let quotient = quotient_in(source);
        Listing {
            id,
            name,
            quotient,
            lines,
        }
    })
}

/// Read off the solution, so that the page's arithmetic is always that of the code beside it.
fn quotient_in(source: &str) -> [&'static str; 3] {
    if source.contains("Math.floor(r / 3)") {
        ["Math.floor(", "/", ")"]
    } else if source.contains("r // 3") {
        ["", "//", ""]
    } else {
        ["", "/", ""]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_listing_has_each_part_in_order() {
        use Part::*;
        for Listing { id, lines, .. } in listings() {
            let parts: Vec<Part> = lines.iter().filter_map(|line| line.part).collect();
            let declarations = parts.iter().take_while(|&&part| part == Start).count();
            assert!((1..=3).contains(&declarations), "{id}: {parts:?}");
            let mut starts = lines.iter().filter(|line| line.part == Some(Start));
            assert!(starts.all(|line| line.text.contains('9')), "{id}");
            assert_eq!(
                parts[declarations..],
                [Bit, Box, Test, Reject, Mark, Mark, Mark, Accept],
                "{id}"
            );
        }
    }

    #[test]
    fn every_bitmask_solution_of_the_judge_is_listed() {
        let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|e| e.unwrap().path());
        let languages = Path::new(env!("CARGO_MANIFEST_DIR")).join("languages");
        let mut on_disk = BTreeMap::new();
        for folder in paths(&languages).filter(|path| path.is_dir()) {
            for file in paths(&folder).filter(|file| file.file_stem().unwrap() == "bitmask") {
                let id = folder.file_name().unwrap().to_string_lossy().into_owned();
                on_disk.insert(id, fs::read_to_string(file).unwrap());
            }
        }
        let listed = SOLUTIONS.map(|(id, _, source)| (id.to_owned(), source.to_owned()));
        assert_eq!(on_disk, BTreeMap::from(listed));
    }
}
