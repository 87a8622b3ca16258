//! Whether a server was there when each round ended.
//!
//! Nobody could upload while it was down, so the director may want to extend. The answers of a round whose end it
//! missed therefore stay closed until they have decided.

use super::view::Contests;
use crate::foundation::error::Result;

impl Contests {
    /// A server calls this once, before its first request.
    pub async fn note_missed_ends(&self) -> Result<()> {
        let mut db = self.store.write().await?;
        db.note_missed_ends(self.clock.now()).await?;
        db.commit().await
    }

    /// A server calls this for each request and while it is idle. A failure, such as a full disk, at worst keeps a round
    /// closed after the next start.
    pub async fn note_ends(&self) {
        if let Err(error) = self.try_to_note_ends().await {
            tracing::warn!(%error, "cannot note that a round has ended");
        }
    }

    async fn try_to_note_ends(&self) -> Result<()> {
        let Some(end) = self.store.next_end().await? else { return Ok(()) };
        let now = self.clock.now();
        if now < end {
            return Ok(());
        }
        self.store.write_together(move |db| Box::pin(db.note_ends(now))).await
    }
}
