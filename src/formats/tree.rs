//! A package's files, from a folder or a zip alike, with links followed and kept inside.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::archive::{Entry, MOST_FILES, Source, Zip, is_clutter};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};
use crate::problem::description::Files;

const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 8 << 30;
const LARGEST_TEXT: u64 = 4 << 20;
const LONGEST_LINK_TARGET: u64 = 4096;
const LONGEST_CHAIN_OF_LINKS: usize = 8;
/// The file that marks the top of a problem, in each format.
const MANIFESTS: [&str; 2] = ["problem.toml", "problem.yaml"];

pub struct Tree {
    /// Of the package's folder.
    pub name: String,
    files: FilesByPath,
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

/// A symbolic link. Both paths are from the top of the package.
struct Link {
    path: String,
    target: String,
}

type FilesByPath = BTreeMap<String, File>;

fn leaves(path: &str) -> Error {
    Error::invalid(msg!("package-path-leaves", path = quote(path)))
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
    let has_drive_letter = path.get(1..2) == Some(":");
    let is_absolute = path.starts_with('/') || has_drive_letter;
    (!is_absolute).then(|| names.join("/"))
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
        let is_wanted = |entry: &walkdir::DirEntry| !is_clutter(&inside(entry.path()).unwrap_or_default());
        let mut files = FilesByPath::new();
        let mut links = Vec::new();
        for entry in walkdir::WalkDir::new(root).into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| Error::invalid(error.to_string()))?;
            let path = inside(entry.path()).unwrap_or_default();
            if entry.path_is_symlink() {
                let target = entry.path().canonicalize().ok().and_then(|target| inside(&target));
                let target = target.ok_or_else(|| leaves(&path))?;
                links.push(Link { path, target });
            } else if entry.file_type().is_file() {
                let size = entry.path().metadata()?.len();
                files.insert(path, File { size, place: Place::Disk(entry.into_path()) });
            }
            check_count(files.len() + links.len())?;
        }
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        Self::new(&name, files, &links, None)
    }

    pub fn from_zip(source: impl Source + 'static, file_name: &str) -> Result<Self> {
        let mut zip = Zip::open(source)?;
        let mut entries = zip.entries()?;
        for entry in &mut entries {
            entry.path = resolve("", &entry.path).ok_or_else(|| leaves(&entry.path))?;
        }
        let root = root_among(&entries)?;
        let prefix = if root.is_empty() { String::new() } else { format!("{root}/") };

        let mut files = FilesByPath::new();
        let mut links = Vec::new();
        for entry in &entries {
            let Some(path) = entry.path.strip_prefix(&prefix) else { continue };
            if entry.is_link {
                let written = zip.read(entry.index, LONGEST_LINK_TARGET)?.ok_or_else(|| leaves(path))?;
                let target = resolve(folder_of(path), &text::decode(&written)).ok_or_else(|| leaves(path))?;
                links.push(Link { path: path.to_owned(), target });
                continue;
            }
            let file = File { size: entry.declared_size, place: Place::Zip(entry.index) };
            if files.insert(path.to_owned(), file).is_some() {
                return Err(Error::invalid(msg!("package-file-twice", path = quote(path))));
            }
        }

        // A package at the very top of its zip is named after the zip.
        let zip_stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let name = if root.is_empty() { zip_stem } else { last_name(root) };
        Self::new(name, files, &links, Some(zip))
    }

    fn new(name: &str, mut files: FilesByPath, links: &[Link], zip: Option<Zip<'static>>) -> Result<Self> {
        follow_links(&mut files, links)?;
        if !MANIFESTS.iter().any(|manifest| files.contains_key(*manifest)) {
            return Err(Error::invalid(msg!("no-manifest")));
        }
        if let Some((path, _)) = files.iter().find(|(_, file)| file.size > LARGEST_FILE) {
            return Err(too_large(path.into()));
        }
        if files.values().map(|file| file.size).sum::<u64>() > LARGEST_TOTAL {
            return Err(too_large(msg!("package-itself")));
        }
        Ok(Self { name: name.to_owned(), files, zip, unread_budget: LARGEST_TOTAL })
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
        let read = match (&file.place, &mut self.zip) {
            (Place::Zip(index), Some(zip)) => zip.read(*index, most),
            (Place::Zip(_), None) => Ok(None),
            (Place::Disk(place), _) => read_at_most(place, most).map_err(|error| Error::invalid(error.to_string())),
        };
        let Some(bytes) = read.map_err(|error| error.at(path))? else {
            return Err(Error::invalid(msg!("package-size-is-false", path = quote(path))));
        };
        self.unread_budget -= bytes.len() as u64;
        Ok(bytes)
    }

    /// A statement or a YAML file, with LF line ends.
    pub fn read_text(&mut self, path: &str) -> Result<String> {
        check_text_size(path, self.size(path))?;
        let bytes = self.read(path)?;
        let source = text::decode(&bytes);
        if let Some(index) = text::lines(&source).position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
            return Err(Error::invalid(msg!("package-not-text", path = path, line = index + 1)));
        }
        Ok(text::lines(&source).flat_map(|line| [line, "\n"]).collect())
    }
}

