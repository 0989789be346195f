//! A frame that redraws only what has changed has to equal one that redraws everything.

use std::fs;
use std::path::Path;

use slint::{ComponentHandle, LogicalPosition};
use touchmove::app::ui;

use crate::support::{Rig, TouchPhase};

/// Once everything has come to rest: the frame as it has been patched, and a full one.
fn both_frames(rig: &Rig) -> [Vec<u8>; 2] {
    for _ in 0..4 {
        rig.draw();
        rig.wait(0.2);
    }
    rig.draw();
    let patched = rig.pixels();
    rig.draw_all();
    let whole = rig.pixels();
    // The frame after a full one is full too.
    rig.app.window().window().request_redraw();
    rig.draw();
    [patched, whole]
}

fn assert_patched_frame_is_whole(rig: &Rig, case: &str) {
    let ([patched, whole], width) = (both_frames(rig), rig.size().width as usize);
    let first = (0..whole.len()).find(|&byte| patched[byte] != whole[byte]);
    assert_eq!(first.map(|byte| (byte / 3 % width, byte / 3 / width)), None, "the first pixel that differs, {case}");
}

/// For frames whose redrawn parts may end anywhere. Where one cuts through a rounded corner, Slint 1.18 smooths the rim
/// from the cut instead of from its start. So a few pixels may be another blend of the colours around them.
pub fn assert_nothing_is_stale(rig: &Rig, case: &str) {
    let ([patched, whole], width) = (both_frames(rig), rig.size().width as usize);
    let differing: Vec<usize> = (0..whole.len()).filter(|&byte| patched[byte] != whole[byte]).collect();
    for &byte in &differing {
        let row = 3 * width as isize;
        let around = || [-row, 0, row].into_iter().flat_map(|down| [-3, 0, 3].map(|across| down + across));
        let shades = || around().filter_map(|offset| whole.get(byte.checked_add_signed(offset)?));
        let is_blend = (shades().min()..=shades().max()).contains(&Some(&patched[byte]));
        assert!(is_blend, "the pixel at {}, {} is stale, {case}", byte / 3 % width, byte / 3 / width);
    }
    assert!(differing.len() <= 3 * 60, "about {} pixels differ, {case}", differing.len() / 3);
}

#[test]
fn redrawing_only_what_changed_gives_the_same_picture_as_redrawing_everything() {
    let rig = Rig::new();
    // Any engine hints bxc3. An arrow further right ends a redrawn part in a rounded corner, as described above.
    rig.exchange("d3 e6 Nd2 Qf6 h3 Qc3");
    let steps: [&dyn Fn(); 8] = [
        &|| rig.click("Hint"),
        &|| rig.hold("a2", rig.at("a8")),
        &|| rig.finger(0, TouchPhase::Moved, rig.at("d3")),
        &|| rig.finger(0, TouchPhase::Moved, rig.at("f3")),
        &|| rig.finger(0, TouchPhase::Ended, rig.at("a4")),
        &|| rig.ctrl("n"),
        &|| rig.click("Your name"),
        // This redraws the buttons, which lie over the toolbar's icons.
        &|| rig.type_text("Ada"),
    ];
    for (number, step) in steps.into_iter().enumerate() {
        step();
        assert_patched_frame_is_whole(&rig, &format!("after step {number}"));
    }
}

#[test]
fn the_canvas_has_slints_pixels_wherever_edges_fall_and_corners_are_cut() {
    for (scale, stride) in [(2.625, 17.3), (2.0, 13.0)] {
        let rig = Rig::new();
        rig.set_scale(scale);
        rig.resize(411, 600);
        rig.shortcut(",");
        for step in 0..40 {
            rig.scroll(LogicalPosition::new(180.0, 400.0), -stride);
            rig.wait(0.5);
            rig.draw_all();
            assert!(rig.pixels() == rig.pixels_by_slint_alone(), "after {step} steps at a scale of {scale}");
        }
    }
}

