//! A labelled position, and the shard files that hold them.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::engine::eval::network::Perspective;
use crate::lab::{Result, work};
use crate::rules::{Bitboard, Color, Piece, Position, Role, Square};

const MAGIC: &[u8] = b"touchmove shard 1\n";
const EXTENSION: &str = "shard";
const BYTES: usize = 26;

/// The board is turned so that White is to move. It holds the occupied squares (8 bytes), half a byte
/// for the piece on each (16), and the mover's centipawns (2), all little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample([u8; BYTES]);

impl Sample {
    /// The position has at most 32 pieces.
    pub fn new(position: &Position, centipawns: i16) -> Sample {
        let mover = position.side_to_move();
        let turn = if mover == Color::White { 0 } else { 56 };
        let (mut bytes, mut occupied) = ([0; BYTES], 0_u64);
        for square in 0..64 {
            if let Some(piece) = position.piece_at(Square::from_low_bits(square ^ turn)) {
                let place = occupied.count_ones() as usize;
                bytes[8 + place / 2] |= (piece.role as u8 + 6 * u8::from(piece.color != mover)) << (place % 2 * 4);
                occupied |= 1 << square;
            }
        }
        bytes[..8].copy_from_slice(&occupied.to_le_bytes());
        bytes[24..].copy_from_slice(&centipawns.to_le_bytes());
        Sample(bytes)
    }

    pub fn centipawns(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    /// The mover's comes first.
    pub fn perspectives(&self) -> [Perspective; 2] {
        let mut kings = [Square::A1; 2];
        for (square, piece) in self.pieces().filter(|(_, piece)| piece.role == Role::King) {
            kings[piece.color as usize] = square;
        }
        Color::ALL.map(|side| Perspective::new(side, kings[side as usize]))
    }

    fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(std::array::from_fn(|index| self.0[index])))
    }

    pub fn piece_count(&self) -> usize {
        self.occupied().len()
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().take(32).enumerate().map(|(place, square)| {
            let code = usize::from(self.0[8 + place / 2] >> (place % 2 * 4) & 15);
            (square, Piece::new(Color::ALL[usize::from(code >= 6)], Role::ALL[code % 6]))
        })
    }
}

pub fn shard_path(folder: &Path, seed: u64) -> PathBuf {
    folder.join(format!("{seed:05}.{EXTENSION}"))
}

/// In order of their seeds.
pub fn shard_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    work::files(folder, EXTENSION)
}

pub fn write_shard(path: &Path, samples: &[Sample]) -> Result<()> {
    let bytes: Vec<u8> = MAGIC.iter().copied().chain(samples.iter().flat_map(|sample| sample.0)).collect();
    work::write(path, &bytes)
}

pub fn read_shard(path: &Path) -> Result<Vec<Sample>> {
    match work::read(path)?.strip_prefix(MAGIC).map(<[u8]>::as_chunks) {
        Some((samples, [])) if !samples.is_empty() => Ok(samples.iter().copied().map(Sample).collect()),
        _ => Err(not_whole(path).into()),
    }
}

fn not_whole(path: &Path) -> String {
    format!("{} is not a whole shard: delete it and generate it again", path.display())
}

/// Every sample, again and again, a few from each shard in turn. They need not fit in memory.
pub struct Stream<'a> {
    paths: &'a [PathBuf],
    shard_size: usize,
}

impl<'a> Stream<'a> {
    /// A shard's positions come from few games, so a batch has to draw on many shards.
    const RUN: usize = 250;

    pub fn open(paths: &'a [PathBuf], shard_size: usize) -> Result<Stream<'a>> {
        let is_whole =
            |path: &&PathBuf| path.metadata().is_ok_and(|it| it.len() == (MAGIC.len() + BYTES * shard_size) as u64);
        paths
            .iter()
            .find(|path| !is_whole(path))
            .map_or(Ok(Stream { paths, shard_size }), |path| Err(not_whole(path).into()))
    }

    pub fn read(&self, first: usize, count: usize) -> Result<Vec<Sample>> {
        let (mut samples, mut bytes) = (Vec::with_capacity(count), [0; Stream::RUN * BYTES]);
        while samples.len() < count {
            let (run, within) = ((first + samples.len()) / Stream::RUN, (first + samples.len()) % Stream::RUN);
            let start = (run / self.paths.len() * Stream::RUN + within) % self.shard_size;
            let length = (Stream::RUN - within).min(self.shard_size - start).min(count - samples.len());
            let mut file = File::open(&self.paths[run % self.paths.len()])?;
            file.seek(SeekFrom::Start((MAGIC.len() + BYTES * start) as u64))?;
            file.read_exact(&mut bytes[..BYTES * length])?;
            samples.extend(bytes.as_chunks().0[..length].iter().copied().map(Sample));
        }
        Ok(samples)
    }
}
