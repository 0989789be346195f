//! Stockfish 15.1's evaluation, worked out here from the network that its `export_net` command writes.
//!
//! Asking Stockfish over UCI takes twenty times as long. Its network only labels positions: none of its weights are
//! kept, and ours has another shape.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::cpu;
use crate::lab::{Result, work};
use crate::rules::{Board, Color, File, Piece, Position, Role, Square};

const WIDTH: usize = 1024;
const HALF: usize = WIDTH / 2;
/// The squares of ten kinds of piece and of the kings, for each of the king's 32 places.
const INPUTS: usize = 32 * 11 * 64;
const STACKS: usize = 8;
/// The file's length without its description, which is at its start.
const WEIGHT_BYTES: usize = 47_001_412;
/// Stockfish's units in 100 centipawns.
const PAWN: f32 = 361.0;

#[derive(Clone)]
#[repr(align(64))]
struct Sums {
    neurons: [i16; WIDTH],
    /// A plain sum of the inputs' values, for each stack.
    direct: [i32; STACKS],
}

struct Layer<const IN: usize, const OUT: usize> {
    biases: [i32; OUT],
    weights: Vec<[i16; IN]>,
}

/// The layers that follow the first. The number of pieces chooses a stack.
struct Stack(Layer<WIDTH, 16>, Layer<32, 32>, Layer<32, 1>);

pub struct Teacher {
    bias: Sums,
    inputs: Vec<Sums>,
    stacks: Vec<Stack>,
}

/// Takes numbers from the front of the file, whose length has been checked.
struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    fn take<T, const BYTES: usize, const COUNT: usize>(&mut self, read: fn([u8; BYTES]) -> T) -> [T; COUNT] {
        let (taken, rest) = self.0.split_at(BYTES * COUNT);
        self.0 = rest;
        std::array::from_fn(|index| read(taken.as_chunks().0[index]))
    }

    fn skip_checksum(&mut self) {
        self.0 = &self.0[4..];
    }

    fn layer<const IN: usize, const OUT: usize>(&mut self) -> Layer<IN, OUT> {
        let biases = self.take(i32::from_le_bytes);
        Layer { biases, weights: (0..OUT).map(|_| self.take(i8::from_le_bytes).map(i16::from)).collect() }
    }
}

impl Teacher {
    pub fn from_stockfish(program: &Path) -> Result<Teacher> {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(program);
        let started = command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
        let mut process = started.map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        process.stdin.take().ok_or("Stockfish has no pipe")?.write_all(b"export_net network\nquit\n")?;
        process.wait()?;
        let teacher = work::read(&folder.path().join("network")).ok().and_then(|bytes| Teacher::read(&bytes));
        Ok(teacher.ok_or_else(|| format!("{} is not Stockfish 15.1", program.display()))?)
    }

    fn read(bytes: &[u8]) -> Option<Teacher> {
        let description = u32::from_le_bytes(*bytes.get(8..)?.first_chunk()?) as usize;
        let mut numbers = Numbers(bytes.get(12 + description..).filter(|rest| rest.len() == WEIGHT_BYTES)?);
        numbers.skip_checksum();
        let mut row = || Sums { neurons: numbers.take(i16::from_le_bytes), direct: [0; STACKS] };
        let (bias, mut inputs) = (row(), (0..INPUTS).map(|_| row()).collect::<Vec<_>>());
        for input in &mut inputs {
            input.direct = numbers.take(i32::from_le_bytes);
        }
        let stack = |_| {
            numbers.skip_checksum();
            Stack(numbers.layer(), numbers.layer(), numbers.layer())
        };
        Some(Teacher { bias, inputs, stacks: (0..STACKS).map(stack).collect() })
    }

    fn input(&self, side: Color, king: Square, square: Square, piece: Piece) -> &Sums {
        let turn = 56 * side as usize + 7 * usize::from(king.file() < File::E);
        let king = king as usize ^ turn;
        let place = 31 - king / 8 * 4 - king % 4;
        let kind = 2 * piece.role as usize + usize::from(piece.color != side && piece.role != Role::King);
        &self.inputs[(place * 11 + kind) * 64 + (square as usize ^ turn)]
    }
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    #[inline(always)]
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            for index in 0..IN {
                *output += i32::from(weights[index]) * i32::from(inputs[index]);
            }
        }
        outputs
    }
}

