//! A solid rectangle, which may have rounded corners and a border.

use std::ops::Range;

use i_slint_renderer_software::DrawRectangleArgs;
use slint::Brush;

use super::Pixel;
use super::rim::Rim;
use super::row::Row;

pub struct Panel {
    pub across: Range<isize>,
    pub down: Range<isize>,
    /// Whether its top and its bottom lie exactly between two rows.
    is_aligned: bool,
    radius: usize,
    inside: Pixel,
    /// Less than the radius, or else 0.
    border_width: usize,
    /// The colour at its edge, with a border or without.
    edge: Pixel,
}

fn solid(brush: &Brush) -> Option<Pixel> {
    let Brush::SolidColor(color) = brush else { return None };
    (color.alpha() == u8::MAX).then(|| Pixel::from(*color))
}

impl Panel {
    /// None if anything shows through it, or its corners differ, or its border fills them.
    pub fn of(rectangle: &DrawRectangleArgs) -> Option<Panel> {
        let &DrawRectangleArgs { x, y, width, height, top_left_radius, .. } = rectangle;
        let radii = [rectangle.top_right_radius, rectangle.bottom_right_radius, rectangle.bottom_left_radius];
        let (radius, border_width) = (top_left_radius as usize, rectangle.border_width as usize);
        if rectangle.alpha < u8::MAX || radii != [top_left_radius; 3] || border_width >= radius.max(1) {
            return None;
        }
        let inside = solid(&rectangle.background)?;
        let edge = if border_width > 0 { solid(&rectangle.border)? } else { inside };
        let rounded = |start: f32, length: f32| (start + 0.5).floor() as isize..(start + length + 0.5).floor() as isize;
        let is_aligned = y.fract() == 0.0 && height.fract() == 0.0;
        Some(Panel {
            across: rounded(x, width),
            down: rounded(y, height),
            is_aligned,
            radius,
            inside,
            border_width,
            edge,
        })
    }

    /// Whether this part of it is sure to get Slint's shades, which can depend on where a corner is cut.
    pub fn can_draw(&self, [columns, rows]: &[Range<usize>; 2]) -> bool {
        let straight = self.down.start + self.radius as isize + 1..self.down.end - self.radius as isize;
        let spares = |cut: usize, edge: isize| cut as isize == edge || straight.contains(&(cut as isize));
        let spares_corners = spares(rows.start, self.down.start) && spares(rows.end, self.down.end);
        self.radius == 0 || columns.len() == self.across.len() && (self.is_aligned || spares_corners)
    }

    #[inline(always)]
    pub fn draw(&self, row: &mut Row, y: usize, columns: Range<usize>, background: Pixel) {
        let depth = (y as isize - self.down.start).min(self.down.end - 1 - y as isize) as usize;
        let (width, border) = (columns.len(), self.border_width);
        if depth >= self.radius {
            row.cover(columns.clone(), self.inside, background);
            if border > 0 {
                row.pixels[columns.start..][..border].fill(self.edge);
                row.pixels[columns.end - border..][..border].fill(self.edge);
            }
            return;
        }
        let between = |left: Rim, right: Rim| left.columns().end..right.columns().start;
        let left = Rim::of_corner(self.radius, 0, depth);
        let right = left.mirrored(width);
        let middle = between(left, right);
        let is_hollow = border > 0 && depth >= border;
        row.cover(columns.start + middle.start..columns.start + middle.end, self.edge, background);
        let pixels = row.shown(columns, background);
        left.columns().for_each(|x| pixels[x].tint(self.edge, left.progress(x)));
        if is_hollow {
            let left = Rim::of_corner(self.radius, border, depth);
            let right = left.mirrored(width);
            left.columns().for_each(|x| pixels[x] = self.edge.mixed(self.inside, left.progress(x)));
            pixels[between(left, right)].fill(self.inside);
            right.columns().for_each(|x| pixels[x] = self.inside.mixed(self.edge, right.progress(x)));
        }
        right.columns().for_each(|x| pixels[x].tint(self.edge, u8::MAX - right.progress(x)));
    }
}
