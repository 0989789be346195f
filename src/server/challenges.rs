//! Challenges, to a name or to whoever has the code.

use super::accounts::{Player, PlayerId};
use super::database::GameSource;
use super::game::{Game, checked_start, drawn_start};
use super::hub::Event;
use super::limits::ClientAddress;
use super::queue::check_rated;
use super::state::AppState;
use super::{Millis, Result, now, random_text};
use crate::online::protocol::{Challenge, Code, Fault, Message, Refusal, StartChoice, Terms};
use crate::rules::{ByColor, Color};
use crate::text::{cause, excerpt};

const MOST_SENT: usize = 10;
const HOUR: Millis = 3_600_000;
/// How long a challenge lasts. A timed game needs both players there.
const TIMED_LIFE: Millis = HOUR;
const UNTIMED_LIFE: Millis = 14 * 24 * HOUR;

/// A challenge, with the players behind its names.
pub struct StoredChallenge {
    pub challenge: Challenge,
    pub from: PlayerId,
    pub to: Option<PlayerId>,
}

fn gone() -> Refusal {
    Fault::NotFound.because("There is no such challenge. It may have been taken, withdrawn or expired.")
}

impl AppState {
    pub async fn player_named(&self, name: &str) -> Result<Player> {
        let unknown = || Fault::NotFound.because(cause!("There is no player called “{}”.", excerpt(name)));
        Ok(self.database.player_named(name).await?.ok_or_else(unknown)?.0)
    }

    pub async fn challenge(
        &self,
        from: &Player,
        to: Option<&str>,
        terms: Terms,
        side: Option<Color>,
        start: Option<StartChoice>,
    ) -> Result<Challenge> {
        let start = checked_start(start)?;
        if terms.rated && start.is_some() {
            return Err(Fault::NotAllowed.because("Only a game from the usual start can be rated."));
        }
        let to = match to {
            Some(name) => Some(self.player_named(name).await?),
            None => None,
        };
        [from].into_iter().chain(&to).try_for_each(|player| check_rated(player, terms))?;
        let (to_id, to_name) = to.map(|to| (to.id, to.identity.name)).unzip();
        let sent = self.database.challenges_from(&from.id).await?;
        if to_id.as_ref() == Some(&from.id) {
            return Err(Fault::NotAllowed.because("You cannot challenge yourself."));
        } else if to_id.is_some() && sent.iter().any(|earlier| earlier.to == to_id) {
            return Err(Fault::Busy.because("You have already challenged that player."));
        } else if sent.len() >= MOST_SENT {
            return Err(Fault::Busy.because(cause!("You have {MOST_SENT} challenges waiting. Withdraw one first.")));
        }
        let expires = now() + if terms.clock.is_some() { TIMED_LIFE } else { UNTIMED_LIFE };
        loop {
            let code = Code::try_from(random_text(Code::LENGTH)).expect("random text is letters and digits");
            let challenge = Challenge {
                code,
                from: from.identity.name.clone(),
                to: to_name.clone(),
                terms,
                side,
                game: None,
                start: start.clone(),
            };
            let stored = StoredChallenge { challenge, from: from.id.clone(), to: to_id.clone() };
            if self.database.add_challenge(&stored, expires).await? {
                self.announce_challenge(&stored);
                return Ok(stored.challenge);
            }
        }
    }

    fn announce_challenge(&self, stored: &StoredChallenge) {
        [&stored.from].into_iter().chain(&stored.to).for_each(|player| self.announce(Event::Lobby(player.clone())));
    }

    /// Only a wrong code counts against the address, so pages that wait on a challenge cost a club nothing.
    pub async fn look_up(&self, code: &Code, address: ClientAddress) -> Result<StoredChallenge> {
        self.limits.check_guessing(address)?;
        match self.database.challenge(code, now()).await? {
            Some(stored) => Ok(stored),
            None => self.limits.count_wrong_guess(address).and(Err(gone())),
        }
    }

    pub async fn accept(
        &self,
        player: &Player,
        StoredChallenge { challenge, from, to }: StoredChallenge,
    ) -> Result<Game> {
        if from == player.id {
            return Err(Fault::NotAllowed.because("That is your own challenge. Send its code to a friend."));
        } else if to.is_some_and(|to| to != player.id) {
            return Err(Fault::NotAllowed.because("That challenge is for another player."));
        }
        check_rated(player, challenge.terms)?;
        let challengers_side = challenge.side.unwrap_or(Color::ALL[fastrand::usize(..2)]);
        let players = ByColor::from_fn(|side| if side == challengers_side { from.clone() } else { player.id.clone() });
        let start = drawn_start(challenge.start.as_ref())?;
        self.start_game(players, challenge.terms, start, GameSource::Challenge(&challenge.code)).await?.ok_or_else(gone)
    }

    pub async fn decline(&self, player: &Player, stored: StoredChallenge) -> Result<()> {
        if stored.from != player.id && stored.to.as_ref() != Some(&player.id) {
            return Err(Fault::NotAllowed.because("That challenge is neither from you nor to you."));
        } else if !self.database.remove_challenge(&stored.challenge.code).await? {
            return Err(gone());
        } else if stored.from != player.id {
            self.announce(Event::Tell(stored.from.clone(), Message::Declined { by: player.identity.name.clone() }));
        }
        self.announce_challenge(&stored);
        Ok(())
    }
}
