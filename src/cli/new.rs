//! `new`: a small problem folder that works as it stands.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Exit;
use super::files::{print_lines, write_file};
use crate::foundation::error::{Error, Result};

#[derive(clap::Args)]
pub struct New {
    /// A new or empty folder; the problem is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of the problem's programs. Contestants can use any
    #[arg(long, value_enum, default_value_t = Language::Python)]
    language: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Cpp,
}

/// A path in the problem folder, and its text.
type File = (&'static str, &'static str);

/// Each file is named, so that nothing which running a starter leaves beside it can end up in the binary.
macro_rules! starter_files {
    ($folder:literal: $($path:literal),+) => {
        &[$(($path, include_str!(concat!("../../starters/", $folder, "/", $path)))),+]
    };
}

const TEXTS: &[File] = starter_files!(".": "statement.en.md", "editorial.en.md", "sample.in");
const PYTHON: &[File] =
    starter_files!("python": "gen.py", "solve.py", "validate.py", "wrong/stays_closed.py", "wrong/stops_at_a_loss.py");
const CPP: &[File] = starter_files!(
    "cpp": "gen.cpp", "solve.cpp", "validate.cpp", "wrong/stays_closed.cpp", "wrong/stops_at_a_loss.cpp"
);
/// The names of its programs end in `.ENDING`, so that one file serves every language.
const SETTINGS: &str = include_str!("../../starters/problem.toml");

impl New {
    pub fn run(self) -> Result<Exit> {
        let (programs, ending) = match self.language {
            Language::Python => (PYTHON, "py"),
            Language::Cpp => (CPP, "cpp"),
        };
        let settings = SETTINGS.replace("ENDING", ending);
        // A folder counts as a problem once it has problem.toml, so that comes last.
        let files = [TEXTS, programs, &[("problem.toml", &settings)]].concat();
        require_empty(&self.folder)?;
        write_all_or_nothing(&self.folder, &files)?;

        let folder = as_argument(&self.folder);
        print_lines([
            "Wrote a small problem that works. Its problem.toml explains each part. Next:\n".to_owned(),
            format!("  outjudge verify {folder}       # check it, after each change"),
            format!("  outjudge gen {folder} small    # look at an input"),
            format!("  outjudge import {folder}       # put it on the site"),
        ])
    }
}

fn require_empty(folder: &Path) -> Result<()> {
    let name = folder.display();
    match folder.read_dir().map(|mut entries| entries.next().is_none()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Error::conflict(format!("{name} is not empty; choose a new or empty folder"))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Error::from(error).at(format!("cannot use {name} as a folder"))),
    }
}

/// Writes in place, because replacing an empty folder would strand a shell that stands in it.
fn write_all_or_nothing(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    let parents = paths.iter().flat_map(|path| path.ancestors().skip(1));
    let mut new_folders: Vec<_> = parents.filter(|parent| !parent.exists()).collect();
    new_folders.sort();

    let written = paths.iter().zip(files).try_for_each(|(path, (_, text))| write_file(path, text.as_bytes()));
    if written.is_err() {
        // Some of these were never made, so a failure to remove one is no news.
        for path in &paths {
            std::fs::remove_file(path).ok();
        }
        for new_folder in new_folders.iter().rev() {
            std::fs::remove_dir(new_folder).ok();
        }
    }
    written
}

/// The folder as a shell takes it, with the `/` by which commands tell a folder from a slug.
fn as_argument(folder: &Path) -> String {
    let path = if folder.starts_with(".") { folder.join("") } else { Path::new(".").join(folder) };
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}
