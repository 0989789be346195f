//! Online play in the app: it keeps the client running, and acts on what happens there.

mod board;
mod lobby;
mod rows;
mod sign_in;
mod view;

use std::time::{Duration, Instant};

use slint::ComponentHandle;

use super::Sound;
use super::controller::{Controller, Handle, RESULT_DELAY};
use super::ui::{self, DialogKind, NoticeKind, Remark, Screen};
use crate::client::{Client, Event};
use crate::game::{Name, TimeControl};
use crate::online::protocol::{Refusal, Request, Speed};
use crate::play;
use crate::rules::pgn::Scoresheet;
use view::LobbyView;

/// How often the list of games to watch is asked for.
const WATCH_INTERVAL: Duration = Duration::from_secs(5);

pub struct OnlineScreens {
    pub client: Client,
    view: LobbyView,
    /// The way in that waits for the player to accept the lack of TLS.
    warned_entrance: Option<ui::Entrance>,
    watch_again: Option<Instant>,
    /// That of the last challenge.
    last_clock: Option<TimeControl>,
}

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    board::bind(window, handle);
    lobby::bind(window, handle);
    sign_in::bind(window, handle);
}

pub fn is_online(screen: Screen) -> bool {
    matches!(screen, Screen::Online | Screen::OnlineGame | Screen::Watch | Screen::Players | Screen::Player)
}

impl OnlineScreens {
    pub fn new(window: &ui::AppWindow, client: Client) -> OnlineScreens {
        sign_in::fill_form(window, client.memory());
        let (view, last_clock) = (LobbyView::new(window), TimeControl::new(600, 0).ok());
        OnlineScreens { client, view, warned_entrance: None, watch_again: None, last_clock }
    }

    /// A player who has left the app should not be paired.
    pub fn suspend(&mut self) {
        if self.client.lobby().queue.is_some() {
            self.client.ask(Request::LeaveQueue);
        }
    }

    /// What the player is called in a game from one of their servers.
    pub fn own_name_in(&self, sheet: &Scoresheet) -> Option<Name> {
        let server = sheet.tags.get("Site").filter(|site| site.contains("/game/"))?.parse().ok()?;
        Name::new(&self.client.memory().accounts.get(&server)?.player.name).ok()
    }

    pub fn needs_the_screen(&self) -> bool {
        let has_clock = self.client.live().is_some_and(|live| live.clock().is_some() && !live.is_over());
        has_clock || self.client.lobby().queue.is_some()
    }
}

impl Controller {
    /// After a screen or a dialog has opened or closed.
    pub fn follow_online(&mut self, window: &ui::AppWindow, last: Screen) {
        let (client, shown) = (&mut self.online.client, window.global::<ui::Online>());
        shown.set_error("".into());
        shown.set_has_copied(false);
        if client.player().is_some() {
            shown.set_password("".into());
        }
        if last == self.screen {
            return;
        }
        // The analysis board leads back to the game that it was opened from.
        if !matches!(self.screen, Screen::OnlineGame | Screen::Analysis | Screen::Editor) {
            client.leave_board();
        }
        if self.screen == Screen::Online && last == Screen::Players {
            shown.set_search("".into());
        }
        self.browse_online(window);
    }

    fn browse_online(&mut self, window: &ui::AppWindow) {
        let shown = window.global::<ui::Online>();
        self.online.client.browse(match self.screen {
            Screen::Watch => Some(Request::LiveGames),
            Screen::Players if shown.get_search().is_empty() => {
                Speed::ALL.get(shown.get_speed() as usize).map(|&speed| Request::Leaderboard { speed })
            }
            Screen::Players => Some(Request::Search { text: Name::shortened(&shown.get_search()).as_str().into() }),
            Screen::Player => {
                Some(Request::Profile { name: shown.get_shown_name().into(), page: shown.get_page() as u32 })
            }
            _ => None,
        });
    }

