//! An online game on the game screen.

use std::time::Instant;

use slint::{ComponentHandle, ToSharedString};

use super::rows;
use crate::app::board_view::Facing;
use crate::app::controller::{Controller, Handle};
use crate::app::game_view::{GameView, Sight};
use crate::app::profile::signed;
use crate::app::table::{Scene, Table};
use crate::app::ui::{self, Phase, Screen};
use crate::client::Live;
use crate::online::protocol::{GameId, Offer, Reason, Request};
use crate::play::{Attempt, Intent};
use crate::rules::{Bitboard, ByColor, Color, Square};

const OFFERS: [(Offer, ui::Offer); 3] =
    [(Offer::Draw, ui::Offer::Draw), (Offer::Takeback, ui::Offer::Takeback), (Offer::Rematch, ui::Offer::Rematch)];

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let shown = window.global::<ui::Live>();
    shown.on_ask(handle.callback_with(|controller, asked, _| {
        let offer = OFFERS.into_iter().find(|&(_, shown)| shown == asked).map(|(offer, _)| offer);
        controller.act_online(|_, game| Some(Request::Offer { game, offer: offer? }));
    }));
    shown.on_answer(handle.callback_with(|controller, accept, _| {
        controller.act_online(|live, game| Some(Request::Answer { game, offer: live.offer()?, accept }));
    }));
    shown.on_abort(handle.callback(|controller, _| controller.act_online(|_, game| Some(Request::Abort { game }))));
    shown.on_rematch(handle.callback(|controller, _| {
        controller.act_online(|live, game| {
            Some(
                live.view()
                    .rematch
                    .clone()
                    .map_or(Request::Offer { game, offer: Offer::Rematch }, |game| Request::Open { game }),
            )
        });
    }));
    shown.on_review(handle.callback(|controller, _| {
        controller.online_game().into_iter().for_each(|(id, _, pgn)| controller.file_online_game(id, pgn, true));
    }));
    shown.on_copy_link(handle.callback(|controller, now| {
        controller.online_game().into_iter().for_each(|(_, link, _)| controller.copy(&link, now));
    }));
    shown.on_copy_pgn(handle.callback(|controller, now| {
        controller.online_game().into_iter().for_each(|(_, _, pgn)| controller.copy(&pgn, now));
    }));
}

impl Controller {
    /// The online game, if it is the one on the screen.
    pub fn live(&self) -> Option<&Live> {
        self.online.client.live().filter(|_| self.screen == Screen::OnlineGame)
    }

    pub fn live_mut(&mut self) -> Option<&mut Live> {
        self.online.client.live_mut().filter(|_| self.screen == Screen::OnlineGame)
    }

    pub fn act_online(&mut self, request: impl FnOnce(&Live, GameId) -> Option<Request>) {
        self.notices.clear_remark();
        self.live()
            .and_then(|live| request(live, live.id().clone()))
            .into_iter()
            .for_each(|it| self.online.client.ask(it));
    }

    /// Its id, its link and its PGN.
    fn online_game(&self) -> Option<(GameId, String, String)> {
        let live = self.live()?;
        let link = self.online.client.memory().server.as_ref()?.game_link(live.id());
        let pgn = live.view().pgn(&link).ok()?;
        Some((live.id().clone(), link, pgn))
    }
}

impl Table for Live {
    fn scene(&self) -> Scene {
        let ply = self.viewed_ply();
        Scene {
            last_move: self.history().moves()[..ply].last().copied(),
            premove: self.premove,
            dot: if self.is_own_turn() { ui::Dot::Move } else { ui::Dot::Premove },
            ..Scene::of(&self.history().positions()[ply], Facing::of(self.bottom))
        }
    }

    fn can_pick_up(&self, square: Square) -> bool {
        Live::can_pick_up(self, square)
    }

    fn targets(&self, from: Square) -> Bitboard {
        Live::targets(self, from)
    }

