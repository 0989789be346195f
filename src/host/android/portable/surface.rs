//! Getting frames into the native window. Slint draws what has changed into a picture of our own,
//! because Android's buffers take turns and may hold anything.

use std::mem::MaybeUninit;

use ndk::hardware_buffer_format::HardwareBufferFormat as Format;
use ndk::native_window::{NativeWindow, NativeWindowBufferLockGuard, Rect};
use slint::PhysicalSize;
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType, TargetPixel};

use crate::app::{Canvas, Pixel};

pub struct Surface {
    native: NativeWindow,
    size: PhysicalSize,
    picture: Canvas,
    /// The picture is new, and Slint has to draw all of it.
    is_blank: bool,
    /// The part of the picture that the screen does not have yet.
    unsent: Option<Rect>,
}

impl Surface {
    pub fn new(native: NativeWindow) -> Surface {
        // The default can be RGB565. If this is refused, `copy` converts.
        let _ = native.set_buffers_geometry(0, 0, Some(Format::R8G8B8A8_UNORM));
        Surface { native, size: PhysicalSize::default(), picture: Canvas::default(), is_blank: true, unsent: None }
    }

    /// Starts afresh at the native window's present size.
    pub fn fit(&mut self, window: &MinimalSoftwareWindow) {
        let side = |pixels: i32| pixels.max(1).unsigned_abs();
        self.resize(PhysicalSize::new(side(self.native.width()), side(self.native.height())), window);
    }

    fn resize(&mut self, size: PhysicalSize, window: &MinimalSoftwareWindow) {
        self.picture.resize(size);
        (self.size, self.is_blank, self.unsent) = (size, true, None);
        window.set_size(size);
        window.request_redraw();
    }

    /// Whether the screen lacks something that has been drawn, as after a lock that failed.
    pub fn is_behind(&self) -> bool {
        self.is_blank || self.unsent.is_some()
    }

    /// Says whether there was anything to show.
    pub fn draw(&mut self, window: &MinimalSoftwareWindow) -> bool {
        self.render(window);
        self.send(window)
    }

    /// Shows one colour until the next frame. Call it just after `fit`.
    pub fn show_plain(&mut self, color: slint::Color, window: &MinimalSoftwareWindow) {
        self.picture.fill(Pixel::from_rgb(color.red(), color.green(), color.blue()));
        self.unsent = Some(self.whole());
        self.send(window);
    }

    fn send(&mut self, window: &MinimalSoftwareWindow) -> bool {
        let Some(mut area) = self.unsent else { return false };
        let native = self.native.clone();
        // Android widens `area` to whatever it could not carry over from the last buffer.
        let Ok(mut buffer) = native.lock(Some(&mut area)) else { return true };
        let size = PhysicalSize::new(buffer.width() as u32, buffer.height() as u32);
        if size != self.size {
            self.resize(size, window);
            self.render(window);
            area = self.whole();
        }
        self.copy(area, &mut buffer);
        self.unsent = None;
        true
    }

    fn whole(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.size.width as i32, bottom: self.size.height as i32 }
    }

    fn render(&mut self, window: &MinimalSoftwareWindow) {
        window.draw_if_needed(|renderer| {
            if std::mem::take(&mut self.is_blank) {
                // Changing the kind of buffer makes Slint forget what it drew.
                renderer.set_repaint_buffer_type(RepaintBufferType::NewBuffer);
                renderer.set_repaint_buffer_type(RepaintBufferType::ReusedBuffer);
                self.unsent = Some(self.whole());
            }
            let changed = self.picture.render(renderer);
            for (corner, size) in changed.iter().filter(|(_, size)| size.width > 0 && size.height > 0) {
                let (left, top) = (corner.x, corner.y);
                let (right, bottom) = (left + size.width as i32, top + size.height as i32);
                let all = self.unsent.get_or_insert(Rect { left, top, right, bottom });
                *all = Rect {
                    left: all.left.min(left),
                    top: all.top.min(top),
                    right: all.right.max(right),
                    bottom: all.bottom.max(bottom),
                };
            }
        });
    }

    fn copy(&self, area: Rect, buffer: &mut NativeWindowBufferLockGuard) {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let within = |from: i32, to: i32, limit: usize| {
            (from.max(0) as usize).min(limit)..(to.max(from).max(0) as usize).min(limit)
        };
        let (columns, rows) = (within(area.left, area.right, width), within(area.top, area.bottom, height));
        let format = buffer.format();
        let Some(lines) = buffer.lines() else { return };
        for (line, pixels) in lines.zip(self.picture.pixels().chunks_exact(width)).take(rows.end).skip(rows.start) {
            let pixels = &pixels[columns.clone()];
            match format {
                Format::R8G8B8A8_UNORM | Format::R8G8B8X8_UNORM => {
                    write(line, columns.start, pixels, |pixel| pixel.rgba())
                }
                Format::R5G6B5_UNORM => write(line, columns.start, pixels, |pixel| {
                    let [red, green, blue, _] = pixel.rgba().map(u16::from);
                    (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_le_bytes()
                }),
                _ => return,
            }
        }
    }
}

fn write<const BYTES: usize>(
    line: &mut [MaybeUninit<u8>],
    first: usize,
    pixels: &[Pixel],
    encode: impl Fn(&Pixel) -> [u8; BYTES],
) {
    for (target, pixel) in line.as_chunks_mut::<BYTES>().0[first..].iter_mut().zip(pixels) {
        *target = encode(pixel).map(MaybeUninit::new);
    }
}
