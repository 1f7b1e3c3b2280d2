//! Text as people save it. Every text format is read through here.

use zeroize::Zeroizing;

/// What is wrong with a text. It never quotes the text, which may be secret.
#[derive(Debug)]
pub(crate) struct TextError {
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
    pub(crate) remedy: &'static str,
}

impl TextError {
    pub(crate) fn new(cause: impl ToString, remedy: &'static str) -> Self {
        Self { line: None, cause: cause.to_string(), remedy }
    }

    pub(crate) fn on(self, line: Line<'_>) -> Self {
        Self { line: Some(line.number), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    /// The trimmed text before the first `#` that `starts_comment`, given what precedes it. What a
    /// spreadsheet saves in place of a value is no comment, or that value would go missing.
    pub(crate) fn without_comment(self, starts_comment: fn(&str) -> bool) -> &'a str {
        const ERRORS: [&str; 7] =
            ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
        let is_error = |rest: &str| ERRORS.iter().any(|error| rest.starts_with(error));
        let mut cuts = self.text.match_indices('#').map(|(place, _)| self.text.split_at(place));
        let cut = cuts.find(|(before, rest)| starts_comment(before) && !is_error(rest));
        cut.map_or(self.text, |(before, _)| before).trim()
    }
}

/// The value in a table of one column, without the quotes and separators that it was saved with.
pub(crate) fn cell(entry: &str) -> &str {
    let entry = entry.trim_end_matches([',', ';']).trim_end();
    entry.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(entry)
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Text holds no zero bytes, except as the high half of a unit of UTF-16.
    pub(super) fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [_, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, _, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    pub(super) fn line_feed(self) -> &'static [u8] {
        match self {
            Self::Utf8 => b"\n",
            Self::Utf16Le => b"\n\0",
            Self::Utf16Be => b"\0\n",
        }
    }
}

/// A decoded file. It is wiped on drop.
pub(crate) struct Text(Zeroizing<String>);

impl Text {
    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Anything else becomes U+FFFD, so
    /// that a comment in another encoding does no harm.
    pub(crate) fn decode(bytes: &[u8]) -> Self {
        Self::decode_as(Encoding::of(bytes), bytes)
    }

    pub(super) fn decode_as(encoding: Encoding, bytes: &[u8]) -> Self {
        if let (Encoding::Utf8, Ok(text)) = (encoding, str::from_utf8(bytes)) {
            return Self(Zeroizing::new(text.into()));
        }
        // No byte grows to more than three, so the string never moves and leaves a copy behind.
        let mut text = Zeroizing::new(String::with_capacity(3 * bytes.len()));
        match encoding {
            Encoding::Utf8 => push_utf8(&mut text, bytes),
            Encoding::Utf16Le => push_utf16(&mut text, bytes, u16::from_le_bytes),
            Encoding::Utf16Be => push_utf16(&mut text, bytes, u16::from_be_bytes),
        }
        Self(text)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn all_lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().flat_map(|line| line.split('\r'))
    }

    /// The lines that are not blank, exactly as written, without their LF, CRLF or CR.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        // Joining files with `cat` leaves a byte-order mark at the start of a later line too.
        let lines = self.all_lines().map(|line| line.trim_start_matches('\u{feff}'));
        let lines = (1..).zip(lines).map(|(number, text)| Line { number, text });
        lines.filter(|line| !line.text.trim().is_empty())
    }

    /// What the lines hold besides `#` comments and the space around them.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines().filter_map(|line| {
            let text = line.without_comment(|_| true);
            (!text.is_empty()).then_some(Line { text, ..line })
        })
    }
}

fn push_utf8(text: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
}

fn push_utf16(text: &mut String, bytes: &[u8], to_unit: fn([u8; 2]) -> u16) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(to_unit));
    text.extend(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)));
    if !odd_byte.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
}
