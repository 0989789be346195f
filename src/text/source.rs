//! A stream of bytes as a window of text, whatever its encoding and line ends.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::text::translatable;

const CHUNK: usize = 64 << 10;
/// A tag of PGN, or a row of CSV, has to fit in this.
const LOOKAHEAD: usize = 16 << 10;
/// The encoding is chosen from this much, starting where the input stops being ASCII.
const SAMPLE: usize = 256 << 10;

pub struct Source<R> {
    input: R,
    /// `None` while all has been ASCII, which reads the same in every encoding.
    decoder: Option<Decoder>,
    /// Every line ends in `\n`.
    text: String,
    at: usize,
    follows_return: bool,
    is_drained: bool,
    /// Why the input broke off. It is told once the whole lines before it have been read.
    failure: Option<io::Error>,
    pub line: usize,
    /// The bytes of text passed so far.
    pub passed: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        let (decoder, text, follows_return, is_drained, failure) = Default::default();
        Source { input, decoder, text, at: 0, follows_return, is_drained, failure, line: 1, passed: 0 }
    }

    /// After this, [`Source::rest`] holds at least [`LOOKAHEAD`] bytes or all that is left.
    #[inline]
    pub fn fill(&mut self) -> io::Result<()> {
        while !self.is_drained && self.text.len() - self.at < LOOKAHEAD {
            self.read_chunk();
        }
        match &self.failure {
            Some(error) if self.rest().is_empty() => Err(io::Error::new(error.kind(), error.to_string())),
            _ => Ok(()),
        }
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

    /// The text from `bytes` back, which is there until the next [`Source::fill`].
    pub fn since(&self, bytes: usize) -> &str {
        &self.text[self.at - bytes..]
    }

    /// Goes back within a line, and no further than [`Source::since`] can see.
    pub fn retreat(&mut self, bytes: usize) {
        (self.at, self.passed) = (self.at - bytes, self.passed - bytes);
    }

    /// The name of the encoding, if it is a guess. UTF-8 and UTF-16 leave no doubt.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.decoder.as_ref().map(Decoder::encoding).filter(|it| it.output_encoding() != UTF_8).map(Encoding::name)
    }

    fn read_bytes(&mut self, count: usize, bytes: &mut Vec<u8>) {
        bytes.reserve(count);
        if !self.is_drained {
            let read = self.input.by_ref().take(count as u64).read_to_end(bytes);
            self.is_drained = !read.as_ref().is_ok_and(|&length| length == count);
            self.failure = read.err();
        }
    }

    fn read_chunk(&mut self) {
        let (is_first, mut bytes) = (self.passed + self.text.len() == 0, Vec::new());
        self.text.drain(..std::mem::take(&mut self.at));
        self.read_bytes(CHUNK, &mut bytes);
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.read_bytes(SAMPLE, &mut bytes);
            self.decoder = Some(detect(&bytes).new_decoder());
        }
        let decoded = match &mut self.decoder {
            None => UTF_8.decode_without_bom_handling(&bytes).0,
            Some(decoder) => {
                let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
                let _ = decoder.decode_to_string(&bytes, &mut text, self.is_drained);
                text.into()
            }
        };
        if is_first && decoded.chars().take(16).any(|c| c == '\0') {
            let cause = translatable("it is not text, or not in an encoding that can be read; save it as UTF-8");
            (self.failure, self.is_drained) = (Some(io::Error::new(io::ErrorKind::InvalidData, cause)), true);
            return;
        }
        let fresh = decoded.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(&decoded);
        if fresh.contains('\r') {
            self.text += &fresh.replace("\r\n", "\n").replace('\r', "\n");
        } else {
            self.text += fresh;
        }
        self.follows_return = decoded.ends_with('\r');
        if self.failure.is_some() {
            self.text.truncate(self.text.rfind('\n').map_or(0, |end| end + 1));
        }
    }
}

/// The detector is slow, so it is spared the lines that could tell it nothing.
fn detect(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in sample.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.guess(None, Utf8Detection::Allow)
}
