//! How many connections there may be, and how fast they may ask.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota};

use super::accounts::PlayerId;
use super::{Options, Result};
use crate::online::protocol::{Fault, Refusal};
use crate::text::{cause, translatable};

/// For one name, from all addresses together.
const PASSWORDS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();
const ATTEMPTS: &str = translatable("Too many attempts from your address");

/// An address, or for IPv6 the block of them that one household has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientAddress(pub IpAddr);

impl ClientAddress {
    pub fn of(address: IpAddr) -> ClientAddress {
        ClientAddress(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

#[derive(Default)]
struct Counts {
    all: u32,
    by_address: HashMap<ClientAddress, u32>,
}

pub struct Limits {
    options: Options,
    counts: Arc<Mutex<Counts>>,
    sign_ins: DefaultKeyedRateLimiter<ClientAddress>,
    passwords: DefaultKeyedRateLimiter<String>,
    posts: DefaultKeyedRateLimiter<PlayerId>,
    /// Until when each may try no more codes, right or wrong.
    guessers: Mutex<HashMap<ClientAddress, Instant>>,
}

/// One connection's place. It is given back when it is dropped.
pub struct ConnectionPermit {
    pub address: ClientAddress,
    counts: Arc<Mutex<Counts>>,
    messages: DefaultDirectRateLimiter,
    rate: NonZeroU32,
}

#[derive(Debug, thiserror::Error)]
pub enum Full {
    #[error("The server is full, with {0} connections. Try again later.")]
    Server(u32),
    #[error("There are already {0} connections from your address.")]
    Address(u32),
}

/// Counts one more, or else says how long it is until one more is allowed.
fn wait_for<K: Clone + Eq + Hash>(limiter: &DefaultKeyedRateLimiter<K>, key: &K) -> Option<Duration> {
    limiter.check_key(key).err().map(|until| until.wait_time_from(limiter.clock().now()))
}

fn too_fast(what: &str, wait: Duration) -> Refusal {
    Fault::TooFast.because(match wait.as_secs() + 1 {
        1 => cause!("{what}. Try again in 1 second."),
        seconds => cause!("{what}. Try again in {seconds} seconds."),
    })
}

fn check<K: Clone + Eq + Hash>(limiter: &DefaultKeyedRateLimiter<K>, key: &K, what: &str) -> Result<()> {
    wait_for(limiter, key).map_or(Ok(()), |wait| Err(too_fast(what, wait)))
}

impl Limits {
    pub fn new(options: &Options) -> Limits {
        Limits {
            options: options.clone(),
            counts: Arc::default(),
            sign_ins: DefaultKeyedRateLimiter::keyed(Quota::per_minute(options.sign_ins_per_minute)),
            passwords: DefaultKeyedRateLimiter::keyed(Quota::per_minute(PASSWORDS_PER_MINUTE)),
            posts: DefaultKeyedRateLimiter::keyed(Quota::per_minute(options.posts_per_minute)),
            guessers: Mutex::default(),
        }
    }

    pub fn admit(&self, address: ClientAddress) -> Result<ConnectionPermit, Full> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let own = counts.by_address.get(&address).copied().unwrap_or_default();
        if counts.all >= self.options.connections.get() {
            return Err(Full::Server(counts.all));
        } else if own >= self.options.connections_per_address.get() {
            return Err(Full::Address(own));
        }
        counts.all += 1;
        counts.by_address.insert(address, own + 1);
        let rate = self.options.messages_per_second;
        let messages =
            DefaultDirectRateLimiter::direct(Quota::per_second(rate).allow_burst(rate.saturating_add(rate.get())));
        Ok(ConnectionPermit { address, counts: Arc::clone(&self.counts), messages, rate })
    }

    pub fn check_sign_in(&self, address: ClientAddress) -> Result<()> {
        check(&self.sign_ins, &address, ATTEMPTS)
    }

    fn guessers(&self) -> MutexGuard<'_, HashMap<ClientAddress, Instant>> {
        self.guessers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn check_guessing(&self, address: ClientAddress) -> Result<()> {
        let wait = self.guessers().get(&address).and_then(|until| until.checked_duration_since(Instant::now()));
        wait.map_or(Ok(()), |wait| Err(too_fast(ATTEMPTS, wait)))
    }

    pub fn count_wrong_guess(&self, address: ClientAddress) -> Result<()> {
        let Some(wait) = wait_for(&self.sign_ins, &address) else { return Ok(()) };
        self.guessers().insert(address, Instant::now() + wait);
        Err(too_fast(ATTEMPTS, wait))
    }

    pub fn check_post(&self, author: &PlayerId) -> Result<()> {
        check(&self.posts, author, translatable("Too many posts in a short time"))
    }

    pub fn check_password(&self, name_key: &String) -> Result<()> {
        check(&self.passwords, name_key, translatable("Too many passwords were tried for that name"))
    }

    pub fn forget_idle(&self) {
        self.sign_ins.retain_recent();
        self.passwords.retain_recent();
        self.posts.retain_recent();
        self.guessers().retain(|_, until| *until > Instant::now());
    }
}

impl ConnectionPermit {
    pub fn check_message(&self) -> Result<()> {
        let refusal = |_| Fault::TooFast.because(cause!("Too many messages. The limit is {} a second.", self.rate));
        self.messages.check().map_err(refusal)
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        counts.all -= 1;
        if let Some(own @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, own - 1);
        }
    }
}
