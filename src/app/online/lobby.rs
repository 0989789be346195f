//! What the lobby's controls ask of the server.

use slint::{ComponentHandle, SharedString};

use super::sign_in::bounded;
use crate::app::controller::{Controller, Handle};
use crate::app::new_game;
use crate::app::ui::{self, DialogKind, NoticeKind, Screen, SideChoice};
use crate::game::TimeControl;
use crate::online::Invitation;
use crate::online::protocol::{Code, Request, Terms};
use crate::rules::Color;

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let (shown, shared) = (window.global::<ui::Online>(), handle.clone());
    shown.on_seek(move |minutes, increment| {
        let Ok(clock) = TimeControl::new(60 * minutes as u32, increment as u32) else { return };
        shared.update(|controller, _| {
            let rated = controller.wants_rated();
            controller.online.client.ask(Request::Seek { clock, rated });
        });
    });
    shown.on_leave_queue(handle.callback(|controller, _| controller.online.client.ask(Request::LeaveQueue)));
    shown.on_open_game(handle.callback_with(|controller, id: SharedString, _| {
        String::from(id).try_into().into_iter().for_each(|game| controller.open_online(Request::Open { game }));
    }));
    shown.on_query_changed(handle.callback(|controller, _| {
        controller.window.upgrade().inspect(|window| controller.browse_online(window));
    }));
    let shared = handle.clone();
    shown.on_show_player(move |name, page| {
        shared.update(|controller, _| {
            let Some(window) = controller.window.upgrade() else { return };
            window.global::<ui::Online>().set_shown_name(name);
            window.global::<ui::Online>().set_page(page);
            if controller.screen == Screen::Player {
                controller.browse_online(&window)
            } else {
                controller.go(Screen::Player)
            }
        });
    });
    bind_challenges(&shown, handle);
}

fn bind_challenges(shown: &ui::Online, handle: &Handle) {
    let with_code = |act: fn(&mut Controller, Code)| {
        handle.callback_with(move |controller, code: SharedString, _| {
            String::from(code).try_into().into_iter().for_each(|code| act(controller, code));
        })
    };
    shown.on_accept(with_code(|controller, code| controller.submit(Request::Accept { code })));
    shown.on_decline(with_code(|controller, code| controller.submit(Request::Decline { code })));
    shown.on_copy_challenge(with_code(|controller, code| {
        let Some((window, server)) = controller.window.upgrade().zip(controller.online.client.memory().server.clone())
        else {
            return;
        };
        match controller.host.copy(&server.challenge_link(&code)) {
            Ok(()) => window.global::<ui::Online>().set_has_copied(true),
            Err(cause) => controller.notices.tell(NoticeKind::CannotCopy, "", &cause),
        }
    }));
    shown.on_begin_challenge(handle.callback_with(|controller, name, _| {
        let Some(window) = controller.window.upgrade() else { return };
        window.global::<ui::Online>().set_friend(name);
        new_game::show_clock(&window.global(), controller.online.last_clock);
        window.global::<ui::NewGame>().set_side(SideChoice::Random);
        window.global::<ui::Navigation>().set_dialog(DialogKind::Challenge);
    }));
    shown.on_send_challenge(handle.callback(|controller, _| {
        let Some(window) = controller.window.upgrade() else { return };
        let (friend, dialog) = (window.global::<ui::Online>().get_friend(), window.global::<ui::NewGame>());
        let Ok(clock) = new_game::read_clock(&dialog) else { return };
        let side = match dialog.get_side() {
            SideChoice::White => Some(Color::White),
            SideChoice::Black => Some(Color::Black),
            SideChoice::Random => None,
        };
        controller.online.last_clock = clock;
        let to = Some(bounded(friend.trim())).filter(|name| !name.is_empty());
        controller.submit(Request::Challenge { to, terms: Terms { clock, rated: controller.wants_rated() }, side });
    }));
    shown.on_look_up(handle.callback(|controller, _| controller.look_up_code()));
    shown.on_paste_code(handle.callback(|controller, _| {
        let Some(window) = controller.window.upgrade() else { return };
        window
            .global::<ui::Online>()
            .set_code(bounded(controller.host.paste().unwrap_or_default().trim()).replace('\n', " ").into());
        controller.look_up_code();
    }));
}

impl Controller {
    fn wants_rated(&self) -> bool {
        let has_account = self.online.client.player().is_some_and(|player| !player.guest);
        has_account && self.window.upgrade().is_some_and(|window| window.global::<ui::Online>().get_is_rated())
    }

    /// A game that is on the board already is shown with no wait for the server.
    pub(super) fn open_online(&mut self, request: Request) {
        match (&request, self.online.client.live()) {
            (Request::Open { game }, Some(live)) if live.id() == game => self.go(Screen::OnlineGame),
            _ => self.submit(request),
        }
    }

    fn look_up_code(&mut self) {
        let Some(window) = self.window.upgrade() else { return };
        let shown = window.global::<ui::Online>();
        match Invitation::read(&shown.get_code()) {
            None => {
                shown.set_error("A code is six letters and digits. A link to a challenge or a game works too.".into())
            }
            Some((_, Some(server))) if Some(&server) != self.online.client.memory().server.as_ref() => {
                shown.set_error(slint::format!(
                    "That link is for another server, {server}. Change to it under Account."
                ));
            }
            Some((Invitation::Challenge(code), _)) => self.submit(Request::LookUp { code }),
            Some((Invitation::Game(game), _)) => self.open_online(Request::Open { game }),
        }
    }
}
