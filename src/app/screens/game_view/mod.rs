//! A game on the board, whether it is played here or on a server: its players, clocks, moves, sounds and result.

mod clock;
mod move_list;

use std::rc::Rc;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, SharedString, VecModel};

use crate::app::convert;
use crate::app::shell::{Context, command};
use crate::app::sounds::Sound;
use crate::app::ui::{self, Action, Command, DialogKind};
use crate::board::scene::sync;
use crate::game::{self, Clock, Mode, Title};
use crate::play::Playable;
use crate::rules::{ByColor, Color};
use crate::study::openings;
use crate::variants::{Piece, Position, Rules};
use move_list::MoveList;

/// The last move has the player's eye for this long before the result comes.
const RESULT_DELAY: Duration = Duration::from_millis(700);

/// All that is shown of a game, apart from what follows from its moves.
pub struct GameViewModel<'a> {
    pub game: &'a dyn Playable,
    pub mode: Mode,
    pub phase: ui::Phase,
    /// With what is known of each player.
    pub seats: ByColor<ui::Seat>,
    /// Who would resign or offer a draw, and for whom the result is worded.
    pub own_side: Color,
    pub clock: Option<&'a Clock>,
    /// Whose clock is shown as running.
    pub running: Option<Color>,
    /// With the winner, if there is one.
    pub ending: Option<(ui::Ending, Option<Color>)>,
    pub rating_change: SharedString,
    pub unrated: ui::Unrated,
    pub can_claim_draw: bool,
    pub has_odds: bool,
    pub is_chess960: bool,
}

#[derive(Default)]
pub struct GameView {
    moves: MoveList,
    top_captures: Rc<VecModel<ui::Capture>>,
    bottom_captures: Rc<VecModel<ui::Capture>>,
    result_due: Option<Instant>,
}

/// Does `action` if it is a step through the game.
pub fn browse(game: &mut dyn Playable, action: Action) -> bool {
    match action {
        Action::Previous => game.view_ply(game.viewed_ply().saturating_sub(1)),
        Action::Next => game.view_ply(game.viewed_ply() + 1),
        Action::First => game.view_ply(0),
        Action::Last => game.view_ply(usize::MAX),
        _ => return false,
    }
    true
}

/// A toolbar's last two buttons.
pub fn steps(game: &dyn Playable) -> [Command; 2] {
    [command(Action::Previous, game.viewed_ply() > 0), command(Action::Next, game.is_viewing_past())]
}

/// The ways to hand a game on: to share it, and to copy it or its position.
pub fn copies(rules: Rules) -> [Action; 3] {
    match rules.is_draughts() {
        true => [Action::SharePdn, Action::CopyPdn, Action::CopyFen],
        false => [Action::Share, Action::CopyPgn, Action::CopyFen],
    }
}

/// For the menu, since a narrow panel has no room for the zoom's buttons.
pub fn zoom_out(cx: &Context) -> Option<Command> {
    cx.board.zooms().map(|[_, outwards]| command(Action::ZoomOut, outwards))
}

/// Gives the move's sound, which the caller plays unless a later one outdates it.
pub fn feel_move(by_person: bool, is_capture: bool, is_check: bool, cx: &Context) -> Sound {
    if by_person {
        cx.vibrate();
    }
    Sound::of_move(is_capture, is_check)
}

impl GameView {
    pub fn announce_result(&mut self, follows_a_move: bool, now: Instant) {
        self.result_due = Some(if follows_a_move { now + RESULT_DELAY } else { now });
    }

    /// Opens the result when it is due, unless that would interrupt another task. For a game that is on show.
    pub fn open_due_result(&mut self, is_over: bool, cx: &mut Context) {
        self.result_due.take_if(|_| !is_over);
        // These ask about a game that is no longer on.
        let is_free = matches!(
            cx.dialog(),
            DialogKind::None | DialogKind::Menu | DialogKind::Resign | DialogKind::DrawOffer | DialogKind::Level
        );
        if is_free && self.result_due.take_if(|due| *due <= cx.now).is_some() {
            cx.interrupt_with(DialogKind::Result);
        }
        cx.tick_at(self.result_due.filter(|&due| due > cx.now));
    }

