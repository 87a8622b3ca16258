//! Keeps each contestant's uploads in the order of their arrival, however long each takes to grade.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OwnedMutexGuard;

use crate::foundation::ids::UserId;

/// Tokio's mutex is fair: it is granted in the order in which it was asked for.
type FairLock = Arc<tokio::sync::Mutex<()>>;

/// One lock for each account. An entry is a few dozen bytes, so none is ever dropped.
#[derive(Default)]
pub(in crate::app) struct UploadOrder(Mutex<HashMap<UserId, FairLock>>);

impl UploadOrder {
    /// Waits until the account's earlier uploads are stored. Its later ones wait until the guard is dropped.
    pub async fn lock(&self, user_id: UserId) -> OwnedMutexGuard<()> {
        let guard = self.lock_of(user_id).lock_owned().await;
        // The log then shows which of someone's uploads came first, which decides the one that counts.
        tracing::info!("took its turn");
        guard
    }

    fn lock_of(&self, user_id: UserId) -> FairLock {
        let mut locks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(locks.entry(user_id).or_default())
    }
}
