//! Drawing one frame. This takes the commonest work over from Slint, with the same result: the background, solid
//! rectangles, and bitmaps and letters at their own size. Slint draws whatever a method here answers `false` to.

use std::ops::Range;

use i_slint_renderer_software::{DrawRectangleArgs, DrawTextureArgs, TargetPixelBuffer, TexturePixelFormat};
use slint::Brush;
use slint::platform::software_renderer::{PhysicalRegion, RenderingRotation, TargetPixel};
use smallvec::SmallVec;

use super::Pixel;
use super::rim::Rim;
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
        let &DrawRectangleArgs { x, y, width, height, background: Brush::SolidColor(color), .. } = rectangle else {
            return false;
        };
        let radii = [rectangle.top_right_radius, rectangle.bottom_right_radius, rectangle.bottom_left_radius];
        let is_plain = radii == [rectangle.top_left_radius; 3] && rectangle.border_width == 0.0;
        if !is_plain || rectangle.alpha.min(color.alpha()) < u8::MAX {
            return false;
        }
        let (pixel, radius) = (Pixel::from_rgb(color.red(), color.green(), color.blue()), radii[0] as usize);
        let rounded = |start: f32, length: f32| (start + 0.5).floor() as isize..(start + length + 0.5).floor() as isize;
        let (across, down) = (rounded(x, width), rounded(y, height));
        let parts: SmallVec<[_; 2]> = parts(clip, across.clone(), down.clone()).collect();

        // The shades of a corner that is cut depend on where.
        let straight = down.start + radius as isize + 1..down.end - radius as isize;
        let spares_corners = |[columns, rows]: &[Range<usize>; 2]| {
            let spares = |cut: usize, edge: isize| cut as isize == edge || straight.contains(&(cut as isize));
            columns.len() == across.len() && spares(rows.start, down.start) && spares(rows.end, down.end)
        };
        if radius > 0 && !parts.iter().all(spares_corners) {
            return false;
        }
        cpu::at_best(
            #[inline(always)]
            || {
                for [columns, rows] in parts {
                    for y in rows {
                        let depth = (y as isize - down.start).min(down.end - 1 - y as isize) as usize;
                        if depth < radius {
                            self.rows[y].cover_between(
                                Rim::of_corner(radius, depth),
                                columns.clone(),
                                pixel,
                                self.background,
                            );
                        } else {
                            self.rows[y].cover(columns.clone(), pixel, self.background);
                        }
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
