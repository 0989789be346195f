//! Another engine's opinion of moves, kept on disk so that no move is judged twice.

use std::path::Path;

use crate::engine::external::External;
use crate::engine::{Budget, Stop};
use crate::lab::Result;
use crate::lab::memo::Memo;
use crate::rules::{History, Move, Variant};
use crate::study::{Appraisal, Eval};

/// The move searched, and what it leads to.
type Opinion = (String, Eval);

pub struct Judge {
    depth: u32,
    known: Memo<Opinion>,
}

impl Judge {
    pub fn open(path: &Path, depth: u32) -> Result<Judge> {
        Ok(Judge { depth, known: Memo::open(path)? })
    }

    /// The points of win% by which `mv` falls short of the best move.
    pub fn loss(&self, engine: &mut External, game: &History, mv: Move) -> Result<f32> {
        let (best, most) = self.opinion(engine, game, &[])?;
        if best == mv.uci(Variant::Standard) {
            return Ok(0.0);
        }
        let mover = game.position().side_to_move();
        Ok((most.win_percent(mover) - self.opinion(engine, game, &[mv])?.1.win_percent(mover)).max(0.0))
    }

    /// Its line is the best move alone.
    pub fn appraise(&self, engine: &mut External, game: &History) -> Result<Appraisal> {
        if let Some(end) = Appraisal::at_end(game) {
            return Ok(end);
        }
        let (best, eval) = self.opinion(engine, game, &[])?;
        Ok(Appraisal { eval, line: vec![game.position().parse_move(&best)?] })
    }

    fn opinion(&self, engine: &mut External, game: &History, among: &[Move]) -> Result<Opinion> {
        self.known.answer(format!("{:?} {among:?} {}", game.position(), self.depth), || {
            let ranked = engine.choose_among(game, among, &Budget::new().depth(self.depth), 1, &Stop::new())?;
            let best = ranked.first().ok_or("the judge gave no move")?;
            Ok((best.mv.uci(Variant::Standard), Eval::of(best.score, game.position().side_to_move())))
        })
    }
}
