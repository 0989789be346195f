//! The app beside a real server.

use std::time::Duration;

use serde_json::{Value, json};
use slint::ComponentHandle;
use slint::platform::Key;
use touchmove::app::ui;

use super::Rig;
use super::server::{PASSWORD, Peer, Server, eventually};

impl Rig {
    pub fn online(&self) -> ui::Online<'_> {
        self.app.window().global()
    }

    /// Waits in real time for what the server says unasked. None passes on the app's clocks.
    pub fn until(&self, what: &str, holds: impl Fn() -> bool) {
        eventually(what, || {
            self.app.window().invoke_woken();
            super::platform::advance(Duration::ZERO);
            holds().then_some(())
        });
    }

    pub fn until_shown(&self, text: &str) {
        self.until(text, || self.shows(text));
    }

    /// In place of what the field holds.
    pub fn fill(&self, field: &str, text: &str) {
        self.click(field);
        self.ctrl("a");
        self.key(Key::Delete);
        self.type_text(text);
        self.wait(0.0);
    }

    pub fn tap_and_settle(&self, label: &str) {
        self.click(label);
        self.settle();
    }

    pub fn sign_up(&self, address: &str, name: &str) {
        self.ctrl("i");
        [("Server’s address", address), ("Name", name), ("Password", PASSWORD)]
            .iter()
            .for_each(|it| self.fill(it.0, it.1));
        self.tap_and_settle("Sign up");
    }

    /// Ann, in the lobby.
    pub fn at_server(server: &Server) -> Rig {
        let rig = Rig::new();
        rig.sign_up(&server.address, "Ann");
        rig
    }

    /// Ann gets White. Gives the game's id.
    pub fn accept_from(&self, opponent: &mut Peer, clock: Value) -> String {
        opponent.ask(json!({"type": "challenge", "to": "Ann", "side": "black", "clock": clock, "rated": true}));
        self.until_shown("Accept");
        self.tap_and_settle("Accept");
        self.app.with_client(|client| client.live().unwrap().id().as_str().into())
    }

    /// The player's move, the opponent's, and so on.
    pub fn exchange_with(&self, opponent: &mut Peer, id: &str, moves: &str) {
        for pair in moves.split_whitespace().collect::<Vec<_>>().chunks(2) {
            self.type_moves(pair[0]);
            self.settle();
            if let Some(reply) = pair.get(1) {
                let san = opponent.play(id, reply)["san"].take();
                self.until(reply, || self.moves() == san);
            }
        }
    }
}
