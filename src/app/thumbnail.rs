//! A position as one bitmap. In a list that scrolls, that costs far less than an element for each square.

use slint::platform::software_renderer::TargetPixel;
use slint::{Color, Image, Model, Rgba8Pixel};

use super::board::markup;
use super::canvas::Pixel;
use super::ui;
use crate::board::art::{Art, Bitmap, LARGEST_SIDE};

/// `square` is in screen pixels.
pub fn draw(art: &Art, scene: &ui::BoardScene, square: i32, [light, dark]: [Color; 2], set: ui::PieceSet) -> Image {
    let ui::Frame { files, ranks, starts_dark, .. } = scene.frame;
    if files.min(ranks) < 1 {
        return Image::default();
    }
    let square = square.min(LARGEST_SIDE / files.max(ranks)).max(1);
    let (side, width, height) = (square as usize, (files * square) as usize, (ranks * square) as usize);

    let mut pixels = vec![Pixel::default(); width * height];
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        for (column, run) in row.chunks_mut(side).enumerate() {
            let color = if (column + y / side).is_multiple_of(2) == starts_dark { dark } else { light };
            run.fill(Pixel::from_rgb(color.red(), color.green(), color.blue()));
        }
    }
    for ui::Cell { column, row, piece, .. } in scene.cells.iter() {
        let wanted = ui::Picture { piece, set, width: square, height: square, ..Default::default() };
        let Some(piece) = art.draw(&markup::picture_from_markup(wanted)).to_rgba8_premultiplied() else { continue };
        let rows = pixels.chunks_mut(width).skip(row as usize * side);
        for (line, texels) in rows.zip(piece.as_bytes().as_chunks().0.chunks(side)) {
            Pixel::lay_bitmap(&mut line[column as usize * side..][..side], texels);
        }
    }

    let mut bitmap = Bitmap::new(width as u32, height as u32);
    bitmap.make_mut_slice().iter_mut().zip(pixels).for_each(|(to, from)| *to = Rgba8Pixel::from(from.rgba()));
    Image::from_rgba8_premultiplied(bitmap)
}
