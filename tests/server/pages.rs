//! The pages, with no browser.

use serde_json::{Value, json};
use touchmove::language::Language;
use tungstenite::client::IntoClientRequest;

use crate::reader::{Reader, encoded};
use crate::server::{PASSWORD, Server, clock};
use crate::{Cluster, on_both};

on_both! {
    a_guest_accepts_a_challenge_and_is_told_beforehand_of_a_rated_one,
    players_are_found_ranked_and_shown,
}

const MARKUP: &str = "<img src=x onerror=alert(1)>";

fn a_guest_accepts_a_challenge_and_is_told_beforehand_of_a_rated_one(cluster: Cluster) {
    let (mut ann, mut guest) = (Reader::signed_up(cluster.at(0), "Ann"), Reader::at(cluster.at(1)));
    let rated = ann.post("/play", &[("clock", "180-2"), ("rated", "true")]).says(200, "Waiting for your friend").path;
    assert!(!guest.get(&rated).says(200, "A rated game needs an account").text().contains("Play as a guest"));
    let refused = ann
        .post("/play", &[("start", "fen"), ("fen", "8/8 w"), ("to", "Kept")])
        .says(403, "That position cannot be used");
    assert!(refused.html.contains("value=\"8/8 w\"") && refused.html.contains("value=\"Kept\""));

    let casual = ann.post("/play", &[("start", "chess960"), ("side", "black")]).path;
    guest.get(&casual).says(200, "Ann challenges you to a game Untimed · Casual · Chess960 · You play White");
    let game = guest.post(&format!("{casual}/accept"), &[]);
    assert!(game.html.contains("data-side=\"white\""));
    assert_eq!([guest.post(&format!("{casual}/accept"), &[]).path, ann.get(&casual).path], [&*game.path; 2]);
    assert_eq!(ann.get(&format!("{}/pgn", game.path)).status, 409);
    assert_eq!(ann.get(&format!("{}/?from=mail", game.path)).path, format!("{}?from=mail", game.path));
    ann.post(&format!("{rated}/decline"), &[]);
    guest.get(&rated).says(404, "There is no such challenge");
}

fn players_are_found_ranked_and_shown(cluster: Cluster) {
    let (mut ann, mut bob) = (cluster.at(0).account(MARKUP), cluster.at(1).account("a/b?c#d%"));
    for number in 0..21 {
        let id = ann.challenge(&mut bob, clock(600, 0), true);
        ann.play_with(&mut bob, &id, "e4 e5");
        if number < 7 { &mut ann } else { &mut bob }.ask(json!({"type": "resign", "game": id}));
    }
    let mut reader = Reader::at(cluster.at(0));
    let board = reader.get("/players").says(200, &format!("1 {MARKUP} 21 games"));
    assert!(!board.html.contains(MARKUP) && board.html.contains(&format!("player/{}", encoded(&bob.name))));
    reader.get("/players?speed=bullet").says(200, "No ratings yet");
    assert!(!reader.get("/players?q=%25").says(200, "a/b?c#d% Rapid · 21 games").text().contains("img"));
    let profile = format!("/player/{}", encoded(&bob.name));
    let page = reader.get(&profile).says(200, "7 won (33%)0 drawn (0%)14 lost (67%)").says(200, "Page 1 of 2");
    assert_eq!(page.html.matches("game/").count(), 20);
    reader.get(&format!("{profile}?page=2")).says(200, "Won");
}

#[test]
fn the_cookie_is_guarded_and_of_no_use_to_another_site() {
    let server = Server::start(&["--behind-proxy"]);
    let mut ann = Reader::at(&server);
    let fields = [("name", "Ann"), ("password", PASSWORD)];
    let headers = ann.post_with("X-Forwarded-Proto: https\r\n", "/sign-up", &fields).headers;
    assert!(["HttpOnly", "SameSite=Lax", "Secure"].iter().all(|flag| headers.contains(flag)), "{headers}");

    for from in
        ["Origin: http://other.example", "Origin: null", "Origin: http://127.0.0.1:1", "Sec-Fetch-Site: same-site"]
    {
        for path in ["/sign-out", "/sign-in", "/forum/new", "/account/delete", "/play"] {
            ann.post_with(&format!("{from}\r\n"), path, &fields).says(403, "That form was sent from another site.");
        }
    }
    for (origin, name) in
        [(format!("http://{}", server.address), json!("Ann")), ("http://other.example".into(), Value::Null)]
    {
        let mut request = format!("ws://{}/v1/socket", server.address).into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        request.headers_mut().insert("cookie", ann.cookie.parse().unwrap());
        let mut socket = tungstenite::connect(request).unwrap().0;
        socket.send(json!({"type": "hello", "features": []}).to_string().into()).unwrap();
        let welcome: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
        assert_eq!((&welcome["player"]["name"], &welcome["token"]), (&name, &Value::Null));
    }

    for (next, path) in
        [("forum", "/forum"), ("//other.example", "/other.example"), ("../../x", "/"), ("a\r\nb: c", "/")]
    {
        assert_eq!(ann.post(&format!("/sign-in?next={}", encoded(next)), &fields).path, path);
    }
    let cookie = ann.cookie.clone();
    ann.post("/sign-out", &[]);
    ann.cookie = cookie;
    ann.get("/account").says(403, "Sign in first.");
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
        ("/forum/topic/x", 400),
        ("/forum/category/%00", 404),
        ("/player/%00", 404),
        ("/forum?page=4294967295", 404),
        ("/forum/search?q=a&page=4294967295", 200),
        ("/no/such/page", 404),
        ("/v1/socket", 400),
    ] {
        let (status, headers, _) = server.get(path);
        assert_eq!(status, expected, "{path}");
        assert!(headers.contains("content-security-policy: default-src 'self'"), "{path}");
    }
}

#[test]
fn pages_and_refusals_are_in_the_browsers_language() {
    let server = Server::start(&[]);
    let german = Language::of("de").unwrap();
    let wish = "Accept-Language: ja, de-AT;q=0.8, en;q=0.5\r\n";
    let fields = [("start", "fen"), ("fen", "8/8 w")];
    let page = Reader::signed_up(&server, "Ann").post_with(wish, "/play", &fields);
    assert!(page.html.contains("<html lang=\"de\""));
    assert!(page.text().contains(&*german.text(None, "Play a friend")), "{}", page.text());
    assert!(!page.text().contains("position"), "{}", page.text());

    let refusal = |query: &str| {
        let (mut socket, _) = tungstenite::connect(format!("ws://{}/v1/socket{query}", server.address)).unwrap();
        socket.send(json!({"type": "seek"}).to_string().into()).unwrap();
        let reply: Value = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
        reply["message"].as_str().unwrap().to_owned()
    };
    assert_eq!(refusal("?language=de"), german.cause(&refusal("")));
    assert_ne!(refusal("?language=de"), refusal(""));
    assert_eq!(refusal("?language=tlh"), refusal(""));
}
