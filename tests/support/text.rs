//! The text in the window, as Slint's renderer lays it out.

use std::pin::Pin;

use i_slint_core::accessibility::AccessibleStringProperty as Property;
use i_slint_core::item_rendering::{PlainOrStyledText, RenderText};
use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::{
    AccessibleRole, BasicBorderRectangle, Clip, ComplexText, Flickable, SimpleText, TextHorizontalAlignment,
    TextVerticalAlignment, TextWrap,
};
use i_slint_core::lengths::{LogicalLength, LogicalRect};
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;
use touchmove::app::ui;

use super::Rig;

/// In logical pixels, for rounding.
const SLACK: f32 = 1.0;
/// The share of a line's height above its letters, and below them.
const LEADING: f32 = 0.2;

/// What a text lies in.
#[derive(Clone, Copy)]
struct Frame {
    /// It must not reach out of this: the window, a clip, a card or a control.
    bounds: LogicalRect,
    /// What scrolling leaves in sight.
    view: LogicalRect,
    /// A dialog and a toast lie over the screen.
    layer: &'static str,
    is_excerpt: bool,
}

struct Drawn {
    text: String,
    ink: LogicalRect,
    frame: Frame,
    fault: Option<&'static str>,
}

fn children(item: &ItemRc) -> impl Iterator<Item = ItemRc> {
    std::iter::successors(item.first_child(), ItemRc::next_sibling)
}

fn place(item: &ItemRc) -> LogicalRect {
    LogicalRect::new(item.map_to_window(item.geometry().origin), item.geometry().size)
}

fn measure(item: &ItemRc, text: Pin<&dyn RenderText>, frame: Frame) -> Option<Drawn> {
    let PlainOrStyledText::Plain(words) = text.text() else { return None };
    let (adapter, room) = (item.window_adapter()?, place(item));
    let wraps = text.wrap() != TextWrap::NoWrap;
    let mut size =
        adapter.renderer().text_size(text, item, wraps.then(|| LogicalLength::new(room.width())), text.wrap());
    // The space at a line's end counts, though it may hang over the edge.
    if wraps {
        size.width = size.width.min(room.width());
    }
    let line =
        adapter.renderer().text_size(text, item, None, TextWrap::NoWrap).height / words.lines().count().max(1) as f32;
    let longest_word = adapter.renderer().text_content_widths(text, item)?.min.get();
    let (spare_x, spare_y) = (room.width() - size.width, room.height() - size.height);
    let x = match text.alignment().0 {
        TextHorizontalAlignment::Center => spare_x / 2.0,
        TextHorizontalAlignment::Right | TextHorizontalAlignment::End => spare_x,
        _ => 0.0,
    };
    let y = match text.alignment().1 {
        TextVerticalAlignment::Center => spare_y / 2.0,
        TextVerticalAlignment::Bottom => spare_y,
        _ => 0.0,
    };
    let ink = LogicalRect::new((room.min_x() + x, room.min_y() + y).into(), size).inflate(0.0, -LEADING * line);
    let fault = if frame.is_excerpt {
        None
    } else if spare_x < -SLACK || spare_y < -SLACK - if wraps { 0.0 } else { 2.0 * LEADING * line } {
        Some("is cut short")
    } else if wraps && longest_word > room.width() + SLACK {
        Some("has a broken word")
    } else {
        (!frame.bounds.inflate(SLACK, SLACK).contains_rect(&ink)).then_some("reaches out of its place")
    };
    let ink = ink.intersection(&room.inflate(0.0, line))?;
    Some(Drawn { text: words.into(), ink, frame, fault }).filter(|it| !it.text.trim().is_empty())
}

