//! The sandbox's folders on disk, which several processes may share.
//!
//! `builds/DIGEST/` is a finished build. `work/ID/` holds one process's scratch folders, and that process keeps a
//! lock on `work/ID.lock`. The system releases a lock however its holder ends, so a free lock marks leftovers.

use std::{
    fs::{self, DirBuilder, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::foundation::{
    error::{Error, Result},
    ids, text,
};

pub struct Folders {
    root: PathBuf,
    workspace: Mutex<Workspace>,
}

impl Folders {
    pub fn open(root: &Path) -> io::Result<Self> {
        create_private(root)?;
        // Compilers do not understand the form of path that `canonicalize` gives on Windows.
        let root = if cfg!(windows) { std::path::absolute(root)? } else { root.canonicalize()? };
        let workspace = Workspace::claim(&root)?;
        Ok(Self { root, workspace: Mutex::new(workspace) })
    }

    pub fn build(&self, digest: &str) -> PathBuf {
        self.root.join("builds").join(digest)
    }

    /// Waits until no other thread or process is making this build.
    pub fn lock_build(&self, digest: &str) -> io::Result<File> {
        create_private(&self.root)?;
        create_private(&self.root.join("builds"))?;
        lock(&self.build(digest).with_extension("lock"))
    }

    pub fn new_scratch(&self) -> io::Result<Scratch> {
        let mut workspace = self.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        // Whatever cleans the machine's temporary files may have removed ours.
        if !workspace.folder.exists() {
            *workspace = Workspace::claim(&self.root)?;
        }
        let path = workspace.folder.join(ids::unguessable());
        drop(workspace);
        fs::create_dir(&path)?;
        Ok(Scratch(path))
    }
}

struct Workspace {
    folder: PathBuf,
    _lock: File,
}

impl Workspace {
    fn claim(root: &Path) -> io::Result<Self> {
        let work = root.join("work");
        create_private(root)?;
        create_private(&work)?;
        // Without this, another process could sweep our lock file between its creation and its locking.
        let _sweeping = lock(&root.join("sweep.lock"))?;
        sweep(&work)?;
        let folder = work.join(ids::unguessable());
        let held = lock(&folder.with_extension("lock"))?;
        fs::create_dir(&folder)?;
        Ok(Self { folder, _lock: held })
    }
}

fn sweep(work: &Path) -> io::Result<()> {
    for entry in fs::read_dir(work)? {
        let path = entry?.path();
        let is_lock = path.extension().is_some_and(|ending| ending == "lock");
        let is_abandoned = is_lock && File::open(&path).is_ok_and(|file| file.try_lock().is_ok());
        if is_abandoned && remove_tree(&path.with_extension("")).is_ok() {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}

fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    file.lock()?;
    Ok(file)
}

/// Makes a folder for this user alone. Someone else who could write there could replace a build.
fn create_private(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(path)?;
        if metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
            return Err(io::Error::other("other users can write to this folder, so programs cannot be kept in it"));
        }
    }
    Ok(())
}

/// Lets the owner read, write and run a file, or enter a folder.
pub fn grant_owner(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    #[cfg(not(unix))]
    let permissions = fs::metadata(path)?.permissions();
    fs::set_permissions(path, permissions)
}

/// Removes a folder if it exists, even when a program has made folders in it that their owner may not open.
pub fn remove_tree(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            grant_owner(folder)?;
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    remove_tree(&entry.path())?;
                }
            }
            fs::remove_dir_all(folder)
        }
        other => other,
    }
}

/// Refuses a name that could lead out of its folder on any system.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\0']);
    if name.split('/').all(is_plain) {
        return Ok(());
    }
    let rule = "use a path inside the folder, with / between its parts and without .. or :";
    Err(Error::invalid(format!("\"{}\" cannot name a program's file; {rule}", text::quote(name))))
}

/// The folder of one build or run, which is removed when this is dropped.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn path_of(&self, name: &str) -> Result<PathBuf> {
        check_name(name)?;
        Ok(self.0.join(name))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path_of(name)?;
        if let Some((folder, _)) = name.rsplit_once('/') {
            fs::create_dir_all(self.0.join(folder))?;
        }
        Ok(fs::write(path, bytes)?)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed now is swept at a later start.
        remove_tree(&self.0).ok();
    }
}
