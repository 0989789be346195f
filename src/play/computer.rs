//! The computer's part: its replies, hints, and answers to draw offers.

use std::time::{Duration, Instant};

use super::thinker::{Best, Manner, Thought};
use super::{Event, Hold, Playable, Session, draw_policy, move_delay, resignation};
use crate::engine::{Budget, Level, Score};
use crate::game::{Aid, Machine, Mode, Player, Program};
use crate::job::Job;
use crate::text::cause;
use crate::variants::Move;

const UNTIMED_THOUGHT: Duration = Duration::from_millis(1500);
/// However long the game, nobody wants to wait longer than this for a phone.
const LONGEST_THOUGHT: Duration = Duration::from_secs(8);
const ADVISER: Machine = Machine::BuiltIn(Level::FULL);
const HINT_NODES: u64 = 300_000;
const OFFER_NODES: u64 = 40_000;
/// A reply waits for the move before it to reach the disk, so that a crash loses one move at most.
/// A stalled disk holds it up no longer than this.
const SAVE_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Reply {
    None,
    /// The move is not shown before `due`, however soon it is found.
    Thinking {
        answer: Job<Thought>,
        due: Instant,
        /// Another engine's program is starting, which costs it no time.
        is_loading: bool,
    },
    Ready {
        best: Best,
        due: Instant,
        /// The wait stands for a person's thought, and is on the clock.
        is_charged: bool,
    },
    /// It is asked again when the player next touches the board.
    Failed,
}

impl Reply {
    /// A pause that only keeps a quick reply from being sudden is free, and so is waiting for the disk.
    pub fn costs_time(&self, now: Instant) -> bool {
        match *self {
            Reply::Thinking { is_loading, .. } => !is_loading,
            Reply::Ready { due, is_charged, .. } => is_charged && now < due,
            Reply::None | Reply::Failed => false,
        }
    }
}

pub enum Hint {
    None,
    Thinking(Job<Thought>),
    Shown(Move),
}

impl Session {
    /// Whether the computer is about to move, as the player sees it.
    pub fn is_computer_thinking(&self) -> bool {
        matches!(self.reply, Reply::Thinking { .. } | Reply::Ready { .. })
    }

    pub fn has_computer_failed(&self) -> bool {
        matches!(self.reply, Reply::Failed)
    }

    /// Whether an answer is expected from the engine's thread or the disk's.
    pub fn awaits_threads(&self) -> bool {
        matches!(self.reply, Reply::Thinking { .. })
            || matches!(self.hint, Hint::Thinking(_))
            || self.offer.is_some()
            || self.coaching.is_checking()
            || self.saver.state().waiting > 0
    }

    pub(super) fn advance_reply(&mut self, now: Instant) {
        while let Reply::Thinking { answer, due, is_loading } = &mut self.reply {
            match answer.news() {
                Some(Thought::Begun) => *is_loading = false,
                Some(Thought::Done(Ok(best))) => {
                    let (due, time) = (now.max(*due), self.thinking_time(&best, now));
                    self.reply =
                        Reply::Ready { best, due: time.map_or(due, |time| now + time), is_charged: time.is_some() };
                }
                Some(Thought::Done(Err(cause))) => {
                    self.events.push(Event::OpponentFailed(cause));
                    self.reply = Reply::Failed;
                }
                None => break,
            }
        }
        if let Reply::Ready { best, due, .. } = &self.reply
            && !self.coaching.is_checking()
            && now >= *due + if self.saver.state().waiting > 0 { SAVE_TIMEOUT } else { Duration::ZERO }
        {
            self.make_reply(best.mv, best.score, now);
        }
        let is_held = self.hold == Hold::Paused || self.offer.is_some() || self.coach_warning().is_some();
        if matches!(self.reply, Reply::None) && !is_held && self.is_attended() {
            self.start_thinking(now);
        }
    }

    /// For a level that spends its clock as a person would.
    fn thinking_time(&mut self, best: &Best, now: Instant) -> Option<Duration> {
        let clock = self.game.clock()?;
        let (left, increment) = (clock.left(self.game.position().side_to_move(), now), clock.control.increment());
        Some(move_delay::thinking_time(self.game.history(), left, increment, best.doubt?, &mut self.random))
    }

    pub(super) fn reply_deadline(&self, now: Instant) -> Option<Instant> {
        let Reply::Ready { due, .. } = self.reply else { return None };
        // The coach's answer wakes the session.
        let due = Some(due).filter(|_| !self.coaching.is_checking() || self.reply.costs_time(now))?;
        Some(if now < due { due } else { due + SAVE_TIMEOUT })
    }

