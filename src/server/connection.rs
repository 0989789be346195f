//! One WebSocket. Its requests are answered one at a time, in order.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{self, CloseFrame, Utf8Bytes, WebSocket, close_code};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, interval_at, timeout};

use super::accounts::{AuthSession, TokenHash};
use super::hub::{Delivery, Topic};
use super::limits::ConnectionPermit;
use super::outgoing::too_new;
use super::requests::RequestHandler;
use super::state::AppState;
use crate::language::Language;
use crate::online::protocol::{Envelope, Fault, GameId, MAX_MESSAGE_BYTES, Message, Refusal, Request};
use crate::text::cause;

/// A message past the limit is refused. One past this is not even read to its end, so the connection has to close.
pub const MOST_READ_BYTES: usize = 4 * MAX_MESSAGE_BYTES;
/// A peer that has not answered one ping by the next is gone.
const PING: Duration = Duration::from_secs(20);
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
/// A server that stood still reads its news before it has a new lease. A delivery is tried again for so long.
const DELIVERY_TIMEOUT: Duration = Duration::from_secs(10);
const DELIVERY_RETRY: Duration = Duration::from_millis(250);
const MOST_UNSENT: usize = 1000;
/// So many refusals for speed in a row close the connection.
const MOST_IGNORED: u32 = 200;

