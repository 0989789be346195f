//! The scenes of online play. They need a server: the feature `server`, or `TOUCHMOVE_SERVER`.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::{GAME, Scene, enlarge_text};
use crate::support::Rig;
use crate::support::server::{OPERA, Peer, Server, clock};

const NAMES: [&str; 4] = ["Bob", "Grandmaster Flash & the Five", "Zoë", "knight_rider"];

thread_local! {
    /// The latest scene's server, with its other players.
    static CLUB: RefCell<Option<(Server, Vec<Peer>)>> = const { RefCell::new(None) };
}

pub const SCENES: &[Scene] = &[
    ("online-sign-in", Rig::new, |rig| rig.shortcut("i")),
    ("online-sign-in-refused", Rig::new, |rig| rig.sign_up("ftp://localhost", "Ann")),
    ("online-exposed", Rig::new, |rig| {
        let server = Server::start(&[]);
        rig.sign_up(&format!("http://{}", server.address.replace("127.0.0.1", "127.1")), "Ann");
    }),
    ("online-lobby-empty", quiet, |_| {}),
    ("online-lobby", busy, |_| {}),
    ("online-lobby-large-text", busy, enlarge_text),
    ("online-queue", quiet, |rig| rig.click("3+2")),
    ("online-lobby-lost", quiet, lose_server),
    ("online-challenge", quiet, |rig| rig.click("Challenge a friend")),
    ("online-code", quiet, |rig| rig.taps(&["Challenge a friend", "Get a code"])),
    ("online-enter-code", quiet, |rig| rig.taps(&["Enter a code", "Paste"])),
    ("online-invitation", quiet, |rig| {
        let code = with_peers(|peers| peers[1].ask(json!({"type": "challenge", "side": "white"}))["code"].take());
        rig.host.clipboard.replace(code.as_str().unwrap_or_default().into());
        rig.taps(&["Enter a code", "Paste"]);
    }),
    ("online-computer", quiet, |rig| rig.taps(&["Play the server’s computer", "A position"])),
    ("online-password", Rig::new, |rig| {
        rig.shortcut("i");
        rig.fill("Password", "correct horse");
        rig.click("Show the password");
    }),
    ("online-news", quiet, |rig| {
        with_peers(|peers| {
            let id = rig.accept_from(&mut peers[1], Value::Null);
            rig.exchange_with(&mut peers[1], &id, "e4 e5");
            rig.click("Back");
            peers[1].ask(json!({"type": "offer", "offer": "draw", "game": id}));
            peers[0].ask(json!({"type": "seek", "clock": clock(60, 0)}));
        });
        rig.until("the seek", || slint::Model::row_count(&rig.online().get_waiting()) > 0);
    }),
    ("online-game-link", playing, |rig| rig.menu("Share the link")),
    ("online-game-unsent", playing, |rig| {
        lose_server(rig);
        rig.type_moves("a3");
        rig.wait(1.1);
    }),
    ("online-account", quiet, |rig| rig.click("Account: Ann")),
    ("online-delete", quiet, |rig| rig.taps(&["Account: Ann", "Delete account"])),
    ("online-watch-empty", quiet, |rig| rig.click("Watch")),
    ("online-watch", busy, |rig| rig.click("Watch")),
    ("online-players-empty", quiet, |rig| rig.click("Players and leaderboard")),
    ("online-players", busy, |rig| rig.click("Players and leaderboard")),
    ("online-player", busy, |rig| rig.taps(&["Players and leaderboard", "Bob"])),
    ("online-spectator", busy, |rig| rig.taps(&["Watch", "Bob – Grandmaster Flash & the Five"])),
    ("online-declined", quiet, |rig| {
        rig.click("Challenge a friend");
        rig.fill("Friend’s name", "Bob");
        rig.taps(&["Send", "Close"]);
        let code = rig.online().get_challenge().code;
        with_peers(|peers| peers[0].ask(json!({"type": "decline", "code": code.as_str()})));
        rig.until_shown("OK");
    }),
    ("online-refused", playing, |rig| rig.taps(&["Back", "3+2"])),
    ("online-game", playing, |_| {}),
    ("online-game-offer", playing, |rig| {
        act(rig, json!({"type": "offer", "offer": "draw"}));
        rig.until_shown("Accept");
    }),
    ("online-game-menu", playing, |rig| rig.click("Menu")),
    ("online-game-lost", playing, lose_server),
    ("online-result", playing, |rig| {
        act(rig, json!({"type": "resign"}));
        act(rig, json!({"type": "offer", "offer": "rematch"}));
        rig.until_shown("Play a rematch?");
        rig.wait(1.0);
    }),
];

fn with_peers<T>(work: impl FnOnce(&mut [Peer]) -> T) -> T {
    CLUB.with_borrow_mut(|club| work(&mut club.as_mut().expect("a scene has a server").1))
}

/// As the opponent.
fn act(rig: &Rig, mut request: Value) {
    request["game"] = rig.app.with_client(|client| client.live().map(|live| live.id().as_str().to_owned())).into();
    with_peers(|peers| peers[1].ask(request));
}

fn lose_server(rig: &Rig) {
    CLUB.take();
    rig.until("the loss", || rig.online().get_link() == touchmove::app::ui::LinkState::Lost);
}

fn quiet() -> Rig {
    let server = Server::start(&[]);
    let (rig, peers) = (Rig::at_server(&server), NAMES.map(|name| server.account(name)));
    CLUB.set(Some((server, peers.into())));
    rig
}

fn busy() -> Rig {
    let rig = quiet();
    with_peers(|peers| {
        let [bob, others @ ..] = peers else { return };
        for number in 0..22 {
            let other = &mut others[number % 3];
            let [white, black] = if number % 5 < 3 { [&mut *bob, other] } else { [other, &mut *bob] };
            let id = white.challenge(black, clock(180, 2), true);
            white.play_with(black, &id, if number == 21 { OPERA } else { "e4 f6 d4 g5 Qh5" });
        }
        let id = bob.challenge(&mut others[0], clock(600, 0), true);
        bob.play_with(&mut others[0], &id, GAME);
        let id = rig.accept_from(&mut others[1], Value::Null);
        rig.exchange_with(&mut others[1], &id, "d4 Nf6 c4 g6");
        others[0]
            .ask(json!({"type": "challenge", "to": "Ann", "clock": clock(900, 10), "rated": true, "side": "black"}));
    });
    rig.click("Back");
    rig.until_shown("Accept");
    rig.taps(&["Challenge a friend", "Get a code", "Close"]);
    rig.scroll(slint::LogicalPosition::new(180.0, 400.0), 2000.0);
    rig.wait(1.0);
    rig
}

fn playing() -> Rig {
    let rig = quiet();
    with_peers(|peers| {
        let id = rig.accept_from(&mut peers[1], clock(300, 0));
        rig.exchange_with(&mut peers[1], &id, GAME);
    });
    rig
}
