//! Keeps each contestant's uploads in the order of their arrival, however long each takes to grade.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OwnedMutexGuard;

use crate::foundation::ids::UserId;

/// By account. An entry is a few dozen bytes, so none is ever dropped.
#[derive(Default)]
pub(in crate::app) struct UploadOrder(Mutex<HashMap<UserId, Arc<tokio::sync::Mutex<()>>>>);

impl UploadOrder {
    pub async fn wait(&self, user_id: UserId) -> OwnedMutexGuard<()> {
        let queue = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(user_id).or_default());
        let turn = queue.lock_owned().await;
        // The log then shows which of someone's uploads came first, which decides the one that counts.
        tracing::info!("took its turn");
        turn
    }
}
