//! Measures what a run has written.

use std::{
    collections::HashMap,
    fs::{self, DirEntry, File, Metadata},
    io,
    os::unix::fs::{MetadataExt, OpenOptionsExt},
    path::Path,
};

use crate::sandbox::Ending;

const MOST_NEW_FILES: usize = 500;

type Inode = u64;

pub struct ScratchMeter<'a> {
    folder: &'a Path,
    limit: u64,
    /// What the judge put in the folder does not count.
    given_files: usize,
    given_bytes: u64,
    /// Files that may have lost their names. A program can keep such a file open and go on filling the disk.
    held: HashMap<Inode, File>,
}

impl<'a> ScratchMeter<'a> {
    pub fn new(folder: &'a Path, limit: u64) -> io::Result<Self> {
        let given = list(folder, usize::MAX)?;
        let given_bytes = given.iter().map(|(_, metadata)| size(metadata)).sum();
        Ok(Self { folder, limit, given_files: given.len(), given_bytes, held: HashMap::new() })
    }

    /// Fails with the ending that is due if a limit is passed.
    pub fn check(&self) -> Result<(), Ending> {
        self.measure().map(drop)
    }

    /// Keeps every present file in view, because one of them is about to be removed.
    pub fn hold_files(&mut self) -> Result<(), Ending> {
        for (entry, metadata) in self.measure()? {
            if self.held.contains_key(&metadata.ino()) || !metadata.is_file() {
                continue;
            }
            match File::options().read(true).custom_flags(libc::O_PATH | libc::O_NOFOLLOW).open(entry.path()) {
                Ok(file) => drop(self.held.insert(metadata.ino(), file)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(_) => return Err(Ending::Files(self.held.len())),
            }
        }
        Ok(())
    }

    fn measure(&self) -> Result<Vec<(DirEntry, Metadata)>, Ending> {
        let most_files = self.given_files + MOST_NEW_FILES;
        // A folder that is too deep to list could hide any amount.
        let named = list(self.folder, most_files).map_err(|_| Ending::Scratch(self.limit))?;
        let mut sizes: HashMap<Inode, u64> =
            named.iter().map(|(_, metadata)| (metadata.ino(), size(metadata))).collect();
        for (inode, file) in &self.held {
            sizes.insert(*inode, file.metadata().as_ref().map_or(0, size));
        }
        if sizes.len() > most_files {
            return Err(Ending::Files(MOST_NEW_FILES));
        }
        if sizes.values().sum::<u64>().saturating_sub(self.given_bytes) > self.limit {
            return Err(Ending::Scratch(self.limit));
        }
        Ok(named)
    }
}

fn size(metadata: &Metadata) -> u64 {
    if metadata.is_file() { metadata.len() } else { 0 }
}

/// Everything under `top`, or the first entries if there are more than `most`. The program may be changing them.
fn list(top: &Path, most: usize) -> io::Result<Vec<(DirEntry, Metadata)>> {
    let mut found = Vec::new();
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        let Some(entries) = unless_gone(fs::read_dir(folder))? else { continue };
        for entry in entries {
            let Some(entry) = unless_gone(entry)? else { break };
            let Some(metadata) = unless_gone(entry.metadata())? else { continue };
            if metadata.is_dir() {
                folders.push(entry.path());
            }
            found.push((entry, metadata));
            if found.len() > most {
                return Ok(found);
            }
        }
    }
    Ok(found)
}

fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
