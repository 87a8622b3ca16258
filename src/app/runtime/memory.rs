//! Bounds the memory that uploads and downloads take together. A request that would pass a bound waits.
//!
//! Each kind of request has a budget of its own, because with a shared one it would wait behind the others. The
//! comments give what that cost in a trial beside ten uploads of 32 MiB, or beside one stalled download.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Grading holds a few copies of an upload, so those above this size are graded one at a time.
pub const LARGEST_ORDINARY: u64 = 1 << 20;
/// Up to this size a body takes no more memory than its connection does anyway, so it is not counted.
pub(in crate::app) const LARGEST_UNCOUNTED: u64 = 32 << 10;
const ORDINARY_UPLOAD_BYTES: u32 = 32 << 20;
const DOWNLOAD_BYTES: u32 = 48 << 20;

/// A share of the memory. Hold it for as long as the bytes are in memory.
#[derive(Default)]
pub(in crate::app) struct Reservation(Vec<OwnedSemaphorePermit>);

struct Budget {
    free: Arc<Semaphore>,
    bytes: u32,
}

impl Budget {
    fn of_bytes(bytes: u32) -> Self {
        Self { free: Arc::new(Semaphore::new(bytes as usize)), bytes }
    }

    fn one_at_a_time() -> Self {
        Self::of_bytes(1)
    }

    /// A request for more than the whole budget gets the whole budget.
    async fn reserve(&self, size: u64) -> Reservation {
        if size <= LARGEST_UNCOUNTED {
            return Reservation::default();
        }
        let share = size.min(self.bytes.into()) as u32;
        let permit = self.free.clone().acquire_many_owned(share).await;
        Reservation(vec![permit.expect("the semaphore is never closed")])
    }
}

pub(in crate::app) struct Memory {
    /// In one queue with the large uploads, an ordinary one waited 8 s instead of 0.2 s.
    ordinary_uploads: Budget,
    large_uploads: Budget,
    /// Large work that can wait queues here first. Without this, a large contest upload waited 8 s instead of 0.9 s.
    large_unhurried: Budget,
    /// These are in memory only until they have been written to a temporary file.
    spooled_downloads: Budget,
    /// These stay in memory until they are read, however slowly. With one budget for both kinds, a stranger's stalled
    /// download held up an account's for over 4 s instead of 0.15 s.
    held_downloads: Budget,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            ordinary_uploads: Budget::of_bytes(ORDINARY_UPLOAD_BYTES),
            large_uploads: Budget::one_at_a_time(),
            large_unhurried: Budget::one_at_a_time(),
            spooled_downloads: Budget::of_bytes(DOWNLOAD_BYTES),
            held_downloads: Budget::of_bytes(DOWNLOAD_BYTES),
        }
    }

    /// An upload for practice can wait, and one in a contest cannot.
    pub async fn for_upload(&self, size: u64, can_wait: bool) -> Reservation {
        if size <= LARGEST_ORDINARY {
            return self.ordinary_uploads.reserve(size).await;
        }
        let mut permits = Vec::new();
        if can_wait {
            permits.extend(self.large_unhurried.reserve(size).await.0);
        }
        permits.extend(self.large_uploads.reserve(size).await.0);
        Reservation(permits)
    }

    /// Reserves memory for grading a stored upload again, which can wait as practice does.
    pub async fn for_reading(&self, size: i64) -> Reservation {
        self.for_upload(size.unsigned_abs(), true).await
    }

    pub async fn for_download(&self, size: u64, is_spooled: bool) -> Reservation {
        let budget = if is_spooled { &self.spooled_downloads } else { &self.held_downloads };
        budget.reserve(size).await
    }
}
