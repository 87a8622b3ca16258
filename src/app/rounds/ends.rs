//! Whether a server was there when each round ended.
//!
//! Nobody could upload while it was down, so the director may want to extend. The answers of a round whose end it
//! missed therefore stay closed until they have decided.

use std::sync::atomic::Ordering::Relaxed;

use crate::app::App;
use crate::foundation::error::Result;

/// A server looks every second. After a longer pause than this it has slept, as a laptop does when its lid is closed.
const LONGEST_PAUSE_MS: i64 = 30_000;

/// A server calls this before its first request.
pub async fn note_missed_ends(app: &App) -> Result<()> {
    let mut db = app.store.write().await?;
    db.note_missed_ends(app.clock.now()).await?;
    db.commit().await
}

/// A server calls this for each request and while it is idle. A failure, such as a full disk, at worst keeps a round
/// closed after the next start.
pub async fn note_ends(app: &App) {
    let now = app.clock.now();
    let last_look = app.last_look_at_ends.load(Relaxed);
    // A test's clock moves in leaps.
    let has_slept = last_look > 0 && now.0 - last_look > LONGEST_PAUSE_MS && !app.clock.is_for_tests();
    let noted = if has_slept { note_missed_ends(app).await } else { try_to_note_ends(app).await };
    app.last_look_at_ends.store(now.0, Relaxed);
    if let Err(error) = noted {
        tracing::warn!(%error, "cannot note that a round has ended");
    }
}

async fn try_to_note_ends(app: &App) -> Result<()> {
    let Some(end) = app.store.next_end().await? else { return Ok(()) };
    let now = app.clock.now();
    if now < end {
        return Ok(());
    }
    app.store.write_together(move |db| Box::pin(db.note_ends(now))).await
}