    /// Returns when it next has to be called.
    pub fn tend_online(&mut self, window: &ui::AppWindow, now: Instant) -> Option<Instant> {
        if self.online.watch_again.take_if(|due| *due <= now).is_some() {
            self.browse_online(window);
        }
        let is_watching = self.screen == Screen::Watch && !self.session.is_suspended();
        self.online.watch_again = is_watching.then(|| self.online.watch_again.unwrap_or(now + WATCH_INTERVAL));
        let (client, settings) = (&mut self.online.client, self.session.settings());
        client.set_wanted(is_online(self.screen) && client.player().is_some());
        if let Some(live) = client.live_mut() {
            (live.allows_premoves, live.auto_queen) = (settings.premoves, settings.auto_queen);
        }
        for event in client.poll(now) {
            self.hear_online(event, window, now);
        }
        let client = &self.online.client;
        // That also puts the engine out of reach.
        if client.is_tied_to_a_game() && !is_online(self.screen) {
            self.go(Screen::OnlineGame);
            self.notices.remark(Remark::FinishFirst, "", now);
        } else if (is_online(self.screen) && self.screen != Screen::Online && client.player().is_none())
            || (self.screen == Screen::OnlineGame && client.live().is_none())
        {
            self.go(Screen::Online);
        }
        if let Some(memory) = self.online.client.take_unsaved() {
            self.session.save_online(memory);
        }
        if is_online(self.screen) {
            self.online.view.show(window, &self.online.client, self.screen);
        }
        self.online.watch_again
    }

    fn hear_online(&mut self, event: Event, window: &ui::AppWindow, now: Instant) {
        let (navigation, shown) = (window.global::<ui::Navigation>(), window.global::<ui::Online>());
        let is_on_board = self.screen == Screen::OnlineGame;
        match event {
            Event::Refused(refusal) => self.tell_refusal(refusal, window, now),
            Event::SignedIn | Event::SignedOut => {
                sign_in::fill_form(window, self.online.client.memory());
                if is_online(self.screen) {
                    self.go(Screen::Online);
                }
            }
            Event::Posted(challenge) if navigation.get_dialog() == DialogKind::Challenge => {
                shown.set_challenge(rows::challenge(&challenge, true));
                self.go(Screen::Online);
                navigation.set_dialog(DialogKind::Code);
            }
            Event::Found(challenge) if navigation.get_dialog() == DialogKind::EnterCode => {
                shown.set_challenge(rows::challenge(&challenge, false));
                navigation.set_dialog(DialogKind::Invitation);
            }
            Event::DeclinedBy(name) if !is_on_board => {
                if navigation.get_dialog() == DialogKind::Code {
                    self.go(self.screen);
                }
                self.notices.tell(NoticeKind::Declined, "", &name);
            }
            Event::Opened { is_new } if is_online(self.screen) || self.online.client.is_in_timed_game() => {
                self.go(Screen::OnlineGame);
                if is_new {
                    self.sound(Sound::End);
                }
            }
            // An untimed game can wait.
            Event::Opened { .. } => self.online.client.leave_board(),
            Event::Moved { by_person, is_capture, is_check } => {
                self.react_to(vec![play::Event::Moved { by_person, is_capture, is_check }], now);
            }
            Event::LowTime => self.sound(Sound::LowTime),
            Event::Offered | Event::Challenged => self.sound(Sound::of_move(false, true)),
            Event::OfferDeclined if is_on_board => self.notices.remark(Remark::OfferDeclined, "", now),
            Event::Ended if is_on_board => {
                self.sound(Sound::End);
                if self.live().is_some_and(|live| live.side().is_some()) {
                    self.notices.announce_result(now + RESULT_DELAY);
                }
            }
            Event::Finished { id, pgn } => self.file_online_game(id, pgn, false),
            Event::Posted(_) | Event::Found(_) | Event::DeclinedBy(_) | Event::OfferDeclined | Event::Ended => {}
        }
    }

    /// In the form that asked, in the header over the board, or else in a notice.
    fn tell_refusal(&mut self, refusal: Refusal, window: &ui::AppWindow, now: Instant) {
        use DialogKind::{Challenge, DeleteAccount, EnterCode, Invitation};
        let dialog = window.global::<ui::Navigation>().get_dialog();
        if self.online.client.player().is_none() || matches!(dialog, Challenge | EnterCode | Invitation | DeleteAccount)
        {
            window.global::<ui::Online>().set_error(refusal.message.into());
        } else if self.screen == Screen::OnlineGame {
            self.notices.remark(Remark::Refused, &refusal.message, now);
        } else if is_online(self.screen) {
            self.notices.tell(NoticeKind::Refused, "", &refusal.message);
        }
    }
}
