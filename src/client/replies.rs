//! What the client makes of the server's messages.

use std::time::Instant;

use super::{Client, Event, Live, Loss, News};
use crate::online::Account;
use crate::online::protocol::{Envelope, Fault, GameView, Identity, Message, Reason, Refusal, Request, Summary};
use crate::play::Playable;
use crate::text::cause;

/// Whether the client asks this again by itself on a new connection, or has no need to.
pub fn is_repeated(request: &Request) -> bool {
    use Request::*;
    matches!(request, Resume { .. } | Open { .. } | Close | Fetch { .. } | Move { .. } | Seek { .. } | LeaveQueue)
        || matches!(request, Hello { .. } | Resign { .. } | Revoke { .. })
        || is_for_a_list(request)
}

fn is_for_a_list(request: &Request) -> bool {
    matches!(
        request,
        Request::LiveGames | Request::Leaderboard { .. } | Request::Search { .. } | Request::Profile { .. }
    )
}

impl Client {
    pub(super) fn handle(&mut self, Envelope { id, body }: Envelope<Message>, now: Instant) {
        let request = id.and_then(|id| self.awaited.remove(&id));
        if request.as_ref().is_some_and(is_for_a_list)
            && request == self.browsing
            && !matches!(body, Message::Refused(_))
        {
            self.listed = request.clone();
        }
        match body {
            // The player has moved on to another list.
            _ if request.as_ref().is_some_and(is_for_a_list) && request != self.browsing => {}
            Message::Refused(refusal) => self.refused(request, refusal),
            Message::SignedIn { token, player } => {
                self.events.extend((!matches!(request, Some(Request::Resume { .. }))).then_some(Event::SignedIn));
                self.remember(player, token);
            }
            Message::Welcome { address, .. } => {
                (self.lobby.address, self.lobby.presence) =
                    (address, Some(self.lobby.presence.take().unwrap_or_default()));
            }
            Message::Presence(presence) => self.lobby.presence = Some(presence),
            Message::SignedOut => {
                self.events.extend(matches!(request, Some(Request::DeleteAccount { .. })).then_some(Event::Deleted));
                self.signed_out();
            }
            Message::MyGames { games, queue } => {
                if !self.awaits(|request| matches!(request, Request::Seek { .. } | Request::LeaveQueue)) {
                    self.lobby.queue = queue;
                }
                self.handle_own_games(games);
            }
            Message::Challenges { sent, received } => {
                let is_news = received.iter().any(|challenge| !self.lobby.received.contains(challenge));
                self.events.extend(is_news.then_some(Event::Challenged));
                (self.lobby.sent, self.lobby.received) = (sent, received);
            }
            Message::Challenge(challenge) => match (request, challenge.game.clone()) {
                (Some(Request::LookUp { .. }), Some(game)) => self.ask(Request::Open { game }),
                (Some(Request::LookUp { .. }), None) => self.events.push(Event::Found(challenge)),
                _ => self.events.push(Event::Posted(challenge)),
            },
            Message::Declined { by } => self.events.push(Event::DeclinedBy(by)),
            Message::Started { game } => {
                let is_playing = self.live.as_ref().is_some_and(|live| live.acting_side().is_some());
                let is_shown = self.live.as_ref().is_some_and(|live| *live.id() == game.summary.id);
                self.note_own_game(&game.summary);
                if !is_shown && (game.summary.terms.clock.is_some() || !is_playing) {
                    self.begin(*game, now);
                }
            }
            Message::Game { game } => {
                self.handle_game(*game, request.as_ref(), now);
                request.iter().for_each(|request| self.settle(request));
            }
            Message::LiveGames { games } => self.lobby.live_games = Some(games),
            Message::Players { players } => self.lobby.players = Some(players),
            Message::Profile(profile) => self.lobby.profile = Some(profile),
            Message::Done => {
                self.owes_leave &= request != Some(Request::LeaveQueue);
                request.iter().for_each(|request| self.settle(request));
            }
            Message::Unknown => {}
        }
    }