    pub fn show(&mut self, model: &GameViewModel, cx: &mut Context) {
        let (play, game) = (cx.window.global::<ui::Play>(), model.game);
        let (history, viewed_ply, bottom) = (game.history(), game.viewed_ply(), game.bottom());
        play.set_top(model.seat(!bottom, &self.top_captures));
        play.set_bottom(model.seat(bottom, &self.bottom_captures));
        play.set_top_captures(self.top_captures.clone().into());
        play.set_bottom_captures(self.bottom_captures.clone().into());
        play.set_is_timed(model.clock.is_some());
        play.set_top_clock(model.clock_face(!bottom, cx.now));
        play.set_bottom_clock(model.clock_face(bottom, cx.now));

        self.moves.show(history);
        play.set_moves(self.moves.rows.clone().into());
        play.set_ply(history.moves().len() as i32);
        play.set_viewed_ply(viewed_ply as i32);
        play.set_viewed_row(move_list::row_of(history, viewed_ply) as i32);
        play.set_side_to_move(history.position().side_to_move().into());
        play.set_is_check(history.position().checked_king().is_some());
        play.set_game(Title::of(history.start()).into());
        play.set_must_capture(game.is_own_turn() && history.position().must_capture());
        play.set_is_hopping(game.entry().journey.is_some());
        let opening = openings::reached(history.positions()[..=viewed_ply].iter().map_while(Position::chess));
        play.set_opening(opening.map_or("", |it| it.name).into());
        play.set_hint(game.hint().map(|mv| history.position().notation(mv)).unwrap_or_default().into());

        play.set_mode(model.mode.into());
        play.set_phase(model.phase);
        play.set_own_side(model.own_side.into());
        play.set_is_playing(game.acting_side().is_some());
        play.set_can_claim_draw(model.can_claim_draw);
        play.set_has_odds(model.has_odds);
        play.set_is_chess960(model.is_chess960);
        play.set_rating_change(model.rating_change.clone());
        play.set_unrated(model.unrated);
        if let Some((ending, winner)) = model.ending {
            play.set_ending(ending);
            play.set_is_drawn(winner.is_none());
            play.set_winner(winner.unwrap_or(Color::White).into());
        }
        cx.tick_at(model.clock.and_then(|clock| clock::next_change(clock, cx.now)));
    }
}

impl GameViewModel<'_> {
    fn seat(&self, color: Color, captures: &VecModel<ui::Capture>) -> ui::Seat {
        let (history, ply) = (self.game.history(), self.game.viewed_ply());
        let (taken, is_turned) =
            (game::captures(history, color, ply), self.game.is_face_to_face() && color != self.game.bottom());
        let kinds = taken.chunk_by(|one, other| one == other).map(|kind| ui::Capture {
            piece: convert::piece(Piece { color: !color, kind: kind[0] }, is_turned),
            count: kind.len() as i32,
        });
        sync(captures, kinds);
        ui::Seat {
            side: color.into(),
            is_to_move: self.phase != ui::Phase::Over && history.position().side_to_move() == color,
            lead: game::material_lead(&history.positions()[ply], color) as i32,
            captured: taken.len() as i32,
            is_turned,
            ..self.seats[color].clone()
        }
    }

    fn clock_face(&self, color: Color, now: Instant) -> ui::ClockFace {
        let Some(clock) = self.clock else { return ui::ClockFace::default() };
        let (left, is_running) = (clock.left(color, now), self.running == Some(color));
        ui::ClockFace {
            text: clock::text(left).into(),
            seconds: left.as_secs() as i32,
            is_running,
            is_low: left <= clock.control.low_time(),
        }
    }
}
