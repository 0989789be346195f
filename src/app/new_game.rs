//! The New game dialog.

use slint::{ComponentHandle, Model};

use super::controller::{Controller, Handle};
use super::engines;
use super::ui::{self, ClockChoice};
use crate::engine::Level;
use crate::game::{Choice, Mode, Name, TimeControl, TimeControlError};
use crate::rules::{ByColor, Color, Position, Variant};
use crate::store::Settings;

const BASE_MINUTES: [i32; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 90, 120, 180];
const BASE_SECONDS: [i32; 4] = [15, 30, 45, 90];
const INCREMENTS: [i32; 18] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 45, 60, 90, 180];

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let dialog = window.global::<ui::NewGame>();
    dialog.set_longest_name(Name::MAX_CHARS as i32);
    dialog.on_is_name_too_long(|name| Name::new(&name).is_err());
    dialog.on_next_base(|now, up| next(BASE_MINUTES.into_iter().map(|m| m * 60).chain(BASE_SECONDS), now, up));
    dialog.on_next_increment(|now, up| next(INCREMENTS.into_iter(), now, up));

    dialog.on_open(handle.callback(|controller, _| controller.ask_for_new_game(None)));
    // The refresh that follows any callback puts the level in.
    dialog.on_follow_rating(handle.callback(|controller, _| {
        controller.window.upgrade().inspect(|window| window.global::<ui::NewGame>().set_engine(-1));
    }));
    dialog.on_start(handle.callback(|controller, now| {
        let Some(window) = controller.window.upgrade() else { return };
        let Some(choice) = read(&window.global(), controller.session.settings()) else { return };
        match controller.next_start {
            Some(position) => controller.session.new_game_at(choice, position, now),
            None => controller.session.new_game(choice, now),
        }
        controller.notices.clear_remark();
        controller.go(ui::Screen::Game);
    }));
}

impl Controller {
    /// From `start`, the player is offered the side that has the move.
    pub fn ask_for_new_game(&mut self, start: Option<Position>) {
        let Some(window) = self.window.upgrade() else { return };
        self.drop_input();
        self.next_start = start;
        let dialog = window.global::<ui::NewGame>();
        show(&dialog, self.session.settings());
        dialog.set_has_position(start.is_some());
        if let Some(position) = start {
            dialog.set_side(if position.side_to_move() == Color::White {
                ui::SideChoice::White
            } else {
                ui::SideChoice::Black
            });
        }
        window.global::<ui::Navigation>().set_dialog(ui::DialogKind::NewGame);
    }
}

/// The nearest of `values` above or below `current`, or `current` at the end of the range.
fn next(values: impl Iterator<Item = i32>, current: i32, up: bool) -> i32 {
    values
        .filter(|&value| value != current && (value > current) == up)
        .min_by_key(|value| value.abs_diff(current))
        .unwrap_or(current)
}

fn show(dialog: &ui::NewGame, Settings { new_game: choice, engines: added, .. }: &Settings) {
    dialog.set_mode(choice.mode.into());
    dialog.set_side(choice.side.into());
    dialog.set_level(choice.level.number().into());
    dialog.set_matches_rating(choice.matches_rating);
    dialog.set_engine(engines::index_of(choice.engine.as_ref(), added));
    dialog.set_white_engine(engines::index_of(choice.watched_engines.white.as_ref(), added));
    dialog.set_black_engine(engines::index_of(choice.watched_engines.black.as_ref(), added));
    dialog.set_own_name(choice.own_name.as_str().into());
    dialog.set_white_name(choice.names.white.as_str().into());
    dialog.set_black_name(choice.names.black.as_str().into());
    dialog.set_seating(choice.seating.into());
    dialog.set_white_level(choice.watched_levels.white.number().into());
    dialog.set_black_level(choice.watched_levels.black.number().into());
    dialog.set_chess960(choice.variant == Variant::Chess960);
    show_clock(dialog, choice.time_control);
}

pub fn show_clock(dialog: &ui::NewGame, control: Option<TimeControl>) {
    let Some(control) = control else { return dialog.set_clock(ClockChoice::None) };
    let (base, increment) = (control.base().as_secs() as i32, control.increment().as_secs() as i32);
    let is_preset =
        dialog.get_presets().iter().any(|preset| (preset.minutes * 60, preset.increment) == (base, increment));
    dialog.set_clock(if is_preset { ClockChoice::Preset } else { ClockChoice::Custom });
    dialog.set_base_seconds(base);
    dialog.set_increment_seconds(increment);
}

pub fn read_clock(dialog: &ui::NewGame) -> Result<Option<TimeControl>, TimeControlError> {
    let read = || TimeControl::new(dialog.get_base_seconds() as u32, dialog.get_increment_seconds() as u32);
    (dialog.get_clock() != ClockChoice::None).then(read).transpose()
}

/// `None` while an answer is out of range, which the dialog points out.
fn read(dialog: &ui::NewGame, Settings { new_game: last, engines: added, .. }: &Settings) -> Option<Choice> {
    let mode = Mode::from(dialog.get_mode());
    let level = |number: i32| Level::new(number.try_into().ok()?).ok();
    // A name that is too long for another mode is out of sight, and must not block this one.
    let name = |text: slint::SharedString, used_in: Mode, last: &Name| {
        Name::new(&text).ok().or_else(|| (mode != used_in).then(|| last.clone()))
    };
    Some(Choice {
        mode,
        side: dialog.get_side().into(),
        level: level(dialog.get_level())?,
        matches_rating: dialog.get_matches_rating(),
        engine: engines::at(dialog.get_engine(), added),
        watched_engines: ByColor {
            white: engines::at(dialog.get_white_engine(), added),
            black: engines::at(dialog.get_black_engine(), added),
        },
        own_name: name(dialog.get_own_name(), Mode::Computer, &last.own_name)?,
        names: ByColor {
            white: name(dialog.get_white_name(), Mode::TwoPlayers, &last.names.white)?,
            black: name(dialog.get_black_name(), Mode::TwoPlayers, &last.names.black)?,
        },
        seating: dialog.get_seating().into(),
        watched_levels: ByColor { white: level(dialog.get_white_level())?, black: level(dialog.get_black_level())? },
        variant: if dialog.get_chess960() { Variant::Chess960 } else { Variant::Standard },
        time_control: read_clock(dialog).ok()?,
    })
}
