//! The handle that queries are methods of.

use std::sync::Arc;

use sqlx::pool::PoolConnection;
use sqlx::{Connection, Sqlite, SqliteConnection, Transaction};

use super::cache::{self, Cache};
use crate::foundation::error::Result;

/// A connection to the database. What is written through it is lost unless [`Db::commit`] is called.
pub struct Db(pub(super) Handle);

pub(super) enum Handle {
    Reader(PoolConnection<Sqlite>),
    Writer(Transaction<'static, Sqlite>, Arc<Cache>),
    /// A connection of its own, which changes nothing in the file.
    Inspector(SqliteConnection),
}

impl Db {
    /// Returns once the writes are on the disk, and the cache holds nothing that they have changed.
    pub async fn commit(self) -> Result<()> {
        if let Handle::Writer(mut transaction, cache) = self.0 {
            let stamp = cache::read_stamp(&mut transaction).await?;
            transaction.commit().await?;
            cache.clear_unless_at(stamp);
        }
        Ok(())
    }

    /// Ends an inspection. Closing the last connection removes the files that SQLite keeps beside the database.
    pub async fn close(self) {
        if let Handle::Inspector(connection) = self.0 {
            connection.close().await.ok();
        }
    }

    pub(in crate::store) fn connection(&mut self) -> &mut SqliteConnection {
        match &mut self.0 {
            Handle::Reader(connection) => connection,
            Handle::Writer(transaction, _) => transaction,
            Handle::Inspector(connection) => connection,
        }
    }
}
