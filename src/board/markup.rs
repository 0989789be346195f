//! Between the driver's types and those that Slint generates in whichever crate compiles the markup.

/// Makes the board in a window playable from a [`Position`](crate::variants::Position), and gives its
/// [`Board`](crate::board::Board).
///
/// Use it where the window's generated types are in scope. The window has to pass the board's `scene`, `input` and
/// `draw` on as `board-scene`, `board-input` and `board-draw`.
#[doc(hidden)]
#[macro_export]
macro_rules! connect_board {
    ($window:expr, $position:expr) => {{
        $crate::board_conversions!();
        let window = &$window;
        let shown = $crate::board::slint::ComponentHandle::as_weak(window);
        let board = $crate::board::Board::with_markup($position, move |frame| {
            if let Some(window) = shown.upgrade() {
                window.set_board_scene(BoardScene { frame: frame_to_markup(frame), ..window.get_board_scene() });
            }
        });
        window.set_board_scene(scene_to_markup(board.scene()));
        let (driver, art) = (board.clone(), $crate::board::Art::default());
        window.on_board_input(move |event| driver.handle(event_from_markup(event)));
        window.on_board_draw(move |picture| art.draw(&picture_from_markup(picture)));
        board
    }};
}

/// Defines a function for each type, to the markup or from it.
#[doc(hidden)]
#[macro_export]
macro_rules! board_conversions {
    () => {
        use $crate::board::scene as driver;

        $crate::board_conversions!(side_to_markup: driver::Side => Side, White Black);
        $crate::board_conversions!(side_from_markup: Side => driver::Side, White Black);
        $crate::board_conversions!(role_to_markup: driver::Role => Role,
            None Pawn Knight Bishop Rook Queen King Man CrownedMan);
        $crate::board_conversions!(role_from_markup: Role => driver::Role,
            None Pawn Knight Bishop Rook Queen King Man CrownedMan);
        $crate::board_conversions!(highlight_to_markup: driver::Highlight => Highlight,
            None LastMove Selected Premove Hint Right Wrong MustCapture);
        $crate::board_conversions!(dot_to_markup: driver::Dot => Dot, None Move Premove);
        $crate::board_conversions!(threat_to_markup: driver::Threat => Threat, None Attacked Undefended Hanging);
        $crate::board_conversions!(pen_to_markup: driver::Pen => Pen, Hint Green Red Yellow Blue);
        $crate::board_conversions!(pen_from_markup: Pen => driver::Pen, Hint Green Red Yellow Blue);
        $crate::board_conversions!(set_from_markup: PieceSet => driver::PieceSet, Staunton Pixel Contrast);
        $crate::board_conversions!(phase_from_markup: PointerPhase => driver::PointerPhase, Down Move Up Cancel);
        $crate::board_conversions!(event_kind_from_markup: BoardEventKind => driver::BoardEventKind,
            Pointer Tap Promote WheelUp WheelDown Release Draw Look);
        $crate::board_conversions!(picture_kind_from_markup: PictureKind => driver::PictureKind, Piece Shape DarkSquares);

        $crate::board_conversions!(piece_to_markup: driver::Piece => Piece
            { upside_down; role: role_to_markup, side: side_to_markup });
        $crate::board_conversions!(piece_from_markup: Piece => driver::Piece
            { upside_down; role: role_from_markup, side: side_from_markup });
        $crate::board_conversions!(cell_to_markup: driver::Cell => Cell {
            column row is_dark name file rank is_ghost is_sliding is_check;
            piece: piece_to_markup, highlight: highlight_to_markup, dot: dot_to_markup, threat: threat_to_markup
        });
        $crate::board_conversions!(slide_to_markup: driver::Slide => Slide {
            from_column from_row column row leg legs captured_column captured_row;
            piece: piece_to_markup, captured: piece_to_markup
        });
        $crate::board_conversions!(lift_to_markup: driver::Lift => Lift { x y is_enlarged; piece: piece_to_markup });
        $crate::board_conversions!(arrow_to_markup: driver::Arrow => Arrow { from_column from_row column row; pen: pen_to_markup });
        $crate::board_conversions!(promotion_to_markup: driver::Promotion => Promotion
            { column row; piece: piece_to_markup });
        $crate::board_conversions!(frame_to_markup: driver::Frame => Frame
            { files ranks span left top is_sparse starts_dark ignores_touches; });
        $crate::board_conversions!(step_from_markup: PointerStep => driver::PointerStep
            { x y square_size finger; phase: phase_from_markup });
        $crate::board_conversions!(event_from_markup: BoardEvent => driver::BoardEvent
            { ; kind: event_kind_from_markup, step: step_from_markup, role: role_from_markup, pen: pen_from_markup });
        $crate::board_conversions!(picture_from_markup: Picture => driver::Picture {
            width height commands view_width view_height stroke_width tint;
            kind: picture_kind_from_markup, piece: piece_from_markup, set: set_from_markup
        });

        pub fn scene_to_markup(scene: driver::BoardScene) -> BoardScene {
            use $crate::board::slint::{MapModel, ModelRc};
            BoardScene {
                frame: frame_to_markup(scene.frame),
                cells: ModelRc::new(MapModel::new(scene.cells, cell_to_markup)),
                slides: ModelRc::new(MapModel::new(scene.slides, slide_to_markup)),
                lifts: ModelRc::new(MapModel::new(scene.lifts, lift_to_markup)),
                arrows: ModelRc::new(MapModel::new(scene.arrows, arrow_to_markup)),
                promotions: ModelRc::new(MapModel::new(scene.promotions, promotion_to_markup)),
            }
        }
    };
    ($name:ident: $from:ty => $to:ty, $($variant:ident)*) => {
        pub fn $name(value: $from) -> $to {
            match value { $(<$from>::$variant => <$to>::$variant,)* }
        }
    };
    ($name:ident: $from:ty => $to:path { $($same:ident)*; $($field:ident: $convert:ident),* }) => {
        pub fn $name(value: $from) -> $to {
            $to { $($same: value.$same,)* $($field: $convert(value.$field),)* }
        }
    };
}
