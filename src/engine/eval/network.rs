//! The evaluation network's shape and weights.
//!
//! Each side sees the board from its own end, mirrored so that its king is on the queen's side. There is
//! an input for each piece on each square, in each of seven buckets for where that king stands. They feed a
//! hidden layer, whose sums are clipped and squared. Both sides' layers feed one output, chosen by the number of pieces.

use std::sync::LazyLock;

use super::vector::{InputRow, Row, WIDTH};
use crate::rules::{Color, File, Piece, Square};

pub const PIECE_SQUARES: usize = 12 * 64;
pub const KING_BUCKETS: usize = 7;
pub const INPUTS: usize = KING_BUCKETS * PIECE_SQUARES;
pub const OUTPUTS: usize = 8;
/// What stands for 1 among the output weights, which stay below 128 so that products fit in 16 bits.
pub const OUTPUT_ONE: i32 = 64;
/// The centipawns that an output of 1 stands for.
pub const OUTPUT_CENTIPAWNS: i32 = 160;

/// Made as docs/lab.md describes.
pub static EMBEDDED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

pub struct Network {
    pub inputs: Box<[InputRow]>,
    pub bias: Box<Row>,
    /// For each output, the mover's weights and the other side's.
    pub outputs: Box<[[Row; 2]]>,
    /// In centipawns.
    pub output_biases: [i16; OUTPUTS],
}

impl Network {
    pub const BYTES: usize = INPUTS * WIDTH + 2 * ((1 + 2 * OUTPUTS) * WIDTH + OUTPUTS);

    /// From the weights in the order of the fields, little-endian.
    pub fn from_bytes(bytes: &[u8; Network::BYTES]) -> Network {
        let (inputs, rest) = bytes.split_at(INPUTS * WIDTH);
        let mut weights = rest.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let mut row = || Row(std::array::from_fn(|_| weights.next().unwrap_or(0)));
        Network {
            inputs: inputs.as_chunks().0.iter().map(|row| InputRow(row.map(u8::cast_signed))).collect(),
            bias: Box::new(row()),
            outputs: (0..OUTPUTS).map(|_| [row(), row()]).collect(),
            output_biases: std::array::from_fn(|_| weights.next().unwrap_or(0)),
        }
    }
}

pub fn output_for(piece_count: usize) -> usize {
    (piece_count.saturating_sub(1) / 4).min(OUTPUTS - 1)
}

/// How one side sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective {
    side: Color,
    /// The bits of a square's number that are inverted.
    turn: u8,
    bucket: u8,
}

impl Perspective {
    pub const COUNT: usize = 4 * KING_BUCKETS;

    #[inline]
    pub fn new(side: Color, king: Square) -> Perspective {
        /// By rank and file. A king spends most of a game on its first two ranks.
        const BUCKETS: [[u8; 4]; 8] = [[0, 0, 1, 2], [3, 3, 4, 4], [5; 4], [5; 4], [6; 4], [6; 4], [6; 4], [6; 4]];
        let turn = 56 * side as u8 + 7 * u8::from(king.file() >= File::E);
        let seen = usize::from(king as u8 ^ turn);
        Perspective { side, turn, bucket: BUCKETS[seen / 8 % 8][seen % 4] }
    }

    /// Each has its own, below [`Perspective::COUNT`].
    #[inline]
    pub fn index(self) -> usize {
        4 * usize::from(self.bucket) + 2 * self.side as usize + usize::from(self.turn & 1)
    }

    #[inline]
    pub fn input(self, square: Square, piece: Piece) -> usize {
        let kind = 12 * usize::from(self.bucket) + 6 * usize::from(piece.color != self.side) + piece.role as usize;
        kind * 64 + usize::from(square as u8 ^ self.turn)
    }
}
