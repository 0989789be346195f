//! Accounts, guests, and the tokens that stand for them.

use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::database::Added;
use super::game::Action;
use super::hub::Event;
use super::state::AppState;
use super::{Millis, Result, database, names, now, random_text};
use crate::online::protocol::{Fault, Identity, Refusal};
use crate::text::cause;

const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=200;
/// Five bits each.
const TOKEN_CHARS: usize = 52;
/// A token is renewed once it has used this part of its life, so that not every page is a write.
const RENEWAL_PARTS: Millis = 1000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub identity: Identity,
    pub is_moderator: bool,
    /// They may post on the blog.
    pub is_writer: bool,
    pub is_banned: bool,
}

impl Player {
    pub fn new(name: String, guest: bool) -> Player {
        let (id, identity) = (PlayerId(random_text(16)), Identity { name, guest });
        Player { id, identity, is_moderator: false, is_writer: false, is_banned: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(pub String);

impl TokenHash {
    /// A token is too long to be guessed, so a quick hash is enough.
    pub fn of(token: &str) -> TokenHash {
        TokenHash(format!("{:x}", Sha256::digest(token)))
    }
}

/// The proof that a connection is a player's.
#[derive(Clone)]
pub struct AuthSession {
    pub player: Player,
    pub token: String,
    pub expires: Millis,
}

pub fn expired() -> Refusal {
    Fault::TokenExpired.because("Your sign-in has expired or was ended. Sign in again.")
}

/// Keyboards differ in how they compose an accent.
fn composed(password: &str) -> Vec<u8> {
    password.nfc().collect::<String>().into_bytes()
}

/// It takes a core for a moment.
pub fn hash_of_new(password: &str) -> Result<String> {
    if !PASSWORD_CHARS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_CHARS.into_inner();
        return Err(Fault::BadPassword.because(cause!("A password has from {least} to {most} characters.")));
    }
    Ok(Argon2::default().hash_password(&composed(password)).map_err(database::failed)?.to_string())
}

impl AppState {
    pub async fn register(&self, name: &str, password: &str) -> Result<AuthSession> {
        let session = self.new_session(Player::new(names::checked(name)?, false));
        let hash = self.with_password(password, hash_of_new).await??;
        match self.database.add_player(&session, Some(hash)).await? {
            Added::Yes => tracing::info!(player = session.player.id.0, "registered"),
            Added::NameTaken => return Err(Fault::NameTaken.because("That name is taken.")),
            Added::NameAlike(other) => {
                return Err(
                    Fault::NameTaken.because(cause!("That name looks too much like “{other}”, which is taken."))
                );
            }
        }
        Ok(session)
    }

    pub async fn admit_guest(&self) -> Result<AuthSession> {
        for _ in 0..20 {
            let session = self.new_session(Player::new(names::of_a_guest(), true));
            if let Added::Yes = self.database.add_player(&session, None).await? {
                return Ok(session);
            }
        }
        Err(Fault::NameTaken.because("The server has run out of names for guests. Create an account."))
    }

    pub async fn sign_in(&self, name: &str, password: &str) -> Result<AuthSession> {
        let session = self.new_session(self.check_password(name, password).await?);
        self.database.add_token(&session).await?;
        tracing::info!(player = session.player.id.0, "signed in");
        Ok(session)
    }

    /// The token then lasts from now.
    pub async fn resume(&self, token: String) -> Result<AuthSession> {
        let (hash, renewed) = (TokenHash::of(&token), self.expiry());
        let (player, mut expires) = self.database.token(&hash, now()).await?.ok_or_else(expired)?;
        if (renewed - expires).abs() > (renewed - now()) / RENEWAL_PARTS {
            self.database.renew_token(&hash, renewed).await?;
            expires = renewed;
        }
        Ok(AuthSession { player, token, expires })
    }

    pub async fn revoke(&self, token: &str) -> Result<()> {
        if let Some(player) = self.database.remove_token(&TokenHash::of(token)).await? {
            self.announce(Event::Revoked(player, Some(TokenHash::of(token))));
        }
        Ok(())
    }

    /// Signs them out everywhere, and gives a new session.
    pub async fn change_password(&self, player: &Player, password: &str, new_password: &str) -> Result<AuthSession> {
        let session = self.new_session(self.confirm_password(player, password).await?);
        self.database.set_password(&player.id, &self.with_password(new_password, hash_of_new).await??).await?;
        self.announce(Event::Revoked(player.id.clone(), None));
        self.database.add_token(&session).await?;
        Ok(session)
    }

    /// Their games and posts stay, with no name.
    pub async fn delete_account(&self, player: &Player, password: &str) -> Result<()> {
        if !player.identity.guest {
            self.confirm_password(player, password).await?;
        }
        self.remove_player(&player.id, Action::Resign).await?;
        tracing::info!(player = player.id.0, "an account was deleted");
        Ok(())
    }

    /// A guest whose token has expired can never come back, and a banned player may not.
    pub async fn clear_up_after_absent_players(&self) -> Result<()> {
        for guest in self.database.expired_guests().await? {
            self.remove_player(&guest, Action::Abandon).await?;
        }
        for player in self.database.banned_with_games().await? {
            self.end_games(&player, &Action::Abandon).await?;
        }
        Ok(())
    }

    async fn remove_player(&self, player: &PlayerId, ending: Action) -> Result<()> {
        self.end_games(player, &ending).await?;
        for other in self.database.remove_player(player).await? {
            self.announce(Event::Lobby(other));
        }
        self.announce(Event::Revoked(player.clone(), None));
        // One may have begun in the meantime.
        self.end_games(player, &ending).await
    }

    async fn end_games(&self, player: &PlayerId, ending: &Action) -> Result<()> {
        for game in self.database.games_in_progress(player).await? {
            match self.act(&game.id, Some((player, ending.clone()))).await {
                Err(refusal) if refusal.code != Fault::GameOver => return Err(refusal),
                _ => {}
            }
        }
        Ok(())
    }

    fn expiry(&self) -> Millis {
        now() + 1000 * Millis::from(self.options.token_seconds.get())
    }

    fn new_session(&self, player: Player) -> AuthSession {
        AuthSession { player, token: random_text(TOKEN_CHARS), expires: self.expiry() }
    }

    async fn check_password(&self, name: &str, password: &str) -> Result<Player> {
        self.limits.check_password(&names::key(name))?;
        let wrong = || Fault::WrongPassword.because("The name or the password is wrong.");
        let Some((player, Some(hash))) = self.database.player_named(name).await? else { return Err(wrong()) };
        let verify = move |password: &str| {
            PasswordHash::new(&hash)
                .is_ok_and(|hash| Argon2::default().verify_password(&composed(password), &hash).is_ok())
        };
        match self.with_password(password, verify).await? {
            false => Err(wrong()),
            true if player.is_banned => Err(Fault::NotAllowed.because("This account has been banned from the server.")),
            true => Ok(player),
        }
    }

    /// For a player who is signed in, and so has given no name.
    async fn confirm_password(&self, player: &Player, password: &str) -> Result<Player> {
        self.check_password(&player.identity.name, password).await.map_err(|refusal| match refusal.code {
            Fault::WrongPassword => Fault::WrongPassword.because("The password is wrong."),
            _ => refusal,
        })
    }

    /// On a thread of its own, so that no move waits for it.
    async fn with_password<T>(&self, password: &str, work: impl FnOnce(&str) -> T + Send + 'static) -> Result<T>
    where
        T: Send + 'static,
    {
        let password = password.to_owned();
        let _turn = Arc::clone(&self.hashing).acquire_owned().await;
        tokio::task::spawn_blocking(move || work(&password)).await.map_err(database::failed)
    }
}