fn collect(item: &ItemRc, mut frame: Frame, drawn: &mut Vec<Drawn>) {
    let id = item.accessible_string_property(Property::Id).unwrap_or_default();
    let clips = item.downcast::<Clip>().is_some_and(|clip| clip.as_pin_ref().clip());
    let is_card =
        item.downcast::<BasicBorderRectangle>().is_some_and(|it| !it.as_pin_ref().background().is_transparent());
    // This is how Slint hides an element.
    if clips && item.geometry().is_empty() {
        return;
    } else if let Some(list) = item.downcast::<Flickable>() {
        frame.view = frame.view.intersection(&place(item)).unwrap_or_default();
        let height = list.as_pin_ref().content_height().get() + item.geometry().height();
        frame.bounds = place(item).inflate(0.0, height);
    } else if clips || is_card || item.is_accessible() && item.accessible_role() == AccessibleRole::Button {
        frame.bounds = frame.bounds.intersection(&place(item)).unwrap_or(place(item));
    }
    frame.layer = ["dialog", "toast"].into_iter().find(|layer| id == layer).unwrap_or(frame.layer);
    frame.is_excerpt |= id == "excerpt";
    drawn.extend(item.downcast::<ComplexText>().and_then(|text| measure(item, text.as_pin_ref(), frame)));
    drawn.extend(item.downcast::<SimpleText>().and_then(|text| measure(item, text.as_pin_ref(), frame)));
    children(item).for_each(|child| collect(&child, frame, drawn));
}

fn spoken(item: &ItemRc) -> Vec<String> {
    let own = [Property::Label, Property::Description, Property::Value].map(|it| item.accessible_string_property(it));
    let own = own.into_iter().flatten().filter(|_| item.is_accessible()).map(String::from);
    own.chain(children(item).flat_map(|child| spoken(&child))).collect()
}

impl Rig {
    /// As Settings does it. An empty code is for the system's.
    pub fn set_language(&self, code: &str) {
        let preferences = self.app.window().global::<ui::Preferences>();
        preferences.set_language(code.into());
        preferences.invoke_edited();
    }

    pub fn set_text_size(&self, percent: i32) {
        let preferences = self.app.window().global::<ui::Preferences>();
        preferences.set_text_size(percent);
        preferences.invoke_edited();
    }

    fn root(&self) -> ItemRc {
        let window = WindowInner::from_pub(self.app.window().window());
        super::platform::advance(std::time::Duration::ZERO);
        window.ensure_tree_instantiated();
        ItemRc::new_root(window.component())
    }

    fn drawn(&self) -> Vec<Drawn> {
        let (window, mut drawn) = (LogicalRect::from_size((self.size().width, self.size().height).into()), Vec::new());
        let sight = self.app.window().global::<ui::Sight>();
        let margin = sight.get_margin();
        sight.set_margin(f32::INFINITY);
        collect(&self.root(), Frame { bounds: window, view: window, layer: "screen", is_excerpt: false }, &mut drawn);
        sight.set_margin(margin);
        drawn
    }

    /// All that is drawn or that a screen reader is given, whether or not it is scrolled into view.
    pub fn texts(&self) -> Vec<String> {
        self.drawn().into_iter().map(|it| it.text).chain(spoken(&self.root())).collect()
    }

    /// Each text that does not show whole, with the reason.
    pub fn cut_off_texts(&self) -> Vec<(String, String)> {
        let drawn = self.drawn();
        let in_sight = |it: &Drawn| it.ink.intersection(&it.frame.view).map(|ink| ink.inflate(-SLACK, -SLACK));
        let fault = |(index, it): (usize, &Drawn)| {
            let is_under = |other: &&Drawn| {
                other.frame.layer == it.frame.layer
                    && in_sight(it).zip(in_sight(other)).is_some_and(|(one, other)| one.intersects(&other))
            };
            let overlap =
                || drawn[index + 1..].iter().find(is_under).map(|other| format!("runs into {:?}", other.text));
            Some((it.text.clone(), it.fault.map(String::from).or_else(overlap)?))
        };
        drawn.iter().enumerate().filter_map(fault).collect()
    }
}
