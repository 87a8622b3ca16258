//! The queues in which work waits for its turn. Tokio's locks are fair: they are granted in the order of asking.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, PoisonError};

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use crate::foundation::ids::{TestId, UserId};

/// Generating this many inputs takes a few seconds. Each waiting request takes up memory, so any more are told to ask
/// again, which costs them no attempt.
const MOST_WAITING_FOR_INPUTS: usize = 2000;

pub(in crate::app) struct Turns {
    pub logins: Semaphore,
    /// Held while a backup is written, since each takes as much disk as the database.
    pub backup: Mutex<()>,
    pub waiting_for_inputs: Semaphore,
    /// Each test's crowd queues here first, so that whoever takes a small input waits for few large ones.
    pub generating: Queues<TestId>,
    /// Held while a shared input is made, so that a hall that asks at once waits for one run.
    pub shared_input: Mutex<()>,
    /// Keeps each contestant's uploads in the order of their arrival, however long each takes to grade.
    pub uploads: Queues<UserId>,
    /// The same for one sender's answers to one problem, once they are stored and wait for its checker.
    pub checks: Queues<(UserId, String)>,
    pub checkers: Queues<CheckerQueue>,
}

/// A checker that hangs holds up its own queue alone.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::app) struct CheckerQueue {
    pub slug: Option<String>,
    /// Strangers may practise, and must not delay a round.
    pub is_practice: bool,
    pub is_large: bool,
}

/// One queue for each key. An entry is a few dozen bytes, so none is ever dropped.
pub(in crate::app) struct Queues<Key>(std::sync::Mutex<HashMap<Key, Arc<Semaphore>>>);

impl Turns {
    pub fn new(logins_at_once: usize) -> Self {
        Self {
            logins: Semaphore::new(logins_at_once),
            backup: Mutex::default(),
            waiting_for_inputs: Semaphore::new(MOST_WAITING_FOR_INPUTS),
            generating: Queues::default(),
            shared_input: Mutex::default(),
            uploads: Queues::default(),
            checks: Queues::default(),
            checkers: Queues::default(),
        }
    }
}

impl<Key> Default for Queues<Key> {
    fn default() -> Self {
        Self(std::sync::Mutex::default())
    }
}

impl<Key: Eq + Hash> Queues<Key> {
    /// Waits until fewer than `at_once` hold a turn in this queue. Hold the permit while working.
    pub async fn turn(&self, key: Key, at_once: usize) -> OwnedSemaphorePermit {
        self.queue(key, at_once).acquire_owned().await.expect("the semaphore is never closed")
    }

    fn queue(&self, key: Key, at_once: usize) -> Arc<Semaphore> {
        let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(queues.entry(key).or_insert_with(|| Arc::new(Semaphore::new(at_once))))
    }
}