/// One thread's use of the teacher. It keeps the last board for each place of each king, and works from the difference.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    last: Vec<(Board, Sums)>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Labeller<'a> {
        Labeller { teacher, last: vec![(Board::EMPTY, teacher.bias.clone()); 2 * 64] }
    }

    /// For the mover. As in Stockfish's search, the network's answer counts for more when there are more pieces.
    pub fn centipawns(&mut self, position: &Position) -> f32 {
        let worths = [(Role::Knight, 781), (Role::Bishop, 825), (Role::Rook, 1276), (Role::Queen, 2538)];
        let material: usize = worths.iter().map(|&(role, worth)| position.board().role(role).len() * worth).sum();
        self.network_centipawns(position) * (0.967 + material as f32 / 59_300.0)
    }

    /// What Stockfish's `eval` command prints as the network's evaluation, but for the mover.
    fn network_centipawns(&mut self, position: &Position) -> f32 {
        cpu::at_best(
            #[inline(always)]
            || {
                let us = position.side_to_move();
                let stack = (position.board().occupied().len() - 1) / 4;
                let (mut products, mut direct) = ([0; WIDTH], [0; 2]);
                for (index, side) in [us, !us].into_iter().enumerate() {
                    let sums = self.sums(position, side);
                    direct[index] = sums.direct[stack];
                    for neuron in 0..HALF {
                        let clipped = |neuron: usize| sums.neurons[neuron].clamp(0, 127);
                        products[index * HALF + neuron] = (clipped(neuron) * clipped(neuron + HALF)) >> 7;
                    }
                }
                let Stack(second, third, last) = &self.teacher.stacks[stack];
                let (second, clip) = (second.apply(&products), |sum: i32| (sum >> 6).clamp(0, 127) as i16);
                let mut activations = [0; 32];
                for (index, &sum) in second[..15].iter().enumerate() {
                    activations[index] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
                    activations[15 + index] = clip(sum);
                }
                let [layered] = last.apply(&third.apply(&activations).map(clip));
                // The second layer's last neuron goes straight to the output.
                let total = (direct[0] - direct[1]) / 2 + layered + second[15] * 600 * 16 / (127 * 64);
                total as f32 / 16.0 * 100.0 / PAWN
            },
        )
    }

    #[inline(always)]
    fn sums(&mut self, position: &Position, side: Color) -> &Sums {
        let (king, board) = (position.king(side), position.board());
        let (before, sums) = &mut self.last[side as usize * 64 + king as usize];
        for square in board.difference(before) {
            if let Some(piece) = before.piece_at(square) {
                let input = self.teacher.input(side, king, square, piece);
                sums.neurons.iter_mut().zip(&input.neurons).for_each(|(sum, weight)| *sum = sum.wrapping_sub(*weight));
                sums.direct.iter_mut().zip(&input.direct).for_each(|(sum, weight)| *sum -= weight);
            }
            if let Some(piece) = board.piece_at(square) {
                let input = self.teacher.input(side, king, square, piece);
                sums.neurons.iter_mut().zip(&input.neurons).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
                sums.direct.iter_mut().zip(&input.direct).for_each(|(sum, weight)| *sum += weight);
            }
        }
        *before = *board;
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_teacher_says_what_stockfish_says() {
        let program = Path::new("/usr/games/stockfish");
        let mut random = fastrand::Rng::with_seed(1);
        let next = |position: &Position| random.choice(&position.legal_moves()).map(|&mv| position.play_unchecked(mv));
        let game = std::iter::successors(Some(Position::default()), next).take(240).step_by(3);
        let positions: Vec<Position> = game.filter(|position| !position.is_check()).collect();

        let mut stockfish = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let questions: String = positions.iter().map(|each| format!("position fen {}\neval\n", each.fen())).collect();
        stockfish.stdin.take().unwrap().write_all(questions.as_bytes()).unwrap();
        let answers = String::from_utf8(stockfish.wait_with_output().unwrap().stdout).unwrap();
        let pawns = |line: &str| line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse::<f32>().ok();
        let answers: Vec<f32> = answers.lines().filter_map(pawns).collect();
        assert!(answers.len() == positions.len() && answers.len() > 40);

        let teacher = Teacher::from_stockfish(program).unwrap();
        let mut labeller = Labeller::new(&teacher);
        for (position, pawns) in positions.iter().zip(answers) {
            let for_mover = 100.0 * if position.side_to_move() == Color::White { pawns } else { -pawns };
            let ours = labeller.network_centipawns(position);
            assert!((ours - for_mover).abs() < 1.0, "{ours} for {for_mover} in {position:?}");
        }
    }
}
