//! Text for the player across the device. The software renderer cannot turn anything, so it is drawn here.

use std::cell::RefCell;
use std::rc::Rc;

use parley::{GlyphRun, Layout, PositionedLayoutItem};
use resvg::tiny_skia::{self, FillRule, Paint, PathBuilder, PixmapMut, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use slint::{Color, Image};

use crate::app::typeset::Typesetter;
use crate::app::ui;
use crate::board::art::{Bitmap, LARGEST_SIDE};

pub fn bind(art: &ui::Art, typesetter: Rc<RefCell<Typesetter>>) {
    art.on_turned_text(move |text, size, is_bold, tint, widest| {
        draw(&typesetter.borrow_mut().cut_to_fit(&text, size, is_bold, widest as f32), tint)
    });
}

impl Typesetter {
    /// A text that is too wide is cut short.
    fn cut_to_fit(&mut self, text: &str, size: f32, is_bold: bool, widest: f32) -> Layout<()> {
        let (mut layout, mut rest) = (self.lay_out(text, size, is_bold), text.to_owned());
        while layout.width() > widest && rest.pop().is_some() {
            layout = self.lay_out(&format!("{rest}…"), size, is_bold);
        }
        layout
    }
}

fn draw(layout: &Layout<()>, tint: Color) -> Image {
    let [width, height] =
        [layout.width(), layout.height()].map(|side| (side.ceil() as i32).clamp(1, LARGEST_SIDE) as u32);
    let (mut bitmap, mut pen) = (Bitmap::new(width, height), Pen::default());
    for item in layout.lines().flat_map(|line| line.items()) {
        if let PositionedLayoutItem::GlyphRun(run) = item {
            pen.trace(&run);
        }
    }
    if let Some((path, mut pixmap)) =
        pen.path.finish().zip(PixmapMut::from_bytes(bitmap.make_mut_bytes(), width, height))
    {
        let mut paint = Paint::default();
        paint.set_color(tiny_skia::Color::from_rgba8(tint.red(), tint.green(), tint.blue(), tint.alpha()));
        pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
    bitmap.make_mut_slice().reverse();
    Image::from_rgba8_premultiplied(bitmap)
}

/// A font measures up from each glyph's origin, and a bitmap down from its corner.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    x: f32,
    y: f32,
}

impl Pen {
    fn trace(&mut self, run: &GlyphRun<()>) {
        let (font, size) = (run.run().font(), Size::new(run.run().font_size()));
        let Ok(font) = FontRef::from_index(font.data.as_ref(), font.index) else { return };
        for glyph in run.positioned_glyphs() {
            (self.x, self.y) = (glyph.x, glyph.y);
            if let Some(outline) = font.outline_glyphs().get(GlyphId::new(glyph.id)) {
                // A glyph that cannot be drawn is left out.
                let _ = outline.draw(DrawSettings::unhinted(size, LocationRef::default()), self);
            }
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, self.y - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, self.y - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, self.y - y1, self.x + x, self.y - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, self.y - y1, self.x + x2, self.y - y2, self.x + x, self.y - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
