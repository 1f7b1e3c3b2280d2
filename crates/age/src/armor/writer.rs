//! Adds armour.

use std::io::{self, Write};

use base64_simd::{AsOut, STANDARD};

use super::{BEGIN, COLUMNS, END, LINE_BYTES};

/// Writes a file with or without armour.
pub(crate) struct Writer<W> {
    output: W,
    encoder: Option<Encoder>,
}

impl<W: Write> Writer<W> {
    pub(crate) fn new(output: W, armor: bool) -> Self {
        let encoder = || Encoder { partial_line: Vec::new(), text: format!("{BEGIN}\n").into() };
        Self { output, encoder: armor.then(encoder) }
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        if let Some(Encoder { partial_line, mut text }) = self.encoder {
            if !partial_line.is_empty() {
                STANDARD.encode_append(partial_line, &mut text);
                text.push(b'\n');
            }
            writeln!(text, "{END}")?;
            self.output.write_all(&text)?;
            self.output.flush()?;
        }
        Ok(self.output)
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(encoder) = &mut self.encoder else {
            return self.output.write(bytes);
        };
        encoder.push(bytes);
        self.output.write_all(&encoder.text)?;
        encoder.text.clear();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

struct Encoder {
    /// Bytes that do not fill a line yet.
    partial_line: Vec<u8>,
    /// Lines that wait to be written.
    text: Vec<u8>,
}

impl Encoder {
    fn push(&mut self, bytes: &[u8]) {
        let missing = LINE_BYTES - self.partial_line.len();
        let (head, tail) = bytes.split_at(missing.min(bytes.len()));
        self.partial_line.extend_from_slice(head);
        if let ([first_line], _) = self.partial_line.as_chunks() {
            let (lines, rest) = tail.as_chunks();
            append_lines(&mut self.text, &[*first_line]);
            append_lines(&mut self.text, lines);
            rest.clone_into(&mut self.partial_line);
        }
    }
}

fn append_lines(text: &mut Vec<u8>, lines: &[[u8; LINE_BYTES]]) {
    // One line is too short for the vector code to reach its speed.
    let mut buffer = [[0; COLUMNS]; 64];
    for group in lines.chunks(buffer.len()) {
        let encoded = STANDARD.encode(group.as_flattened(), buffer.as_flattened_mut().as_out());
        for line in encoded.as_chunks::<COLUMNS>().0 {
            text.extend_from_slice(line);
            text.push(b'\n');
        }
    }
}
