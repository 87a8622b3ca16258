//! Finds the source file behind a command, for contests that ask for it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::app::hand_ins::accept::LARGEST_SOURCE;
use crate::foundation::error::{Error, Result};
use crate::foundation::text;

const ENDINGS: [&str; 18] =
    ["c", "cc", "cpp", "cxx", "cs", "go", "hs", "java", "jl", "js", "kt", "pas", "php", "py", "rb", "rs", "sh", "ts"];

pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// What the judge would refuse is refused here, before any timer runs.
    pub fn read(path: &Path) -> Result<Self> {
        let place = format!("cannot send the source {}", path.display());
        let bytes = std::fs::read(path).map_err(|cause| Error::from(cause).at(&place))?;
        if bytes.is_empty() || bytes.len() as u64 > LARGEST_SOURCE {
            return Err(Error::invalid(format!("it must have from 1 byte to {} KiB", LARGEST_SOURCE >> 10)).at(place));
        }
        Ok(Self { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes })
    }
}

/// The source file that the command names, as in `python3 solve.py`, or else `solve.cpp` beside `./solve`.
pub fn find(command: &[OsString]) -> Result<PathBuf> {
    let words = || command.iter().map(PathBuf::from);
    let is_source = |path: &PathBuf| path.extension().is_some_and(|end| ENDINGS.iter().any(|known| end == *known));
    let mut files: BTreeSet<_> = words().filter(is_source).filter(|path| path.is_file()).collect();
    if files.is_empty() {
        let beside = words().flat_map(|word| ENDINGS.map(|ending| word.with_extension(ending)));
        files = beside.filter(|path| path.is_file()).collect();
    }
    let names = text::list(files.iter().map(|path| path.to_string_lossy()));
    match (files.pop_first(), files.is_empty()) {
        (Some(only), true) => Ok(only),
        (Some(_), false) => {
            Err(Error::invalid(format!("this contest asks for your source. Name it with --source: {names}")))
        }
        (None, _) => Err(Error::invalid("this contest asks for your source. Name it with --source FILE")),
    }
}