    fn attempt(&mut self, intent: Intent, now: Instant) -> Attempt {
        Live::attempt(self, intent, now)
    }

    fn press(&mut self, _: Instant) -> bool {
        let was_at_present = self.viewed_ply() == self.ply();
        self.look_at(self.ply());
        was_at_present
    }

    fn press_idly(&mut self) {
        self.premove = None;
    }
}

impl GameView {
    pub fn show_live(&mut self, window: &ui::AppWindow, live: &Live, now: Instant) {
        let (play, shown, game) = (window.global::<ui::Play>(), window.global::<ui::Live>(), &live.view().summary);
        let seats = ByColor::from_fn(|side| ui::Seat {
            name: game.players[side].name.as_deref().unwrap_or_default().into(),
            rating: game.players[side].rating.map(|rating| rating.to_shared_string()).unwrap_or_default(),
            ..Default::default()
        });
        let (history, viewed_ply, clock) = (live.history(), live.viewed_ply(), live.clock());
        let lit = clock.and_then(|clock| clock.running()).filter(|_| !live.is_held(now));
        self.show_sight(
            &play,
            Sight { history, viewed_ply, bottom: live.bottom, seats, clock, lit, is_over: live.is_over() },
            now,
        );

        play.set_mode(ui::Mode::TwoPlayers);
        play.set_phase(if live.is_over() { Phase::Over } else { Phase::PersonToMove });
        play.set_own_side(live.side().unwrap_or(Color::White).into());
        if let Some(ending) = game.ending {
            play.set_ending(self::ending(ending.reason));
            play.set_is_drawn(ending.winner.is_none());
            play.set_winner(ending.winner.unwrap_or(Color::White).into());
        }
        let (is_playing, is_asked) = (live.acting_side().is_some(), |offer| live.own_offers().contains(&offer));
        play.set_can_resign(is_playing);
        play.set_can_offer_draw(is_playing && live.ply() >= 2 && !is_asked(Offer::Draw));
        play.set_can_claim_draw(false);
        play.set_cannot_save(false);

        let named = |offer| OFFERS.into_iter().find(|&(own, _)| Some(own) == offer).map_or(ui::Offer::None, |it| it.1);
        shown.set_terms(rows::terms(game.terms));
        shown.set_is_spectator(live.side().is_none());
        shown.set_offer(named(live.offer()));
        shown.set_own_offer(named(live.own_offers().last().copied()));
        shown.set_can_abort(is_playing && live.ply() < 2);
        shown.set_can_take_back(
            live.acting_side().is_some_and(|side| live.ply() > side as usize) && !is_asked(Offer::Takeback),
        );
        shown.set_can_rematch(live.view().rematch.is_some() || live.side().is_some());
        shown.set_is_held(live.is_held(now));
        let change = live.side().and_then(|side| game.players[side].rating.zip(game.players[side].change));
        let change = change.map(|(before, change)| slint::format!("{} ({})", before.points + change, signed(change)));
        shown.set_rating_change(change.unwrap_or_default());
    }
}

fn ending(reason: Reason) -> ui::Ending {
    match reason {
        Reason::Checkmate => ui::Ending::Checkmate,
        Reason::Resignation => ui::Ending::Resignation,
        Reason::Timeout => ui::Ending::Timeout,
        Reason::Stalemate => ui::Ending::Stalemate,
        Reason::InsufficientMaterial => ui::Ending::InsufficientMaterial,
        Reason::Repetition => ui::Ending::ThreefoldRepetition,
        Reason::FiftyMoves => ui::Ending::FiftyMoves,
        Reason::Agreement => ui::Ending::Agreement,
        Reason::TimeoutWithoutMaterial => ui::Ending::TimeoutWithoutMaterial,
        Reason::MoveLimit => ui::Ending::MoveLimit,
        Reason::Aborted => ui::Ending::Aborted,
    }
}
