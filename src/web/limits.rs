//! How often one may upload, take an input or log in, and how many pages and large bodies are in hand at once.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use quick_cache::sync::Cache;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::viewer::Viewer;
use crate::app::runtime::memory::LARGEST_ORDINARY;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::machine;
use crate::foundation::message::msg;

/// A hall of 300 behind one address can each send four at once, then one every half minute.
const BY_ADDRESS: Quota = quota(600, 1200);
/// `submit` takes an input and sends an answer for each test, so this lets it through a problem of 1,000.
const BY_ACCOUNT: Quota = quota(60, 2000);
/// A class behind one address can mistype a code that often. A guesser would need a thousand years for each.
const MOST_WRONG_CODES: u32 = 50;
const WRONG_CODES_COUNT_FOR: Duration = Duration::from_secs(10 * 60);
const MOST_REMEMBERED: usize = 50_000;
/// Each large body waits in a temporary file, so this bounds the disk that they take.
const LARGE_ANONYMOUS_AT_ONCE: usize = 64;
/// More would be no faster, and each step of an upload waits behind the pages that are being made.
const PAGES_AT_ONCE_PER_CORE: usize = 3;
/// So many take some seconds. Whoever comes after them is told to try again.
const MOST_PAGES_IN_HAND: usize = 10_000;

const fn quota(a_minute: u32, at_once: u32) -> Quota {
    Quota::per_minute(NonZeroU32::new(a_minute).expect("not zero"))
        .allow_burst(NonZeroU32::new(at_once).expect("not zero"))
}

pub struct Limits {
    enabled: bool,
    by_address: DefaultKeyedRateLimiter<IpAddr>,
    /// Logins are counted apart from uploads, so that one pupil's flood cannot keep the class from logging in.
    logins: DefaultKeyedRateLimiter<IpAddr>,
    by_account: DefaultKeyedRateLimiter<UserId>,
    /// When the first of them came, and how many have.
    wrong_codes: Cache<IpAddr, (Instant, u32)>,
    large_anonymous: Semaphore,
    pages_in_hand: Semaphore,
    pages_being_made: Semaphore,
}

impl Limits {
    pub fn new(enabled: bool) -> Self {
        let by_address = || DefaultKeyedRateLimiter::keyed(BY_ADDRESS);
        Self {
            enabled,
            by_address: by_address(),
            logins: by_address(),
            wrong_codes: Cache::new(MOST_REMEMBERED),
            by_account: DefaultKeyedRateLimiter::keyed(BY_ACCOUNT),
            large_anonymous: Semaphore::new(LARGE_ANONYMOUS_AT_ONCE),
            pages_in_hand: Semaphore::new(MOST_PAGES_IN_HAND),
            pages_being_made: Semaphore::new(PAGES_AT_ONCE_PER_CORE * machine::cores()),
        }
    }

    pub fn count(&self, viewer: &Viewer) -> Result<()> {
        if !self.enabled {
            return Ok(());
        }
        match viewer.actor.user_id() {
            Some(id) => count(&self.by_account, &id),
            None => count(&self.by_address, &viewer.address),
        }
    }

    /// Hold the permit until the request is answered. A body of unknown size may be large.
    pub fn permit_for_anonymous(&self, size: Option<u64>) -> Result<Option<SemaphorePermit<'_>>> {
        if size.is_some_and(|size| size <= LARGEST_ORDINARY) {
            return Ok(None);
        }
        let permit = self.large_anonymous.try_acquire();
        permit.map(Some).map_err(|_| Error::new(Kind::Unavailable, "too many large uploads without an account"))
    }

    /// Hold the permits while the page is made.
    pub async fn turn_for_page(&self) -> Result<[SemaphorePermit<'_>; 2]> {
        let place = self.pages_in_hand.try_acquire();
        let place = place.map_err(|_| Error::new(Kind::Unavailable, "too many wait for a page"))?;
        Ok([place, self.pages_being_made.acquire().await.map_err(Error::internal)?])
    }

    /// Past the limit a right code is refused too, or the refusal would tell which is right.
    pub fn require_tries_at_codes(&self, viewer: &Viewer) -> Result<()> {
        let (since, wrong) = self.wrong_codes_of(viewer);
        let retry_seconds = WRONG_CODES_COUNT_FOR.saturating_sub(since.elapsed()).as_secs() + 1;
        if wrong < MOST_WRONG_CODES { Ok(()) } else { Err(too_often(retry_seconds)) }
    }

    pub fn count_wrong_code(&self, viewer: &Viewer) {
        let (since, wrong) = self.wrong_codes_of(viewer);
        self.wrong_codes.insert(viewer.address, (since, wrong + 1));
    }

    fn wrong_codes_of(&self, viewer: &Viewer) -> (Instant, u32) {
        let counted =
            self.wrong_codes.get(&viewer.address).filter(|(since, _)| since.elapsed() < WRONG_CODES_COUNT_FOR);
        counted.unwrap_or((Instant::now(), 0))
    }

    pub fn count_login(&self, viewer: &Viewer) -> Result<()> {
        if self.enabled { count(&self.logins, &viewer.address) } else { Ok(()) }
    }
}

fn count<K: Clone + Eq + std::hash::Hash>(limiter: &DefaultKeyedRateLimiter<K>, key: &K) -> Result<()> {
    if limiter.len() > MOST_REMEMBERED {
        limiter.retain_recent();
    }
    limiter.check_key(key).map_err(|refusal| too_often(refusal.wait_time_from(limiter.clock().now()).as_secs() + 1))
}

fn too_often(retry_seconds: u64) -> Error {
    Error::new(Kind::TooOften { retry_seconds }, msg!("too-often", count = retry_seconds))
}
