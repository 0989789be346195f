//! A row of the canvas while a frame is drawn.

use std::ops::Range;

use super::Pixel;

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
