//! Moves typed on a keyboard.

use std::time::Instant;

use slint::ComponentHandle;

use super::controller::Controller;
use super::toast::Toast;
use super::ui::{self, Remark, Screen, ToastKind};
use crate::client::Live;
use crate::play::Intent;
use crate::rules::{MoveError, Position, Role};

const LONGEST_MOVE: usize = 12;

impl Controller {
    /// The position on the board, if it is not the game's.
    fn side_position(&self) -> Option<Position> {
        match self.screen {
            Screen::Analysis => Some(*self.analysis.position()),
            Screen::Puzzles => Some(self.puzzles.position().copied().unwrap_or_default()),
            _ => None,
        }
    }

    /// Says whether the key was one that a move can hold.
    pub fn type_key(&mut self, key: &str) -> bool {
        let is_text = !key.is_empty() && key.chars().all(|c| c.is_ascii_graphic());
        let acting_side = self.live().map_or(self.session.acting_side(), Live::acting_side);
        let can_move = self.side_position().is_some() || acting_side.is_some();
        if is_text && self.typed.len() + key.len() <= LONGEST_MOVE && can_move {
            self.typed += key;
            self.notices.clear_remark();
        }
        is_text
    }

    /// With nothing typed, Enter stands for a tap on the board, or picks the queen in the picker.
    pub fn submit_typed(&mut self, now: Instant) {
        let text = std::mem::take(&mut self.typed);
        let (gesture, table) = self.hands();
        table.press(now);
        if gesture.promoting().is_some() {
            let role = text.chars().next().map_or(Some(Role::Queen), Role::from_letter);
            return gesture.promote(role, table, now);
        }
        if text.is_empty() {
            return;
        }
        let aside = self.side_position();
        let is_own_turn = self.live().map_or(self.session.is_persons_turn(), Live::is_own_turn);
        let read = match (aside, self.live()) {
            (Some(position), _) => Intent::typed(&position, &text),
            (_, Some(live)) => Intent::typed_in_play(live.position(), &text, is_own_turn, live.allows_premoves),
            _ => self.session.read_typed(&text),
        };
        match read {
            Ok(Intent { from, to, promotion }) => {
                let (gesture, table) = self.hands();
                gesture.attempt(from, to, promotion, table, now);
            }
            Err(error) if aside.is_some() => {
                self.window
                    .upgrade()
                    .inspect(|window| window.global::<ui::Toast>().set_detail(error.to_string().into()));
                self.toasts.show(Toast::Plain(ToastKind::BadMove), now);
            }
            Err(MoveError::Unreadable(_)) => self.notices.remark(Remark::UnreadableMove, &text, now),
            Err(MoveError::Ambiguous(_)) => self.notices.remark(Remark::AmbiguousMove, &text, now),
            Err(_) if !is_own_turn => self.notices.remark(Remark::NotYourTurn, &text, now),
            Err(_) => self.notices.remark(Remark::IllegalMove, &text, now),
        }
    }
}
