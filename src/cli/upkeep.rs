//! `backup` and `check`.

use std::path::Path;

use super::Exit;
use super::files::{note, print_lines};
use crate::foundation::error::{Error, Result};
use crate::judge::Judge;

/// A mistyped path must not pass for a sound, empty database.
async fn existing(db: &Path) -> Result<Judge> {
    if db.metadata().is_ok_and(|file| file.len() > 0) {
        return Judge::open_unseeded(db).await;
    }
    Err(Error::not_found(format!("there is no database at {}; name it with --db", db.display())))
}

pub async fn back_up(db: &Path, file: &Path) -> Result<Exit> {
    let judge = existing(db).await?;
    let copied = judge.back_up(file).await;
    judge.close().await;
    copied.map_err(|error| error.at(format!("cannot write {}", file.display())))?;
    note(format!("wrote {}", file.display()));
    Ok(Exit::Yes)
}

pub async fn check(db: &Path) -> Result<Exit> {
    let judge = existing(db).await?;
    let checked = judge.check().await;
    judge.close().await;
    let (values, faults) = checked?;
    let is_sound = faults.is_empty();
    let summary = if is_sound {
        format!("ok: {values} stored values match their digests")
    } else {
        "damaged: restore a backup".into()
    };
    print_lines(faults.into_iter().chain([summary]))?;
    Exit::yes_if(is_sound)
}
