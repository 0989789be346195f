//! Pictures in SVG: a board, and a QR code. `static/board.js` draws the same board.

use askama::Template;
use qrcode::QrCode;

use super::visit::Visit;
use crate::online::protocol::Summary;
use crate::rules::{Color, Position};
use crate::server::replay::{Replay, Step};
use crate::variants::History;

/// A square's side.
const UNIT: u32 = 100;

#[derive(Template)]
#[template(path = "diagram.html")]
pub struct Diagram<'a> {
    root: &'a str,
    label: std::borrow::Cow<'static, str>,
    size: (u32, u32),
    /// As a path.
    dark_squares: String,
    marks: Vec<(u32, u32)>,
    pieces: Vec<(u32, u32, char)>,
}

impl askama::filters::HtmlSafe for Diagram<'_> {}

impl<'a> Diagram<'a> {
    /// The board after `ply` half-moves.
    pub fn of(visit: &'a Visit, replay: &Replay, ply: usize, bottom: Color) -> Diagram<'a> {
        let (files, ranks) = (u32::from(replay.files), u32::from(replay.ranks));
        let corner = |file: u8, rank: u8| match (bottom, u32::from(file), u32::from(rank)) {
            (Color::White, file, rank) => (UNIT * file, UNIT * (ranks - 1 - rank)),
            (Color::Black, file, rank) => (UNIT * (files - 1 - file), UNIT * rank),
        };
        let changes = replay.steps[..=ply].iter().flat_map(|step: &Step| &step.changes);
        let board: std::collections::BTreeMap<_, _> =
            changes.map(|&(file, rank, piece)| (corner(file, rank), piece)).collect();
        let dark =
            (0..replay.ranks).flat_map(|rank| (rank % 2..replay.files).step_by(2).map(move |file| corner(file, rank)));
        Diagram {
            root: &visit.root,
            label: visit.language.text(Some("site"), "The board"),
            size: (UNIT * files, UNIT * ranks),
            dark_squares: dark.map(|(x, y)| format!("M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z")).collect(),
            marks: replay.steps[ply].marks.iter().map(|&[file, rank]| corner(file, rank)).collect(),
            pieces: board.into_iter().filter_map(|((x, y), piece)| Some((x, y, piece?))).collect(),
        }
    }

    pub fn of_position(visit: &'a Visit, position: Position, bottom: Color) -> Diagram<'a> {
        Diagram::of(visit, &Replay::of(&History::new(position.into())), 0, bottom)
    }
}

impl Visit {
    /// From the side of the player called `viewer`.
    pub fn thumbnail(&self, game: &Summary, viewer: &str) -> Diagram<'_> {
        // A summary has only the pieces, so either side may have to be the one to move.
        let position =
            ["w", "b"].into_iter().find_map(|side| Position::from_fen(&format!("{} {side}", game.placement)).ok());
        Diagram::of_position(self, position.unwrap_or_default(), game.side_of(viewer).unwrap_or(Color::White))
    }

    /// `path` is from the front page.
    pub fn qr_code(&self, path: &str) -> QrPicture {
        let code = QrCode::new(format!("{}/{path}", self.address)).ok();
        let (side, colors) = code.map(|code| (code.width(), code.into_colors())).unwrap_or_default();
        let dark = colors.into_iter().enumerate().filter(|&(_, color)| color == qrcode::Color::Dark);
        QrPicture {
            side: side + 8,
            dark: dark.map(|(at, _)| format!("M{} {}h1v1h-1z", at % side + 4, at / side + 4)).collect(),
        }
    }
}

/// With the margin of four modules that a camera needs.
#[derive(Template)]
#[template(path = "qr-code.html")]
pub struct QrPicture {
    side: usize,
    dark: String,
}

impl askama::filters::HtmlSafe for QrPicture {}
