//! The style sheet, the scripts and the drawings.

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use super::guard;
use crate::art::{DRAUGHTS, ICON, STAUNTON};
use crate::rules::Piece;
use crate::text::translatable;

#[derive(Embed)]
#[folder = "src/server/web/static"]
struct Files;

/// Pieces go by their [letters](crate::server::replay::letter), as in `piece-K.svg`.
fn drawing(name: &str) -> Option<&'static str> {
    if name == "icon.svg" {
        return Some(ICON);
    }
    let letter: char = name.strip_prefix("piece-")?.strip_suffix(".svg")?.parse().ok()?;
    Piece::from_letter(letter).map(|piece| STAUNTON[piece.index()]).or_else(|| Some(DRAUGHTS["MCmc".find(letter)?]))
}

pub async fn file(Path(name): Path<String>, headers: HeaderMap) -> Response {
    if let Some(drawing) = drawing(&name) {
        return ([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=86400")], drawing)
            .into_response();
    }
    let Some(file) = Files::get(&name) else {
        return (StatusCode::NOT_FOUND, translatable("There is no such file.")).into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let tag =
        format!("\"{}\"", file.metadata.sha256_hash()[..8].iter().fold(0, |tag, &byte| tag << 8 | u64::from(byte)));
    let about = [(header::CONTENT_TYPE, kind), (header::ETAG, &tag), (header::CACHE_CONTROL, "no-cache")];
    match guard::text(&headers, "if-none-match") == Some(&tag) {
        true => (StatusCode::NOT_MODIFIED, about).into_response(),
        false => (about, file.data).into_response(),
    }
}
