//! The site. Pages are drawn here from `templates/`, and the scripts in `static/` add play and live updates.

mod account;
mod blog;
mod diagram;
mod files;
mod forum;
mod game;
mod guard;
mod markdown;
mod paging;
mod play;
mod players;
mod post;
mod socket;
mod visit;
mod words;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};

use super::Result;
use super::state::AppState;
use crate::online::protocol::SOCKET_PATH;

type Shared = State<Arc<AppState>>;
/// A refusal is shown on a page of its own.
type Reply = Result<Response>;

pub fn routes(app: Arc<AppState>) -> Router {
    let pages = Router::new()
        .route("/", get(play::front))
        .route("/play", get(play::form).post(play::begin))
        .route("/pairing", get(play::pairing).post(play::join_queue))
        .route("/challenge/{code}", get(play::challenge))
        .route("/challenge/{code}/accept", post(play::accept))
        .route("/challenge/{code}/decline", post(play::decline))
        .route("/game/{id}", get(game::page))
        .route("/game/{id}/pgn", get(game::pgn))
        .route("/players", get(players::list))
        .route("/player/{name}", get(players::profile))
        .route("/sign-in", get(account::sign_in_form).post(account::sign_in))
        .route("/sign-up", get(account::sign_up_form).post(account::sign_up))
        .route("/sign-out", post(account::sign_out))
        .route("/account", get(account::page))
        .route("/account/password", get(account::page).post(account::change_password))
        .route("/account/delete", get(account::delete_form).post(account::delete))
        .route("/forum", get(forum::index))
        .route("/forum/search", get(forum::search))
        .route("/forum/new", get(forum::new_form).post(forum::begin_topic))
        .route("/forum/category/{id}", get(forum::category))
        .route("/forum/topic/{id}", get(forum::topic).post(forum::reply))
        .route("/forum/topic/{id}/lock", post(forum::lock))
        .route("/forum/post/{id}", get(forum::go_to_post))
        .route("/forum/post/{id}/edit", get(forum::edit_form).post(forum::edit))
        .route("/forum/post/{id}/delete", get(forum::delete_form).post(forum::delete))
        .route("/blog", get(blog::index))
        .route("/blog/{year}", get(blog::index))
        .route("/blog/feed.xml", get(blog::feed))
        .route("/blog/new", get(blog::form).post(blog::save))
        .route("/blog/post/{id}", get(blog::article))
        .route("/blog/post/{id}/edit", get(blog::form).post(blog::save))
        .route("/blog/post/{id}/delete", get(blog::delete_form).post(blog::delete))
        .fallback(StatusCode::NOT_FOUND)
        .layer(from_fn_with_state(Arc::clone(&app), visit::serve));
    Router::new()
        .route("/healthz", get(health))
        .route(SOCKET_PATH, get(socket::upgrade))
        .route("/{version}/socket", get((StatusCode::NOT_FOUND, "This server speaks only version 1 of the protocol.")))
        .route("/static/{name}", get(files::file))
        .merge(pages)
        .layer(from_fn(guard::policy))
        .with_state(app)
}

async fn health(State(app): Shared) -> Result<&'static str> {
    app.lease.current()?;
    Ok(if app.relay.as_ref().is_some_and(|relay| !relay.is_up()) { "ok, without Redis\n" } else { "ok\n" })
}
