//! Turning a request into a WebSocket.

use std::net::SocketAddr;

use axum::Extension;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::{Shared, guard, visit};
use crate::language::Language;
use crate::server::connection::{self, MOST_READ_BYTES};
use crate::server::limits::Full;

const READ_BUFFER_BYTES: usize = 2048;

#[derive(serde::Deserialize)]
pub struct Wishes {
    /// For the sentences of refusals.
    language: Option<String>,
}

pub async fn upgrade(
    State(app): Shared,
    Extension(peer): Extension<SocketAddr>,
    Query(Wishes { language }): Query<Wishes>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let permit = match app.limits.admit(guard::client_address(&app, &headers, peer)) {
        Ok(permit) => permit,
        Err(full @ Full::Server(_)) => return (StatusCode::SERVICE_UNAVAILABLE, full.to_string()).into_response(),
        Err(full @ Full::Address(_)) => return (StatusCode::TOO_MANY_REQUESTS, full.to_string()).into_response(),
    };
    let cookie = match visit::session(&app, &headers).await {
        Ok(session) => session.filter(|_| !guard::is_from_another_site(&headers)),
        Err(refusal) => return refusal.into_response(),
    };
    let closing = app.closing.subscribe();
    let upgrade = upgrade.max_message_size(MOST_READ_BYTES).max_frame_size(MOST_READ_BYTES);
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .on_upgrade(|socket| connection::serve(app, socket, permit, cookie, Language::best_for(language), closing))
}