    fn start_thinking(&mut self, now: Instant) {
        let Some(machine) = self.game.mover().and_then(Player::machine) else { return };
        if let Machine::Other(Program { name, path }) = &machine
            && self.options.engines.iter().all(|added| added.path != *path)
        {
            let cause =
                cause!("{} is not among your engines. Add {path} in Settings, or choose a level.", name.as_str());
            self.events.push(Event::OpponentFailed(cause));
            self.reply = Reply::Failed;
            return;
        }
        let (mut pause, mut thought) = match self.game.setup().mode() {
            Mode::Watch => (self.options.watch_pace.per_move(), self.options.watch_pace.per_move()),
            _ => (move_delay::reply_pause(self.game.history(), &mut self.random), UNTIMED_THOUGHT),
        };
        let mut budget = Budget::new();
        if let Some(clock) = self.game.clock() {
            budget = budget.clock(clock.left(self.game.position().side_to_move(), now), clock.control.increment());
            budget.other_time_left = Some(clock.left(!self.game.position().side_to_move(), now));
            if self.game.setup().mode() != Mode::Watch {
                pause = pause.min((clock.control.base() / 100).max(Duration::from_millis(300)));
                thought = if self.game.is_on_the_clock() { LONGEST_THOUGHT } else { thought };
            }
        }
        // Another engine manages its own clock.
        let is_loading = matches!(machine, Machine::Other(_));
        budget.move_time = Some(thought).filter(|_| !is_loading || !self.game.is_on_the_clock());
        let faces_person = self.game.setup().mode() == Mode::Computer;
        let manner = Manner {
            opening: self.options.opening.clone().filter(|_| faces_person && self.game.setup().is_plain_chess()),
            weighs_doubt: faces_person && self.game.is_on_the_clock() && !self.options.quick_replies,
        };
        let answer = self.thinker.ask(machine, self.game.history(), budget, manner);
        self.reply = Reply::Thinking { answer, due: now + pause, is_loading };
    }

    /// With the coach on, or short of time, the person is left to give mate.
    fn resigns(&self, score: Score, now: Instant) -> bool {
        let (setup, level) = (self.game.setup(), self.game.mover().and_then(Player::level));
        let Some((person, level)) = setup.lone_person().zip(level).filter(|_| setup.is_plain_chess()) else {
            return false;
        };
        let is_short_of_time =
            self.game.clock().is_some_and(|clock| clock.left(person, now) <= clock.control.low_time());
        !self.options.coach
            && !is_short_of_time
            && self.game.history().chess().is_some_and(|game| resignation::resigns(&game, level, score))
    }

    fn make_reply(&mut self, mv: Move, score: Score, now: Instant) {
        if self.game.history().claimable_draw().is_some() && draw_policy::claims_draw(score) {
            self.game.claim_draw(self.game.position().side_to_move(), now);
            self.changed(now);
        } else if self.resigns(score, now) {
            self.game.resign(self.game.position().side_to_move(), now);
            self.changed(now);
        } else if !self.play(mv, now) {
            self.reply = Reply::Failed;
        } else if let Some(intent) = self.entry.premove.take()
            && let Some(mv) = intent.resolve(self.game.position())
        {
            self.hold = Hold::None;
            self.play(mv, now);
        }
    }

    pub fn ask_for_hint(&mut self, now: Instant) {
        if self.is_own_turn() && matches!(self.hint, Hint::None) {
            self.note_aid(Aid::Hint, now);
            let budget = Budget::new().nodes(HINT_NODES);
            self.hint = Hint::Thinking(self.thinker.ask(ADVISER, self.game.history(), budget, Manner::default()));
        }
        self.touch(now);
    }

    pub fn can_offer_draw(&self) -> bool {
        self.acting_side().is_some() && !self.has_offered
    }

    /// The computer answers by [`Event::Ended`] or [`Event::DrawDeclined`].
    pub fn offer_draw_to_computer(&mut self, now: Instant) {
        if self.can_offer_draw() && self.game.setup().mode() == Mode::Computer {
            (self.reply, self.has_offered) = (Reply::None, true);
            self.offer = Some(self.thinker.ask(
                ADVISER,
                self.game.history(),
                Budget::new().nodes(OFFER_NODES),
                Manner::default(),
            ));
        }
        self.tick(now);
    }

    pub(super) fn poll_advice(&mut self, now: Instant) {
        if let Hint::Thinking(job) = &mut self.hint
            && let Some(answer) = job.answer()
        {
            let answer = answer.map_err(|cause| self.events.push(Event::OpponentFailed(cause)));
            self.hint = answer.map_or(Hint::None, |best| Hint::Shown(best.mv));
        }
        if let Some(answer) = self.offer.as_mut().and_then(Job::answer) {
            self.offer = None;
            let for_computer = |score: Score| if self.is_own_turn() { -score } else { score };
            if answer.is_ok_and(|best| draw_policy::accepts_draw(self.game.history(), for_computer(best.score))) {
                self.game.agree_draw(now);
                self.changed(now);
            } else {
                self.events.push(Event::DrawDeclined);
            }
        }
    }
}
