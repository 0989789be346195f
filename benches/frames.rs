//! Frame times on the software renderer at 1080×2400, from the input event to the last pixel.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use slint::{ComponentHandle, LogicalPosition};
use support::{Rig, TouchPhase};
use touchmove::app::ui;

const GAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7";

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3;
    println!("{name:<12} median {:.2} ms, 99th percentile {:.2} ms, over {} frames", at(50), at(99), times.len());
}

fn timed(frame: impl FnOnce()) -> Duration {
    let start = Instant::now();
    frame();
    start.elapsed()
}

/// Round the middle of the board, two laps in five seconds at 60 frames a second.
fn drag_in_circles(rig: &Rig, name: &str, square: &str) {
    let middle = support::centre(&rig.find("Board").unwrap());
    rig.hold(square, middle);
    rig.draw();
    let drag = (0..1200).map(|step| {
        let angle = step as f32 * std::f32::consts::TAU / 150.0;
        let at = LogicalPosition::new(middle.x + 130.0 * angle.cos(), middle.y + 130.0 * angle.sin());
        timed(|| {
            rig.finger(0, TouchPhase::Moved, at);
            assert!(rig.draw());
        })
    });
    report(name, drag.collect());
    assert!(rig.lift().unwrap().is_enlarged);
    rig.app.cancel_gesture();
    rig.finger(0, TouchPhase::Cancelled, middle);
}

/// A finger goes up and down the page on show.
fn scroll(rig: &Rig, name: &str) {
    let at = |step: i32| LogicalPosition::new(180.0, 400.0 + 5.0 * (step % 120 - 60).abs() as f32);
    rig.finger(0, TouchPhase::Started, at(0));
    (1..10).for_each(|step| rig.finger(0, TouchPhase::Moved, at(step)));
    rig.draw();
    let frames = (10..490).map(|step| {
        timed(|| {
            rig.finger(0, TouchPhase::Moved, at(step));
            rig.draw();
        })
    });
    report(name, frames.collect());
    rig.finger(0, TouchPhase::Cancelled, at(0));
}

/// From a shortcut to the first frame of what it opens.
fn open(rig: &Rig, name: &str, key: &str, close: impl Fn()) {
    let frames = (0..100).map(|_| {
        let time = timed(|| {
            rig.ctrl(key);
            assert!(rig.draw());
        });
        close();
        rig.wait(1.0);
        rig.draw();
        time
    });
    report(name, frames.collect());
}

fn main() {
    let rig = Rig::new();
    rig.set_scale(3.0);
    rig.resize(360, 800);
    rig.app.window().global::<ui::Device>().set_touch_only(true);
    rig.exchange(GAME);
    rig.draw();
    rig.wait(1.0);
    rig.draw();
    assert_eq!(rig.pixels().len(), 1080 * 2400 * 3);

    let idle_frames = (0..600).filter(|_| {
        rig.wait(0.1);
        rig.draw()
    });
    println!("idle         {} frames in a minute", idle_frames.count());

    drag_in_circles(&rig, "drag frame", "f3");
    report("full frame", (0..300).map(|_| timed(|| rig.draw_all())).collect());
    open(&rig, "menu", "m", || rig.back());
    open(&rig, "new game", "n", || rig.back());
    open(&rig, "to Learn", "3", || rig.shortcut("1"));
    rig.shortcut(",");
    scroll(&rig, "Settings");
    rig.import(&(1..=200).map(|number| format!("[White \"No. {number}\"]\n{GAME} *\n")).collect::<String>());
    rig.wait(5.0);
    scroll(&rig, "library");

    // A tap zooms in on the pawn.
    let rig = Rig::with_armies("64×64");
    rig.set_scale(3.0);
    rig.resize(360, 800);
    let pawn = rig.at("af2");
    [TouchPhase::Started, TouchPhase::Ended].into_iter().for_each(|phase| rig.finger(0, phase, pawn));
    drag_in_circles(&rig, "64×64 zoomed", "af2");

    // A large window has room to drag on the whole board.
    rig.set_scale(1.0);
    (0..5).for_each(|_| rig.ctrl("-"));
    rig.resize(2000, 1500);
    drag_in_circles(&rig, "64×64 whole", "af2");
}
