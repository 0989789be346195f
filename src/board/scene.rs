//! What passes between the driver and the markup. `board/types.slint` has the twin of each type, and explains them.
//! Every crate that compiles the markup gets types of its own, so the driver cannot name those.

use std::rc::Rc;

use slint::{Color, Model, SharedString, VecModel};

use crate::rules;
pub use crate::rules::Color as Side;
pub use crate::store::PieceSet;
use crate::study::marks;
use crate::variants::{self, Kind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    None,
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Man,
    CrownedMan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub role: Role,
    pub side: Side,
    pub upside_down: bool,
}

const CHESS_ROLES: [Role; 6] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

impl Role {
    pub fn chess(self) -> Option<rules::Role> {
        CHESS_ROLES.iter().position(|&known| known == self).map(|index| rules::Role::ALL[index])
    }
}

impl Piece {
    pub const NONE: Piece = Piece { role: Role::None, side: Side::White, upside_down: false };

    pub fn of(piece: variants::Piece, upside_down: bool) -> Piece {
        let role = match piece.kind {
            Kind::Chess(role) => CHESS_ROLES[role as usize],
            Kind::Man => Role::Man,
            Kind::King => Role::CrownedMan,
        };
        Piece { role, side: piece.color, upside_down }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    None,
    LastMove,
    Selected,
    Premove,
    Hint,
    Right,
    Wrong,
    MustCapture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dot {
    None,
    Move,
    Premove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    None,
    Attacked,
    Undefended,
    Hanging,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
    pub is_dark: bool,
    pub name: SharedString,
    pub file: SharedString,
    pub rank: SharedString,
    pub piece: Piece,
    pub is_ghost: bool,
    pub is_sliding: bool,
    pub is_check: bool,
    pub highlight: Highlight,
    pub dot: Dot,
    pub threat: Threat,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    pub piece: Piece,
    pub from_column: i32,
    pub from_row: i32,
    pub column: i32,
    pub row: i32,
    pub leg: i32,
    pub legs: i32,
    pub captured: Piece,
    pub captured_column: i32,
    pub captured_row: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lift {
    pub piece: Piece,
    pub x: f32,
    pub y: f32,
    pub is_enlarged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pen {
    Hint,
    Green,
    Red,
    Yellow,
    Blue,
}

impl From<marks::Pen> for Pen {
    fn from(pen: marks::Pen) -> Pen {
        [Pen::Green, Pen::Red, Pen::Yellow, Pen::Blue][pen as usize]
    }
}

impl Pen {
    /// A hint's is not for drawing with.
    pub fn of_marks(self) -> Option<marks::Pen> {
        [marks::Pen::Green, marks::Pen::Red, marks::Pen::Yellow, marks::Pen::Blue]
            .into_iter()
            .find(|&it| self == it.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub pen: Pen,
    pub from_column: i32,
    pub from_row: i32,
    pub column: i32,
    pub row: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Promotion {
    pub piece: Piece,
    pub column: i32,
    pub row: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub files: i32,
    pub ranks: i32,
    pub span: i32,
    pub left: f32,
    pub top: f32,
    pub is_sparse: bool,
    pub starts_dark: bool,
    pub ignores_touches: bool,
}

/// Its copies share their lists.
#[derive(Clone, Default)]
pub struct BoardScene {
    pub frame: Frame,
    pub cells: Rc<VecModel<Cell>>,
    pub slides: Rc<VecModel<Slide>>,
    pub lifts: Rc<VecModel<Lift>>,
    pub arrows: Rc<VecModel<Arrow>>,
    pub promotions: Rc<VecModel<Promotion>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

#[derive(Clone, Copy, Debug)]
pub struct PointerStep {
    pub phase: PointerPhase,
    pub x: f32,
    pub y: f32,
    pub square_size: f32,
    pub finger: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEventKind {
    Pointer,
    Tap,
    Promote,
    WheelUp,
    WheelDown,
    Release,
    Draw,
    Look,
}

#[derive(Clone, Copy, Debug)]
pub struct BoardEvent {
    pub kind: BoardEventKind,
    pub step: PointerStep,
    pub pen: Pen,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Piece,
    Shape,
    DarkSquares,
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub kind: PictureKind,
    pub width: i32,
    pub height: i32,
    pub piece: Piece,
    pub set: PieceSet,
    pub commands: SharedString,
    pub view_width: f32,
    pub view_height: f32,
    pub stroke_width: f32,
    pub tint: Color,
}

/// Updates a list without redrawing what has not changed.
pub(crate) fn sync<T: Clone + PartialEq + 'static>(model: &VecModel<T>, rows: impl IntoIterator<Item = T>) {
    let mut count = 0;
    for row in rows {
        match model.row_data(count) {
            Some(shown) if shown == row => {}
            Some(_) => model.set_row_data(count, row),
            None => model.push(row),
        }
        count += 1;
    }
    while model.row_count() > count {
        model.remove(model.row_count() - 1);
    }
}
