//! One puzzle: a position, the opponent's move in it, and the answer.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use super::Themes;
use crate::rules::{Color, History, Move, MoveError, Position};
use crate::study::motif;

/// Half-moves, the opponent's first one included.
pub const MOST_MOVES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Puzzle {
    start: Position,
    /// Legal, and even in number: the opponent begins and the solver ends.
    moves: Vec<Move>,
    /// The player's own mistakes have none.
    pub rating: Option<u16>,
    pub themes: Themes,
}

/// Tells puzzles apart by what is on the board, wherever they came from. It is stored, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PuzzleKey(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("move {number}: {cause}")]
    Move { number: usize, cause: MoveError },
    #[error("move {0} is not legal")]
    Illegal(usize),
    #[error("it needs the opponent's move and an answer to it")]
    TooShort,
    #[error("the moves should start with the opponent's and end with the solver's, but there are {0}")]
    Odd(usize),
    #[error("it has more than {MOST_MOVES} moves")]
    TooLong,
}

impl Puzzle {
    /// It has no rating or themes yet.
    pub fn new(start: Position, moves: Vec<Move>) -> Result<Puzzle, PuzzleError> {
        let legal = motif::follow(&start, &moves).len() - 1;
        if legal < moves.len() { Err(PuzzleError::Illegal(legal + 1)) } else { Puzzle::of_legal(start, moves) }
    }

    /// `moves` are in UCI or SAN, with spaces between them.
    pub fn parse(start: Position, moves: &str) -> Result<Puzzle, PuzzleError> {
        let (mut position, mut parsed) = (start, Vec::new());
        for word in moves.split_whitespace().take(MOST_MOVES + 1) {
            let mv =
                position.parse_move(word).map_err(|cause| PuzzleError::Move { number: parsed.len() + 1, cause })?;
            position = position.play_unchecked(mv);
            parsed.push(mv);
        }
        Puzzle::of_legal(start, parsed)
    }

    fn of_legal(start: Position, moves: Vec<Move>) -> Result<Puzzle, PuzzleError> {
        match moves.len() {
            0 | 1 => Err(PuzzleError::TooShort),
            count if count > MOST_MOVES => Err(PuzzleError::TooLong),
            count if count % 2 == 1 => Err(PuzzleError::Odd(count)),
            _ => Ok(Puzzle { start, moves, rating: None, themes: Themes::NONE }),
        }
    }

    /// With the themes that its solution shows.
    pub fn labelled(self) -> Puzzle {
        Puzzle { themes: Themes::of(&self), ..self }
    }

    /// Before the opponent's move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The solver's moves and the replies between them.
    pub fn solution(&self) -> &[Move] {
        &self.moves[1..]
    }

    pub fn solver(&self) -> Color {
        !self.start.side_to_move()
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> Vec<Position> {
        motif::follow(&self.start, &self.moves)
    }

    /// The first `count` moves as a game.
    pub fn history(&self, count: usize) -> History {
        let mut history = History::new(self.start);
        self.moves.iter().take(count).for_each(|&mv| history.play_unchecked(mv));
        history
    }

    pub fn moves_in_uci(&self) -> String {
        let variant = self.start.implied_variant();
        self.moves.iter().map(|mv| mv.uci(variant)).collect::<Vec<_>>().join(" ")
    }

    pub fn key(&self) -> PuzzleKey {
        let mut hasher = SipHasher13::new();
        // The counters at the end of a FEN make no difference to a puzzle.
        self.start.fen().split(' ').take(4).for_each(|field| hasher.write(field.as_bytes()));
        hasher.write(self.moves_in_uci().as_bytes());
        PuzzleKey(hasher.finish())
    }
}

/// The moves are replayed, never trusted.
#[derive(Serialize, Deserialize)]
struct Stored {
    fen: String,
    moves: String,
    rating: Option<u16>,
    themes: Themes,
}

impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Stored {
        Stored { fen: puzzle.start.fen(), moves: puzzle.moves_in_uci(), rating: puzzle.rating, themes: puzzle.themes }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = String;

    fn try_from(Stored { fen, moves, rating, themes }: Stored) -> Result<Puzzle, String> {
        let start = Position::from_fen(&fen).map_err(|error| error.to_string())?;
        Ok(Puzzle { rating, themes, ..Puzzle::parse(start, &moves).map_err(|error| error.to_string())? })
    }
}
