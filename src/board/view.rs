//! What the markup is handed: pieces, marks and slides, laid out for the side at the bottom.

use slint::{SharedString, ToSharedString};

use super::gesture::Gesture;
use super::model::{BoardState, Way};
use super::placement::Placement;
use super::pointer::{Facing, Pointer};
use super::scene::{self, Arrow, BoardScene, Cell, Dot, Frame, Highlight, Lift, Pen, Promotion, Threat, sync};
use super::slides::{self, Slide};
use super::viewport::Viewport;
use crate::rules::{self, Bitboard, Color};
use crate::variants::{Hop, Piece, Position, Size, Square, file_name};

/// With more squares in view, the empty ones are one picture.
pub const MOST_CELLS: usize = 300;
/// On larger squares a finger hides little.
const LEAST_SPAN_TO_ENLARGE: u8 = 7;

#[derive(Clone, Copy)]
pub struct Options {
    pub coordinates: bool,
    pub square_numbers: bool,
    pub legal_move_dots: bool,
    pub enlarge_dragged_piece: bool,
    pub animation: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            coordinates: true,
            square_numbers: true,
            legal_move_dots: true,
            enlarge_dragged_piece: true,
            animation: true,
        }
    }
}

pub struct BoardView {
    pub scene: BoardScene,
    pub viewport: Viewport,
    pub facing: Facing,
    /// The pieces that the next position slides from.
    shown: Option<Placement>,
    /// The targets of the slides.
    sliding: Vec<Square>,
    /// The move and the hint that were last brought into view.
    followed: [Option<Way>; 2],
}

impl Default for BoardView {
    fn default() -> BoardView {
        let (scene, shown, sliding, followed) = Default::default();
        BoardView {
            scene,
            viewport: Viewport::whole(Size::CHESS),
            facing: Facing::of(Color::White),
            shown,
            sliding,
            followed,
        }
    }
}

impl BoardView {
    /// Puts the pieces in their cells at once. The next position will not be slid to either.
    pub fn stop_sliding(&mut self) {
        self.shown = None;
    }

    fn place(&self, square: Square) -> (i32, i32) {
        self.facing.place(self.viewport.size, square)
    }

    pub fn show_lift(&self, held: Option<(Piece, Pointer)>, options: Options) {
        let enlarges = options.enlarge_dragged_piece && self.viewport.span >= LEAST_SPAN_TO_ENLARGE;
        let lift = |(piece, at): (Piece, Pointer)| Lift {
            piece: self.facing.piece(Some(piece)),
            x: at.x,
            y: at.y,
            is_enlarged: at.finger != 0 && enlarges,
        };
        sync(&self.scene.lifts, held.map(lift));
    }

    /// `targets` are those of the selected piece.
    pub fn show(&mut self, state: &BoardState, targets: &[Square], gesture: &mut Gesture, options: Options) {
        self.update_viewport(state, gesture);
        self.update_slides(state, gesture, options);
        self.scene.frame =
            Frame { ignores_touches: gesture.is_interrupted(), ..frame(self.viewport, self.facing, MOST_CELLS) };
        let dotted = if options.legal_move_dots && gesture.promoting().is_none() { targets } else { &[] };
        sync(&self.scene.cells, self.cells(state, dotted, gesture, options));

        // Across a zoomed board an arrow could be a very large picture, so its squares are marked instead.
        let arrow = state.arrow.iter().filter(|_| !self.viewport.is_zoomed());
        let legs = arrow.flat_map(|way| way.squares().zip(way.squares().skip(1)).collect::<Vec<_>>());
        let marks = state.marks.iter().map(|mark| (mark.pen.into(), (mark.from.into(), mark.to.into())));
        let arrows = legs.map(|leg| (Pen::Hint, leg)).chain(marks).map(|(pen, (from, to))| {
            let ((from_column, from_row), (column, row)) = (self.place(from), self.place(to));
            Arrow { pen, from_column, from_row, column, row }
        });
        sync(&self.scene.arrows, arrows);

        let promoting =
            gesture.promoting().and_then(|intent| Some((intent.to, state.pieces.piece_at(intent.from)?.color)));
        let offers = promoting.into_iter().flat_map(|(to, color)| {
            let ((column, row), facing) = (self.place(to), self.facing);
            let piece = move |role| facing.piece(Some(rules::Piece::new(color, role).into()));
            state.rules().promotions().map(move |role| Promotion { piece: piece(role), column, row })
        });
        sync(&self.scene.promotions, offers);
    }

