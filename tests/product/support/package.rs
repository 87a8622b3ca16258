//! Problem packages and zips, made on the spot.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

use super::Folder;

/// A problem whose answers are often alike. Its tests are `sample-1`, `01`, `02` and `hard-01`.
pub const PARITY: &[(&str, &str)] = &[
    ("problem.yaml", "problem_format_version: 2025-09\nname: Parity\nuuid: 1\n"),
    ("statement/problem.en.md", "Is $n^2$ even?\n"),
    ("data/sample/1.in", "2\n"),
    ("data/sample/1.ans", "YES\n"),
    ("data/secret/01.in", "4\n"),
    ("data/secret/01.ans", "YES\n"),
    ("data/secret/02.in", "5\n"),
    ("data/secret/02.ans", "NO\n"),
    ("data/secret/hard/01.in", "1001\n"),
    ("data/secret/hard/01.ans", "NO\n"),
];

impl Folder {
    /// Writes [`PARITY`] into the folder `name`, then these files over it.
    pub fn package(&self, name: &str, changes: &[(&str, &str)]) {
        PARITY.iter().chain(changes).for_each(|(path, content)| self.write(&format!("{name}/{path}"), content));
    }
}

/// A content of `-> target` makes a link.
pub fn zip(files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        match content.strip_prefix("-> ") {
            Some(target) => writer.add_symlink(path.as_ref(), target, SimpleFileOptions::default()).unwrap(),
            None => {
                writer.start_file(path.as_ref(), SimpleFileOptions::default()).unwrap();
                writer.write_all(content.as_bytes()).unwrap();
            }
        }
    }
    writer.finish().unwrap().into_inner()
}

/// [`PARITY`] and these files, inside the folder `parity`.
pub fn zipped_package(more: &[(&str, &str)]) -> Vec<u8> {
    zip(&PARITY.iter().chain(more).map(|(path, content)| (format!("parity/{path}"), *content)).collect::<Vec<_>>())
}

pub fn unzip(bytes: &[u8]) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let file = |index| {
        let (mut file, mut content) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut content).unwrap();
        (file.name().unwrap().into_owned(), content)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(file).collect()
}
