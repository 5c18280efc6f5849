//! What is to be judged.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Error;
use super::language::Language;
use super::languages;

const SIZE_LIMIT: u64 = 1 << 20;

/// A source file in one of the judge's languages, or a shell command.
pub struct Solution {
    name: String,
    /// `None` for a command.
    pub(super) language: Option<&'static Language>,
    /// The source code, or the command line.
    pub(super) text: String,
}

impl Solution {
    /// Reads a source file, whose name tells its language.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file = File::open(path)?;
        let extension = path.extension().unwrap_or_default();
        let claims = |language: &&Language| {
            (language.extensions.iter()).any(|known| extension.eq_ignore_ascii_case(known))
        };
        let Some(language) = languages::ALL.iter().find(claims) else {
            let known = languages::ALL
                .iter()
                .map(|l| format!(".{}", l.extensions[0]));
            return Err(Error::UnknownLanguage(known.collect::<Vec<_>>().join(" ")));
        };
        let mut bytes = Vec::new();
        if file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)? as u64 > SIZE_LIMIT {
            return Err(Error::TooLarge);
        }
        Ok(Self {
            name: path.display().to_string(),
            language: Some(language),
            text: decode(&bytes),
        })
    }

    /// A shell command that reads a board of JSON a line, and prints `true` or `false` for each.
    pub fn command(line: &str) -> Self {
        Self {
            name: line.to_owned(),
            language: None,
            text: line.to_owned(),
        }
    }

    /// The solutions that come with the judge.
    pub fn built_in() -> impl Iterator<Item = Self> {
        languages::ALL.iter().flat_map(|language| {
            language.solutions.iter().map(move |&(name, text)| Self {
                name: name.to_owned(),
                language: Some(language),
                text: text.to_owned(),
            })
        })
    }

    /// The file's name, or the command line.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the language, unless it is a command.
    pub fn language(&self) -> Option<&'static str> {
        self.language.map(|language| language.name)
    }

    /// Whether a run of the built-in solutions may succeed without this one's toolchain.
    pub fn is_optional(&self) -> bool {
        self.language.is_some_and(|language| language.is_optional)
    }
}

/// Undoes what editors add and compilers trip over: byte order marks, UTF-16 and carriage returns.
fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editors_encodings_are_undone() {
        let files: [&[u8]; 4] = [
            b"\xEF\xBB\xBFa\r\nb",
            b"a\rb",
            b"\xFF\xFEa\0\r\0\n\0b\0",
            b"\xFE\xFF\0a\0\n\0b",
        ];
        assert_eq!(files.map(decode), ["a\nb"; 4]);
    }
}
