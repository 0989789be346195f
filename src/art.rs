//! The Staunton set, from the SVG files in `ui/pieces/staunton`, for the app and the server's pages.

macro_rules! drawings {
    ($($name:literal)*) => {
        [$(include_str!(concat!("../ui/pieces/staunton/", $name, ".svg"))),*]
    };
}

/// In the order of [`crate::rules::Piece::index`].
pub const STAUNTON: [&str; 12] = drawings!(
    "white-pawn" "white-knight" "white-bishop" "white-rook" "white-queen" "white-king"
    "black-pawn" "black-knight" "black-bishop" "black-rook" "black-queen" "black-king"
);
