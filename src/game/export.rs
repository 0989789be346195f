//! A game as PGN.

use std::time::Duration;

use super::{Game, Mode, Player, TimeControl};
use crate::rules::pgn::{GameResult, Scoresheet};
use crate::rules::{Color, DrawReason, Outcome, WinReason};

impl Game {
    /// For a list. It is empty for one of two people who gave no name.
    pub fn short_name(&self, color: Color) -> String {
        match &self.setup.players[color] {
            Player::Person { name } if name.as_str().is_empty() && self.setup.mode() == Mode::Computer => "You".into(),
            Player::Person { name } => name.as_str().into(),
            Player::Computer { level } => format!("Level {level}"),
            Player::Engine(program) => program.name.as_str().into(),
        }
    }

    pub fn pgn(&self) -> String {
        self.conclude(self.scoresheet()).write()
    }

    /// Adds a last comment that says how the game ended.
    pub fn conclude(&self, mut sheet: Scoresheet) -> Scoresheet {
        let end = sheet.tree.end();
        sheet.tree.remarks_mut(end).comments.extend(self.outcome.map(|outcome| format!("{outcome}.")));
        sheet
    }

    pub fn scoresheet(&self) -> Scoresheet {
        let name = |player: &Player| match player {
            Player::Person { name } if name.as_str().is_empty() => "Player".into(),
            Player::Person { name } => name.as_str().into(),
            Player::Computer { level } => format!("Touchmove level {level}"),
            Player::Engine(program) => program.name.as_str().into(),
        };
        let control = self.setup.time_control;
        let termination = match self.outcome {
            None => "unterminated",
            Some(Outcome::Win(_, WinReason::Timeout) | Outcome::Draw(DrawReason::TimeoutVsInsufficientMaterial)) => {
                "time forfeit"
            }
            Some(_) => "normal",
        };
        let tags: [(&str, String); 9] = [
            ("Event", "Casual game".into()),
            ("Site", "Touchmove".into()),
            ("Date", self.started.format("%Y.%m.%d").to_string()),
            ("Round", "-".into()),
            ("White", name(&self.setup.players.white)),
            ("Black", name(&self.setup.players.black)),
            ("Time", self.started.format("%H:%M:%S").to_string()),
            ("TimeControl", time_control_tag(control)),
            ("Termination", termination.into()),
        ];
        let mut sheet = Scoresheet::of(&self.history);
        (sheet.variant, sheet.result) = (self.setup.variant, GameResult::of(self.outcome));
        tags.into_iter().for_each(|(name, value)| sheet.tags.set(name, value));
        note_clocks(&mut sheet, self.turns.iter().filter(|_| control.is_some()).map(|turn| turn.time_left));
        sheet
    }
}

pub fn time_control_tag(control: Option<TimeControl>) -> String {
    control.map_or("-".into(), |control| format!("{}+{}", control.base().as_secs(), control.increment().as_secs()))
}

/// Gives each move the mover's time after it.
pub fn note_clocks(sheet: &mut Scoresheet, times: impl Iterator<Item = Duration>) {
    let moves: Vec<_> = sheet.tree.mainline().skip(1).collect();
    for (id, left) in moves.into_iter().zip(times.map(|time| time.as_secs())) {
        let command = format!("[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60);
        sheet.tree.remarks_mut(id).comments.push(command);
    }
}
