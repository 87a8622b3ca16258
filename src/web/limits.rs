//! How often one may upload, take an input or log in.

use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

use super::visit::Visit;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;

/// A hall of 300 behind one address can each send four at once, then one every half minute.
const BY_ADDRESS: Quota = quota(600, 1200);
const BY_ACCOUNT: Quota = quota(60, 300);
const MOST_REMEMBERED: usize = 50_000;

const fn quota(a_minute: u32, at_once: u32) -> Quota {
    Quota::per_minute(NonZeroU32::new(a_minute).expect("not zero"))
        .allow_burst(NonZeroU32::new(at_once).expect("not zero"))
}

pub struct Limits {
    enabled: bool,
    by_address: DefaultKeyedRateLimiter<IpAddr>,
    /// Apart from uploads, so that one pupil's flood cannot keep the class from logging in.
    logins: DefaultKeyedRateLimiter<IpAddr>,
    by_account: DefaultKeyedRateLimiter<i64>,
}

impl Limits {
    pub fn new(enabled: bool) -> Self {
        let by_address = || DefaultKeyedRateLimiter::keyed(BY_ADDRESS);
        Self {
            enabled,
            by_address: by_address(),
            logins: by_address(),
            by_account: DefaultKeyedRateLimiter::keyed(BY_ACCOUNT),
        }
    }

    pub fn count(&self, visit: &Visit) -> Result<()> {
        match visit.actor.user_id() {
            _ if !self.enabled => Ok(()),
            Some(id) => count(&self.by_account, &id),
            None => count(&self.by_address, &visit.address),
        }
    }

    pub fn count_login(&self, visit: &Visit) -> Result<()> {
        if self.enabled { count(&self.logins, &visit.address) } else { Ok(()) }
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
