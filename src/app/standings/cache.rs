//! The standings that were built last, which all their readers share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{RankingInput, Standings};
use crate::store::contests::Contest;

/// With up to this many contestants, a reader sees every upload that came before the request.
const MOST_ALWAYS_FRESH: usize = 500;

/// With more, standings are reused for this long, or for as long as they took to build, so at most half a core goes on it.
const SHORTEST_LIFE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Slot {
    latest: Mutex<Option<Built>>,
    /// Whoever holds the lock builds the next standings.
    pub(in crate::app) input: tokio::sync::Mutex<Option<RankingInput>>,
}

#[derive(Clone)]
pub(in crate::app) struct Built {
    pub(in crate::app) standings: Arc<Standings>,
    pub(in crate::app) finished_at: Instant,
    pub(in crate::app) reading_time: Duration,
    pub(in crate::app) ranking_time: Duration,
}

impl Built {
    pub(in crate::app) fn may_lag(&self) -> bool {
        self.standings.total() > MOST_ALWAYS_FRESH
    }

    /// A long reading counts only if the next build would have to read everything again.
    pub(in crate::app) fn is_reusable(&self, contest: &Contest) -> bool {
        let reading_time = if self.standings.have_version_of(contest) { Duration::ZERO } else { self.reading_time };
        let life = SHORTEST_LIFE.max(reading_time + self.ranking_time);
        self.may_lag() && self.finished_at.elapsed() < life
    }
}

impl Slot {
    pub(in crate::app) fn latest(&self) -> MutexGuard<'_, Option<Built>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
