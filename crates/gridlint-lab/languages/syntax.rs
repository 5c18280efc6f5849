//! Just enough of the syntax of Java and Go to find a keyword that is really code.

use std::ops::Range;

/// The words and marks that lie outside all comments, literals and braces.
pub fn top_level_tokens(source: &str) -> Vec<Range<usize>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        if let Some(length) = comment_or_literal(rest) {
            start += length;
            continue;
        }
        let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
        let end = start + word.max(first.len_utf8());
        match first {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && !first.is_whitespace() => tokens.push(start..end),
            _ => {}
        }
        start = end;
    }
    tokens
}

/// Overwrites a part of the source with spaces, so that everything else stays where it is.
pub fn blank_out(source: &mut String, part: Range<usize>) {
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    let blanks: String = source[part.clone()].bytes().map(blank).collect();
    source.replace_range(part, &blanks);
}

/// The length of the comment or literal that `text` starts with.
fn comment_or_literal(text: &str) -> Option<usize> {
    const FORMS: [(&str, &str, bool); 6] = [
        ("//", "\n", false),
        ("/*", "*/", false),
        ("`", "`", false),
        ("\"\"\"", "\"\"\"", true),
        ("\"", "\"", true),
        ("'", "'", true),
    ];
    let (open, close, has_escapes) = FORMS.into_iter().find(|form| text.starts_with(form.0))?;
    let mut at = open.len();
    while let Some(rest @ [first, ..]) = text.as_bytes().get(at..) {
        if rest.starts_with(close.as_bytes()) {
            return Some(at + close.len());
        }
        at += if has_escapes && *first == b'\\' { 2 } else { 1 };
    }
    Some(text.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn comments_literals_and_bodies_are_skipped() {
        let source =
            "// package a\n/* { */ public class É { char c = '}'; public f(\"\\\"}\"); } `x` ;";
        let tokens: Vec<_> = top_level_tokens(source)
            .into_iter()
            .map(|t| &source[t])
            .collect();
        assert_eq!(tokens, ["public", "class", "É", ";"]);
    }

    proptest! {
        #[test]
        fn tokens_of_any_text_can_be_blanked(source in "[aé{}/*`'\"\\\\ \n]{0,30}") {
            let mut blanked = source.clone();
            for token in top_level_tokens(&source) {
                blank_out(&mut blanked, token);
            }
            prop_assert_eq!(blanked.len(), source.len());
        }
    }
}
