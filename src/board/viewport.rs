//! The part of a large board that is in view.

use std::ops::Range;

use crate::variants::Size;

/// A board up to this long is always shown whole.
const LONGEST_FIXED: u8 = 12;
/// The squares across the room at each step of the zoom, short of the whole board.
const SPANS: [u8; 5] = [8, 11, 16, 24, 40];

/// Columns and rows count from the top left of the board as it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub size: Size,
    /// How many squares fit across the room.
    pub span: u8,
    pub left: f32,
    pub top: f32,
}

impl Viewport {
    pub fn whole(size: Size) -> Viewport {
        Viewport { size, span: size.files().max(size.ranks()), left: 0.0, top: 0.0 }
    }

    fn longest(self) -> u8 {
        Viewport::whole(self.size).span
    }

    pub fn can_zoom(self) -> bool {
        self.longest() > LONGEST_FIXED
    }

    pub fn is_zoomed(self) -> bool {
        self.span < self.longest()
    }

    /// The columns and the rows in view.
    pub fn extent(self) -> (f32, f32) {
        (self.size.files().min(self.span).into(), self.size.ranks().min(self.span).into())
    }

    pub fn squares(self) -> usize {
        let (width, height) = self.extent();
        (width * height) as usize
    }

    /// Those that are in view, whole or in part.
    pub fn columns_and_rows(self) -> (Range<i32>, Range<i32>) {
        let (width, height) = self.extent();
        (self.left as i32..(self.left + width).ceil() as i32, self.top as i32..(self.top + height).ceil() as i32)
    }

    /// As near to there as the board's edges allow.
    pub fn moved_to(self, left: f32, top: f32) -> Viewport {
        let (width, height) = self.extent();
        let within = |offset: f32, squares: u8, shown: f32| offset.clamp(0.0, f32::from(squares) - shown);
        Viewport { left: within(left, self.size.files(), width), top: within(top, self.size.ranks(), height), ..self }
    }

    /// The next span in or out, if there is one.
    pub fn next_span(self, inwards: bool) -> Option<u8> {
        let spans = SPANS.into_iter().filter(|&span| span + span / 4 <= self.longest()).chain([self.longest()]);
        let next =
            if inwards { spans.filter(|&it| it < self.span).max() } else { spans.filter(|&it| it > self.span).min() };
        next.filter(|_| self.can_zoom())
    }

    /// The point that is `x` and `y` squares from the view's corner stays where it is.
    pub fn zoomed(self, span: u8, (x, y): (f32, f32)) -> Viewport {
        let zoomed = Viewport { span, ..self };
        let ((width, height), (new_width, new_height)) = (self.extent(), zoomed.extent());
        zoomed
            .moved_to((self.left + x - x / width * new_width).round(), (self.top + y - y / height * new_height).round())
    }

    pub fn centred_on(self, (column, row): (i32, i32)) -> Viewport {
        let (width, height) = self.extent();
        self.moved_to(column as f32 - (width / 2.0).floor(), row as f32 - (height / 2.0).floor())
    }

    pub fn shows(self, (column, row): (i32, i32)) -> bool {
        let (width, height) = self.extent();
        let is_within = |at: i32, start: f32, length: f32| at as f32 >= start && at as f32 + 1.0 <= start + length;
        is_within(column, self.left, width) && is_within(row, self.top, height)
    }

    /// Moved and widened no more than it takes to show that square along with the present middle of the view.
    pub fn including(self, place: (i32, i32)) -> Viewport {
        let (width, height) = self.extent();
        let middle = ((self.left + width / 2.0) as i32, (self.top + height / 2.0) as i32);
        let mut view = self;
        while !view.shows(place) || !view.shows(middle) {
            let (width, height) = view.extent();
            let start = |offset: f32, at: i32, length: f32| offset.round().clamp(at as f32 + 1.0 - length, at as f32);
            view = view.moved_to(start(view.left, place.0, width), start(view.top, place.1, height));
            match view.next_span(false).filter(|_| !view.shows(middle)) {
                Some(span) => view = Viewport { span, ..view }.centred_on(middle),
                None => break,
            }
        }
        view
    }

    /// The same squares, once the board has been turned round.
    pub fn flipped(self) -> Viewport {
        let (width, height) = self.extent();
        self.moved_to(
            f32::from(self.size.files()) - width - self.left,
            f32::from(self.size.ranks()) - height - self.top,
        )
    }
}