    fn refused(&mut self, request: Option<Request>, refusal: Refusal) {
        let is_passing = matches!(refusal.code, Fault::Unavailable | Fault::TooFast);
        match request {
            Some(Request::SignOut) if is_passing => return self.sign_out_unheard(),
            Some(Request::SignOut) => return self.signed_out(),
            _ if refusal.code == Fault::TokenExpired => {
                self.signed_out();
            }
            // A new connection asks for each of these again.
            Some(
                Request::Hello { .. }
                | Request::Resume { .. }
                | Request::Revoke { .. }
                | Request::Open { .. }
                | Request::Move { .. }
                | Request::Resign { .. },
            ) if is_passing => {
                let loss = || Loss { cause: refusal.message.clone(), is_outage: refusal.code == Fault::Unavailable };
                return self.link.iter().for_each(|link| link.connect_anew(loss()));
            }
            // An older server knows neither.
            Some(request @ (Request::Hello { .. } | Request::Revoke { .. })) => return self.settle(&request),
            Some(Request::Move { .. } | Request::Resign { .. }) if refusal.code == Fault::NotSignedIn => {
                return self.link.iter().for_each(|link| link.connect_anew(refusal.message.clone().into()));
            }
            _ if refusal.code == Fault::NotSignedIn && self.player().is_some() => return,
            Some(ref request @ (Request::Move { ref game, .. } | Request::Resign { ref game })) => {
                self.settle(request);
                self.send(Request::Fetch { game: game.clone() });
                if matches!(refusal.code, Fault::StaleMove | Fault::GameOver) {
                    return;
                }
            }
            Some(Request::Fetch { game }) if refusal.code == Fault::NotFound => return self.filed(&game),
            Some(Request::Open { game }) => _ = self.live.take_if(|live| *live.id() == game),
            // The offer on show may have lapsed.
            Some(Request::Answer { game, .. }) => self.send(Request::Fetch { game }),
            Some(Request::Seek { .. }) => {
                self.lobby.queue = None;
                // They were paired just as the last connection was lost, and that game is about to open.
                if refusal.code == Fault::Busy && !self.is_in_timed_game() {
                    return;
                }
            }
            Some(request) if is_for_a_list(&request) => self.drop_other_list(),
            _ => {}
        }
        self.events.push(Event::Refused(refusal));
    }

    fn remember(&mut self, player: Identity, token: String) {
        let Some(server) = self.memory.server.clone() else { return };
        let last = self.memory.accounts.remove(&server);
        let unsent =
            last.as_ref().filter(|last| last.player == player).map(|last| last.unsent.clone()).unwrap_or_default();
        let unfiled = last.map(|last| last.unfiled).unwrap_or_default();
        self.memory.accounts.insert(server, Account { player, token: Some(token), unfiled, unsent });
    }

    pub(super) fn signed_out(&mut self) {
        self.keep_unsent();
        self.memory.account_mut().into_iter().for_each(|account| account.token = None);
        self.forget_session();
        self.events.push(Event::SignedOut);
    }

    fn note_own_game(&mut self, game: &Summary) {
        self.memory.account_mut().into_iter().for_each(|account| _ = account.unfiled.insert(game.id.clone()));
    }

    fn handle_own_games(&mut self, games: Vec<Summary>) {
        games.iter().for_each(|game| self.note_own_game(game));
        let unfiled = self.memory.account().map(|account| account.unfiled.clone()).unwrap_or_default();
        for game in unfiled.into_iter().filter(|id| games.iter().all(|game| game.id != *id)) {
            if !self.filing.contains(&game) {
                self.send(Request::Fetch { game });
            }
        }
        if let Some(game) = games.iter().find(|game| game.terms.clock.is_some()).map(|game| game.id.clone())
            && self.live.as_ref().is_none_or(|live| *live.id() != game)
        {
            self.send(Request::Open { game });
        }
        self.lobby.games = games;
    }

