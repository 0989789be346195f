//! Which servers are at work, so that no player is charged for the time that theirs was not.
//!
//! A shift is an unbroken stretch of one server's work. It writes a beat to the database each second. A server that
//! has missed its beats, because it or the database stood still, begins a new shift, as if it had been restarted.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::hub::Note;
use super::site::Site;
use super::{Millis, Result, database, now, random_text};

pub const BEAT: Duration = Duration::from_secs(1);
/// A shift with no beat for this long is over.
pub const SILENCE: Millis = 4000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShiftId(pub String);

/// With its last beat.
#[derive(Default)]
pub struct OwnShift(Mutex<(ShiftId, Millis)>);

impl OwnShift {
    /// Between two shifts, the server judges nothing.
    pub fn current(&self) -> Result<ShiftId> {
        let (id, beat) = &*self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if now() - beat <= SILENCE { Ok(id.clone()) } else { Err(database::unavailable()) }
    }
}

impl Site {
    pub async fn beat(&self) -> Result<()> {
        let (time, current) = (now(), self.shift.current());
        let id = current.clone().unwrap_or_else(|_| ShiftId(random_text(12)));
        self.database.beat(&id, &self.process, time).await?;
        *self.shift.0.lock().unwrap_or_else(PoisonError::into_inner) = (id.clone(), time);
        if current.is_err() {
            tracing::info!(shift = id.0, "a shift has begun");
            // Players who are still connected open their games again, so their clocks do not wait for them.
            self.hub.deliver(Note::Gap);
        }
        Ok(())
    }

    /// While any working server is cut off from Redis, connections get their news from the database.
    pub async fn bridge_gaps(&self) -> Result<()> {
        let Some(relay) = &self.relay else { return Ok(()) };
        for process in self.database.working_processes(now() - SILENCE).await? {
            if !relay.is_up() || !relay.hears(&process).await {
                self.hub.deliver(Note::Gap);
                break;
            }
        }
        Ok(())
    }

    /// The last beat of a shift that is not this server's present one, if it is over.
    pub async fn end_of(&self, shift: &ShiftId) -> Result<Option<Millis>> {
        let Some((process, beat)) = self.database.last_beat(shift).await? else { return Ok(Some(0)) };
        let is_on = match &self.relay {
            Some(relay) if process != self.process && now() - beat <= SILENCE => relay.hears(&process).await,
            _ => false,
        };
        Ok((!is_on).then_some(beat))
    }
}
