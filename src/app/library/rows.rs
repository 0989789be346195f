//! The library's list, made a row at a time as it is scrolled to.

use slint::{Model, ModelRc, ModelTracker, VecModel};

use crate::app::board_view::{self, Facing};
use crate::app::ui;
use crate::rules::pgn::GameResult;
use crate::rules::{Color, Setup};
use crate::store::library::{Entry, Listing};

pub struct Rows(pub Listing);

impl Model for Rows {
    type Data = ui::GameRow;

    fn row_count(&self) -> usize {
        self.0.len()
    }

    fn row_data(&self, index: usize) -> Option<ui::GameRow> {
        self.0.entry(index).as_ref().map(row)
    }

    fn model_tracker(&self) -> &dyn ModelTracker {
        &()
    }
}

/// The board, the score and the length.
pub fn pictured(placement: &str, bottom: Color, result: GameResult, half_moves: usize) -> ui::GameRow {
    let board = Setup::from_fen(placement).unwrap_or(Setup::EMPTY).board;
    let cells = board_view::plain_cells(&board, Facing::of(bottom));
    let score = |color| match result {
        GameResult::Won(winner) if winner == color => "1",
        GameResult::Won(_) => "0",
        GameResult::Drawn => "½",
        GameResult::Open => "",
    };
    ui::GameRow {
        cells: ModelRc::new(cells.map(|(_, cell)| cell).collect::<VecModel<_>>()),
        white_score: score(Color::White).into(),
        black_score: score(Color::Black).into(),
        moves: half_moves.div_ceil(2) as i32,
        ..Default::default()
    }
}

pub fn row(entry: &Entry) -> ui::GameRow {
    ui::GameRow {
        white: entry.players.white.into(),
        black: entry.players.black.into(),
        opening: entry.opening.into(),
        // `1999.??.??` is a year.
        date: entry.date.trim_end_matches(['.', '?']).replace('.', "-").into(),
        event: entry.event.into(),
        is_unfinished: entry.is_unfinished(),
        ..pictured(entry.placement, entry.own_side.unwrap_or(Color::White), entry.result, entry.half_moves)
    }
}