    fn begin(&mut self, game: GameView, now: Instant) {
        // Opening it tells the game which server the player is on.
        self.send(Request::Open { game: game.summary.id.clone() });
        self.put_on_board(game, true, now);
    }

    fn put_on_board(&mut self, game: GameView, is_new: bool, now: Instant) {
        self.keep_unsent();
        let unsent = self.unsent(&game.summary.id).cloned().unwrap_or_default();
        let live = Live::new(game.clone(), self.player().map(|player| player.name.as_str()), unsent, now);
        match live.and_then(|mut live| live.update(game, now).map(|()| live)) {
            Ok(live) => {
                self.live = Some(live);
                self.events.push(Event::Opened { is_new });
            }
            Err(error) => self
                .events
                .push(Event::Refused(Fault::BadMessage.because(cause!("The server’s game is wrong: {error}.")))),
        }
    }

    fn handle_game(&mut self, game: GameView, request: Option<&Request>, now: Instant) {
        let id = game.summary.id.clone();
        self.lobby.games.iter_mut().filter(|listed| listed.id == id).for_each(|listed| *listed = game.summary.clone());
        self.note_news(&game);
        if game.summary.ending.is_some() {
            self.hand_over(&game);
        }
        let is_in_timed_game = self.is_in_timed_game();
        match (&mut self.live, request) {
            // It is older than what the board has only if the server was restored from a backup.
            (Some(live), Some(Request::Open { .. })) if *live.id() == id && game.version < live.view().version => {
                self.put_on_board(game, false, now);
            }
            (Some(live), _) if *live.id() == id => {
                if let Err(error) = live.update(game, now) {
                    self.link
                        .iter()
                        .for_each(|link| link.connect_anew(cause!("The server’s game is wrong: {error}.").into()));
                }
            }
            (_, Some(Request::Open { .. })) if !is_in_timed_game => self.put_on_board(game, false, now),
            (_, Some(Request::Accept { .. } | Request::PlayComputer { .. })) if !is_in_timed_game => {
                self.begin(game, now)
            }
            _ => {}
        }
    }

    fn note_news(&mut self, view: &GameView) {
        let Some(account) = self.memory.account() else { return };
        let Some(side) = view.summary.side_of(&account.player.name) else { return };
        let (game, offer) = (&view.summary, view.offers[!side].first().copied());
        let earlier =
            self.lobby.news.iter().position(|news| news.game.id == game.id).map(|at| self.lobby.news.remove(at));
        let has_ended = game.ending.is_some() && account.unfiled.contains(&game.id) && !self.filing.contains(&game.id);
        if has_ended || offer.is_some() || earlier.as_ref().is_some_and(|earlier| earlier.offer.is_none()) {
            let is_known = earlier.is_some_and(|earlier| earlier.offer == offer && earlier.game.ending == game.ending);
            let is_on_board = self.live.as_ref().is_some_and(|live| *live.id() == game.id);
            self.events.extend((!is_known && !is_on_board).then_some(Event::News));
            self.lobby.news.insert(0, News { game: game.clone(), offer });
        }
    }

    fn hand_over(&mut self, game: &GameView) {
        let (id, memory) = (&game.summary.id, &self.memory);
        let Some(server) =
            memory.server.as_ref().filter(|_| memory.account().is_some_and(|it| it.unfiled.contains(id)))
        else {
            return;
        };
        let is_aborted = game.summary.ending.is_some_and(|ending| ending.reason == Reason::Aborted);
        match game.pgn(&server.game_link(id)) {
            Ok(pgn) if !is_aborted => {
                self.events.extend(self.filing.insert(id.clone()).then(|| Event::Finished { id: id.clone(), pgn }));
            }
            _ => self.filed(id),
        }
    }
}
