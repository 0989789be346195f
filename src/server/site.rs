//! What all the connections of one server share. The database holds everything that lasts.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, watch};
use tokio::task::JoinSet;

use super::database::Database;
use super::hub::{Hub, Note};
use super::limits::Limits;
use super::relay::Relay;
use super::shifts::{self, OwnShift};
use super::{Fatal, Options, Result, now, random_text};

/// Each takes 19 MB and a core.
const HASHES_AT_ONCE: usize = 2;

pub struct Site {
    pub options: Options,
    /// Names this run of the program among the servers.
    pub process: String,
    pub database: Database,
    pub hub: Arc<Hub>,
    pub relay: Option<Relay>,
    pub limits: Limits,
    pub shift: OwnShift,
    pub hashing: Arc<Semaphore>,
    pub queue_grew: Notify,
    /// Each connection holds a receiver, and ends when this is set.
    pub closing: watch::Sender<bool>,
}

impl Site {
    pub async fn open(options: Options) -> Result<Site, Fatal> {
        let (process, hub) = (random_text(12), Arc::new(Hub::default()));
        let database = Database::open(&options).await?;
        let relay = match &options.redis_url {
            Some(url) => Some(Relay::start(url, &database.site_id().await?, &process, Arc::clone(&hub)).await?),
            None => None,
        };
        let site = Site {
            limits: Limits::new(&options),
            options,
            process,
            database,
            hub,
            relay,
            shift: OwnShift::default(),
            hashing: Arc::new(Semaphore::new(HASHES_AT_ONCE)),
            queue_grew: Notify::new(),
            closing: watch::Sender::new(false),
        };
        site.beat().await?;
        Ok(site)
    }

    /// Tells the connections that it concerns, on every server.
    pub fn announce(&self, note: Note) {
        self.relay.iter().for_each(|relay| relay.send(&note));
        self.hub.deliver(note);
    }

    /// They run until the set is dropped. A chore that fails has logged why, and is tried again in its turn.
    pub fn start_chores(self: &Arc<Self>) -> JoinSet<()> {
        let mut chores = JoinSet::new();
        macro_rules! chore {
            ($site:ident, $work:expr, then $wait:expr) => {
                let $site = Arc::clone(self);
                chores.spawn(async move {
                    loop {
                        let _ = $work.await;
                        let _ = $wait.await;
                    }
                });
            };
        }
        let millis = |count| tokio::time::sleep(Duration::from_millis(count));
        chore!(site, site.beat(), then tokio::time::sleep(shifts::BEAT));
        chore!(site, site.call_flags(), then millis(200));
        chore!(site, site.rescue_games(), then millis(500));
        chore!(site, site.pair_players(), then tokio::time::timeout(Duration::from_secs(1), site.queue_grew.notified()));
        chore!(site, site.bridge_gaps(), then millis(1000));
        chore!(site, site.tidy(), then millis(60_000));
        chores
    }

    async fn tidy(&self) -> Result<()> {
        self.limits.forget_idle();
        for player in self.database.remove_expired_challenges(now()).await? {
            self.announce(Note::Lobby(player));
        }
        self.database.remove_expired_tokens(now()).await
    }
}
