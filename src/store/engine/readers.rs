//! The connections that read.
//!
//! A pool of sqlx sends a ping to a connection's thread each time that it is given back, which costs as much as a small
//! query. A connection that only reads has nothing to take back, so these are only lent and returned.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::connections::{self, POOL_TIMEOUT};
use super::writer::Writer;
use crate::foundation::error::Result;

const READERS: u32 = 4;

pub struct Readers {
    options: SqliteConnectOptions,
    turns: Arc<Semaphore>,
    /// The one that came back last is lent first, since its pages are the likeliest to be in its cache.
    idle: Mutex<Vec<SqliteConnection>>,
    writer: Writer,
}

/// Dropping it gives the connection back.
pub struct Reader {
    connection: Option<SqliteConnection>,
    home: Arc<Readers>,
    _turn: OwnedSemaphorePermit,
}

impl Readers {
    pub fn new(options: SqliteConnectOptions, writer: Writer) -> Arc<Self> {
        let options = options.pragma("query_only", "ON");
        let turns = Arc::new(Semaphore::new(READERS as usize));
        Arc::new(Self { options, turns, idle: Mutex::default(), writer })
    }

    /// Each connection is opened when it is first needed, and then stays open.
    pub async fn lend(self: &Arc<Self>) -> Result<Reader> {
        let turn = tokio::time::timeout(POOL_TIMEOUT, Arc::clone(&self.turns).acquire_owned()).await;
        let turn = turn.map_err(|_| sqlx::Error::PoolTimedOut)?.map_err(|_| sqlx::Error::PoolClosed)?;
        let idle = self.idle().pop();
        let connection = match idle {
            Some(connection) => connection,
            None => self.connect().await?,
        };
        Ok(Reader { connection: Some(connection), home: Arc::clone(self), _turn: turn })
    }

    /// Waits for those that are lent.
    pub async fn close(&self) {
        let _all = self.turns.acquire_many(READERS).await;
        self.turns.close();
        let idle = std::mem::take(&mut *self.idle());
        for connection in idle {
            connection.close().await.ok();
        }
    }

    async fn connect(&self) -> Result<SqliteConnection> {
        // A new connection would read another file through this file's write-ahead log.
        self.writer.require_same_file()?;
        let mut connection = SqliteConnection::connect_with(&self.options).await?;
        connections::keep_query_plans(&mut connection).await?;
        Ok(connection)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<SqliteConnection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reader {
    pub fn connection(&mut self) -> &mut SqliteConnection {
        self.connection.as_mut().expect("it is taken only when this is dropped")
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.home.idle().extend(self.connection.take());
    }
}
