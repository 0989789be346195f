//! Choosing a server, and entering and leaving an account there.

use slint::{ComponentHandle, ToSharedString};

use crate::app::controller::{Controller, Handle};
use crate::app::ui::{self, DialogKind, Entrance};
use crate::online::protocol::Request;
use crate::online::{Address, Memory};

/// No server takes more, and a longer message would only be refused for its size.
const MOST_CHARS: usize = 1000;

pub fn bounded(text: &str) -> String {
    text.chars().take(MOST_CHARS).collect()
}

pub fn fill_form(window: &ui::AppWindow, memory: &Memory) {
    let shown = window.global::<ui::Online>();
    memory.server.iter().for_each(|server| shown.set_address(server.to_shared_string()));
    let player = memory.account().map(|account| &account.player).filter(|player| !player.guest);
    shown.set_name(player.map_or("", |player| &player.name).into());
    shown.set_password("".into());
}

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let shown = window.global::<ui::Online>();
    shown.on_enter(handle.callback_with(|controller, way, _| controller.enter_server(way, false)));
    shown.on_enter_anyway(handle.callback(|controller, _| {
        controller.online.warned_entrance.take().into_iter().for_each(|way| controller.enter_server(way, true));
    }));
    shown.on_sign_out(handle.callback(|controller, _| controller.online.client.ask(Request::SignOut)));
    shown.on_change_server(handle.callback(|controller, _| controller.online.client.choose_server(None)));
    shown.on_delete_account(handle.callback(|controller, _| {
        let Some(window) = controller.window.upgrade() else { return };
        controller.submit(Request::DeleteAccount { password: bounded(&window.global::<ui::Online>().get_password()) });
    }));
}

impl Controller {
    /// For a form, which shows any refusal.
    pub(super) fn submit(&mut self, request: Request) {
        let Some(window) = self.window.upgrade().filter(|_| !self.online.client.is_asking()) else { return };
        window.global::<ui::Online>().set_error("".into());
        self.online.client.ask(request);
    }

    fn enter_server(&mut self, way: Entrance, is_warned: bool) {
        let Some(window) = self.window.upgrade() else { return };
        let shown = window.global::<ui::Online>();
        let address = match shown.get_address().parse::<Address>() {
            Ok(address) => address,
            Err(error) => return shown.set_error(error.to_shared_string()),
        };
        let (name, password) = (bounded(&shown.get_name()), bounded(&shown.get_password()));
        let request = match way {
            Entrance::SignIn | Entrance::Register if name.trim().is_empty() || password.is_empty() => {
                return shown.set_error("Give a name and a password, or play as a guest.".into());
            }
            Entrance::SignIn | Entrance::Register if address.is_exposed() && !is_warned => {
                self.online.warned_entrance = Some(way);
                return window.global::<ui::Navigation>().set_dialog(DialogKind::Exposed);
            }
            Entrance::SignIn => Some(Request::SignIn { name, password }),
            Entrance::Register => Some(Request::Register { name, password }),
            Entrance::Guest => Some(Request::Guest),
            Entrance::Known => None,
        };
        self.online.client.choose_server(Some(address));
        request.into_iter().for_each(|request| self.submit(request));
    }
}
