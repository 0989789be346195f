//! Reading the `info` lines of another engine.

use crate::engine::Score;
use crate::rules::{Move, Position};

/// A line of play that an engine reports, with its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    /// From 1, the best.
    pub rank: usize,
    pub score: Score,
    /// As far as it is legal. It is never empty.
    pub moves: Vec<Move>,
    /// The position after them.
    pub end: Position,
}

impl Info {
    /// `None` for any other output, and for a line that lacks a score or a legal first move.
    pub fn read(text: &str, position: &Position) -> Option<Info> {
        let mut words = text.split_ascii_whitespace();
        words.next().filter(|&word| word == "info")?;
        let (mut rank, mut score, mut moves, mut end) = (1, None, Vec::new(), *position);
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "multipv" => rank = words.next()?.parse().ok()?,
                "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
                "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
                "pv" => {
                    while let Some(mv) = words.next().and_then(|word| end.parse_move(word).ok()) {
                        end = end.play_unchecked(mv);
                        moves.push(mv);
                    }
                }
                _ => {}
            }
        }
        (!moves.is_empty()).then_some(Info { rank, score: score?, moves, end })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_read_as_far_as_it_is_legal() {
        let start = Position::default();
        let info = Info::read("info depth 3 multipv 2 score cp -14 upperbound nodes 9 pv e2e4 e7e5 e4e5", &start);
        let info = info.unwrap();
        assert_eq!((info.rank, info.score, info.moves.len()), (2, Score::Centipawns(-14), 2));
        assert_eq!(Info::read("info pv e2e4 score mate -3", &start).unwrap().score, Score::Mate(-3));
        for other in ["info string score cp 1 pv e2e4", "info score cp 5 pv e2e5", "info pv e2e4", "bestmove e2e4"] {
            assert_eq!(Info::read(other, &start), None, "{other}");
        }
    }
}
