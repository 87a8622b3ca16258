//! A problem folder as the fields of a form. A field that is not changed leaves its files as they are, with their
//! comments and with the keys that the form does not know.

mod fields;
mod later_parts;
mod tidying;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, value};

pub use self::fields::{Field, PageKind, Part};
use super::manifest::language_tag;
use super::{MANIFEST, test_plans};
use crate::foundation::error::{Error, Result};
use crate::foundation::points::Points;
use crate::foundation::{names, text};
use crate::problem::description::Folder;

/// A draft's list of the files that its form has emptied, which tells them from those that are meant to be empty.
pub const EMPTIED: &str = ".emptied";
const TESTS: &str = "tests";
const MISTAKES: &str = "mistakes";

#[derive(Clone)]
pub struct Outline {
    manifest: DocumentMut,
    /// The manifest as it was read, so that one that is not changed is not written anew.
    original: String,
    files: Folder,
}

impl Outline {
    pub fn read(files: &Folder) -> Result<Self> {
        let source = text_of(files, MANIFEST).replace(['\u{a0}', '\u{202f}'], " ");
        let mut manifest: DocumentMut =
            source.parse().map_err(|error| Error::invalid(format!("{error}")).at(MANIFEST))?;
        for key in [TESTS, MISTAKES] {
            // A list may also be written on one line.
            if let Some(Ok(list)) =
                manifest.get(key).filter(|item| item.is_array()).cloned().map(Item::into_array_of_tables)
            {
                manifest.insert(key, Item::ArrayOfTables(list));
            }
        }
        Ok(Self { original: manifest.to_string(), manifest, files: files.clone() })
    }

    pub fn into_folder(mut self) -> Folder {
        let manifest = self.manifest.to_string();
        if manifest != self.original {
            self.write(MANIFEST, &manifest);
        }
        self.files
    }

    /// In English if it has one.
    pub fn title(&self) -> String {
        translations(self.manifest.get("title")).into_values().next().unwrap_or_default()
    }

    pub fn set_title(&mut self, language: &str, title: &str) {
        set_translation(&mut self.manifest, "title", language, title);
    }

    pub fn set_origin(&mut self, origin: &str) {
        self.manifest.insert("origin", value(origin));
    }

    /// As they are written. It is empty if there are none.
    pub fn limits(&self) -> String {
        self.manifest.get("limits").map(Item::to_string).unwrap_or_default()
    }

    /// Never lowers them, and never goes past what a test may have.
    pub fn raise_runs(&mut self, test: &str, runs: usize) {
        let runs = runs.min(test_plans::MOST_RUNS as usize) as i64;
        if self.entry(TESTS, test).and_then(|test| test.get("runs")?.as_integer()).is_some_and(|old| old < runs) {
            self.entry_mut(TESTS, test).insert("runs", value(runs));
        }
    }

    /// For a test or a group that has points of its own.
    pub fn set_points(&mut self, name: &str, points: Points) {
        let number = points.to_string().parse::<toml_edit::Value>().map_or(Item::None, value);
        let is_to_change = |entry: &Table| {
            let old = plain(entry.get("points")).parse::<Points>().unwrap_or_default();
            !entry.contains_key("group") && old != points
        };
        let list = if self.entry("groups", name).is_some() { "groups" } else { TESTS };
        if self.entry(list, name).is_some_and(is_to_change) {
            self.entry_mut(list, name).insert("points", number);
        }
    }

    /// Adds a test with a fixed input, or makes one of a test that is there.
    pub fn put_fixed_test(&mut self, name: &str, input: &[u8], answer: &[u8]) {
        let test = self.entry_mut(TESTS, name);
        test.remove("generator");
        test.insert("file", value(format!("published/{name}.in")));
        self.files.insert(format!("published/{name}.in"), input.into());
        self.files.insert(format!("published/{name}.ans"), answer.into());
    }

    pub fn remove_test(&mut self, name: &str) {
        self.retain(TESTS, |test| name_of(test) != name);
    }

