//! What the board component is handed: pieces, marks and slides, laid out for the side at the bottom.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString, ToSharedString, VecModel};

use super::gesture::{Gesture, Pointer};
use super::table::Scene;
use super::{convert, models, slides, ui};
use crate::rules::{Bitboard, Board, Color, Piece, Role, Square};
use crate::store::Settings;

/// How the board faces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Facing {
    pub bottom: Color,
    pub face_to_face: bool,
}

impl Facing {
    pub fn of(bottom: Color) -> Facing {
        Facing { bottom, face_to_face: false }
    }

    /// Turns a square's number into its cell's, and back.
    fn mirror(self, index: usize) -> usize {
        index ^ if self.bottom == Color::White { 56 } else { 7 }
    }

    /// Column and row.
    fn place(self, square: Square) -> (i32, i32) {
        let cell = self.mirror(square as usize) as i32;
        (cell % 8, cell / 8)
    }

    fn piece(self, piece: Option<Piece>) -> ui::Piece {
        piece.map(|piece| convert::piece(piece, self.face_to_face && piece.color != self.bottom)).unwrap_or_default()
    }

    pub fn pointer(self, step: &ui::PointerStep) -> Pointer {
        let ui::PointerStep { x, y, square_size, finger, .. } = *step;
        let is_on_board = (0.0..8.0).contains(&x) && (0.0..8.0).contains(&y);
        let square = is_on_board.then(|| Square::ALL[self.mirror(y as usize * 8 + x as usize)]);
        Pointer { x, y, square_size, square, finger }
    }
}

pub fn show_lift(window: &ui::AppWindow, held: Option<(Piece, Pointer)>, facing: Facing, settings: &Settings) {
    let lift = held.map(|(piece, at)| ui::Lift {
        piece: facing.piece(Some(piece)),
        x: at.x,
        y: at.y,
        is_enlarged: at.finger != 0 && settings.enlarge_dragged_piece,
    });
    window.global::<ui::Table>().set_lift(lift.unwrap_or_default());
}

pub struct BoardView {
    cells: Rc<VecModel<ui::Cell>>,
    slides: Rc<VecModel<ui::Slide>>,
    promotions: Rc<VecModel<ui::Piece>>,
    shown: Option<(Board, Facing)>,
    /// The targets of the slides.
    sliding: Bitboard,
}

impl BoardView {
    pub fn new(window: &ui::AppWindow) -> BoardView {
        let view = BoardView {
            cells: Rc::default(),
            slides: Rc::default(),
            promotions: Rc::default(),
            shown: None,
            sliding: Bitboard::EMPTY,
        };
        window.global::<ui::Table>().set_cells(view.cells.clone().into());
        window.global::<ui::Table>().set_slides(view.slides.clone().into());
        view
    }

    /// Puts the pieces in their cells at once. The next position will not be slid to either.
    pub fn stop_sliding(&mut self) {
        self.shown = None;
    }

    /// `targets` are those of the selected piece.
    pub fn show(
        &mut self,
        window: &ui::AppWindow,
        scene: &Scene,
        targets: Bitboard,
        gesture: &mut Gesture,
        settings: &Settings,
    ) {
        let (facing, table) = (scene.facing, window.global::<ui::Table>());
        self.update_slides(&scene.board, facing, gesture, settings);
        let dotted = if settings.legal_move_dots && gesture.promoting().is_none() { targets } else { Bitboard::EMPTY };
        models::sync(&self.cells, cells(scene, dotted, gesture, self.sliding));

        let arrow = scene.arrow.map(|mv| {
            let to = if mv.is_entered_by(mv.destination()) { mv.destination() } else { mv.to() };
            let ((from_column, from_row), (column, row)) = (facing.place(mv.from()), facing.place(to));
            ui::Arrow { is_shown: true, from_column, from_row, column, row }
        });
        table.set_arrow(arrow.unwrap_or_default());

        let promoting = gesture.promoting().and_then(|intent| Some((intent, scene.board.piece_at(intent.from)?.color)));
        let pieces = promoting.iter().flat_map(|&(_, color)| Role::PROMOTIONS.map(|role| Piece::new(color, role)));
        models::sync(&self.promotions, pieces.map(|piece| facing.piece(Some(piece))));
        let (column, row) = promoting.map(|(intent, _)| facing.place(intent.to)).unwrap_or_default();
        table.set_promotion(ui::PromotionOffer { pieces: self.promotions.clone().into(), column, row });
        table.set_ignores_touches(gesture.is_interrupted());
    }