    /// A move or a hint that is out of view is brought into it, unless a piece is in the player's hand.
    fn update_viewport(&mut self, state: &BoardState, gesture: &Gesture) {
        if self.viewport.size != state.pieces.size() {
            self.viewport = Viewport::whole(state.pieces.size());
        } else if self.facing.bottom != state.facing.bottom {
            self.viewport = self.viewport.flipped();
        }
        if std::mem::replace(&mut self.facing, state.facing) != state.facing {
            self.stop_sliding();
        }
        let [last_move, arrow] = std::mem::replace(&mut self.followed, [state.last_move.clone(), state.arrow.clone()]);
        let new_move = state.last_move.as_ref().filter(|_| state.last_move != last_move).map(Way::end);
        let new_hint = state.arrow.as_ref().filter(|_| state.arrow != arrow);
        let squares = new_move.into_iter().chain(new_hint.into_iter().flat_map(|way| [way.end(), way.from]));
        for square in squares.filter(|_| gesture.lifted().is_none()) {
            self.viewport = self.viewport.including(self.place(square));
        }
    }

    fn update_slides(&mut self, state: &BoardState, gesture: &mut Gesture, options: Options) {
        let (dropped_from, in_hand) = (gesture.dropped_from.take(), gesture.lifted().map(|(from, _)| from));
        let before = self.shown.replace(state.pieces.clone());
        let is_held = in_hand.or(gesture.promoting().map(|it| it.from)).is_some_and(|it| self.sliding.contains(&it));
        if before == self.shown && !is_held {
            return;
        }
        let mut rows = Vec::new();
        self.sliding.clear();
        if let Some(before) = before.filter(|_| options.animation) {
            let mut slides = slides::between(&before, &state.pieces, state.last_move.as_ref());
            slides.retain(|slide| Some(slide.way.from) != dropped_from && Some(slide.way.end()) != in_hand);
            self.sliding.extend(slides.iter().map(|slide| slide.way.end()));
            rows.extend(slides.iter().flat_map(|slide| self.legs(slide, &before)));
        }
        // Replacing every row makes new elements, and a slide starts when its element is made.
        self.scene.slides.set_vec(rows);
    }

    /// The last leg comes first, so that each is drawn over the pieces that later ones take.
    fn legs(&self, Slide { piece, way }: &Slide, before: &Placement) -> Vec<scene::Slide> {
        let leg = |((from, hop), leg): ((Square, &Hop), i32)| {
            let ((from_column, from_row), (column, row)) = (self.place(from), self.place(hop.to));
            let (captured_column, captured_row) = self.place(hop.taken.unwrap_or(hop.to));
            let captured = self.facing.piece(hop.taken.and_then(|square| before.piece_at(square)));
            let (piece, legs) = (self.facing.piece(Some(*piece)), way.hops.len() as i32);
            scene::Slide {
                piece,
                from_column,
                from_row,
                column,
                row,
                leg,
                legs,
                captured,
                captured_column,
                captured_row,
            }
        };
        let mut legs: Vec<_> = way.squares().zip(&way.hops).zip(0..).map(leg).collect();
        legs.reverse();
        legs
    }

    fn cells(&self, state: &BoardState, dotted: &[Square], gesture: &Gesture, options: Options) -> Vec<Cell> {
        let ghost = gesture.lifted().map(|(from, _)| from).or(gesture.promoting().map(|intent| intent.from));
        let checked = state.position.as_ref().and_then(Position::checked_king);
        let is_on = |way: &Option<Way>, square| way.as_ref().is_some_and(|way| way.squares().any(|it| it == square));
        let is_in = |set: Bitboard, square: Square| square.chess().is_some_and(|square| set.contains(square));
        let mark = |(square, plain): (Square, Cell)| Cell {
            is_ghost: ghost == Some(square) || state.jumped.contains(&square),
            is_sliding: self.sliding.contains(&square),
            is_check: checked == Some(square),
            highlight: match square {
                _ if gesture.selected() == Some(square) => Highlight::Selected,
                _ if state.premove.is_some_and(|it| it.from == square || it.to == square) => Highlight::Premove,
                _ if state.hinted == Some(square) => Highlight::Hint,
                _ if self.viewport.is_zoomed() && is_on(&state.arrow, square) => Highlight::Hint,
                _ if state.capturers.contains(&square) => Highlight::MustCapture,
                _ if is_on(&state.last_move, square) => state.last_move_mark,
                _ => Highlight::None,
            },
            dot: if dotted.contains(&square) { state.dot } else { Dot::None },
            threat: match (is_in(state.threats.attacked, square), is_in(state.threats.undefended, square)) {
                (true, true) => Threat::Hanging,
                (true, false) => Threat::Attacked,
                (false, true) => Threat::Undefended,
                (false, false) => Threat::None,
            },
            ..plain
        };
        let marked =
            plain_cells(&state.pieces, self.viewport, self.facing).map(|(square, it)| (square, mark((square, it))));
        let is_bare =
            |cell: &Cell| (cell.piece, cell.highlight, cell.dot) == (scene::Piece::NONE, Highlight::None, Dot::None);
        let shown = marked.filter(|(_, cell)| !self.scene.frame.is_sparse || !is_bare(cell));
        shown.map(|(square, cell)| self.labelled(cell, square, state, options)).collect()
    }

