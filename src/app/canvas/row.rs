//! A row of the canvas while a frame is drawn.

use std::ops::Range;

use super::Pixel;
use super::rim::Rim;

pub struct Row<'a> {
    pub pixels: &'a mut [Pixel],
    /// The columns that are still owed the background. It is put in late, since much of it would be covered.
    pub owed: Range<usize>,
}

impl Row<'_> {
    /// The pixels of `columns`, ready to be blended with.
    #[inline(always)]
    pub fn shown(&mut self, columns: Range<usize>, background: Pixel) -> &mut [Pixel] {
        self.pay(columns.end, background);
        &mut self.pixels[columns]
    }

    #[inline(always)]
    pub fn cover(&mut self, columns: Range<usize>, pixel: Pixel, background: Pixel) {
        self.pay(columns.start, background);
        self.owed.start = self.owed.start.max(columns.end).min(self.owed.end);
        self.pixels[columns].fill(pixel);
    }

    /// Covers `columns`, less a rounded corner at each end.
    #[inline(always)]
    pub fn cover_between(&mut self, left: Rim, columns: Range<usize>, pixel: Pixel, background: Pixel) {
        let right = left.mirrored(columns.len());
        self.cover(columns.start + left.columns().end..columns.start + right.columns().start, pixel, background);
        let pixels = self.shown(columns, background);
        left.columns().for_each(|x| pixels[x].tint(pixel, left.progress(x)));
        right.columns().for_each(|x| pixels[x].tint(pixel, u8::MAX - right.progress(x)));
    }

    /// Puts in the background that is owed before `column`.
    #[inline(always)]
    pub fn pay(&mut self, column: usize, background: Pixel) {
        let end = column.min(self.owed.end);
        if self.owed.start < end {
            self.pixels[self.owed.start..end].fill(background);
            self.owed.start = end;
        }
    }
}
