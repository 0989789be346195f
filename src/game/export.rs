//! A game as PGN.

use super::{Game, Player};
use crate::rules::pgn::Pgn;
use crate::rules::{DrawReason, Outcome, WinReason};

impl Game {
    pub fn pgn(&self) -> String {
        let name = |player: &Player| match player {
            Player::Person { name } if name.as_str().is_empty() => "Player".into(),
            Player::Person { name } => name.as_str().into(),
            Player::Computer { level } => format!("Touchmove level {level}"),
            Player::Engine(program) => program.name.as_str().into(),
        };
        let control = self.setup.time_control;
        let seconds = control.map(|control| format!("{}+{}", control.base().as_secs(), control.increment().as_secs()));
        let termination = match self.outcome {
            None => "unterminated",
            Some(Outcome::Win(_, WinReason::Timeout) | Outcome::Draw(DrawReason::TimeoutVsInsufficientMaterial)) => {
                "time forfeit"
            }
            Some(_) => "normal",
        };
        let tags = vec![
            ("Event", "Casual game".into()),
            ("Site", "Touchmove".into()),
            ("Date", self.started.format("%Y.%m.%d").to_string()),
            ("Round", "-".into()),
            ("White", name(&self.setup.players.white)),
            ("Black", name(&self.setup.players.black)),
            ("Time", self.started.format("%H:%M:%S").to_string()),
            ("TimeControl", seconds.unwrap_or("-".into())),
            ("Termination", termination.into()),
        ];
        let timed_turns = self.turns.iter().filter(|_| control.is_some());
        let comments = timed_turns
            .map(|turn| turn.time_left.as_secs())
            .map(|left| format!("[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60))
            .collect();
        Pgn { tags, history: &self.history, variant: self.setup.variant, comments, outcome: self.outcome }.write()
    }
}
