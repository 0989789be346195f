//! The picture of the window, for a host that has a buffer of its own.

mod panel;
mod pixel;
mod rim;
mod row;
mod target;

use slint::PhysicalSize;
use slint::platform::software_renderer::{PhysicalRegion, SoftwareRenderer};

pub use pixel::Pixel;
use target::Target;

#[derive(Default)]
pub struct Canvas {
    pixels: Vec<Pixel>,
    width: usize,
}

impl Canvas {
    /// What it holds means nothing after a change of size.
    pub fn resize(&mut self, size: PhysicalSize) {
        self.width = size.width as usize;
        self.pixels.resize(self.width * size.height as usize, Pixel::default());
    }

    pub fn fill(&mut self, pixel: Pixel) {
        self.pixels.fill(pixel);
    }

    /// Row by row.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// Draws what has changed, and gives where.
    pub fn render(&mut self, renderer: &SoftwareRenderer) -> PhysicalRegion {
        let mut target = Target::new(&mut self.pixels, self.width);
        let changed = renderer.render_into_buffer(&mut target);
        target.finish();
        changed
    }
}
