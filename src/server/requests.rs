//! Who is on a connection, and what each of their requests does.

use std::sync::Arc;

use super::accounts::{self, Pass, Player, TokenHash};
use super::challenges::Posted;
use super::game::{Action, Game};
use super::hub::{Delivery, Mailbox, Subscription, Topic};
use super::limits::Admission;
use super::site::Site;
use super::{Result, now};
use crate::online::protocol::{Fault, GameId, Message, Request, Terms};

pub struct Visitor {
    site: Arc<Site>,
    pub admission: Admission,
    mailbox: Mailbox,
    signed_in: Option<(Pass, Subscription)>,
    following: Option<(GameId, Subscription)>,
    /// A seek lasts only as long as the connection that made it.
    ticket: Option<String>,
}

fn shown(game: Game) -> Message {
    Message::Game { game: game.view(now()) }
}

impl Visitor {
    pub fn new(site: Arc<Site>, admission: Admission, mailbox: Mailbox) -> Visitor {
        Visitor { site, admission, mailbox, signed_in: None, following: None, ticket: None }
    }

    pub fn pass(&self) -> Option<&Pass> {
        self.signed_in.as_ref().map(|(pass, _)| pass)
    }

    fn valid_pass(&self) -> Result<&Pass> {
        let pass = self.pass().ok_or_else(|| Fault::NotSignedIn.because("Sign in first, or play as a guest."))?;
        if pass.expires > now() { Ok(pass) } else { Err(accounts::expired()) }
    }

    fn player(&self) -> Result<&Player> {
        Ok(&self.valid_pass()?.player)
    }

    pub async fn answer(&mut self, request: Request) -> Result<Message> {
        let site = Arc::clone(&self.site);
        // Each of these could be used for guessing, or makes work for the server.
        if matches!(
            request,
            Request::Register { .. } | Request::SignIn { .. } | Request::Guest | Request::LookUp { .. }
        ) {
            site.limits.check_sign_in(self.admission.origin)?;
        }
        Ok(match request {
            Request::Register { name, password } => self.enter(site.register(&name, &password).await?).await,
            Request::SignIn { name, password } => self.enter(site.sign_in(&name, &password).await?).await,
            Request::Guest => self.enter(site.admit_guest().await?).await,
            Request::Resume { token } => self.enter(site.resume(token).await?).await,
            Request::SignOut => {
                site.sign_out(self.valid_pass()?).await?;
                self.leave().await;
                Message::SignedOut
            }
            Request::DeleteAccount { password } => {
                site.delete_account(self.player()?, &password).await?;
                self.leave().await;
                Message::SignedOut
            }

            Request::Seek { clock, rated } => {
                self.ticket = Some(site.seek(self.player()?, Terms { clock: Some(clock), rated }).await?);
                Message::Done
            }
            Request::LeaveQueue => site.leave_queue(&self.player()?.id, None).await.map(|()| Message::Done)?,
            Request::Challenge { to, terms, side } => {
                Message::Challenge(site.challenge(self.player()?, to.as_deref(), terms, side).await?)
            }
            Request::LookUp { code } => Message::Challenge(site.look_up(&code).await?.challenge),
            Request::Accept { code } => shown(site.accept(self.player()?, &code).await?),
            Request::Decline { code } => site.decline(self.player()?, &code).await.map(|()| Message::Done)?,

            Request::Open { game } => {
                // Listening begins first, so that no change falls between it and the view.
                let subscription = site.hub.subscribe(Topic::Game(game.clone()), &self.mailbox);
                let opened = self.open(&game).await?;
                self.following = Some((game, subscription));
                opened
            }
            Request::Close => {
                self.following = None;
                Message::Done
            }
            Request::Fetch { game } => shown(site.game(&game).await?),
            Request::Move { game, ply, mv, think_ms } => {
                self.act(&game, Action::Move { ply, text: mv, think_ms }).await?
            }
            Request::Resign { game } => self.act(&game, Action::Resign).await?,
            Request::Abort { game } => self.act(&game, Action::Abort).await?,
            Request::Offer { game, offer } => self.act(&game, Action::Offer(offer)).await?,
            Request::Answer { game, offer, accept } => self.act(&game, Action::Answer(offer, accept)).await?,

            Request::LiveGames => {
                Message::LiveGames { games: site.database.live_games().await?.iter().map(Game::summary).collect() }
            }
            Request::Leaderboard { speed } => Message::Players { players: site.database.leaderboard(speed).await? },
            Request::Search { text } => Message::Players { players: site.database.search(&text).await? },
            Request::Profile { name, page } => {
                Message::Profile(site.database.profile(site.player_named(&name).await?, page).await?)
            }
        })
    }

    async fn act(&self, game: &GameId, action: Action) -> Result<Message> {
        self.site.act(game, Some((&self.player()?.id, action))).await.map(shown)
    }

    async fn open(&self, id: &GameId) -> Result<Message> {
        let game = self.site.game(id).await?;
        match self.player() {
            Ok(player) if game.side_of(&player.id).is_some() => self.act(id, Action::Arrive).await,
            _ => Ok(shown(game)),
        }
    }

    async fn enter(&mut self, pass: Pass) -> Message {
        self.leave().await;
        let reply = Message::SignedIn { token: pass.token.clone(), player: pass.player.identity.clone() };
        let subscription = self.site.hub.subscribe(Topic::Player(pass.player.id.clone()), &self.mailbox);
        self.signed_in = Some((pass, subscription));
        let _ = self.mailbox.send(Delivery::Lobby);
        reply
    }

    /// Becomes a visitor with no name.
    pub async fn leave(&mut self) {
        if let (Some((pass, _)), Some(ticket)) = (self.signed_in.take(), self.ticket.take()) {
            // If this fails, the player may be paired, and that game is aborted.
            let _ = self.site.leave_queue(&pass.player.id, Some(&ticket)).await;
        }
    }

    pub async fn lobby(&self) -> Result<Vec<Message>> {
        let (Ok(player), database) = (self.player(), &self.site.database) else { return Ok(Vec::new()) };
        let games = database.games_in_progress(&player.id).await?.iter().map(Game::summary).collect();
        let listed = |all: Vec<Posted>| all.into_iter().map(|posted| posted.challenge).collect();
        Ok(vec![
            Message::MyGames { games, queue: database.seek_of(&player.id).await? },
            Message::Challenges {
                sent: listed(database.challenges_from(&player.id).await?),
                received: listed(database.challenges_to(&player.id).await?),
            },
        ])
    }

    /// All that this connection could have been told.
    pub async fn everything(&mut self) -> Result<Vec<Message>> {
        let mut news = Vec::new();
        if let Some(pass) = self.pass()
            && !self.site.database.has_token(&TokenHash::of(&pass.token)).await?
        {
            self.leave().await;
            news.push(Message::SignedOut);
        }
        news.extend(self.lobby().await?);
        if let Some((game, _)) = &self.following {
            news.push(self.open(game).await?);
        }
        Ok(news)
    }
}
