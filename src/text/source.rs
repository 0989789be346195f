//! A stream of bytes as a window of text, whatever its encoding and line ends.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 64 << 10;
/// A tag of PGN, or a row of CSV, has to fit in this.
const LOOKAHEAD: usize = 16 << 10;

enum Coding {
    Unknown,
    /// UTF-8, or Windows-1252 for each line that is not. Files joined from several sources mix them.
    Bytes,
    Utf16(Decoder),
}

pub struct Source<R> {
    input: R,
    coding: Coding,
    undecoded: Vec<u8>,
    /// Every line ends in `\n`.
    text: String,
    at: usize,
    follows_return: bool,
    is_drained: bool,
    pub line: usize,
    /// The bytes of text passed so far.
    pub passed: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        let (undecoded, text, follows_return, is_drained) = Default::default();
        Source {
            input,
            coding: Coding::Unknown,
            undecoded,
            text,
            at: 0,
            follows_return,
            is_drained,
            line: 1,
            passed: 0,
        }
    }

    /// After this, [`Source::rest`] holds at least [`LOOKAHEAD`] bytes or all that is left.
    #[inline]
    pub fn fill(&mut self) -> io::Result<()> {
        while !self.is_drained && self.text.len() - self.at < LOOKAHEAD {
            self.read_chunk()?;
        }
        Ok(())
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// The same stretch of [`Source::rest`] wherever the chunks fall.
    pub fn ahead(&self) -> &str {
        &self.rest()[..self.rest().floor_char_boundary(LOOKAHEAD)]
    }

    /// Whether nothing comes after [`Source::ahead`].
    pub fn is_at_last_stretch(&self) -> bool {
        self.is_drained && self.rest().len() <= LOOKAHEAD
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.line += self.rest().as_bytes()[..bytes].iter().filter(|&&byte| byte == b'\n').count();
        self.at += bytes;
        self.passed += bytes;
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.at));
        self.is_drained = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.undecoded)? < CHUNK;
        if matches!(self.coding, Coding::Unknown) {
            self.coding = sniff(&self.undecoded)?;
        }
        let mut decoded = String::new();
        if let Coding::Utf16(decoder) = &mut self.coding {
            decoded.reserve(decoder.max_utf8_buffer_length(self.undecoded.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(&self.undecoded, &mut decoded, self.is_drained);
            self.undecoded.clear();
        } else {
            let end = if self.is_drained { self.undecoded.len() } else { safe_end(&self.undecoded) };
            decode_bytes(&self.undecoded[..end], &mut decoded);
            self.undecoded.drain(..end);
        }
        let fresh = decoded.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(&decoded);
        if fresh.contains('\r') {
            self.text += &fresh.replace("\r\n", "\n").replace('\r', "\n");
        } else {
            self.text += fresh;
        }
        self.follows_return = decoded.ends_with('\r');
        Ok(())
    }
}

fn sniff(bytes: &[u8]) -> io::Result<Coding> {
    let refuse = |why: &str| Err(io::Error::new(io::ErrorKind::InvalidData, why));
    let utf16 = |encoding: &'static Encoding| Ok(Coding::Utf16(encoding.new_decoder_with_bom_removal()));
    match bytes {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'B', b'Z', b'h', _, b'1', ..] => {
            refuse("it is compressed; unpack it first")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => refuse("it is UTF-32; save it as UTF-8"),
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => utf16(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => utf16(UTF_16BE),
        _ if bytes.iter().take(16).any(|&byte| byte == 0) => refuse("it is not text"),
        _ => Ok(Coding::Bytes),
    }
}

/// The end of the last whole line, or failing that of the last whole character.
fn safe_end(bytes: &[u8]) -> usize {
    let last_start = || bytes.iter().rposition(|byte| !(0x80..0xc0).contains(byte)).filter(|&at| at + 4 >= bytes.len());
    memchr::memrchr2(b'\n', b'\r', bytes).map(|at| at + 1).or_else(last_start).unwrap_or(bytes.len())
}

fn decode_bytes(bytes: &[u8], text: &mut String) {
    if let Ok(whole) = str::from_utf8(bytes) {
        return text.push_str(whole);
    }
    for line in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
        let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line);
        match str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.push_str(&WINDOWS_1252.decode_without_bom_handling(line).0),
        }
    }
}
