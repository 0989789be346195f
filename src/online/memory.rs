//! What the client keeps from one run to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Address;
use super::protocol::{GameId, GameView, Identity};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub server: Option<Address>,
    /// A token is sent only to the server that gave it.
    pub accounts: BTreeMap<Address, Account>,
    /// The player's game that was on the board, to show at once at the next start.
    pub board: Option<GameView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub player: Identity,
    /// `None` once the server has refused it, until the player signs in again.
    pub token: Option<String>,
    /// Games that were in progress here, and are not in the library yet.
    #[serde(default)]
    pub unfiled: BTreeSet<GameId>,
}

impl Memory {
    pub fn account(&self) -> Option<&Account> {
        self.accounts.get(self.server.as_ref()?)
    }

    pub fn account_mut(&mut self) -> Option<&mut Account> {
        self.accounts.get_mut(self.server.as_ref()?)
    }
}