#[test]
fn a_card_is_whole_in_the_first_frame_that_shows_it() {
    let rig = Rig::new();
    let sight = rig.app.window().global::<ui::Sight>();
    let scroll = |by: f32| {
        rig.scroll(LogicalPosition::new(180.0, 300.0), -by);
        rig.wait(1.0);
    };
    let steps: [&dyn Fn(); 10] = [
        &|| rig.shortcut("3"),
        &|| scroll(700.0),
        &|| rig.resize(360, 1000),
        &|| rig.shortcut("1"),
        // It comes back to where it was.
        &|| rig.shortcut("3"),
        &|| rig.resize(1100, 500),
        &|| scroll(-2000.0),
        &|| rig.click("Endings"),
        &|| scroll(700.0),
        &|| rig.resize(360, 640),
    ];
    rig.resize(360, 640);
    for (number, step) in steps.into_iter().enumerate() {
        step();
        rig.draw_all();
        let (first, margin) = (rig.pixels(), sight.get_margin());
        sight.set_margin(f32::INFINITY);
        rig.draw_all();
        assert!(first == rig.pixels(), "after step {number}");
        sight.set_margin(margin);
        rig.draw_all();
    }
    let whole = rig.pixels();
    sight.set_margin(-200.0);
    rig.draw_all();
    assert!(whole != rig.pixels(), "cards out of sight are made too");
}

#[test]
fn a_thumbnail_has_the_pixels_of_the_board_that_it_shows() {
    let rig = Rig::new();
    rig.exchange("e4 c5");
    let (scene, window) = (rig.board().get_scene(), rig.app.window());
    rig.wait(1.0);
    rig.draw_all();
    let board = rig.pixels_in(&rig.find("Board").unwrap());
    let (side, square) = (board.len(), board.len() / 8);
    let (squares, set) =
        (window.global::<ui::Theme>().get_squares(), window.global::<ui::Preferences>().get_piece_set());
    let thumbnail = window.global::<ui::Art>().invoke_thumbnail(scene, square as i32, squares.light, squares.dark, set);
    let thumbnail = thumbnail.to_rgba8_premultiplied().unwrap();
    assert_eq!([thumbnail.width(), thumbnail.height()], [side as u32; 2]);
    // From d8 to h2, which have no coordinates and no mark of the last move.
    for (x, y) in (3 * square..side).flat_map(|x| (0..7 * square).map(move |y| (x, y))) {
        let pixel = thumbnail.as_slice()[y * side + x];
        assert_eq!([pixel.r, pixel.g, pixel.b], board[y][x], "at {x}, {y}");
    }
}

// In each of the next two, one label changes and nothing near it does. Otherwise a neighbour's repaint could hide a fault.

#[test]
fn the_header_of_a_game_repaints_after_thousands_of_other_texts() {
    let rig = Rig::new();
    rig.exchange("e4 c5");
    rig.draw();
    for number in 0..2500 {
        rig.play().set_bottom(ui::Seat { name: number.to_string().into(), ..rig.play().get_bottom() });
        assert!(rig.draw());
    }
    rig.play().set_opening("Another opening".into());
    assert_patched_frame_is_whole(&rig, "after a new name for the opening");
    assert!(rig.shows("Another opening"));
}

#[test]
fn the_count_of_the_library_repaints_after_long_scrolling() {
    let rig = Rig::new();
    rig.import(&(1..=60).map(|number| format!("[White \"No. {number}\"]\n1. e4 *\n")).collect::<String>());
    rig.wait(5.0);
    for time in 0..100 {
        rig.scroll(LogicalPosition::new(180.0, 400.0), if time % 2 == 0 { -2000.0 } else { 2000.0 });
        rig.wait(0.3);
        assert!(rig.draw());
    }
    rig.wait(5.0);
    rig.draw();
    rig.app.window().global::<ui::Library>().set_total(61);
    assert_nothing_is_stale(&rig, "after a change of count");
    assert!(rig.shows("60 of 61"));
}

#[test]
fn no_markup_draws_text_but_through_ink() {
    fn bare_texts(folder: &Path) -> Vec<String> {
        let in_entry = |entry: fs::DirEntry| match entry.path() {
            path if path.is_dir() => bare_texts(&path),
            path => {
                let source = fs::read_to_string(path).unwrap();
                let is_bare =
                    |line: &&str| line.split_whitespace().collect::<Vec<_>>().windows(2).any(|it| it == ["Text", "{"]);
                source.lines().filter(is_bare).map(String::from).collect()
            }
        };
        fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(in_entry).collect()
    }
    let found = ["board", "ui"].map(|folder| bare_texts(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)));
    assert_eq!(found.concat(), ["export component Ink inherits Text {"]);
}
