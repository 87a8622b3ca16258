//! Splits long work into short transactions, so that uploads are stored in between.

use std::time::{Duration, Instant};

use super::{Db, Store};
use crate::foundation::error::Result;

const CHUNK_TIME: Duration = Duration::from_millis(25);
/// Another process finds the lock free only by trying now and then, so it is left free for as long as it was held.
const PAUSE: Duration = CHUNK_TIME;

pub struct ChunkedWriter<'a> {
    store: &'a Store,
    db: Db,
    began: Instant,
}

impl Store {
    pub async fn write_in_chunks(&self) -> Result<ChunkedWriter<'_>> {
        Ok(ChunkedWriter { store: self, db: self.write().await?, began: Instant::now() })
    }
}

impl ChunkedWriter<'_> {
    pub fn db(&mut self) -> &mut Db {
        &mut self.db
    }

    /// Call it wherever what has been written may stand on its own.
    pub async fn commit_if_due(self) -> Result<Self> {
        if self.began.elapsed() < CHUNK_TIME {
            return Ok(self);
        }
        self.db.commit().await?;
        tokio::time::sleep(PAUSE).await;
        self.store.write_in_chunks().await
    }

    /// The last transaction, which the caller commits.
    pub fn into_db(self) -> Db {
        self.db
    }
}
