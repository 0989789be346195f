//! What a player can do in a game.

use super::{Game, OPENING_HALF_MOVES, placement};
use crate::online::protocol::{Ending, Fault, MAX_HALF_MOVES, Offer, Reason};
use crate::rules::{ByColor, Color, DrawRules, Variant};
use crate::server::{Millis, Result};
use crate::text::{capitalised, cause, translatable};

/// After this, whoever offered a rematch has probably gone.
const REMATCH_WAIT: Millis = 60_000;

#[derive(Clone, Debug)]
pub enum Action {
    /// The player has opened the game.
    Arrive,
    /// The player's connection has ended. From that time on, the opponent may claim the game.
    Leave(Millis),
    Claim,
    /// The player can never come back.
    Abandon,
    Move {
        ply: usize,
        text: String,
        think_ms: Option<u32>,
    },
    /// Before both sides have moved, it aborts.
    Resign,
    Abort,
    Offer(Offer),
    Answer(Offer, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// Both want another game.
    Rematch,
}

fn refuse<T>(message: &str) -> Result<T> {
    Err(Fault::NotAllowed.because(message))
}

impl Game {
    /// A refusal changes nothing, but for a move that comes too late, which ends the game.
    pub fn apply(&mut self, side: Color, action: &Action, now: Millis) -> Result<Effect> {
        let is_for_later = matches!(action, Action::Offer(Offer::Rematch) | Action::Answer(Offer::Rematch, _));
        let has_begun = self.ply() >= OPENING_HALF_MOVES;
        if is_for_later && self.have_offers_lapsed(now) {
            if !self.state.offers[!side].is_empty() && matches!(action, Action::Answer(_, true)) {
                return refuse(translatable("The offer of a rematch has lapsed."));
            }
            (self.state.offers, self.state.offered) = Default::default();
            if matches!(action, Action::Answer(_, false)) {
                return Ok(Effect::None);
            }
        }
        match *action {
            Action::Arrive => {}
            Action::Leave(claimable) => self.state.away[side] = self.running_timer().map(|_| claimable),
            _ if is_for_later && self.state.ending.is_none() => {
                return refuse(translatable("A rematch has to wait for the game to end."));
            }
            _ if !is_for_later && self.state.ending.is_some() => {
                return Err(Fault::GameOver.because("The game is over."));
            }
            Action::Move { ply, ref text, think_ms } => self.play(side, ply, text, think_ms, now)?,
            Action::Claim => match self.state.away[!side] {
                None => return refuse(translatable("Your opponent is still here.")),
                Some(claimable) if now < claimable => {
                    return refuse(translatable("Your opponent may still come back."));
                }
                Some(_) => self.abandon(!side, now)?,
            },
            Action::Abandon => self.abandon(side, now)?,
            Action::Resign if has_begun => self.end(Ending { winner: Some(!side), reason: Reason::Resignation }, now),
            Action::Abort if has_begun => {
                return refuse(translatable("A game can be aborted only until both sides have moved."));
            }
            Action::Resign | Action::Abort => self.end(Ending { winner: None, reason: Reason::Aborted }, now),
            // Two players who ask for the same thing have agreed.
            Action::Offer(offer) if offer != Offer::Takeback && self.state.offers[!side].contains(&offer) => {
                return self.answer(side, offer, true, now);
            }
            Action::Offer(offer) => self.offer(side, offer, now)?,
            Action::Answer(offer, accepts) => return self.answer(side, offer, accepts, now),
        }
        Ok(Effect::None)
    }

    fn abandon(&mut self, side: Color, now: Millis) -> Result<()> {
        self.state.abandoned = self.ply() >= OPENING_HALF_MOVES;
        self.flag(side, now)
    }

