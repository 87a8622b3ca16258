//! All the files of a folder or a zip, which may hold one problem or hundreds.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::archive::{MOST_FILES, Source, Zip, is_clutter};
use super::tree::{
    File, FilesByPath, LARGEST_FILE, Place, Tree, at_or_under, folder_of, in_memory, last_name, resolve,
};
use super::{TESTLIB, unread, zerojudge};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};
use crate::problem::description::Folder;

const MOST_FILES_IN_FOLDER: usize = 500_000;
const LONGEST_LINK_TARGET: u64 = 4096;
const LONGEST_CHAIN_OF_LINKS: usize = 8;

#[derive(Default)]
pub struct Bundle {
    /// Of the folder, or of the zip without its ending.
    pub name: String,
    /// Of the folder that holds the folder. A zip has none.
    pub(super) parent_name: String,
    files: FilesByPath,
    /// It is a zip with names that are not UTF-8.
    pub(super) has_garbled_names: bool,
    /// The path of its outermost `testlib.h`.
    testlib: Option<String>,
    /// Where each symbolic link leads. It is `None` for one that leaves the bundle.
    links: BTreeMap<String, Option<String>>,
}

/// The files of one problem, with links followed.
#[derive(Default)]
struct Gathered {
    files: FilesByPath,
    broken_links: Vec<String>,
}

impl Bundle {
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
        let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let parent_name = root.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        let mut bundle = Self { name, parent_name, ..Self::default() };
        for entry in walkdir::WalkDir::new(root).into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|error| Error::invalid(error.to_string()))?;
            let path = inside(entry.path()).unwrap_or_default();
            if entry.path_is_symlink() {
                bundle.links.insert(path, entry.path().canonicalize().ok().and_then(|target| inside(&target)));
            } else if entry.file_type().is_file() {
                let size = entry.path().metadata()?.len();
                bundle.add(&path, File { size, place: Place::Disk(entry.into_path()) });
            }
            check_count(bundle.files.len() + bundle.links.len(), MOST_FILES_IN_FOLDER)?;
        }
        Ok(bundle)
    }

    pub fn of(folder: &Folder) -> Self {
        Self { files: in_memory(folder), ..Self::default() }
    }

    pub fn from_zip(mut source: impl Source + 'static, file_name: &str) -> Result<Self> {
        let mut start = Vec::new();
        source.rewind()?;
        if zerojudge::is_export(file_name) {
            return Self::from_export(source, file_name);
        }
        source.by_ref().take(1024).read_to_end(&mut start)?;
        let mut zip = Zip::open(source)
            .map_err(|error| if error.message.id() == "bad-zip" { not_a_zip(&start) } else { error })?;
        let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let mut bundle = Self { name: name.to_owned(), ..Self::default() };
        let mut files = Vec::new();
        for entry in zip.entries()? {
            bundle.has_garbled_names |= entry.is_garbled;
            let leaves = || Error::invalid(msg!("package-path-leaves", path = quote(&entry.path)));
            let path = resolve("", &entry.path).ok_or_else(leaves)?;
            if entry.is_link {
                let written = zip.read(entry.index, LONGEST_LINK_TARGET)?;
                let target = written.and_then(|written| resolve(folder_of(&path), &text::decode(&written)));
                bundle.links.insert(path, target);
            } else {
                files.push((path, entry));
            }
        }
        let zip = Arc::new(Mutex::new(zip));
        for (path, entry) in files {
            let file = File { size: entry.declared_size, place: Place::Zip(Arc::clone(&zip), entry.index) };
            if bundle.add(&path, file).is_some() {
                return Err(Error::invalid(msg!("package-file-twice", path = quote(&entry.path))));
            }
        }
        Ok(bundle)
    }

    fn from_export(source: impl Read, file_name: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        // One byte more than a file may have lets its tree refuse it.
        source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        let mut bundle = Self { name: file_name.to_owned(), ..Self::default() };
        bundle.add(last_name(file_name), File { size: bytes.len() as u64, place: Place::Memory(bytes.into()) });
        Ok(bundle)
    }

    /// A problem that is one file gets a folder of its own. Returns the file that had the path before.
    fn add(&mut self, path: &str, file: File) -> Option<File> {
        if last_name(path) == TESTLIB && self.testlib.as_ref().is_none_or(|known| path.len() < known.len()) {
            self.testlib = Some(path.to_owned());
        }
        self.files.insert(zerojudge::in_own_folder(path).unwrap_or_else(|| path.to_owned()), file)
    }

    /// Of files and links alike.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().chain(self.links.keys()).map(String::as_str)
    }

    /// The files in `folder`. Its links may lead anywhere on the bundle, since a contest's problems often share tools.
    pub fn tree(&self, folder: &str) -> Result<Tree> {
        let mut gathered = Gathered::default();
        self.gather(folder, "", 0, &mut gathered)?;
        let name = if folder.is_empty() { &self.name } else { last_name(folder) };
        let mut tree = Tree::new(name, gathered.files, gathered.broken_links)?;
        tree.spare_testlib = self.testlib.as_ref().and_then(|path| self.read(path)).map(Arc::from);
        Ok(tree)
    }

    /// `None` if it is too large or cannot be read.
    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.files.get(path)?.clone();
        Tree::new("", [(path.to_owned(), file)].into(), Vec::new()).and_then(|tree| tree.read(path)).ok()
    }

    /// Adds what is at or under `source`, as if it stood at `place`.
    fn gather(&self, source: &str, place: &str, links_followed: usize, gathered: &mut Gathered) -> Result<()> {
        let placed = |path: &str| resolve(place, path[source.len()..].trim_start_matches('/')).unwrap_or_default();
        for (path, file) in at_or_under(&self.files, source) {
            gathered.files.insert(placed(path), file.clone());
        }
        for (path, _) in at_or_under(&self.links, source) {
            let before = gathered.count();
            let is_loop = |target: &String| target.is_empty() || path.starts_with(&format!("{target}/"));
            let target = self.follow(path).filter(|target| !is_loop(target) && links_followed < LONGEST_CHAIN_OF_LINKS);
            if let Some(target) = target {
                self.gather(&target, &placed(path), links_followed + 1, gathered)?;
            }
            if gathered.count() == before {
                gathered.broken_links.push(placed(path));
            }
            check_count(gathered.count(), MOST_FILES)?;
        }
        check_count(gathered.count(), MOST_FILES)
    }

    /// The same place, by a path that has no link in it.
    fn follow(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
        for _ in 0..=LONGEST_CHAIN_OF_LINKS {
            let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
            let Some((link, target)) = ends.find_map(|end| self.links.get_key_value(&path[..end])) else {
                return Some(path);
            };
            path = resolve(target.as_ref()?, path[link.len()..].trim_start_matches('/'))?;
        }
        None
    }
}

impl Gathered {
    fn count(&self) -> usize {
        self.files.len() + self.broken_links.len()
    }
}

fn check_count(count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::invalid(msg!("package-too-many-files", most = most)));
    }
    Ok(())
}

/// Says what a file that does not open as a zip is instead, by its first bytes.
fn not_a_zip(start: &[u8]) -> Error {
    Error::invalid(match infer::get(start) {
        _ if start.starts_with(b"PK") => msg!("zip-cut-off"),
        _ if unread::is_fps(start) => msg!("format-fps"),
        Some(kind) => msg!("zip-is-other", kind = kind.extension()),
        None if start.trim_ascii_start().starts_with(b"<") => msg!("zip-is-other", kind = "xml"),
        None => msg!("zip-is-none"),
    })
}
