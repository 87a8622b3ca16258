//! A package's files, from a folder or a zip alike, with links followed and kept inside.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::archive::{MOST_FILES, Source, Zip, is_clutter};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};
use crate::problem::description::Files;

const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 8 << 30;
const LONGEST_CHAIN_OF_LINKS: usize = 8;
/// The file that marks the top of a problem, in each format.
const MANIFESTS: [&str; 2] = ["problem.toml", "problem.yaml"];

pub struct Tree {
    /// Of the package's folder.
    pub name: String,
    files: BTreeMap<String, File>,
    zip: Option<Zip<'static>>,
    unread_budget: u64,
}

#[derive(Clone)]
struct File {
    size: u64,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Zip(usize),
}

fn leaves(path: &str) -> Error {
    Error::invalid(format!("\"{}\" leads out of the package, or nowhere", quote(path)))
}

/// `path` from the folder `base`, without `.` and `..`. `None` if it climbs out.
pub fn resolve(base: &str, path: &str) -> Option<String> {
    let mut names: Vec<_> = base.split('/').filter(|name| !name.is_empty()).collect();
    for name in path.split('/').filter(|name| !name.is_empty() && *name != ".") {
        match name {
            ".." => names.truncate(names.len().checked_sub(1)?),
            _ => names.push(name),
        }
    }
    (!path.starts_with('/') && path.get(1..2) != Some(":")).then(|| names.join("/"))
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl Tree {
    pub fn open(path: &Path) -> Result<Self> {
        let root = path.canonicalize()?;
        if root.is_dir() {
            Self::from_folder(&root)
        } else {
            Self::from_zip(std::fs::File::open(&root)?, &path.file_name().unwrap_or_default().to_string_lossy())
        }
    }

    fn from_folder(root: &Path) -> Result<Self> {
        let inside = |path: &Path| Some(path.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/"));
        let (mut files, mut links) = (BTreeMap::new(), Vec::new());
        let walk = walkdir::WalkDir::new(root)
            .into_iter()
            .filter_entry(|entry| !is_clutter(&inside(entry.path()).unwrap_or_default()));
        for entry in walk {
            let entry = entry.map_err(|error| Error::invalid(error.to_string()))?;
            let path = inside(entry.path()).unwrap_or_default();
            if entry.path_is_symlink() {
                links.push((
                    entry.path().canonicalize().ok().and_then(|target| inside(&target)).ok_or_else(|| leaves(&path))?,
                    path,
                ));
            } else if entry.file_type().is_file() {
                files
                    .insert(path, File { size: entry.path().metadata()?.len(), place: Place::Disk(entry.into_path()) });
            }
            check_count(files.len() + links.len())?;
        }
        Self::new(root.file_name().unwrap_or_default().to_string_lossy().into(), files, &links, None)
    }

    pub fn from_zip(source: impl Source + 'static, file_name: &str) -> Result<Self> {
        let mut zip = Zip::open(source)?;
        let mut entries = zip.entries()?;
        for entry in &mut entries {
            entry.path = resolve("", &entry.path).ok_or_else(|| leaves(&entry.path))?;
        }
        let mut roots: Vec<_> = entries
            .iter()
            .filter(|entry| entry.path.rsplit('/').next().is_some_and(|name| MANIFESTS.contains(&name)))
            .map(|entry| folder_of(&entry.path).to_owned())
            .collect();
        roots.sort();
        roots.dedup();
        if roots.len() > 1 && !roots.contains(&String::new()) {
            return Err(Error::invalid(format!(
                "it holds several packages ({}); import one at a time",
                text::list(&roots)
            )));
        }
        let root = roots.into_iter().next().unwrap_or_default();
        let prefix = if root.is_empty() { String::new() } else { format!("{root}/") };
        let (mut files, mut links) = (BTreeMap::new(), Vec::new());
        for entry in entries {
            let Some(path) = entry.path.strip_prefix(&prefix) else { continue };
            if entry.is_link {
                let target =
                    zip.read(entry.index, 4096)?.and_then(|target| resolve(folder_of(path), &text::decode(&target)));
                links.push((target.ok_or_else(|| leaves(path))?, path.to_owned()));
            } else if files
                .insert(path.to_owned(), File { size: entry.declared_size, place: Place::Zip(entry.index) })
                .is_some()
            {
                return Err(Error::invalid(format!("\"{}\" is in the zip twice", quote(path))));
            }
        }
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        Self::new(
            root.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or(stem).to_owned(),
            files,
            &links,
            Some(zip),
        )
    }

    /// `links` are a target and the link's own path.
    fn new(
        name: String,
        mut files: BTreeMap<String, File>,
        links: &[(String, String)],
        zip: Option<Zip<'static>>,
    ) -> Result<Self> {
        for round in 1..=LONGEST_CHAIN_OF_LINKS {
            for (target, path) in links {
                let linked: Vec<_> = at_or_under(&files, target)
                    .map(|(inner, file)| (format!("{path}{}", &inner[target.len()..]), file.clone()))
                    .collect();
                let is_loop = target.is_empty() || path.starts_with(&format!("{target}/"));
                if is_loop || (linked.is_empty() && round == LONGEST_CHAIN_OF_LINKS) {
                    return Err(leaves(path));
                }
                files.extend(linked);
                check_count(files.len())?;
            }
        }
        if !MANIFESTS.iter().any(|manifest| files.contains_key(*manifest)) {
            return Err(Error::invalid(msg!("no-manifest")));
        }
        let tree = Self { name, files, zip, unread_budget: LARGEST_TOTAL };
        match tree.files.iter().find(|(_, file)| file.size > LARGEST_FILE) {
            Some((path, _)) => Err(too_large(path)),
            None if tree.files.values().map(|file| file.size).sum::<u64>() > LARGEST_TOTAL => {
                Err(too_large("the package"))
            }
            None => Ok(tree),
        }
    }

    /// At any depth, in order.
    pub fn files_under(&self, folder: &str) -> Vec<String> {
        at_or_under(&self.files, folder).map(|(path, _)| path.clone()).filter(|path| path != folder).collect()
    }

    /// In order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn size(&self, path: &str) -> u64 {
        self.files.get(path).map_or(0, |file| file.size)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let file = self.files.get(path).ok_or_else(|| leaves(path))?;
        // No more than it declared, which was checked against the limits.
        let most = file.size.min(self.unread_budget);
        let bytes = match (&file.place, &mut self.zip) {
            (Place::Zip(index), Some(zip)) => zip.read(*index, most),
            (Place::Disk(place), _) => {
                let mut bytes = Vec::with_capacity(most as usize + 1);
                let read = std::fs::File::open(place).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
                read.map(|size| (size as u64 <= most).then_some(bytes))
                    .map_err(|error| Error::invalid(error.to_string()))
            }
            (Place::Zip(_), None) => Ok(None),
        };
        let bytes = bytes
            .map_err(|error| error.at(path))?
            .ok_or_else(|| Error::invalid(format!("\"{}\" is larger than it claims", quote(path))))?;
        self.unread_budget -= bytes.len() as u64;
        Ok(bytes)
    }

    /// A statement or a YAML file, with LF line ends.
    pub fn read_text(&mut self, path: &str) -> Result<String> {
        const LARGEST_TEXT: u64 = 4 << 20;
        if self.files.get(path).is_some_and(|file| file.size > LARGEST_TEXT) {
            return Err(Error::invalid(format!("{path} is larger than {} MiB", LARGEST_TEXT >> 20)));
        }
        let bytes = self.read(path)?;
        let source = text::decode(&bytes);
        if let Some(index) = text::lines(&source).position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
            return Err(Error::invalid(format!(
                "{path}: line {} is not UTF-8 text; save the file as UTF-8",
                index + 1
            )));
        }
        Ok(text::lines(&source).flat_map(|line| [line, "\n"]).collect())
    }
}

impl Files for Tree {
    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        Tree::read(self, path)
    }
}

fn at_or_under<'a>(
    files: &'a BTreeMap<String, File>,
    path: &str,
) -> impl Iterator<Item = (&'a String, &'a File)> + use<'a> {
    // '0' is the character after '/'.
    files.get_key_value(path).into_iter().chain(files.range(format!("{path}/")..format!("{path}0")))
}

fn check_count(count: usize) -> Result<()> {
    if count > MOST_FILES {
        Err(Error::invalid(format!("a package may have {MOST_FILES} files at most")))
    } else {
        Ok(())
    }
}

fn too_large(what: &str) -> Error {
    Error::invalid(format!(
        "{what} is too large: unpacked, a file may have {} MiB and a package {} GiB",
        LARGEST_FILE >> 20,
        LARGEST_TOTAL >> 30
    ))
}