    /// The names of files and ranks run along the edges of what is in view.
    fn labelled(&self, cell: Cell, square: Square, state: &BoardState, options: Options) -> Cell {
        let label =
            |is_shown: bool, text: &dyn Fn() -> String| if is_shown { text().into() } else { SharedString::new() };
        if let Some(position) = state.position.as_ref().filter(|position| position.rules().is_draughts()) {
            let name = position.square_number(square).map(|number| number.to_shared_string());
            let rank = name.clone().filter(|_| options.square_numbers).unwrap_or_default();
            return Cell { name: name.unwrap_or_else(|| square.to_shared_string()), rank, ..cell };
        }
        let Viewport { left, top, .. } = self.viewport;
        let (first_column, last_row) = (left.ceil() as i32, (top + self.viewport.extent().1) as i32 - 1);
        let has_labels = options.coordinates && !state.hides_coordinates && !self.scene.frame.is_sparse;
        Cell {
            name: square.to_shared_string(),
            file: label(has_labels && cell.row == last_row, &|| file_name(square.file)),
            rank: label(has_labels && cell.column == first_column, &|| (square.rank + 1).to_string()),
            ..cell
        }
    }
}

/// For a thumbnail. With more than `most_cells` squares, the empty ones are one picture.
#[cfg(feature = "gui")]
pub fn picture(
    pieces: &Placement,
    bottom: Color,
    marks: &[crate::study::marks::Mark],
    most_cells: usize,
) -> BoardScene {
    let (viewport, facing) = (Viewport::whole(pieces.size()), Facing::of(bottom));
    let scene = BoardScene { frame: frame(viewport, facing, most_cells), ..BoardScene::default() };
    let cells = plain_cells(pieces, viewport, facing).map(|(_, cell)| cell);
    scene.cells.extend(cells.filter(|cell| !scene.frame.is_sparse || cell.piece != scene::Piece::NONE));
    scene.arrows.extend(marks.iter().map(|mark| {
        let [(from_column, from_row), (column, row)] =
            [mark.from, mark.to].map(|it| facing.place(pieces.size(), it.into()));
        Arrow { pen: mark.pen.into(), from_column, from_row, column, row }
    }));
    scene
}

fn frame(viewport: Viewport, facing: Facing, most_cells: usize) -> Frame {
    let Viewport { size, span, left, top } = viewport;
    Frame {
        files: size.files().into(),
        ranks: size.ranks().into(),
        span: span.into(),
        left,
        top,
        is_sparse: viewport.squares() > most_cells,
        starts_dark: facing.square(size, (0, 0)).is_some_and(Square::is_dark),
        ignores_touches: false,
    }
}

/// Those in view, row by row from the top left, with no marks.
fn plain_cells(pieces: &Placement, viewport: Viewport, facing: Facing) -> impl Iterator<Item = (Square, Cell)> {
    let (columns, rows) = viewport.columns_and_rows();
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row))).filter_map(move |(column, row)| {
        let square = facing.square(viewport.size, (column, row))?;
        let (name, file, rank, is_ghost, is_sliding, is_check) = Default::default();
        let (is_dark, piece) = (square.is_dark(), facing.piece(pieces.piece_at(square)));
        let (highlight, dot, threat) = (Highlight::None, Dot::None, Threat::None);
        let cell = Cell {
            column,
            row,
            is_dark,
            name,
            file,
            rank,
            piece,
            is_ghost,
            is_sliding,
            is_check,
            highlight,
            dot,
            threat,
        };
        Some((square, cell))
    })
}
