//! One request for a page: who asks, where they are, and how the answer is wrapped.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use askama::Template;
use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use chrono::{DateTime, SecondsFormat, Utc};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Reply, Shared, guard, words};
use crate::language::Language;
use crate::online::Address;
use crate::online::protocol::{Fault, Refusal};
use crate::server::accounts::{AuthSession, Player};
use crate::server::limits::ClientAddress;
use crate::server::state::AppState;
use crate::server::{Millis, Result, background, database};

const COOKIE: &str = "touchmove";
/// The longest that browsers allow. It is the server that ends a token.
const COOKIE_LIFE: std::time::Duration = std::time::Duration::from_secs(400 * 24 * 3600);

pub struct Visit {
    pub app: Arc<AppState>,
    pub client: ClientAddress,
    pub session: Option<AuthSession>,
    pub language: Language,
    /// The way from this page to the front page. Links begin with it, so a proxy can serve the site under any path.
    pub root: String,
    /// The way back, with the query.
    pub here: String,
    /// The site as other devices reach it.
    pub address: String,
    /// The site as this browser has reached it.
    pub origin: Option<Address>,
    /// The token that the browser is to keep from now on. An empty one signs it out.
    new_token: OnceLock<String>,
}

pub type Visitor = Extension<Arc<Visit>>;

/// A time, which a script puts in the reader's own zone.
#[derive(Template)]
#[template(ext = "html", source = r#"<time datetime="{{ self.exact() }}">{{ self.0.format("%-d %b %Y") }}</time>"#)]
pub struct Time(DateTime<Utc>);

impl askama::filters::HtmlSafe for Time {}

impl Time {
    pub fn exact(&self) -> String {
        self.0.to_rfc3339_opts(SecondsFormat::Secs, true)
    }
}

#[derive(Template)]
#[template(path = "refused.html")]
struct RefusedPage<'a> {
    visit: &'a Visit,
    status: u16,
    message: Option<&'a str>,
    needs_account: bool,
}

pub fn status_of(refusal: &Refusal) -> StatusCode {
    match refusal.code {
        Fault::NotFound => StatusCode::NOT_FOUND,
        Fault::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Fault::TooFast => StatusCode::TOO_MANY_REQUESTS,
        Fault::NotAllowed | Fault::NotSignedIn | Fault::GuestsUnrated | Fault::WrongPassword => StatusCode::FORBIDDEN,
        Fault::Busy | Fault::NameTaken => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (status_of(&self), Extension(self.clone()), self.message).into_response()
    }
}

pub fn page(template: impl Template) -> Reply {
    Ok(Html(template.render().map_err(database::failed)?).into_response())
}

/// A page with a form, which has the status of the refusal that it shows.
pub fn form_page(refusal: Option<&Refusal>, template: impl Template) -> Reply {
    Ok((refusal.map_or(StatusCode::OK, status_of), page(template)?).into_response())
}

pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

/// Whom the request's cookie stands for.
pub async fn session(app: &AppState, headers: &HeaderMap) -> Result<Option<AuthSession>> {
    let Some(token) = CookieJar::from_headers(headers).get(COOKIE).map(|it| it.value().to_owned()) else {
        return Ok(None);
    };
    app.resume(token).await.map(Some).or_else(|it| if it.code == Fault::TokenExpired { Ok(None) } else { Err(it) })
}

impl Visit {
    fn of(app: Arc<AppState>, request: &Request, peer: SocketAddr) -> Visit {
        let (headers, path) = (request.headers(), request.uri().path());
        let scheme = guard::forwarded(&app, headers, "x-forwarded-proto").unwrap_or("http");
        let origin: Option<Address> =
            guard::text(headers, "host").and_then(|host| format!("{scheme}://{host}").parse().ok());
        let origin = app.options.public_url.clone().or(origin);
        let address = origin.iter().find(|it| !it.is_loopback()).or(app.public_address.as_ref()).or(origin.as_ref());
        let depth = path.matches('/').count().saturating_sub(1);
        Visit {
            client: guard::client_address(&app, headers, peer),
            session: None,
            language: words::language_of(headers),
            root: if depth == 0 { "./".into() } else { "../".repeat(depth) },
            here: request.uri().path_and_query().map_or("", |it| it.as_str()).trim_start_matches('/').into(),
            address: address.map(Address::to_string).unwrap_or_default(),
            origin,
            new_token: OnceLock::new(),
            app,
        }
    }

    /// A guest or an account.
    pub fn player(&self) -> Option<&Player> {
        self.session.as_ref().map(|session| &session.player)
    }

