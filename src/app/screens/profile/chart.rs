//! A figure's course as a graph: one step for each result, however far apart in time they were.

use chrono::{DateTime, Local, Utc};
use slint::{ModelRc, SharedString, ToSharedString, VecModel};

use crate::app::ui;

/// A longer course is thinned out to this many.
const MOST_POINTS: usize = 200;
/// Room for the line's width, in logical pixels.
const MARGIN: f32 = 4.0;

/// The graph's foot and top are multiples of `step`, written with `unit`.
pub fn of(points: &[(DateTime<Utc>, f32)], step: f32, unit: &str) -> ui::Chart {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return ui::Chart::default() };
    let values = || points.iter().map(|&(_, value)| value / step);
    let top = values().fold(1.0, f32::max).ceil();
    let foot = values().fold(top - 1.0, f32::min).floor();
    let kept = (0..points.len().min(MOST_POINTS))
        .map(|index| index * (points.len() - 1) / (points.len().min(MOST_POINTS) - 1).max(1));
    let date = |time: DateTime<Utc>| time.with_timezone(&Local).format("%Y-%m-%d").to_shared_string();
    ui::Chart {
        values: ModelRc::new(kept.map(|index| (points[index].1 / step - foot) / (top - foot)).collect::<VecModel<_>>()),
        top: slint::format!("{}{unit}", top * step),
        foot: slint::format!("{}{unit}", foot * step),
        first_date: if date(first.0) == date(last.0) { SharedString::new() } else { date(first.0) },
        last_date: date(last.0),
        ..ui::Chart::default()
    }
}

/// A single value is a dot at the right.
pub fn outline(values: &[f32], width: f32, height: f32) -> SharedString {
    let point = |(index, value): (usize, &f32)| {
        let across = if values.len() > 1 { index as f32 / (values.len() - 1) as f32 } else { 1.0 };
        let (x, y) = (MARGIN + across * (width - 2.0 * MARGIN), height - MARGIN - value * (height - 2.0 * MARGIN));
        format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })
    };
    (values.iter().enumerate().map(point).collect::<String>() + "h0.01").into()
}
