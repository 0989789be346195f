//! A game as PGN or PDN.

use std::time::Duration;

use super::{Game, Mode, Player, TimeControl, TimeOdds};
use crate::rules::pgn::{GameResult, Scoresheet, Tags};
use crate::rules::{Color, DrawReason, Outcome, WinReason};
use crate::text::given_name;
use crate::transcript::{Sheet, Transcript};

impl Game {
    /// For a list. It is empty for one of two people who gave no name.
    pub fn short_name(&self, color: Color) -> String {
        match &self.setup.players[color] {
            Player::Person { name } if name.as_str().is_empty() && self.setup.mode() == Mode::Computer => {
                given_name!("You")
            }
            Player::Person { name } => name.as_str().into(),
            Player::Computer { level } => given_name!("Level {level}"),
            Player::Engine(program) => program.name.as_str().into(),
        }
    }

    /// As PGN, or PDN in draughts, with the reason for its result.
    pub fn text(&self) -> String {
        match self.sheet() {
            Sheet::Chess(sheet) => self.conclude(sheet).write(),
            Sheet::Other(transcript) => transcript.write(),
        }
    }

    /// Adds a last comment that says how the game ended.
    pub fn conclude(&self, mut sheet: Scoresheet) -> Scoresheet {
        let end = sheet.tree.end();
        sheet.tree.remarks_mut(end).comments.extend(self.outcome.map(|outcome| format!("{outcome}.")));
        sheet
    }

    /// In chess it lacks the reason for the result, which [`Game::conclude`] adds.
    pub fn sheet(&self) -> Sheet {
        let (tags, result) = (self.tags(), GameResult::of(self.outcome));
        let times = self.turns.iter().filter(|_| self.clock.is_some()).map(|turn| turn.time_left);
        if let Some(history) = self.history.chess() {
            let mut sheet = Scoresheet { tags, result, variant: self.setup.variant, ..Scoresheet::of(&history) };
            note_clocks(&mut sheet, times);
            return Sheet::Chess(sheet);
        }
        let mut clocks = times.map(clock_command);
        let reason = |ply| self.outcome.filter(|_| ply == self.ply()).map(|outcome| format!("{outcome}."));
        let mut transcript =
            Transcript::of(&self.history, |ply| clocks.next().into_iter().chain(reason(ply)).collect());
        (transcript.tags, transcript.result) = (tags, result);
        Sheet::Other(transcript)
    }

    fn tags(&self) -> Tags {
        let name = |player: &Player| match player {
            Player::Person { name } if name.as_str().is_empty() => given_name!("Player"),
            Player::Person { name } => name.as_str().into(),
            Player::Computer { level } => given_name!("Touchmove level {level}"),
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
            ("Event", given_name!("Casual game")),
            ("Site", "Touchmove".into()),
            ("Date", self.started.format("%Y.%m.%d").to_string()),
            ("Round", "-".into()),
            ("White", name(&self.setup.players.white)),
            ("Black", name(&self.setup.players.black)),
            ("Time", self.started.format("%H:%M:%S").to_string()),
            ("TimeControl", time_control_tag(control)),
            ("Termination", termination.into()),
        ];
        let mut all = Tags::default();
        tags.into_iter().for_each(|(name, value)| all.set(name, value));
        if let Some(control) = control.filter(|_| self.setup.odds.is_some_and(|odds| odds.time != TimeOdds::None)) {
            for (color, name) in [(Color::White, "WhiteTimeControl"), (Color::Black, "BlackTimeControl")] {
                let (base, increment) = (self.setup.base_time(color).as_secs(), control.increment().as_secs());
                all.set(name, format!("{base}+{increment}"));
            }
        }
        all
    }
}

pub fn time_control_tag(control: Option<TimeControl>) -> String {
    control.map_or("-".into(), |control| format!("{}+{}", control.base().as_secs(), control.increment().as_secs()))
}

/// Gives each move the mover's time after it.
pub fn note_clocks(sheet: &mut Scoresheet, times: impl Iterator<Item = Duration>) {
    let moves: Vec<_> = sheet.tree.mainline().skip(1).collect();
    for (id, left) in moves.into_iter().zip(times) {
        sheet.tree.remarks_mut(id).comments.push(clock_command(left));
    }
}

fn clock_command(left: Duration) -> String {
    let seconds = left.as_secs();
    format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
