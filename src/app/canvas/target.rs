//! Drawing one frame. This takes the commonest work over from Slint, with the same result: the background, solid
//! rectangles, and bitmaps and letters at their own size. Slint draws whatever a method here answers `false` to.

use std::ops::Range;

use i_slint_renderer_software::{DrawRectangleArgs, DrawTextureArgs, TargetPixelBuffer, TexturePixelFormat};
use slint::Brush;
use slint::platform::software_renderer::{PhysicalRegion, RenderingRotation, TargetPixel};
use smallvec::SmallVec;

use super::Pixel;
use super::panel::Panel;
use super::row::Row;
use crate::cpu;

pub struct Target<'a> {
    rows: Vec<Row<'a>>,
    background: Pixel,
}

impl<'a> Target<'a> {
    pub fn new(pixels: &'a mut [Pixel], width: usize) -> Target<'a> {
        let rows = pixels.chunks_exact_mut(width).map(|pixels| Row { pixels, owed: 0..0 }).collect();
        Target { rows, background: Pixel::default() }
    }

    pub fn finish(mut self) {
        cpu::at_best(
            #[inline(always)]
            || {
                for row in &mut self.rows {
                    row.pay(usize::MAX, self.background);
                }
            },
        );
    }

    /// Hands `draw` each run of pixels that the texture covers, with its texels.
    #[inline(always)]
    fn each_run<const BYTES: usize>(
        &mut self,
        texture: &DrawTextureArgs,
        clip: &PhysicalRegion,
        draw: impl Fn(&mut [Pixel], &[[u8; BYTES]]),
    ) {
        let (source, left, top) = (texture.source(), texture.dst_x, texture.dst_y);
        for [columns, rows] in parts(clip, left..left + source.width as isize, top..top + source.height as isize) {
            let skipped = (columns.start as isize - left) as usize * BYTES;
            for y in rows {
                let texels = &source.data[(y as isize - top) as usize * source.byte_stride + skipped..];
                draw(self.rows[y].shown(columns.clone(), self.background), &texels.as_chunks().0[..columns.len()]);
            }
        }
    }
}

/// The columns and rows of each part of `region` that is inside a rectangle.
fn parts(
    region: &PhysicalRegion,
    columns: Range<isize>,
    rows: Range<isize>,
) -> impl Iterator<Item = [Range<usize>; 2]> {
    let shared = |start: i32, length: u32, with: &Range<isize>| {
        let (start, end) = ((start as isize).max(with.start), (start as isize + length as isize).min(with.end));
        (start < end).then_some(start as usize..end as usize)
    };
    region.iter().filter_map(move |(corner, size)| {
        Some([shared(corner.x, size.width, &columns)?, shared(corner.y, size.height, &rows)?])
    })
}

impl TargetPixelBuffer for Target<'_> {
    type TargetPixel = Pixel;

    #[inline]
    fn line_slice(&mut self, line: usize) -> &mut [Pixel] {
        let row = &mut self.rows[line];
        if !row.owed.is_empty() {
            cpu::at_best(
                #[inline(always)]
                || row.pay(usize::MAX, self.background),
            );
        }
        row.pixels
    }

    fn num_lines(&self) -> usize {
        self.rows.len()
    }

    fn fill_background(&mut self, brush: &Brush, region: &PhysicalRegion) -> bool {
        self.background.blend(brush.color().into());
        for [columns, rows] in parts(region, 0..isize::MAX, 0..isize::MAX) {
            for row in &mut self.rows[rows] {
                row.pay(usize::MAX, self.background);
                row.owed = columns.clone();
            }
        }
        true
    }

    fn draw_rectangle(&mut self, rectangle: &DrawRectangleArgs, clip: &PhysicalRegion) -> bool {
        let Some(panel) = Panel::of(rectangle) else { return false };
        let parts: SmallVec<[_; 2]> = parts(clip, panel.across.clone(), panel.down.clone()).collect();
        if !parts.iter().all(|part| panel.can_draw(part)) {
            return false;
        }
        cpu::at_best(
            #[inline(always)]
            || {
                for [columns, rows] in parts {
                    for y in rows {
                        panel.draw(&mut self.rows[y], y, columns.clone(), self.background);
                    }
                }
            },
        );
        true
    }

    fn draw_texture(&mut self, texture: &DrawTextureArgs, clip: &PhysicalRegion) -> bool {
        let source = texture.source();
        let is_plain = (source.width as usize, source.height as usize) == (texture.dst_width, texture.dst_height)
            && texture.rotation == RenderingRotation::NoRotation
            && texture.tiling.is_none()
            && texture.alpha == u8::MAX;
        is_plain
            && cpu::at_best(
                #[inline(always)]
                || {
                    match (source.pixel_format, texture.colorize) {
                        #[allow(clippy::redundant_closure, reason = "a bare function is called outside `at_best`")]
                        (TexturePixelFormat::RgbaPremultiplied, None) => self.each_run(
                            texture,
                            clip,
                            #[inline(always)]
                            |run, texels| Pixel::lay_bitmap(run, texels),
                        ),
                        (TexturePixelFormat::AlphaMap, Some(ink)) => self.each_run(
                            texture,
                            clip,
                            #[inline(always)]
                            |run, coverage| Pixel::lay_ink(run, coverage, ink),
                        ),
                        _ => return false,
                    }
                    true
                },
            )
    }
}
