//! What the judge knows of the machine that it runs on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::ScopedJoinHandle;

use super::error::{Error, Result};

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does the work for each item on every core, and starts no more after a failure. The error is that of the first item
/// which failed, as if they had been done in order.
pub fn on_every_core<T: Sync, R: Send>(items: &[T], work: impl Fn(usize, &T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let turn =
            |index| Some((index, work(index, items.get(index)?).inspect_err(|_| next.store(items.len(), Relaxed))));
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).map_while(turn).collect()
    };
    let mut outcomes: Vec<(usize, Result<R>)> = Vec::new();
    std::thread::scope(|scope| {
        let workers: Vec<ScopedJoinHandle<'_, Vec<_>>> =
            (0..cores().min(items.len())).map(|_| scope.spawn(take_turns)).collect();
        for worker in workers {
            outcomes.extend(worker.join().map_err(|_| Error::internal("a worker panicked"))?);
        }
        Ok::<(), Error>(())
    })?;
    outcomes.sort_by_key(|(index, _)| *index);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}