    fn entries(&self, list: &str) -> impl Iterator<Item = &Table> {
        self.manifest.get(list).and_then(Item::as_array_of_tables).into_iter().flat_map(ArrayOfTables::iter)
    }

    fn entry(&self, list: &str, name: &str) -> Option<&Table> {
        self.entries(list).find(|entry| name_of(entry) == name)
    }

    /// Adds it if it is not there.
    fn entry_mut(&mut self, list: &str, name: &str) -> &mut Table {
        if self.entry(list, name).is_none() {
            let mut entries: ArrayOfTables = self.entries(list).cloned().collect();
            entries.push(Table::from_iter([(if list == MISTAKES { "id" } else { "name" }, name)]));
            self.manifest.insert(list, Item::ArrayOfTables(entries));
        }
        let mut entries = self.manifest[list].as_array_of_tables_mut().into_iter().flat_map(ArrayOfTables::iter_mut);
        entries.find(|entry| name_of(entry) == name).expect("it was there, or has just been added")
    }

    fn retain(&mut self, list: &str, keeps: impl FnMut(&Table) -> bool) {
        if let Some(entries) = self.manifest.get_mut(list).and_then(Item::as_array_of_tables_mut) {
            entries.retain(keeps);
        }
    }

    /// `stem`, or else that with the first number after it, whichever no entry and no file has taken.
    fn free_name(&self, list: &str, stem: &str) -> String {
        let is_free = |name: &String| {
            let is_file = |path: &String| path.rsplit('/').next().and_then(|file| file.split('.').next()) == Some(name);
            self.entries(list).all(|entry| !name_of(entry).eq_ignore_ascii_case(name))
                && !self.files.keys().any(is_file)
        };
        names::first_free(stem, "", is_free)
    }

    fn write(&mut self, path: &str, typed: &str) {
        self.files.insert(path.to_owned(), as_file(typed).as_bytes().into());
        let noted = text_of(&self.files, EMPTIED);
        if typed.trim().is_empty() && noted.lines().all(|line| line != path) {
            self.files.insert(EMPTIED.to_owned(), format!("{noted}{path}\n").as_bytes().into());
        }
    }
}

/// With plain line feeds, of which one ends it.
pub fn as_file(typed: &str) -> String {
    text::lines(typed.trim_end_matches(['\r', '\n'])).flat_map(|line| [line, "\n"]).collect()
}

/// It is empty if there is no such file.
pub fn text_of(files: &Folder, path: &str) -> String {
    files.get(path).map(|bytes| as_file(&text::decode(bytes))).unwrap_or_default()
}

/// Whether a file can be shown and typed in without harm to it.
pub fn is_text(bytes: &[u8]) -> bool {
    const LONGEST: usize = 256 << 10;
    bytes.len() <= LONGEST && !text::decode(bytes).contains([char::REPLACEMENT_CHARACTER, '\0'])
}

fn name_of(entry: &Table) -> String {
    plain(entry.get("name").or_else(|| entry.get("id")))
}

/// A text or a number, without quotes.
fn plain(item: Option<&Item>) -> String {
    let Some(value) = item.and_then(Item::as_value) else { return String::new() };
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned).trim().to_owned()
}

fn translations(item: Option<&Item>) -> std::collections::BTreeMap<String, String> {
    match item.and_then(Item::as_table_like) {
        Some(table) => table.iter().map(|(tag, words)| (language_tag(tag), plain(Some(words)))).collect(),
        None => item.map(|words| ("en".to_owned(), plain(Some(words)))).into_iter().collect(),
    }
}

fn set_translation(table: &mut Table, key: &str, language: &str, words: &str) {
    let mut texts = translations(table.get(key));
    texts.insert(language.to_owned(), words.trim().to_owned());
    texts.retain(|_, words| !words.is_empty());
    table.insert(key, value(InlineTable::from_iter(texts)));
}
