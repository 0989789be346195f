//! Drawing frames with the software renderer.

use std::path::Path;
use std::time::Duration;

use i_slint_backend_testing::ElementHandle;
use slint::platform::software_renderer::{PhysicalRegion, RepaintBufferType, SoftwareRenderer};
use touchmove::app::Pixel;

use super::{Rig, platform};

fn rgb(pixel: &Pixel) -> [u8; 3] {
    let [red, green, blue, _] = pixel.rgba();
    [red, green, blue]
}

impl Rig {
    /// Draws a frame if Slint wants one, and says whether it did.
    pub fn draw(&self) -> bool {
        let (size, mut frame) = (self.window.size(), self.frame.borrow_mut());
        frame.resize(size);
        self.window.draw_if_needed(|renderer| {
            frame.render(renderer);
        })
    }

    /// Draws every pixel afresh.
    pub fn draw_all(&self) {
        let mut frame = self.frame.borrow_mut();
        frame.resize(self.window.size());
        self.afresh(|renderer| frame.render(renderer));
    }

    /// What Slint draws with no help from the app, as it does on a desktop.
    pub fn pixels_by_slint_alone(&self) -> Vec<u8> {
        let size = self.window.size();
        let mut frame = slint::SharedPixelBuffer::<slint::Rgb8Pixel>::new(size.width, size.height);
        self.afresh(|renderer| renderer.render(frame.make_mut_slice(), size.width as usize));
        frame.as_bytes().to_vec()
    }

    fn afresh(&self, render: impl FnOnce(&SoftwareRenderer) -> PhysicalRegion) {
        self.window.request_redraw();
        self.window.draw_if_needed(|renderer| {
            renderer.set_repaint_buffer_type(RepaintBufferType::NewBuffer);
            render(renderer);
            renderer.set_repaint_buffer_type(RepaintBufferType::ReusedBuffer);
        });
    }

    pub fn pixels(&self) -> Vec<u8> {
        self.frame.borrow().pixels().iter().flat_map(rgb).collect()
    }

    /// The rows of the last frame that an element covers.
    pub fn pixels_in(&self, element: &ElementHandle) -> Vec<Vec<[u8; 3]>> {
        let (corner, size, scale) = (element.absolute_position(), element.size(), self.window.scale_factor());
        let span = |from: f32, length: f32| (from * scale).round() as usize..((from + length) * scale).round() as usize;
        let (frame, width) = (self.frame.borrow(), self.window.size().width as usize);
        let row = |y: usize| frame.pixels()[y * width..][span(corner.x, size.width)].iter().map(rgb).collect();
        span(corner.y, size.height).map(row).collect()
    }

    /// Which of an element's pixels are dark, cut to the box around those.
    pub fn ink_in(&self, element: &ElementHandle) -> Vec<Vec<bool>> {
        let dark = |row: Vec<[u8; 3]>| row.iter().map(|pixel| pixel[1] < 160).collect::<Vec<bool>>();
        let mut rows: Vec<Vec<bool>> = self.pixels_in(element).into_iter().map(dark).collect();
        rows.retain(|row| row.contains(&true));
        let left = rows.iter().filter_map(|row| row.iter().position(|&it| it)).min().expect("it has no ink");
        let right = rows.iter().filter_map(|row| row.iter().rposition(|&it| it)).max().unwrap();
        rows.iter().map(|row| row[left..=right].to_vec()).collect()
    }

    pub fn save_picture(&self, path: &Path) {
        // The first frame lays out what the second can scroll to.
        self.draw();
        platform::advance(Duration::ZERO);
        self.draw_all();
        let (size, file) = (self.window.size(), std::fs::File::create(path).unwrap());
        let mut encoder = png::Encoder::new(file, size.width, size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header().unwrap().write_image_data(&self.pixels()).unwrap();
    }
}

/// The share of places in which two results of [`Rig::ink_in`] agree.
pub fn likeness(one: &[Vec<bool>], other: &[Vec<bool>]) -> f32 {
    let same = one.iter().zip(other).flat_map(|(a, b)| a.iter().zip(b)).filter(|(a, b)| a == b).count();
    same as f32 / (one.len() * one[0].len()).max(other.len() * other[0].len()) as f32
}
