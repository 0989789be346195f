//! Fingers, the mouse and the keyboard.

use std::path::Path;
use std::time::Duration;

use i_slint_backend_testing::ElementHandle;
use i_slint_core::platform::InternalEvent;
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, SharedString};
use touchmove::app::{Arrival, ui};

use super::screen::is_control;
use super::{Rig, TouchPhase, centre, platform};

impl Rig {
    pub fn send(&self, event: WindowEvent) {
        self.app.window().window().dispatch_event(event);
        platform::advance(Duration::ZERO);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.window.set_size(LogicalSize::new(width as f32, height as f32));
        platform::advance(Duration::ZERO);
    }

    pub fn set_scale(&self, scale_factor: f32) {
        self.send(WindowEvent::ScaleFactorChanged { scale_factor });
    }

    /// Takes the moment that a player needs to see what is there now, if the app would have them take it.
    pub fn aim(&self, position: LogicalPosition) {
        while self.app.is_wary_of_press(position) {
            platform::advance(Duration::from_millis(100));
        }
    }

    /// With no such moment.
    pub fn tap_at_once(&self, position: LogicalPosition) {
        self.send(WindowEvent::PointerPressed { position, button: PointerEventButton::Left });
        self.release(position);
        self.send(WindowEvent::PointerExited);
    }

    pub fn finger(&self, id: i32, phase: TouchPhase, at: LogicalPosition) {
        if phase == TouchPhase::Started {
            self.aim(at);
        }
        let position = i_slint_core::lengths::logical_point_from_api(at);
        self.send(WindowEvent::internal(InternalEvent::Touch { id, position, phase }));
    }

    pub fn press(&self, position: LogicalPosition) {
        self.aim(position);
        self.send(WindowEvent::PointerPressed { position, button: PointerEventButton::Left });
    }

    pub fn move_to(&self, position: LogicalPosition) {
        self.send(WindowEvent::PointerMoved { position });
    }

    pub fn release(&self, position: LogicalPosition) {
        self.send(WindowEvent::PointerReleased { position, button: PointerEventButton::Left });
    }

    pub fn click_at(&self, position: LogicalPosition) {
        self.press(position);
        self.release(position);
        self.send(WindowEvent::PointerExited);
    }

    pub fn tap(&self, square: &str) {
        self.click_at(self.at(square));
    }

    /// Drags with a finger, as in `drag("e2e4")`, or `drag("32-28")` for names of other lengths.
    pub fn drag(&self, mv: &str) {
        let (from, to) = mv.split_once('-').unwrap_or_else(|| (&mv[..2], &mv[2..4]));
        let to = self.at(to);
        self.hold(from, to);
        self.finger(0, TouchPhase::Ended, to);
    }

    /// Picks a piece up with a finger and carries it, without letting go.
    pub fn hold(&self, square: &str, to: LogicalPosition) {
        let from = self.at(square);
        self.finger(0, TouchPhase::Started, from);
        self.finger(0, TouchPhase::Moved, LogicalPosition::new((from.x + to.x) / 2.0, (from.y + to.y) / 2.0));
        self.finger(0, TouchPhase::Moved, to);
    }

    /// Clicks the topmost control with this accessible name, scrolling down to it if need be.
    pub fn click(&self, label: &str) {
        let size = self.size();
        for _ in 0..40 {
            if let Some(control) = self.controls(label).pop() {
                let middle = centre(&control);
                // An element counts as there as soon as a sliver of it shows.
                let is_clear = |view: &ElementHandle| {
                    let (top, height) = (view.absolute_position().y, view.size().height);
                    (top..top + height).contains(&middle.y)
                };
                let holds_it = |view: &ElementHandle| {
                    view.query_descendants().match_predicate(is_control(label)).find_first().is_some()
                };
                if self
                    .query()
                    .match_inherits("Scroller")
                    .find_all()
                    .iter()
                    .all(|view| !holds_it(view) || is_clear(view))
                {
                    return self.click_at(middle);
                }
            }
            self.scroll(LogicalPosition::new(size.width / 2.0, size.height / 2.0), -60.0);
            self.wait(0.3);
        }
        panic!("there is no control named {label:?}");
    }

    pub fn scroll(&self, position: LogicalPosition, delta_y: f32) {
        self.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
    }

    pub fn key(&self, key: impl Into<SharedString>) {
        let text = key.into();
        self.send(WindowEvent::KeyPressed { text: text.clone() });
        self.send(WindowEvent::KeyReleased { text });
    }

    pub fn ctrl(&self, key: &str) {
        self.send(WindowEvent::KeyPressed { text: Key::Control.into() });
        self.key(key);
        self.send(WindowEvent::KeyReleased { text: Key::Control.into() });
    }

    pub fn type_text(&self, text: &str) {
        text.chars().for_each(|letter| self.key(letter));
    }

    /// Types each move and Enter.
    pub fn type_moves(&self, moves: &str) {
        for text in moves.split_whitespace() {
            self.type_text(text);
            self.key(Key::Return);
        }
    }

    /// Plays against the scripted computer: the player's move, the reply, and so on.
    pub fn exchange(&self, moves: &str) {
        for pair in moves.split_whitespace().collect::<Vec<_>>().chunks(2) {
            self.script.reply(pair.get(1).unwrap_or(&""));
            self.type_moves(pair[0]);
            self.wait_for_reply();
        }
    }

    /// Starts a game from the New game dialog, clicking each of `choices` first.
    pub fn new_game(&self, choices: &[&str]) {
        self.ctrl("n");
        choices.iter().for_each(|label| self.click(label));
        self.click("Start");
    }

    pub fn menu(&self, item: &str) {
        self.click("Menu");
        self.click(item);
        self.settle();
    }

    /// An item of the menu's "Share or save".
    pub fn share(&self, item: &str) {
        self.menu("Share or save");
        self.tap_and_settle(item);
    }

    pub fn shortcut(&self, key: &str) {
        self.ctrl(key);
        self.settle();
    }

    /// A phone's Back.
    pub fn back(&self) {
        self.app.window().invoke_go_back();
        platform::advance(Duration::ZERO);
        self.settle();
    }

    /// Clicks each in turn, and waits for what it sets off.
    pub fn taps(&self, labels: &[&str]) {
        labels.iter().for_each(|label| self.tap_and_settle(label));
    }

    /// Hands the app a file, as the system does for "open with".
    pub fn import(&self, pgn: &str) {
        let content = Box::new(std::io::Cursor::new(pgn.to_owned()));
        self.app.inbox().deliver(Arrival::Source { name: "games.pgn".into(), content });
        self.settle();
    }

    /// Adds one of `tests/engines`, or a program by its whole path, as on a desktop.
    pub fn add_engine(&self, name: &str) {
        self.app.window().global::<ui::Device>().set_runs_programs(true);
        self.shortcut(",");
        self.click("Engine’s path");
        self.type_text(&format!(
            "{}\n",
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines").join(name).display()
        ));
        self.settle();
        self.click("Back");
    }

    pub fn change_setting(&self, label: &str) {
        self.shortcut(",");
        self.click(label);
        self.key(Key::Escape);
    }
}
