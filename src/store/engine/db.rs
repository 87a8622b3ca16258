//! The handles that queries are methods of.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use sqlx::{Connection, Sqlite, SqliteConnection};

use super::cache::{self, Cache};
use super::readers::Reader;
use crate::foundation::error::Result;

/// A connection to read from.
pub struct Db(pub(super) Handle);

/// The one connection that writes, which reads too. What it writes is lost unless it is committed.
pub struct Transaction(pub(super) Db);

pub(super) enum Handle {
    Reader(Reader),
    Writer(sqlx::Transaction<'static, Sqlite>, Arc<Cache>),
    /// A connection of its own, which changes nothing in the file.
    Inspector(SqliteConnection),
}

impl Db {
    /// Ends an inspection. Closing the last connection removes the files that SQLite keeps beside the database.
    pub async fn close(self) {
        if let Handle::Inspector(connection) = self.0 {
            connection.close().await.ok();
        }
    }

    pub(in crate::store) fn connection(&mut self) -> &mut SqliteConnection {
        match &mut self.0 {
            Handle::Reader(reader) => reader.connection(),
            Handle::Writer(transaction, _) => transaction,
            Handle::Inspector(connection) => connection,
        }
    }
}

impl Transaction {
    /// Returns once the writes are on the disk, and the cache holds nothing that they have changed.
    pub async fn commit(self) -> Result<()> {
        if let Handle::Writer(mut transaction, cache) = self.0.0 {
            let stamp = cache::read_stamp(&mut transaction).await?;
            transaction.commit().await?;
            cache.clear_unless_at(stamp);
        }
        Ok(())
    }
}

impl Deref for Transaction {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.0
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.0
    }
}
