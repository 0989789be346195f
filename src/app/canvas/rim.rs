//! Where a rounded corner crosses a row of pixels. The figures are those that give Slint's shades.

use std::ops::Range;

/// Positions along a row are in these parts of a pixel.
const PARTS: usize = 16;

/// The stretch of a row in which a shape begins or ends.
#[derive(Clone, Copy)]
pub struct Rim {
    start: usize,
    end: usize,
}

impl Rim {
    /// Of the curve that is `within` the shape's outline, from its left edge, in the row that is `depth` from its top
    /// or its bottom. `depth` is at least `within`, and less than `radius`.
    pub fn of_corner(radius: usize, within: usize, depth: usize) -> Rim {
        let inset = |rise: usize| radius * PARTS - (((radius - within).pow(2) - rise * rise) * PARTS * PARTS).isqrt();
        Rim { start: inset(radius - depth - 1), end: inset(radius - depth) }
    }

    /// On the other side of a shape of this width.
    pub fn mirrored(self, width: usize) -> Rim {
        Rim { start: width * PARTS - self.end, end: width * PARTS - self.start }
    }

    pub fn columns(self) -> Range<usize> {
        self.start / PARTS..self.end.div_ceil(PARTS)
    }

    /// How far through the rim one of its columns is, of 255.
    pub fn progress(self, column: usize) -> u8 {
        (((column + 1) * PARTS - self.start) * 256 / (PARTS + self.end - self.start)) as u8
    }
}
