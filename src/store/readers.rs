//! The connections that read. sqlx's own pool pings a connection's thread whenever it comes back,
//! which costs as much as one of our queries, so these are lent without that.

use std::sync::{Arc, Mutex, PoisonError};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::foundation::error::{Error, Kind, Result};

const AT_ONCE: u32 = 4;

type Idle = Arc<Mutex<Vec<SqliteConnection>>>;

pub struct Readers {
    options: SqliteConnectOptions,
    idle: Idle,
    turns: Arc<Semaphore>,
}

/// Goes back when dropped.
pub struct Lent {
    connection: Option<SqliteConnection>,
    idle: Idle,
    _turn: OwnedSemaphorePermit,
}

impl Readers {
    pub fn new(options: SqliteConnectOptions) -> Self {
        Self { options, idle: Idle::default(), turns: Arc::new(Semaphore::new(AT_ONCE as usize)) }
    }

    pub async fn lend(&self) -> Result<Lent> {
        let turn = Arc::clone(&self.turns)
            .acquire_owned()
            .await
            .map_err(|closed| Error::new(Kind::Unavailable, closed.to_string()))?;
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let connection = match idle {
            Some(connection) => connection,
            None => {
                let mut connection = SqliteConnection::connect_with(&self.options).await?;
                super::open::keep_query_plans(&mut connection).await.map(|()| connection)?
            }
        };
        Ok(Lent { connection: Some(connection), idle: Arc::clone(&self.idle), _turn: turn })
    }

    pub fn forget_idle(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Waits until all have come back.
    pub async fn close(&self) {
        let _all = self.turns.acquire_many(AT_ONCE).await;
        self.turns.close();
        let idle = std::mem::take(&mut *self.idle.lock().unwrap_or_else(PoisonError::into_inner));
        for connection in idle {
            connection.close().await.ok();
        }
    }
}

impl Lent {
    pub fn connection(&mut self) -> &mut SqliteConnection {
        self.connection.as_mut().expect("it is taken out only on drop")
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.connection.take());
    }
}