    pub fn account(&self) -> Result<&Player> {
        self.player()
            .filter(|player| !player.identity.guest)
            .ok_or_else(|| Fault::NotSignedIn.because("Sign in first."))
    }

    pub fn has_account(&self) -> bool {
        self.account().is_ok()
    }

    pub fn own_name(&self) -> &str {
        self.player().map_or("", |player| &player.identity.name)
    }

    /// Whoever is not signed in becomes a guest.
    pub async fn player_or_guest(&self) -> Result<Player> {
        if let Some(player) = self.player() {
            return Ok(player.clone());
        }
        self.app.limits.check_sign_in(self.client)?;
        let session = self.app.admit_guest().await?;
        self.keep_token(&session.token);
        Ok(session.player)
    }

    pub fn keep_token(&self, token: &str) {
        let _ = self.new_token.set(token.into());
    }

    /// `path` is from the front page.
    pub fn go_to(&self, path: &str) -> Reply {
        Ok(Redirect::to(&format!("{}{path}", self.root)).into_response())
    }

    /// From the front page, with no query.
    pub fn path(&self) -> &str {
        self.here.split('?').next().unwrap_or_default()
    }

    /// The path of the part of the site that this page is in.
    pub fn place(&self) -> &str {
        match self.path().split('/').next().unwrap_or_default() {
            "play" | "pairing" | "challenge" | "game" => "",
            "player" => "players",
            other => other,
        }
    }

    pub fn profile_link(&self, name: &str) -> String {
        format!("{}player/{}", self.root, encoded(name))
    }

    /// For `sign-in` or `sign-up`, which then lead back here.
    pub fn entrance(&self, page: &str) -> String {
        match self.here.starts_with("sign-") {
            true => format!("{}{page}{}", self.root, self.here.find('?').map_or("", |at| &self.here[at..])),
            false => format!("{}{page}?next={}", self.root, encoded(self.here.trim_end_matches("/accept"))),
        }
    }

    pub fn time(&self, time: impl std::borrow::Borrow<Millis>) -> Time {
        Time(DateTime::from_timestamp_millis(*time.borrow()).unwrap_or_default())
    }

    /// Puts an error that is not yet a page on one.
    fn dress(&self, response: Response) -> Response {
        let (status, refusal) = (response.status(), response.extensions().get::<Refusal>());
        let is_page = guard::text(response.headers(), "content-type").is_some_and(|kind| kind.starts_with("text/html"));
        if is_page || !(status.is_client_error() || status.is_server_error()) {
            return response;
        }
        let needs_account = refusal.is_some_and(|refusal| refusal.code == Fault::NotSignedIn);
        let message = refusal.map(|refusal| refusal.message.as_str());
        (status, page(RefusedPage { visit: self, status: status.as_u16(), message, needs_account })).into_response()
    }

    fn cookie(&self) -> Option<CookieJar> {
        let token = self.new_token.get()?;
        let life = if token.is_empty() { std::time::Duration::ZERO } else { COOKIE_LIFE };
        let cookie = Cookie::build((COOKIE, token.clone())).path("/").http_only(true).same_site(SameSite::Lax);
        let cookie =
            cookie.secure(self.origin.as_ref().is_some_and(|origin| origin.has_tls)).max_age(life.try_into().ok()?);
        Some(CookieJar::new().add(cookie))
    }
}

/// The layer around every page.
pub async fn serve(
    State(app): Shared,
    Extension(peer): Extension<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut visit = Visit::of(app, &request, peer);
    let is_reading = matches!(*request.method(), Method::GET | Method::HEAD);
    let (path, query) = (request.uri().path().trim_start_matches('/'), request.uri().query());
    if is_reading && path.ends_with('/') {
        let query = query.map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::permanent(&format!("{}{}{query}", visit.root, path.trim_end_matches('/'))).into_response();
    } else if !is_reading && guard::is_from_another_site(request.headers()) {
        return visit.dress(Fault::NotAllowed.because("That form was sent from another site.").into_response());
    }
    match session(&visit.app, request.headers()).await {
        Ok(session) => visit.session = session,
        // A form goes on, to be shown again with what was typed.
        Err(refusal) if is_reading => return visit.dress(refusal.into_response()),
        Err(_) => {}
    }
    let visit = Arc::new(visit);
    request.extensions_mut().insert(Arc::clone(&visit));
    // A task of its own finishes a change even if the browser goes away.
    let task = if is_reading { background::PAGES.spawn(next.run(request)) } else { tokio::spawn(next.run(request)) };
    let response = task.await.unwrap_or_else(|error| database::failed(error).into_response());
    (visit.cookie(), [(header::VARY, "accept-language")], visit.dress(response)).into_response()
}