impl Files for Tree {
    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        Tree::read(self, path)
    }
}

pub fn check_text_size(path: &str, size: u64) -> Result<()> {
    if size > LARGEST_TEXT {
        return Err(Error::invalid(msg!("package-text-too-large", path = path, most = LARGEST_TEXT >> 20)));
    }
    Ok(())
}

pub fn last_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folder of a zip that has the manifest. It is empty for the top of the zip, which wins over any other.
fn root_among(entries: &[Entry]) -> Result<&str> {
    let manifests = entries.iter().filter(|entry| MANIFESTS.contains(&last_name(&entry.path)));
    let roots: BTreeSet<_> = manifests.map(|entry| folder_of(&entry.path)).collect();
    if roots.len() > 1 && !roots.contains("") {
        return Err(Error::invalid(msg!("package-several", folders = text::list(&roots))));
    }
    Ok(roots.first().copied().unwrap_or_default())
}

/// Adds what each link leads to under the link's own path. Each round follows chains of links one step further.
fn follow_links(files: &mut FilesByPath, links: &[Link]) -> Result<()> {
    for round in 1..=LONGEST_CHAIN_OF_LINKS {
        for Link { path, target } in links {
            let mut linked = Vec::new();
            for (inner, file) in at_or_under(files, target) {
                let below_target = &inner[target.len()..];
                linked.push((format!("{path}{below_target}"), file.clone()));
            }
            let is_loop = target.is_empty() || path.starts_with(&format!("{target}/"));
            let leads_nowhere = linked.is_empty() && round == LONGEST_CHAIN_OF_LINKS;
            if is_loop || leads_nowhere {
                return Err(leaves(path));
            }
            files.extend(linked);
            check_count(files.len())?;
        }
    }
    Ok(())
}

fn at_or_under<'a>(files: &'a FilesByPath, path: &str) -> impl Iterator<Item = (&'a String, &'a File)> + use<'a> {
    // '0' is the character after '/'.
    let under = files.range(format!("{path}/")..format!("{path}0"));
    files.get_key_value(path).into_iter().chain(under)
}

/// Returns `None` if the file has more than `most` bytes.
fn read_at_most(path: &Path, most: u64) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(most as usize + 1);
    let size = std::fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= most).then_some(bytes))
}

fn check_count(count: usize) -> Result<()> {
    if count > MOST_FILES {
        return Err(Error::invalid(msg!("package-too-many-files", most = MOST_FILES)));
    }
    Ok(())
}

fn too_large(what: Message) -> Error {
    let refusal = msg!("package-too-large", file = LARGEST_FILE >> 20, total = LARGEST_TOTAL >> 30);
    Error::invalid(refusal.with_message("what", what))
}
