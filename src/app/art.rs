//! The markup's pictures.

use std::rc::Rc;

use slint::{ComponentHandle, Image};

use super::board::markup;
use super::{creatures, thumbnail, turned_text, typeset, ui};
use crate::board::art::{Art, Bitmap, LARGEST_SIDE, draw_svg};

pub fn bind(window: &ui::AppWindow) {
    let (shown, art) = (window.global::<ui::Art>(), Rc::new(Art::default()));
    let pieces = art.clone();
    shown.on_thumbnail(move |scene, square, light, dark, set| {
        thumbnail::draw(&pieces, &scene, square, [light, dark], set)
    });
    shown.on_draw(move |picture| art.draw(&markup::picture_from_markup(picture)));
    shown.on_logo(logo);
    shown.on_creature(|level, side| {
        let mut bitmap = square_bitmap(side);
        creatures::draw(level, &mut bitmap);
        Image::from_rgba8_premultiplied(bitmap)
    });
    turned_text::bind(&shown, typeset::bind(window));
    window.set_app_icon(logo(64));
}

fn square_bitmap(side: i32) -> Bitmap {
    let side = side.clamp(1, LARGEST_SIDE).unsigned_abs();
    Bitmap::new(side, side)
}

fn logo(side: i32) -> Image {
    let mut bitmap = square_bitmap(side);
    draw_svg(crate::art::ICON, &mut bitmap);
    Image::from_rgba8_premultiplied(bitmap)
}