/// Why a connection ends, with the code of its close frame.
struct End(u16, &'static str);

const GONE: End = End(close_code::AWAY, "gone");

struct Connection {
    socket: WebSocket,
    handler: RequestHandler,
    deliveries: mpsc::UnboundedReceiver<Delivery>,
    language: Language,
    /// A player who follows their own game would receive each change twice.
    last_game: Option<(GameId, i64)>,
    ignored: u32,
}

pub async fn serve(
    app: Arc<AppState>,
    socket: WebSocket,
    permit: ConnectionPermit,
    cookie: Option<AuthSession>,
    language: Language,
    mut closing: watch::Receiver<bool>,
) {
    let (mailbox, deliveries) = mpsc::unbounded_channel();
    let _everyone = app.hub.subscribe(Topic::Everyone, &mailbox);
    let address = permit.address.0;
    let mut it = Connection {
        socket,
        handler: RequestHandler::new(app, permit, mailbox, cookie),
        deliveries,
        language,
        last_game: None,
        ignored: 0,
    };
    let (mut pings, mut has_spoken) = (interval_at(Instant::now() + PING, PING), true);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let End(code, reason) = loop {
        let step = tokio::select! {
            frame = it.socket.recv() => {
                has_spoken = true;
                it.read(frame).await
            }
            Some(delivery) = it.deliveries.recv() => match it.deliveries.len() {
                ..MOST_UNSENT => it.deliver(delivery).await,
                _ => Err(End(close_code::POLICY, "too slow to keep up")),
            },
            _ = pings.tick() => match std::mem::take(&mut has_spoken) {
                true => it.write(ws::Message::Ping(Default::default())).await,
                false => Err(End(close_code::AWAY, "no answer to a ping")),
            },
            _ = closing.changed() => Err(End(close_code::RESTART, "the server is stopping")),
        };
        if let Err(end) = step {
            break end;
        }
    };
    tracing::debug!(origin = %address, reason, "a connection has ended");
    // The players of a server that stops have not left their games.
    if code != close_code::RESTART {
        it.handler.stop_following().await;
    }
    it.handler.leave().await;
    let _ = it.write(ws::Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
}

fn too_large() -> Refusal {
    Fault::TooLarge.because(cause!("A message can have at most {} KB.", MAX_MESSAGE_BYTES >> 10))
}

/// The id is given even if the rest cannot be read.
fn parse(text: &str) -> (Option<u64>, Result<Request, Refusal>) {
    #[derive(serde::Deserialize)]
    struct Id {
        id: Option<u64>,
    }
    let bad = |error: serde_json::Error| {
        let cause: String = error.to_string().chars().take(400).collect();
        Fault::BadMessage.because(format!("That is not a request: {cause}."))
    };
    let request =
        if text.len() > MAX_MESSAGE_BYTES { Err(too_large()) } else { serde_json::from_str(text).map_err(bad) };
    match request {
        Ok(Envelope { id, body }) => (id, Ok(body)),
        Err(refusal) => (serde_json::from_str(text).ok().and_then(|Id { id }| id), Err(refusal)),
    }
}

impl Connection {
    async fn write(&mut self, message: ws::Message) -> Result<(), End> {
        timeout(SEND_TIMEOUT, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(GONE)
    }

    async fn send(&mut self, id: Option<u64>, message: Message) -> Result<(), End> {
        let Some(mut message) = self.handler.features.filter(message) else { return Ok(()) };
        if let Message::Refused(refusal) = &mut message {
            refusal.message = self.language.cause(&refusal.message);
        }
        if let Message::Game { game } = &message {
            self.last_game = Some((game.summary.id.clone(), game.version));
        }
        self.write_text(self.handler.features.text(id, &message)).await
    }

    async fn read(&mut self, frame: Option<Result<ws::Message, axum::Error>>) -> Result<(), End> {
        let (id, request) = match frame {
            Some(Ok(ws::Message::Text(text))) => parse(&text),
            Some(Ok(ws::Message::Binary(_))) => {
                (None, Err(Fault::BadMessage.because("A request is JSON, sent as text.")))
            }
            Some(Ok(ws::Message::Ping(_) | ws::Message::Pong(_))) => return Ok(()),
            Some(Ok(ws::Message::Close(_))) | None => return Err(GONE),
            Some(Err(error)) => {
                let Some(tungstenite::Error::Capacity(_)) = error.into_inner().downcast().ok().map(|it| *it) else {
                    return Err(GONE);
                };
                self.send(None, Message::Refused(too_large())).await?;
                self.write(ws::Message::Close(Some(CloseFrame { code: close_code::SIZE, reason: "too large".into() })))
                    .await?;
                // Closing with the rest unread resets the connection, which would overtake the refusal.
                tokio::time::sleep(Duration::from_secs(1)).await;
                return Err(End(close_code::SIZE, "too large"));
            }
        };
        let allowed = self.handler.permit.check_message();
        self.ignored = if allowed.is_ok() { 0 } else { self.ignored + 1 };
        let reply = match allowed.and(request) {
            Ok(request) => self.handler.handle(request).await,
            Err(refusal) => Err(refusal),
        };
        let refused = |refusal: Refusal| {
            tracing::debug!(origin = %self.handler.permit.address.0, code = ?refusal.code, "refused");
            Message::Refused(refusal)
        };
        let reply =
            reply.and_then(|reply| self.handler.features.filter(reply).ok_or_else(too_new)).unwrap_or_else(refused);
        // The games that a deletion resigned come first, since the client stops listening.
        while reply == Message::SignedOut
            && let Ok(delivery) = self.deliveries.try_recv()
        {
            self.deliver(delivery).await?;
        }
        self.send(id, reply).await?;
        if self.ignored < MOST_IGNORED { Ok(()) } else { Err(End(close_code::POLICY, "too many messages")) }
    }

    async fn deliver(&mut self, delivery: Delivery) -> Result<(), End> {
        let deadline = Instant::now() + DELIVERY_TIMEOUT;
        loop {
            match self.try_to_deliver(delivery.clone()).await {
                Err(End(close_code::AGAIN, _)) if Instant::now() < deadline => tokio::time::sleep(DELIVERY_RETRY).await,
                outcome => return outcome,
            }
        }
    }

    async fn try_to_deliver(&mut self, delivery: Delivery) -> Result<(), End> {
        let is_own =
            |token: &TokenHash| self.handler.session().is_some_and(|session| TokenHash::of(&session.token) == *token);
        let messages = match delivery {
            Delivery::Game(game) => {
                let (id, version) = (&game.view.summary.id, game.view.version);
                let is_known = self.last_game.as_ref().is_some_and(|last| last.0 == *id && last.1 >= version);
                if is_known || !self.handler.features.reads_game(&game.view.summary) {
                    return Ok(());
                } else if !self.handler.is_taken_for_away(&game.view) {
                    self.last_game = Some((id.clone(), version));
                    return self.write_text(game.text(&self.handler.features)).await;
                }
                self.handler.open(id).await.map(|game| vec![game])
            }
            Delivery::Tell(message) => Ok(vec![Arc::unwrap_or_clone(message)]),
            Delivery::Presence => Ok(self.handler.presence().into_iter().collect()),
            Delivery::Lobby => self.handler.lobby().await,
            Delivery::Gap => self.handler.everything().await,
            Delivery::Revoked(token) if self.handler.session().is_some() && token.as_ref().is_none_or(is_own) => {
                self.handler.leave().await;
                Ok(vec![Message::SignedOut])
            }
            Delivery::Revoked(_) => return Ok(()),
        };
        // A client that cannot be told gets it all when it has connected again.
        for message in messages.map_err(|_| End(close_code::AGAIN, "the database is not answering"))? {
            self.send(None, message).await?;
        }
        Ok(())
    }

    async fn write_text(&mut self, text: Utf8Bytes) -> Result<(), End> {
        self.write(ws::Message::Text(text)).await
    }
}
