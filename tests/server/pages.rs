use serde_json::{Value, json};

use crate::browser::Browser;
use crate::server::{Server, clock};

const MARKUP: &str = "<img src=x onerror=alert(1)>";
/// En passant, castling on both sides, and promotions by both.
const MOVES: &str =
    "e4 Nf6 e5 d5 exd6 Nc6 dxc7 Be6 cxd8=N Rxd8 d4 g5 Nc3 g4 Be3 g3 Qd2 gxh2 O-O-O Bg7 a3 O-O a4 hxg1=Q";

fn placement(browser: &mut Browser) -> String {
    let letters = browser
        .run("[...document.querySelectorAll('#board div')].map(it => it.firstElementChild?.alt ?? '1').join('')");
    let ranks: Vec<&str> = (0..8).map(|rank| &letters.as_str().unwrap()[8 * rank..][..8]).collect();
    (2..=8).rev().fold(ranks.join("/"), |text, run| text.replace(&"1".repeat(run), &run.to_string()))
}

#[test]
#[ignore]
fn a_link_shows_the_challenge_then_the_live_board_then_a_replay() {
    let (mut server, mut browser) = (Server::start(&[]), Browser::start());
    let (mut white, mut black) = (server.account(MARKUP), server.account("Bob & \"Co\""));
    let root = format!("http://{}", server.address);
    browser.visit(&root);
    browser.await_text("#none", "Nobody is playing");
    browser.picture("front-empty");

    let code =
        white.ask(json!({"type": "challenge", "side": "white", "clock": clock(600, 5), "rated": true}))["code"].take();
    browser.visit(&format!("{root}/challenge/{}", code.as_str().unwrap()));
    browser.await_text("#title", &format!("{MARKUP} challenges you"));
    assert_eq!(
        [browser.text("#terms"), browser.text("#code")],
        ["10+5 · Rated · You play Black", code.as_str().unwrap()]
    );
    browser.picture("challenge");
    let id = black.ask(json!({"type": "accept", "code": code}))["game"]["id"].as_str().unwrap().to_owned();
    browser.await_text("#status", "White to move");
    assert_eq!(
        [browser.text("#bottom bdi"), browser.text("#top bdi"), browser.text("#pgn")],
        [MARKUP, &black.name, ""]
    );
    assert_eq!(server.get(&format!("/game/{id}/pgn")).0, 409);

    let mut placements = Vec::new();
    for (ply, text) in MOVES.split(' ').enumerate() {
        if ply == 10 {
            server.process.kill();
            browser.await_text("#connection", "Reconnecting");
            server.start_again();
            (white, black) = (server.resume(&white.token), server.resume(&black.token));
        }
        placements.push([&mut white, &mut black][ply % 2].play(&id, text)["placement"].take());
        browser.await_text("#moves [aria-current]", text);
        assert_eq!(placement(&mut browser), placements[ply]);
    }
    browser.picture("live");
    browser.visit(&root);
    browser.await_text("#games", MARKUP);
    browser.picture("front");
    browser.click("#games a");
    browser.await_text("#status", "White to move");

    white.ask(json!({"type": "resign", "game": id}));
    browser.await_text("#status", "Black won by resignation");
    ["#first", "#next", "#next", "#next", "#previous"].into_iter().for_each(|button| browser.click(button));
    assert_eq!(placement(&mut browser), placements[1]);
    browser.click("#moves button:nth-of-type(9)");
    assert_eq!(placement(&mut browser), placements[8]);
    assert_eq!([browser.text("#pgn"), browser.text("#top small")], ["Download PGN", "1500? +242"]);
    let pgn = browser.run("fetch(document.getElementById('pgn').href).then(reply => reply.text())");
    assert!(pgn.as_str().unwrap().contains(&format!("[White \"{MARKUP}\"]")));
    browser.picture("replay");
    browser.click("#flip");
    assert_eq!(browser.text("#top bdi"), MARKUP);
    assert_eq!(browser.run("document.querySelector('img[src=x]')"), Value::Null);

    browser.visit(&format!("{root}/game/nothing"));
    browser.await_text("#cause", "There is no such game.");
    browser.picture("missing");
    browser.visit(&format!("{root}/challenge/ABCDEF"));
    browser.await_text("#title", "There is no such challenge");
    assert_eq!(browser.faults, [Value::Null; 0]);
}

#[test]
fn routes_answer_with_a_status_and_a_policy() {
    let server = Server::start(&[]);
    for (path, expected) in [
        ("/healthz", 200),
        ("/", 200),
        ("/static/piece-K.svg", 200),
        ("/static/..%2F..%2FCargo.toml", 404),
        ("/game/nothing", 404),
        ("/game/%00%27/pgn", 404),
        ("/v2/socket", 404),
        ("/v1/socket", 400),
    ] {
        let (status, headers, _) = server.get(path);
        assert_eq!(status, expected, "{path}");
        assert!(headers.contains("content-security-policy: default-src 'self'"), "{path}");
    }
}
