use std::borrow::Cow;

/// Spells in ASCII what a word processor, an East Asian keyboard or a box-drawing font spells otherwise.
pub(crate) fn fold(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        folded.extend(chunk.valid().chars().filter_map(fold_char));
        folded.extend(chunk.invalid().iter().map(|&byte| match byte {
            // The no-break space of Windows-1252.
            0xA0 => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        }));
    }
    Cow::Owned(folded.into_bytes())
}

fn fold_char(c: char) -> Option<char> {
    Some(match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => return None,
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '\u{2500}'..='\u{257F}' => '=',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    })
}
