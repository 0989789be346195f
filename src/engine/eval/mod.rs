//! Judging a quiet position, with a network whose hidden layer is kept up to date move by move.

mod draws;
mod endgame;
pub(crate) mod head;
mod king_and_pawn;
pub(crate) mod network;
pub(crate) mod vector;

use arrayvec::ArrayVec;

use super::value::{MAX_PLY, PER_CENTIPAWN};
use crate::rules::{Bitboard, Board, Color, Position, Square};
use network::{Network, OUTPUT_CENTIPAWNS, Perspective};
use vector::{InputRow, Row, Vectors};

/// A board and the hidden layer's sums for it, as each side sees it.
#[derive(Clone)]
struct Accumulator {
    sums: [Row; 2],
    perspectives: [Perspective; 2],
    board: Board,
}

/// Holds an accumulator for each half-move of a line. Each is made from the one before by the difference
/// between their boards, so it is right whatever that one holds, and quick when it is one move away.
pub struct Evaluator {
    network: &'static Network,
    vectors: Vectors,
    /// The first is the empty board, and the root comes next.
    accumulators: Vec<Accumulator>,
    /// For each perspective, the last board that a king's move led to, and its sums. The next is seldom far from it.
    refreshed: Vec<(Board, Row)>,
}

impl Default for Evaluator {
    fn default() -> Evaluator {
        let network: &Network = &network::EMBEDDED;
        let empty = Accumulator {
            sums: [(*network.bias).clone(), (*network.bias).clone()],
            perspectives: Color::ALL.map(|side| Perspective::new(side, Square::A1)),
            board: Board::EMPTY,
        };
        let refreshed = vec![(Board::EMPTY, (*network.bias).clone()); Perspective::COUNT];
        Evaluator { network, vectors: Vectors::best(), accumulators: vec![empty; MAX_PLY + 2], refreshed }
    }
}

impl Evaluator {
    /// Makes `position` the one that those a half-move deeper are worked out from.
    pub fn enter(&mut self, position: &Position, ply: usize) {
        let [earlier, accumulator, ..] = &mut self.accumulators[ply..] else { return };
        let (board, network, vectors) = (position.board(), self.network, self.vectors);
        for side in Color::ALL {
            let (perspective, sums) =
                (Perspective::new(side, position.king(side)), &mut accumulator.sums[side as usize]);
            let mut update = |from: &Board, base: &Row| {
                let (mut added, mut removed, changed) = (Rows::new(), Rows::new(), board.difference(from));
                push_rows(&mut added, network, perspective, board, changed);
                push_rows(&mut removed, network, perspective, from, changed);
                vectors.combine(sums, base, &added, &removed);
            };
            if perspective == earlier.perspectives[side as usize] {
                update(&earlier.board, &earlier.sums[side as usize]);
            } else {
                let (last_board, last_sums) = &mut self.refreshed[perspective.index()];
                update(last_board, last_sums);
                *last_board = *board;
                last_sums.clone_from(sums);
            }
            accumulator.perspectives[side as usize] = perspective;
        }
        accumulator.board = *board;
    }

    /// Enters `position`, and gives its worth to the mover in the search's units.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> i32 {
        self.enter(position, ply);
        let (sums, us) = (&self.accumulators[ply + 1].sums, position.side_to_move());
        let head = &self.network.heads[network::head_for(position.board().occupied().len())];
        let output = head.run(self.vectors, [&sums[us as usize], &sums[!us as usize]]).output;
        let worth = (output * (OUTPUT_CENTIPAWNS * PER_CENTIPAWN as f32)) as i32;
        endgame::refine(position, worth)
    }
}

type Rows<'a> = ArrayVec<&'a InputRow, 64>;

#[inline(always)]
fn push_rows<'a>(
    rows: &mut Rows<'a>,
    network: &'a Network,
    perspective: Perspective,
    board: &Board,
    squares: Bitboard,
) {
    for square in squares & board.occupied() {
        if let Some(piece) = board.piece_at(square) {
            rows.push(&network.inputs[perspective.input(square, piece)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn afresh(position: &Position) -> i32 {
        Evaluator::default().evaluate(position, 0)
    }

    fn with_colours_swapped(position: &Position) -> Position {
        let fen = position.fen();
        let swap = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let ranks: Vec<String> =
            fen.split(' ').next().unwrap().rsplit('/').map(|rank| rank.chars().map(swap).collect()).collect();
        let side = if position.side_to_move() == Color::White { 'b' } else { 'w' };
        Position::from_fen(&format!("{} {side}", ranks.join("/"))).unwrap()
    }

    fn random_games(mut visit: impl FnMut(&Position, usize)) {
        let mut random = fastrand::Rng::with_seed(2);
        for number in [518, 0, 333, 959] {
            let mut position = Position::chess960(number).unwrap();
            for half_moves in 0..300 {
                visit(&position, half_moves);
                let Some(&mv) = random.choice(&position.legal_moves()) else { break };
                position = position.play_unchecked(mv);
            }
        }
    }

    #[test]
    fn both_colours_are_judged_alike() {
        random_games(|position, _| assert_eq!(afresh(position), afresh(&with_colours_swapped(position))));
    }

    #[test]
    fn updating_equals_starting_afresh_even_from_an_unrelated_position() {
        let mut evaluator = Evaluator::default();
        random_games(|position, half_moves| {
            if half_moves % 7 != 3 {
                assert_eq!(evaluator.evaluate(position, half_moves % MAX_PLY), afresh(position), "{position:?}");
            }
        });
    }

    #[test]
    fn the_network_knows_the_pieces_by_their_worth() {
        let without = |back_rank: &str, pawns: &str| {
            afresh(&format!("{back_rank}/{pawns}/8/8/8/8/PPPPPPPP/RNBQKBNR w").parse().unwrap()) / PER_CENTIPAWN
        };
        let worths = [
            without("rnbqkbnr", "pppppppp"),
            without("rnbqkbnr", "pppp1ppp"),
            without("r1bqkbnr", "pppppppp"),
            without("rnb1kbnr", "pppppppp"),
        ];
        assert!((0..60).contains(&worths[0]) && worths.is_sorted_by(|a, b| a + 30 < *b), "{worths:?}");
    }
}
