//! How often one may upload, take an input or log in, and how many pages and large bodies are in hand at once.

use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::viewer::Viewer;
use crate::app::runtime::memory::LARGEST_ORDINARY;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::machine;
use crate::foundation::message::msg;

/// A hall of 300 behind one address can each send four at once, then one every half minute.
const BY_ADDRESS: Quota = quota(600, 1200);
const BY_ACCOUNT: Quota = quota(60, 300);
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

    pub fn count_login(&self, viewer: &Viewer) -> Result<()> {
        if self.enabled { count(&self.logins, &viewer.address) } else { Ok(()) }
    }
}

fn count<K: Clone + Eq + std::hash::Hash>(limiter: &DefaultKeyedRateLimiter<K>, key: &K) -> Result<()> {
    if limiter.len() > MOST_REMEMBERED {
        limiter.retain_recent();
    }
    limiter.check_key(key).map_err(|refusal| {
        let retry_seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
        Error::new(Kind::TooOften { retry_seconds }, msg!("too-often", count = retry_seconds))
    })
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_crowd_waits_for_its_pages_in_order_and_the_rest_are_refused() {
        let limits = Limits::new(false);
        let at_once = limits.pages_being_made.available_permits();
        let ask = || Box::pin(limits.turn_for_page());
        let mut being_made: Vec<_> = (0..at_once).map(|_| ask().now_or_never().unwrap().unwrap()).collect();
        let mut waiting: Vec<_> = (at_once..MOST_PAGES_IN_HAND).map(|_| ask()).collect();
        assert!(waiting.iter_mut().all(|reader| reader.now_or_never().is_none()));
        assert_eq!(ask().now_or_never().unwrap().unwrap_err().kind, Kind::Unavailable);

        being_made.pop();
        assert!(waiting[1].as_mut().now_or_never().is_none());
        assert!(waiting[0].as_mut().now_or_never().unwrap().is_ok());
    }
}
