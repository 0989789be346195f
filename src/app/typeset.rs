//! Laying text out as Slint does, to learn how much room it takes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use parley::{FontContext, FontFamily, FontWeight, Layout, LayoutContext, StyleProperty};
use slint::{ComponentHandle, SharedString};

use super::ui::{self, Fit, Lettering};

/// Text is laid out once at this size, and its measures are scaled.
const EM: f32 = 100.0;
/// In logical pixels. Slint rounds sizes to the screen's pixels.
const SLACK: f32 = 1.0;
/// A line that fits at this share of its size is not worth breaking.
const LEAST_SHARE_TO_STAY_ON_ONE_LINE: f32 = 0.87;
/// The ink of a line is about this share of its height, so a box that low still holds it.
const INK_SHARE: f32 = 0.86;
/// Past this many, the layouts are made afresh. A running clock makes ten a second.
const MOST_KEPT: usize = 512;

pub struct Typesetter {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    kept: HashMap<(SharedString, bool), Measured>,
}

struct Measured {
    layout: Layout<()>,
    /// With no line broken but where the text breaks it.
    width: f32,
    height: f32,
}

pub fn bind(window: &ui::AppWindow) -> Rc<RefCell<Typesetter>> {
    let fonts = FontContext { collection: slint::fontique_011::shared_collection(), source_cache: Default::default() };
    let typesetter = Rc::new(RefCell::new(Typesetter { fonts, layouts: LayoutContext::new(), kept: HashMap::new() }));
    let (shown, [for_width, for_height, for_fit]) =
        (window.global::<ui::Typeset>(), [(); 3].map(|()| typesetter.clone()));
    shown.on_width(move |it| {
        let width = for_width.borrow_mut().measure(&it).width * it.size / EM;
        if width > 0.0 { (width + SLACK).ceil() } else { 0.0 }
    });
    shown.on_height(move |it, width, lines| for_height.borrow_mut().measure(&it).height(it.size, width, lines));
    shown.on_fit(move |it, width, height, least| for_fit.borrow_mut().measure(&it).fit(it.size, width, height, least));
    shown.set_is_ready(true);
    typesetter
}

impl Typesetter {
    pub fn lay_out(&mut self, text: &str, size: f32, is_bold: bool) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, true);
        builder.push_default(FontFamily::from("Noto Sans, sans-serif"));
        builder.push_default(StyleProperty::FontSize(size));
        builder.push_default(StyleProperty::FontWeight(if is_bold { FontWeight::BOLD } else { FontWeight::NORMAL }));
        let mut layout = builder.build(text);
        layout.break_all_lines(None);
        layout
    }

    fn measure(&mut self, lettering: &Lettering) -> &mut Measured {
        if self.kept.len() > MOST_KEPT {
            self.kept.clear();
        }
        let key = (lettering.text.clone(), lettering.is_bold);
        let measured = self.kept.remove(&key).unwrap_or_else(|| {
            let layout = self.lay_out(&lettering.text, EM, lettering.is_bold);
            Measured { width: layout.width(), height: layout.height(), layout }
        });
        self.kept.entry(key).or_insert(measured)
    }
}

impl Measured {
    /// Gives whether every word is whole and within the width.
    fn break_lines(&mut self, size: f32, width: f32) -> bool {
        let room = ((width - SLACK) * EM / size).max(1.0);
        self.layout.break_all_lines(Some(room));
        self.layout.width() <= room
    }

    fn height(&mut self, size: f32, width: f32, most_lines: i32) -> f32 {
        let mut height = self.height;
        if most_lines > 1 && self.width * size / EM > width - SLACK {
            self.break_lines(size, width);
            height = height.max(self.layout.height() * (most_lines as f32 / self.layout.len() as f32).min(1.0));
        }
        (height * size / EM).ceil()
    }

    fn fit(&mut self, wanted: f32, width: f32, height: f32, least: f32) -> Fit {
        let largest = EM * ((width - SLACK) / self.width).min(height / (INK_SHARE * self.height));
        let on_one_line = if largest >= wanted { wanted } else { (2.0 * largest).floor() / 2.0 };
        let unbroken = |size: f32, lines: f32| Fit { size, height: (lines * size / EM).ceil() + SLACK, wraps: false };
        let (least, line) = (least.min(wanted), self.height);

        // From the largest, in steps of half a pixel.
        let sizes = std::iter::successors(Some(wanted), |size| Some((2.0 * size).ceil() / 2.0 - 0.5));
        for size in sizes.take_while(|&size| size >= least && size > on_one_line) {
            let is_whole = self.break_lines(size, width);
            let needed = self.layout.height() * size / EM;
            // A label that has been given just the height of its lines is meant to take them.
            let is_worth_it =
                on_one_line < least.max(LEAST_SHARE_TO_STAY_ON_ONE_LINE * size) || height <= needed + SLACK;
            if is_whole && needed <= height + SLACK && is_worth_it {
                return Fit { size, height: needed.ceil() + SLACK, wraps: true };
            }
        }
        if on_one_line >= least {
            return unbroken(on_one_line, line);
        }
        Fit { wraps: height >= 2.0 * line * wanted / EM, ..unbroken(wanted, line) }
    }
}