    fn play(&mut self, side: Color, ply: usize, text: &str, think_ms: Option<u32>, now: Millis) -> Result<()> {
        if ply != self.ply() {
            let message =
                cause!("That move was for the position after {ply} half-moves, and the game is at {}.", self.ply());
            return Err(Fault::StaleMove.because(message));
        } else if side != self.mover() {
            return Err(Fault::NotYourTurn.because("It is not your turn."));
        }
        let mut history = self.history()?;
        let before = *history.position();
        let illegal = |error| Fault::IllegalMove.because(capitalised(&format!("{error}.")));
        let mv = before.parse_move(text).map_err(illegal)?;
        if self.state.timer.as_mut().is_some_and(|timer| !timer.press(ply, think_ms, now)) {
            self.flag(side, now)?;
            return Err(Fault::GameOver.because("Your time ran out before the move arrived."));
        }
        history.play_unchecked(mv);
        let (state, gap) = (&mut self.state, if ply == 0 { "" } else { " " });
        state.moves += &format!("{gap}{}", mv.uci(state.start.as_ref().map_or(Variant::Standard, |it| it.variant)));
        state.san += &format!("{gap}{}", before.san_unchecked(mv, history.position()));
        state.placement = placement(history.position());
        // An offer of a draw stands until the other side has moved.
        state.offers[side].retain(|&offer| offer == Offer::Draw);
        (state.offers[!side], state.offered) = Default::default();
        let at_limit = (ply + 1 >= MAX_HALF_MOVES).then_some(Ending { winner: None, reason: Reason::MoveLimit });
        if let Some(ending) = history.ruling(DrawRules::Automatic).map(Ending::from).or(at_limit) {
            self.end(ending, now);
        }
        Ok(())
    }

    /// The half-moves that were played before `side`'s last.
    fn before_last_move_of(&self, side: Color) -> Option<usize> {
        self.ply().checked_sub(if self.mover() == side { 2 } else { 1 })
    }

    fn offer(&mut self, side: Color, offer: Offer, now: Millis) -> Result<()> {
        match offer {
            Offer::Draw if self.ply() < OPENING_HALF_MOVES => {
                refuse(translatable("A draw can be offered once both sides have moved."))
            }
            Offer::Takeback if self.before_last_move_of(side).is_none() => {
                refuse(translatable("You have no move to take back."))
            }
            Offer::Rematch if self.state.rematch.is_some() => refuse(translatable("The rematch has already begun.")),
            _ if self.state.offered[side].contains(&offer) || self.state.offers[side].contains(&offer) => {
                refuse(translatable("You have already asked for that."))
            }
            _ => {
                self.state.offers[side].push(offer);
                self.state.offered[side].push(offer);
                self.state.lapses = if offer == Offer::Rematch { now + REMATCH_WAIT } else { 0 };
                Ok(())
            }
        }
    }

    fn answer(&mut self, side: Color, offer: Offer, accepts: bool, now: Millis) -> Result<Effect> {
        if !self.state.offers[!side].contains(&offer) {
            return refuse(translatable("That is not on offer."));
        }
        self.state.offers[!side].retain(|&other| other != offer);
        match offer {
            _ if !accepts => {}
            Offer::Draw => self.end(Ending { winner: None, reason: Reason::Agreement }, now),
            Offer::Takeback => self.rewind(self.before_last_move_of(!side).unwrap_or_default(), now)?,
            Offer::Rematch => return Ok(Effect::Rematch),
        }
        Ok(Effect::None)
    }

    fn rewind(&mut self, ply: usize, now: Millis) -> Result<()> {
        let first = |words: &str| words.split_whitespace().take(ply).collect::<Vec<_>>().join(" ");
        (self.state.moves, self.state.san) = (first(&self.state.moves), first(&self.state.san));
        self.state.placement = placement(self.history()?.position());
        self.state.timer.iter_mut().for_each(|timer| timer.rewind(ply, now));
        (self.state.offers, self.state.offered) = (ByColor::default(), ByColor::default());
        Ok(())
    }
}
