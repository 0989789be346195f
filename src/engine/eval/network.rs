//! The evaluation network's shape and weights.
//!
//! Each side sees the board from its own end, mirrored so that its king is on the queen's side. There is
//! an input for each piece on each square, in each of seven buckets for where that king stands. They feed a
//! hidden layer, whose sums are clipped and squared. Both sides' layers feed one of eight heads, chosen by the number of pieces.

use std::sync::LazyLock;

use super::head::{Head, Tail};
use super::vector::{InputRow, Pairs, Row, SECOND_WIDTH, WIDTH};
use crate::rules::{Color, File, Piece, Square};

pub const PIECE_SQUARES: usize = 12 * 64;
pub const KING_BUCKETS: usize = 7;
pub const INPUTS: usize = KING_BUCKETS * PIECE_SQUARES;
pub const HEADS: usize = 8;
/// The centipawns that an output of 1 stands for.
pub const OUTPUT_CENTIPAWNS: f32 = 160.0;

/// Made as docs/lab.md describes.
pub static EMBEDDED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

pub struct Network {
    pub inputs: Box<[InputRow]>,
    pub bias: Box<Row>,
    pub heads: Box<[Head]>,
}

impl Network {
    pub const BYTES: usize = (INPUTS + 2) * WIDTH + HEADS * Network::HEAD_BYTES;
    const HEAD_BYTES: usize = SECOND_WIDTH * size_of::<Pairs>() + 4 * Tail::NUMBERS;

    /// From the weights in the order of the fields, little-endian. Each king bucket's are stored as their difference
    /// from the one before, which compresses better.
    pub fn from_bytes(bytes: &[u8; Network::BYTES]) -> Network {
        let (inputs, rest) = bytes.split_at(INPUTS * WIDTH);
        let (bias, heads) = rest.split_at(2 * WIDTH);
        let head = |bytes: &[u8]| {
            let (weights, numbers) = bytes.split_at(SECOND_WIDTH * size_of::<Pairs>());
            let rows = weights.as_chunks::<2>().0.as_chunks::<WIDTH>().0;
            let mut tail = Tail::default();
            tail.numbers().zip(numbers.as_chunks().0).for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
            Head { second_weights: std::array::from_fn(|row| Pairs(rows[row].map(|it| it.map(u8::cast_signed)))), tail }
        };
        let mut inputs: Box<[InputRow]> =
            inputs.as_chunks().0.iter().map(|row| InputRow(row.map(u8::cast_signed))).collect();
        for row in PIECE_SQUARES..INPUTS {
            let earlier = inputs[row - PIECE_SQUARES].0;
            inputs[row].0.iter_mut().zip(earlier).for_each(|(weight, earlier)| *weight = weight.wrapping_add(earlier));
        }
        Network {
            inputs,
            bias: Box::new(Row(std::array::from_fn(|neuron| i16::from_le_bytes(bias.as_chunks().0[neuron])))),
            heads: heads.chunks(Network::HEAD_BYTES).map(head).collect(),
        }
    }
}

pub fn head_for(piece_count: usize) -> usize {
    (piece_count.saturating_sub(1) / 4).min(HEADS - 1)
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
