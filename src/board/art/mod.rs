//! Bitmaps of pieces, icons and arrows, drawn once for each size. The software renderer would redraw an SVG every frame.

mod contrast;
#[cfg(feature = "gui")]
mod diagram;
mod pixel;
mod pixel_set;
mod shape;

use std::cell::RefCell;
use std::collections::HashMap;

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::{Options, Tree};
use slint::{Image, Rgba8Pixel, SharedPixelBuffer, SharedString};

use super::scene::{Picture, PictureKind, Piece, PieceSet, Role};
use crate::rules;
#[cfg(feature = "gui")]
pub use diagram::{Inks, diagram};

pub type Bitmap = SharedPixelBuffer<Rgba8Pixel>;

/// Resizing the window passes through many sizes. Past this many bytes the cache starts again.
const CACHE_BYTES: usize = 16 << 20;
pub const LARGEST_SIDE: i32 = 4096;

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Piece(Piece, PieceSet),
    /// By its commands and its colour.
    Shape(SharedString, u32),
    /// By the number across and their colour.
    DarkSquares(u32, u32),
}

#[derive(Default)]
struct Cache {
    images: HashMap<(Subject, [u32; 2]), Image>,
    bytes: usize,
}

#[derive(Default)]
pub struct Art(RefCell<Cache>);

impl Art {
    pub fn draw(&self, picture: &Picture) -> Image {
        let (mut cache, size, tint) =
            (self.0.borrow_mut(), [picture.width, picture.height], picture.tint.as_argb_encoded());
        match picture.kind {
            PictureKind::Piece if picture.piece.role == Role::None => Image::default(),
            PictureKind::Piece => cache
                .get(Subject::Piece(picture.piece, picture.set), size, |it| draw_piece(picture.piece, picture.set, it)),
            PictureKind::Shape => {
                cache.get(Subject::Shape(picture.commands.clone(), tint), size, |it| shape::draw(picture, it))
            }
            PictureKind::DarkSquares => cache
                .get(Subject::DarkSquares(picture.view_width as u32, tint), size, |it| draw_dark_squares(picture, it)),
        }
    }
}

impl Cache {
    fn get(&mut self, subject: Subject, size: [i32; 2], draw: impl FnOnce(&mut Bitmap)) -> Image {
        if self.bytes > CACHE_BYTES {
            *self = Cache::default();
        }
        let [width, height] = size.map(|side| side.clamp(1, LARGEST_SIDE).unsigned_abs());
        let make = || {
            let mut bitmap = Bitmap::new(width, height);
            draw(&mut bitmap);
            self.bytes += bitmap.as_bytes().len();
            Image::from_rgba8_premultiplied(bitmap)
        };
        self.images.entry((subject, [width, height])).or_insert_with(make).clone()
    }
}

fn draw_piece(piece: Piece, set: PieceSet, bitmap: &mut Bitmap) {
    let drawing = match piece.role.chess() {
        Some(role) => crate::art::STAUNTON[rules::Piece::new(piece.side, role).index()],
        None => crate::art::DRAUGHTS[2 * piece.side as usize + usize::from(piece.role == Role::CrownedMan)],
    };
    match set {
        PieceSet::Pixel => pixel::draw(piece, bitmap),
        PieceSet::Staunton => draw_svg(drawing, bitmap),
        PieceSet::Contrast => contrast::layers(drawing, piece.side).iter().for_each(|layer| draw_svg(layer, bitmap)),
    }
    if piece.upside_down {
        bitmap.make_mut_slice().reverse();
    }
}

/// The top left square is one of them.
fn draw_dark_squares(picture: &Picture, bitmap: &mut Bitmap) {
    let (width, tint) = (bitmap.width() as usize, picture.tint);
    let side = (picture.width as usize / (picture.view_width as usize).max(1)).max(1);
    for (y, row) in bitmap.make_mut_slice().chunks_mut(width).enumerate() {
        let dark = row.chunks_mut(side).skip(y / side % 2).step_by(2);
        dark.for_each(|run| run.fill(Rgba8Pixel::new(tint.red(), tint.green(), tint.blue(), 255)));
    }
}

/// Scales the drawing to the bitmap.
pub fn draw_svg(text: &str, bitmap: &mut Bitmap) {
    let (width, height) = (bitmap.width(), bitmap.height());
    if let Ok(tree) = Tree::from_str(text, &Options::default())
        && let Some(mut pixmap) = PixmapMut::from_bytes(bitmap.make_mut_bytes(), width, height)
    {
        let scale = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
        resvg::render(&tree, scale, &mut pixmap);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_piece_of_both_sets_is_drawn_and_differs_from_the_rest() {
        use Role::*;
        let mut pictures = HashSet::new();
        for set in [PieceSet::Staunton, PieceSet::Pixel] {
            for role in [Pawn, Knight, Bishop, Rook, Queen, King, Man, CrownedMan] {
                for piece in rules::Color::ALL.map(|side| Piece { role, side, upside_down: false }) {
                    let mut bitmap = Bitmap::new(36, 36);
                    draw_piece(piece, set, &mut bitmap);
                    let covered = bitmap.as_slice().iter().filter(|pixel| pixel.a > 128).count();
                    assert!((200..900).contains(&covered), "{piece:?} covers {covered} pixels");
                    pictures.insert(bitmap.as_bytes().to_vec());
                }
            }
        }
        assert_eq!(pictures.len(), 32);
    }
}
