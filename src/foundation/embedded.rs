//! The folders that are compiled into the binary.

use include_dir::{Dir, include_dir};

pub static PROBLEMS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/problems");
pub static COURSE: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/course");
pub static LOCALES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/locales");
pub static ASSETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets");
/// Each file is gzipped. It is empty if the build had no Node.js.
pub static EDITOR: Dir<'static> = include_dir!("$OUT_DIR/editor");

/// A text file from `problems/<slug>/`, with LF line ends whatever the checkout had.
pub fn problem_file(slug: &str, name: &str) -> Option<String> {
    let file = PROBLEMS.get_file(format!("{slug}/{name}"))?;
    Some(file.contents_utf8()?.replace("\r\n", "\n"))
}

/// Each file at any depth, with its path from `top`.
pub fn files_under(top: &'static Dir<'static>) -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![top];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().strip_prefix(top.path()).unwrap_or(file.path());
            files.push((path.to_string_lossy().replace('\\', "/"), file.contents()));
        }
    }
    files
}
