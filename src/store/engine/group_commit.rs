//! Lets small writes share a commit. Waiting for the disk costs the same for one row as for many.

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};

use super::writer::Writer;
use super::{Store, Transaction};
use crate::foundation::error::{Error, Kind, Result};

const MOST_IN_A_COMMIT: usize = 128;

pub(super) type Queue = mpsc::UnboundedSender<Job>;

/// It returns whether its writes are to be kept, and an error only if the whole batch must fail.
type Write = Box<dyn for<'a> FnOnce(&'a mut Transaction) -> BoxFuture<'a, Result<bool>> + Send>;

pub(super) struct Job {
    write: Write,
    commit_sender: oneshot::Sender<Result<()>>,
}

impl Store {
    /// Runs `write` in a transaction that others may share, and returns once that is durable. It
    /// runs to its end even if the caller goes away.
    ///
    /// If `write` fails, what it wrote until then is taken back. A failure of the disk fails the whole batch.
    pub async fn write_together<T: Send + 'static>(
        &self,
        write: impl for<'a> FnOnce(&'a mut Transaction) -> BoxFuture<'a, Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (outcome_sender, outcome) = oneshot::channel();
        let (commit_sender, commit) = oneshot::channel();
        let write: Write = Box::new(|db| Box::pin(async move { send_outcome(write(db).await, outcome_sender) }));
        self.group_commits.send(Job { write, commit_sender }).map_err(Error::internal)?;
        commit.await.map_err(Error::internal)??;
        outcome.await.map_err(Error::internal)?
    }
}

/// Hands a write's outcome to its caller, and fails if that outcome spoils the whole batch.
fn send_outcome<T>(outcome: Result<T>, caller: oneshot::Sender<Result<T>>) -> Result<bool> {
    match outcome {
        Err(error) if error.kind == Kind::Unavailable => Err(error),
        outcome => {
            let is_kept = outcome.is_ok();
            caller.send(outcome).ok();
            Ok(is_kept)
        }
    }
}

pub(super) fn start(writer: Writer) -> Queue {
    let (queue, jobs) = mpsc::unbounded_channel();
    tokio::spawn(keep_committing(writer, jobs));
    queue
}

async fn keep_committing(writer: Writer, mut jobs: mpsc::UnboundedReceiver<Job>) {
    let mut batch = Vec::new();
    let mut batch_limit = MOST_IN_A_COMMIT;
    while jobs.recv_many(&mut batch, batch_limit).await > 0 {
        let (writes, callers): (Vec<_>, Vec<_>) = batch.drain(..).map(|job| (job.write, job.commit_sender)).unzip();
        // The batch runs as a task of its own, so that a panic costs one batch and not the queue.
        let task = tokio::spawn(commit_batch(writer.clone(), writes));
        let committed = task.await.unwrap_or_else(|panic| Err(Error::internal(panic)));
        // While the database is locked each batch takes seconds to fail, so all who wait share the next.
        batch_limit = if committed.is_ok() { MOST_IN_A_COMMIT } else { usize::MAX };
        for caller in callers {
            caller.send(committed.clone()).ok();
        }
    }
}

async fn commit_batch(writer: Writer, writes: Vec<Write>) -> Result<()> {
    let mut db = writer.begin().await?;
    for write in writes {
        // Savepoints nest, and the commit releases them all, so a job that succeeds costs one statement.
        sqlx::query("SAVEPOINT job").execute(db.connection()).await?;
        if !write(&mut db).await? {
            sqlx::query("ROLLBACK TO job").execute(db.connection()).await?;
        }
    }
    db.commit().await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::users::Role;

    #[tokio::test]
    async fn a_job_that_fails_half_way_leaves_nothing_and_spoils_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("db"), async { Ok(()) }).await.unwrap();
        let add = |login: &'static str| {
            store.write_together(move |db| {
                Box::pin(async move {
                    db.add_user(login, "", Role::Contestant, "").await?;
                    if login == "bob" { Err(Error::conflict("half way")) } else { Ok(()) }
                })
            })
        };
        let (ada, bob, cy) = tokio::join!(add("ada"), add("bob"), add("cy"));
        assert!(ada.is_ok() && bob.is_err() && cy.is_ok());
        let users = store.read().await.unwrap().users("", "").await.unwrap();
        assert_eq!(users.iter().map(|user| &user.login).collect::<Vec<_>>(), ["ada", "cy"]);
    }
}
