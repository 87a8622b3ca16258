//! Lets small writes share a commit. Waiting for the disk costs the same for one row as for many.

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};

use super::writer::Writer;
use super::{Db, Link, Store};
use crate::foundation::error::{Error, Kind, Result};

const MOST_IN_A_COMMIT: usize = 128;

pub(super) type Queue = mpsc::UnboundedSender<Job>;

type Write = Box<dyn for<'a> FnOnce(&'a mut Db) -> BoxFuture<'a, Result<()>> + Send>;

pub(super) struct Job {
    write: Write,
    committed: oneshot::Sender<Result<()>>,
}

impl Store {
    /// Runs `write` in a transaction that others may share, and returns once that is durable. It
    /// runs to its end even if the caller goes away. It makes no new edition, so it is only for
    /// uploads, attempts and logins, which change nothing that is read from a remembered row.
    ///
    /// If `write` fails, what it wrote until then stays, so its last statement must be the one that
    /// matters. A failure of the disk fails the whole batch.
    pub async fn write_together<T: Send + 'static>(
        &self,
        write: impl for<'a> FnOnce(&'a mut Db) -> BoxFuture<'a, Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (send_outcome, outcome) = oneshot::channel();
        let (committed, commit) = oneshot::channel();
        let job = Job {
            committed,
            write: Box::new(|db| {
                Box::pin(async move {
                    let outcome = write(db).await;
                    let fault = outcome.as_ref().err().filter(|error| error.kind == Kind::Unavailable).cloned();
                    send_outcome.send(outcome).ok();
                    fault.map_or(Ok(()), Err)
                })
            }),
        };
        self.shared_commits.send(job).map_err(Error::internal)?;
        commit.await.map_err(Error::internal)??;
        outcome.await.map_err(Error::internal)?
    }
}

pub(super) fn start(writer: Writer) -> Queue {
    let (queue, mut jobs) = mpsc::unbounded_channel::<Job>();
    tokio::spawn(async move {
        let (mut batch, mut most) = (Vec::new(), MOST_IN_A_COMMIT);
        while jobs.recv_many(&mut batch, most).await > 0 {
            let (writes, waiting): (Vec<_>, Vec<_>) = batch.drain(..).map(|job| (job.write, job.committed)).unzip();
            let writer = writer.clone();
            // A task of its own, so that a panic costs one batch and not the queue.
            let outcome = tokio::spawn(async move {
                let mut db = Db(Link::InTransaction(writer.begin().await?));
                for write in writes {
                    write(&mut db).await?;
                }
                db.commit().await
            });
            let outcome = outcome.await.unwrap_or_else(|panic| Err(Error::internal(panic)));
            // While the database is locked each batch takes seconds to fail, so all who wait share the next.
            most = if outcome.is_ok() { MOST_IN_A_COMMIT } else { usize::MAX };
            for committed in waiting {
                committed.send(outcome.clone()).ok();
            }
        }
    });
    queue
}
