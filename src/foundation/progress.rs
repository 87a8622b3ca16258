//! Lets long work say how far it has come, to a progress bar or to a page.

use std::sync::Arc;

use super::message::Message;

/// What is being done, and how many such steps are done of how many.
#[derive(Clone)]
pub struct Step {
    pub doing: Message,
    pub done: usize,
    pub total: usize,
}

#[derive(Clone)]
pub struct Progress(Arc<dyn Fn(Step) + Send + Sync>);

impl Progress {
    pub fn new(listener: impl Fn(Step) + Send + Sync + 'static) -> Self {
        Self(Arc::new(listener))
    }

    /// For work that nobody watches.
    pub fn unwatched() -> Self {
        Self::new(|_| ())
    }

    pub fn report(&self, doing: Message, done: usize, total: usize) {
        (self.0)(Step { doing, done, total });
    }
}