    fn update_slides(&mut self, board: &Board, facing: Facing, gesture: &mut Gesture, settings: &Settings) {
        let (dropped_from, in_hand) = (gesture.dropped_from.take(), gesture.lifted().map(|(from, _)| from));
        let before = self.shown.replace((*board, facing));
        let is_held =
            in_hand.or(gesture.promoting().map(|intent| intent.from)).is_some_and(|from| self.sliding.contains(from));
        if before == self.shown && !is_held {
            return;
        }
        let mut slides = match before {
            Some((before, faced)) if faced == facing && settings.animation => slides::between(&before, board),
            _ => Vec::new(),
        };
        slides.retain(|slide| Some(slide.from) != dropped_from && Some(slide.to) != in_hand);
        self.sliding = slides.iter().map(|slide| slide.to).collect();
        let rows = slides.into_iter().map(|slide| {
            let ((from_column, from_row), (column, row)) = (facing.place(slide.from), facing.place(slide.to));
            let (piece, captured) = (facing.piece(Some(slide.piece)), facing.piece(slide.captured));
            ui::Slide { piece, captured, from_column, from_row, column, row }
        });
        // Replacing every row makes new elements, and a slide starts when its element is made.
        self.slides.set_vec(rows.collect::<Vec<_>>());
    }
}

/// Row by row from the top left, with no marks.
pub fn plain_cells(board: &Board, facing: Facing) -> impl Iterator<Item = (Square, ui::Cell)> {
    (0..64).map(move |index| {
        let square = Square::ALL[facing.mirror(index)];
        (square, ui::Cell { piece: facing.piece(board.piece_at(square)), ..ui::Cell::default() })
    })
}

fn cells(scene: &Scene, dotted: Bitboard, gesture: &Gesture, sliding: Bitboard) -> Vec<ui::Cell> {
    let last_squares: Bitboard = (scene.last_move.iter())
        .flat_map(|mv| [mv.from(), if mv.destination() == mv.from() { mv.to() } else { mv.destination() }])
        .collect();
    let premove: Bitboard = scene.premove.iter().flat_map(|intent| [intent.from, intent.to]).collect();
    let ghost = gesture.lifted().map(|(from, _)| from).or(gesture.promoting().map(|intent| intent.from));

    let mark = |(index, (square, plain)): (usize, (Square, ui::Cell))| {
        let edge = |is_edge: bool, label: char| if is_edge { label.into() } else { SharedString::new() };
        ui::Cell {
            name: square.to_shared_string(),
            file: edge(index >= 56, square.file().letter()),
            rank: edge(index.is_multiple_of(8), square.rank().digit()),
            piece: plain.piece,
            is_ghost: ghost == Some(square),
            is_sliding: sliding.contains(square),
            is_check: scene.checked == Some(square),
            highlight: match square {
                _ if gesture.selected() == Some(square) => ui::Highlight::Selected,
                _ if premove.contains(square) => ui::Highlight::Premove,
                _ if scene.hinted == Some(square) => ui::Highlight::Hint,
                _ if last_squares.contains(square) => scene.last_move_mark,
                _ => ui::Highlight::None,
            },
            dot: if dotted.contains(square) { scene.dot } else { ui::Dot::None },
            threat: match (scene.threats.attacked.contains(square), scene.threats.undefended.contains(square)) {
                (true, true) => ui::Threat::Hanging,
                (true, false) => ui::Threat::Attacked,
                (false, true) => ui::Threat::Undefended,
                (false, false) => ui::Threat::None,
            },
        }
    };
    plain_cells(&scene.board, scene.facing).enumerate().map(mark).collect()
}
