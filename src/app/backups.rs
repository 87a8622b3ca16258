//! Copies of the database, and the folder beside it in which the judge keeps the latest by itself.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use jiff::tz::Offset;
use tempfile::TempDir;

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::time::Moment;
use crate::store::{Db, companion};

pub const MOST_KEPT: usize = 7;
/// The folder's share of the room that it and the disk's free space have together.
const ONE_PART_IN: u64 = 4;
/// A name begins with its time in UTC.
const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S";
const UNFINISHED: &str = "unfinished-backup-";

/// Why a backup was made, which its name says.
#[derive(Clone, Copy)]
pub enum Reason {
    Daily,
    BeforeUpgrade,
    BeforeRestore,
}

pub struct Backup {
    pub path: PathBuf,
    pub made_at: Moment,
    pub size: u64,
}

/// The sandbox hides it with the database, whose name it begins with.
pub fn folder(database: &Path) -> PathBuf {
    companion(&resolved(database), "-backups")
}

/// A link to the database stays a link, and SQLite keeps its own files beside the real one.
pub(super) fn resolved(database: &Path) -> PathBuf {
    database.canonicalize().ok().filter(|_| database.is_symlink()).unwrap_or_else(|| database.to_owned())
}

/// The latest comes first. Files that the judge has not named are none of its business.
pub fn list(database: &Path) -> Result<Vec<Backup>> {
    let entries = match fs::read_dir(folder(database)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(Vec::new()),
        entries => entries?,
    };
    let describe = |entry: fs::DirEntry| {
        let made_at = time_in(entry.file_name().to_str()?)?;
        Some(Backup { made_at, size: entry.metadata().ok()?.len(), path: entry.path() })
    };
    let mut backups: Vec<_> = entries.flatten().filter_map(describe).collect();
    backups.sort_by(|one, other| other.path.cmp(&one.path));
    Ok(backups)
}

fn time_in(name: &str) -> Option<Moment> {
    let reasons = [Reason::Daily, Reason::BeforeUpgrade, Reason::BeforeRestore];
    let time = reasons.iter().find_map(|reason| name.strip_suffix(reason.ending()))?;
    Some(Offset::UTC.to_timestamp(DateTime::strptime(TIME_IN_NAME, time).ok()?).ok()?.into())
}

impl Reason {
    fn ending(self) -> &'static str {
        match self {
            Self::Daily => "-daily.db",
            Self::BeforeUpgrade => "-before-upgrade.db",
            Self::BeforeRestore => "-before-restore.db",
        }
    }
}

/// Makes the folder if need be.
pub(super) fn path_for(database: &Path, reason: Reason, now: Moment) -> Result<PathBuf> {
    let folder = folder(&std::path::absolute(database)?);
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(&folder);
    made.map_err(|error| Error::from(error).at(format!("cannot make the folder {}", folder.display())))?;
    give_to_owner_of(database, &folder);
    Ok(folder.join(format!("{}{}", now.timestamp().strftime(TIME_IN_NAME), reason.ending())))
}

/// An admin may run a command as root, and the server as a user of its own.
#[cfg(unix)]
pub(super) fn give_to_owner_of(model: &Path, path: &Path) {
    use std::os::unix::fs::MetadataExt;
    if let Ok(model) = model.metadata() {
        std::os::unix::fs::lchown(path, Some(model.uid()), Some(model.gid())).ok();
    }
}

#[cfg(not(unix))]
pub(super) fn give_to_owner_of(_model: &Path, _path: &Path) {}

/// Adds one to the folder, and returns its path.
pub(super) async fn add(database: &Path, reason: Reason, now: Moment) -> Result<PathBuf> {
    let path = path_for(database, reason, now)?;
    match copy(database, &path).await {
        // Another process that started in the same second has made it.
        Err(_) if path.exists() => {}
        copied => copied?,
    }
    give_to_owner_of(database, &path);
    Ok(path)
}

/// An upgrade that fails may be tried again and again. Each try's backup then takes the place of the one before, and of
/// no other.
pub(super) async fn add_before_upgrade(database: &Path, now: Moment) -> Result<()> {
    let is_of_a_try = |backup: &Backup| backup.path.to_string_lossy().ends_with(Reason::BeforeUpgrade.ending());
    let earlier = list(database)?.into_iter().next().filter(is_of_a_try);
    let path = add(database, Reason::BeforeUpgrade, now).await?;
    if let Some(earlier) = earlier.filter(|earlier| earlier.path.file_name() != path.file_name())
        && format_of(&earlier.path).await == format_of(&path).await
    {
        fs::remove_file(earlier.path).ok();
    }
    Ok(())
}

