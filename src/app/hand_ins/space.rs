//! Keeps one account from filling the disk, and lets staff see and free its space.

use bytesize::ByteSize;

use crate::app::access::{Action, Actor};
use crate::app::{App, audit, lookup};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::{Message, msg};
use crate::store::blobs::Blob;
use crate::store::space::{Freeing, SMALL_FILE, SpaceUsed};

/// Whatever the test, a file of this size is ordinary until its account has used twice its budget.
const ORDINARY_FILE: u64 = 1 << 20;

pub struct Usage {
    pub budget: i64,
    pub accounts: Vec<SpaceUsed>,
}

pub async fn usage(app: &App, actor: &Actor) -> Result<Usage> {
    actor.require(Action::FreeSpace)?;
    let mut db = app.store.read().await?;
    Ok(Usage { budget: db.account_budget().await?, accounts: db.space_used().await? })
}

pub async fn set_budget(app: &App, actor: &Actor, budget: ByteSize) -> Result<()> {
    actor.require(Action::RunSite)?;
    let mut db = app.store.write().await?;
    db.set_account_budget(budget.as_u64().try_into().unwrap_or(i64::MAX)).await?;
    audit::commit_as(app, db, actor, None, msg!("space-budget-set", budget = budget)).await
}

pub async fn free(app: &App, actor: &Actor, login: &str) -> Result<Message> {
    actor.require(Action::FreeSpace)?;
    let mut db = app.store.write().await?;
    let user = lookup::user(&mut db, login).await?;
    let freed = msg!("space-freed", count = db.free_files(user.id, Freeing::Everywhere).await?);
    audit::commit_as(app, db, actor, Some(user.id), freed.clone()).await?;
    Ok(freed)
}

/// Refuses a file that is past its account's budget, unless it is about as large as `right_size`, a right answer's.
/// The verdict has no say in it, or the refusal would give a hidden one away.
pub(in crate::app) async fn require_room(app: &App, user_id: UserId, file: &Blob, right_size: u64) -> Result<()> {
    if file.packed_size() <= SMALL_FILE {
        return Ok(());
    }
    let mut db = app.store.read().await?;
    let (budget, used) = (db.account_budget().await?, db.space_with(user_id, file).await?);
    drop(db);
    let is_far_past = used / 2 > budget;
    // Rounding keeps the limit from telling the size of the right answer.
    let ordinary = (2 * right_size).next_power_of_two().max(if is_far_past { 0 } else { ORDINARY_FILE });
    let size = file.size.unsigned_abs();
    if used > budget && size > ordinary {
        let refusal = msg!("space-used-up", size = ByteSize(size), budget = ByteSize(budget.unsigned_abs()));
        return Err(Error::new(Kind::Full, refusal));
    }
    // Where right answers are large, ordinary ones would fill the disk too. Wrong practice makes room for them.
    if is_far_past {
        let mut db = app.store.write().await?;
        db.free_files(user_id, Freeing::Practice).await?;
        db.commit().await?;
    }
    Ok(())
}
