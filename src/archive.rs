//! The files inside a gzip, Zstandard or zip archive, read in bounded memory.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use zip::ZipArchive;

use crate::text::{cause, translatable};

/// An archive may unpack to this many times its size. Real games and puzzles unpack to less than a twentieth of that.
pub const MAX_RATIO: u64 = 500;
/// Up to this size the ratio is not looked at.
const ALWAYS_ALLOWED: u64 = 8 << 20;

/// Calls `read` for each file in `source`, with its name in the archive, which is empty if it has none. A source
/// that is no archive is one such file. Of a zip archive's files, those with the first of `endings` that any has are
/// read, and one that fails does not keep the rest from being read.
///
/// A zip archive has its index at its end, so it is first copied to a nameless file in `scratch`.
pub fn each_file<E: From<io::Error> + Display>(
    mut source: impl Read,
    endings: &[&str],
    scratch: &Path,
    read: &mut dyn FnMut(&str, &mut dyn Read) -> Result<(), E>,
) -> Result<(), E> {
    let mut magic = Vec::new();
    source.by_ref().take(6).read_to_end(&mut magic)?;
    let (mut source, sizes) = (magic.chain(source), Sizes::default());
    let packed = |source| BufReader::with_capacity(4096, Counted { source, count: &sizes.packed });
    let unsupported = |kind| refusal(cause!("it is compressed with {kind}; only zip, gzip and zstd can be read"));
    match magic[..] {
        [0x1f, 0x8b, ..] => read("", &mut sizes.guard(MultiGzDecoder::new(packed(source)))?),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            read("", &mut sizes.guard(Zstandard { source: packed(source), frame: FrameDecoder::new(), failure: None })?)
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            let mut copy = tempfile::tempfile_in(scratch)?;
            sizes.packed.set(io::copy(&mut source, &mut copy)?);
            let archive = ZipArchive::new(BufReader::new(copy));
            each_member(
                archive.map_err(|_| damaged(translatable("it is damaged or cut short")))?,
                endings,
                &sizes,
                read,
            )
        }
        [b'B', b'Z', b'h', _, b'1', b'A'] => Err(unsupported("bzip2").into()),
        [0xfd, b'7', b'z', b'X', ..] => Err(unsupported("xz").into()),
        [b'7', b'z', 0xbc, 0xaf, ..] => Err(unsupported("7-Zip").into()),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => Err(unsupported("RAR").into()),
        _ => read("", &mut source),
    }
}

fn each_member<E: From<io::Error> + Display>(
    mut archive: ZipArchive<impl Read + io::Seek>,
    endings: &[&str],
    sizes: &Sizes,
    read: &mut dyn FnMut(&str, &mut dyn Read) -> Result<(), E>,
) -> Result<(), E> {
    sizes.check(archive.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(u64::MAX)))?;
    let names: Vec<String> = archive.file_names().map(|name| name.unwrap_or_default().into()).collect();
    // macOS adds a hidden file of the same name for each.
    let is_wanted = |name: &str, ending| {
        name.to_lowercase().ends_with(ending) && !name.rsplit('/').next().is_some_and(|file| file.starts_with("._"))
    };
    let ending = endings.iter().find(|ending| names.iter().any(|name| is_wanted(name, *ending)));
    let ending = ending.ok_or_else(|| refusal(cause!("the archive has no {} file", endings[0])))?;
    let mut outcome = Ok(());
    for (index, name) in names.iter().enumerate().filter(|(_, name)| is_wanted(name, ending)) {
        let member = archive.by_index(index).map_err(damaged).and_then(|member| sizes.guard(member));
        let finished = member.map_err(E::from).and_then(|mut member| read(name, &mut member));
        outcome = outcome.and(finished.map_err(|error| refusal(format!("{name}: {error}")).into()));
    }
    outcome
}

fn refusal(cause: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

fn damaged(error: impl Display) -> io::Error {
    refusal(cause!("the archive cannot be unpacked: {error}"))
}

/// The bytes read from an archive so far, and those that have come out of it.
#[derive(Default)]
struct Sizes {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Sizes {
    fn check(&self, unpacked: u64) -> io::Result<()> {
        if unpacked > ALWAYS_ALLOWED.max(self.packed.get().saturating_mul(MAX_RATIO)) {
            return Err(refusal(cause!("it unpacks to more than the limit of {MAX_RATIO} times its size")));
        }
        Ok(())
    }

    /// It reads ahead, so that an archive that unpacks without end is refused before anything of it is used.
    fn guard(&self, unpacker: impl Read) -> io::Result<impl Read> {
        let (mut guarded, mut start) = (Guarded { unpacker, sizes: self, failure: None }, Vec::new());
        guarded.failure = guarded.by_ref().take(ALWAYS_ALLOWED + 1).read_to_end(&mut start).err();
        self.check(self.unpacked.get())?;
        Ok(Cursor::new(start).chain(guarded))
    }
}

struct Counted<'a, R> {
    source: R,
    count: &'a Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&length| self.count.update(|count| count + length as u64))
    }
}

struct Guarded<'a, R> {
    unpacker: R,
    sizes: &'a Sizes,
    /// Met in reading ahead. What came before it is still good.
    failure: Option<io::Error>,
}

impl<R: Read> Read for Guarded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.failure.take().map_or(Ok(()), Err)?;
        let read = Counted { source: &mut self.unpacker, count: &self.sizes.unpacked }.read(buffer);
        let length = read.map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => damaged(translatable("it is cut short")),
            _ => damaged(error),
        })?;
        self.sizes.check(self.sizes.unpacked.get()).map(|()| length)
    }
}

/// Every frame of a stream. `ruzstd`'s own reader stops after one, and refuses the skippable ones that `pzstd` writes.
struct Zstandard<R> {
    source: R,
    frame: FrameDecoder,
    /// What was decoded before it is given out first.
    failure: Option<io::Error>,
}

/// An empty last block and a checksum. The decoder holds back megabytes of a frame until it has seen these.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

fn broken_frame(rest: &mut impl BufRead) -> io::Error {
    match rest.fill_buf() {
        Ok([]) => ErrorKind::UnexpectedEof.into(),
        Ok(_) => io::Error::other(translatable("it is damaged")),
        Err(error) => error,
    }
}

impl<R: BufRead> Read for Zstandard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Zstandard { source, frame, failure } = self;
        while frame.can_collect() == 0 {
            if let Some(error) = failure.take() {
                return Err(error);
            } else if !frame.is_finished() {
                if frame.decode_blocks(&mut *source, BlockDecodingStrategy::UptoBlocks(1)).is_err() {
                    *failure = Some(broken_frame(source));
                    let _ = frame.decode_blocks(&END_OF_FRAME[..], BlockDecodingStrategy::All);
                }
            } else if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum()) {
                return Err(io::Error::other(translatable("its checksum is wrong")));
            } else if source.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match frame.reset(&mut *source) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => {
                        io::copy(&mut source.take(length.into()), &mut io::sink())?;
                    }
                    begun => begun.map_err(|_| broken_frame(source))?,
                }
            }
        }
        frame.read(buffer)
    }
}