async fn format_of(backup: &Path) -> Option<i64> {
    let mut db = Db::inspect(backup).await.ok()?;
    let format = db.format().await;
    db.close().await;
    format.ok()
}

/// Deletes the oldest of those that are too many, or take too much of the disk.
pub(super) fn thin_out(database: &Path, now: Moment) -> Result<()> {
    let mut backups = list(database)?;
    // A clock that was once wrong may have named some in the future.
    backups.sort_by_key(|backup| backup.made_at > now);
    let sizes: Vec<_> = backups.iter().map(|backup| backup.size).collect();
    for backup in backups.iter().skip(how_many_stay(&sizes, room(database)?)) {
        fs::remove_file(&backup.path)?;
        // A damaged database that a restore has put here may have brought its log.
        fs::remove_file(companion(&backup.path, "-wal")).ok();
    }
    Ok(())
}

/// `sizes` begin with the latest, which always stays.
fn how_many_stay(sizes: &[u64], free: u64) -> usize {
    let room = (free + sizes.iter().sum::<u64>()) / ONE_PART_IN;
    let fits = |&count: &usize| sizes[..count].iter().sum::<u64>() <= room;
    (1..=sizes.len().min(MOST_KEPT)).rfind(fits).unwrap_or(1)
}

/// The free space where backups go. An admin may have linked their folder to another disk.
pub(super) fn room(database: &Path) -> Result<u64> {
    Ok(fs4::available_space(folder(database)).or_else(|_| fs4::available_space(database))?)
}

/// A folder for a copy that is on its way to a browser or into the database's place. There is one at a time.
pub(super) fn scratch(database: &Path) -> Result<TempDir> {
    let path = scratch_path(database);
    Ok(tempfile::Builder::new()
        .prefix(path.file_name().unwrap_or_default())
        .rand_bytes(0)
        .tempdir_in(folder_of(&path))?)
}

fn scratch_path(database: &Path) -> PathBuf {
    companion(&resolved(database), "-unfinished-backup")
}

/// A killed process may have left half of one.
pub(super) fn remove_unfinished(database: &Path) {
    fs::remove_dir_all(scratch_path(database)).ok();
    let entries = fs::read_dir(folder(database)).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(UNFINISHED)) {
        fs::remove_dir_all(entry.path()).ok();
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(super) async fn open(path: &Path) -> Result<Db> {
    Db::inspect(path).await.map_err(|error| error.at(format!("cannot open the database {}", path.display())))
}

/// The copy appears under its name only once it is whole and on the disk.
pub async fn copy(path: &Path, copy: &Path) -> Result<()> {
    let absolute_copy = std::path::absolute(copy)?;
    let mut db = open(path).await?;
    let copied = write_copy(&mut db, &absolute_copy).await;
    db.close().await;
    // What is neither a refusal nor a passing fault of the machine is damage in the original.
    copied.map_err(|error| match error.kind {
        Kind::Internal => error.at(format!("cannot read {}; see what `outjudge check` finds", path.display())),
        _ => error.at(format!("cannot write {}", copy.display())),
    })
}

async fn write_copy(db: &mut Db, copy: &Path) -> Result<()> {
    if copy.exists() {
        return Err(Error::conflict("it exists already, and a backup never overwrites a file"));
    }
    let folder = folder_of(copy);
    // SQLite may leave a journal beside an unfinished copy, so both go in a folder that is removed whole.
    let scratch = TempDir::with_prefix_in(UNFINISHED, folder)?;
    let partial = tempfile::NamedTempFile::new_in(&scratch)?;
    db.copy_to(partial.path()).await?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(copy).map_err(|failed| failed.error)?;
    #[cfg(unix)]
    std::fs::File::open(folder)?.sync_all()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backups_are_bounded_in_number_and_in_their_share_of_the_disk() {
        let table: [(&[u64], u64, usize); 5] =
            [(&[10; 9], 1000, 7), (&[10; 3], 1000, 3), (&[10; 4], 80, 3), (&[10; 4], 79, 2), (&[10; 4], 0, 1)];
        for (sizes, free, expected) in table {
            assert_eq!(how_many_stay(sizes, free), expected, "{sizes:?} with {free} free");
        }
        assert_eq!(how_many_stay(&[100, 1], 0), 1);
    }

    #[test]
    fn only_the_judges_own_names_are_backups() {
        assert_eq!(time_in("1970-01-01-000102-daily.db"), Some(Moment(62_000)));
        for name in ["monday.db", "1970-01-01-000102-daily.db.keep", "my-daily.db", "1970-01-01-000102.db"] {
            assert_eq!(time_in(name), None, "{name}");
        }
    }
}
