//! `problem.toml` as it is written, with the place of each value, so that an error can name its line and key.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::MANIFEST;
use crate::formats::{Tree, tree};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::site_tag;
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::text::{self, quote};
use crate::problem::compare::Comparison;

/// People add these at the end of the file, where TOML takes them for keys of the last table.
const TOP_KEYS: [&str; 11] = [
    "title",
    "origin",
    "starter",
    "solver",
    "validator",
    "checker",
    "compare",
    "drawer",
    "answers",
    "count_first",
    "last_line",
];

pub struct Manifest {
    pub keys: Keys,
    source: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    pub title: Spanned<Value>,
    #[serde(default)]
    pub origin: String,
    pub starter: Option<Spanned<String>>,
    pub solver: Option<Spanned<String>>,
    pub validator: Option<Spanned<String>>,
    pub checker: Option<Spanned<Value>>,
    pub compare: Option<Spanned<String>>,
    pub drawer: Option<Spanned<String>>,
    pub answers: Option<Spanned<String>>,
    #[serde(default)]
    pub count_first: bool,
    pub last_line: Option<Spanned<Value>>,
    #[serde(default)]
    pub limits: LimitKeys,
    pub tests: Spanned<Vec<TestKeys>>,
    #[serde(default)]
    pub groups: Vec<GroupKeys>,
    #[serde(default)]
    pub mistakes: Vec<MistakeKeys>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitKeys {
    pub time: Option<Spanned<Value>>,
    pub memory: Option<Spanned<Value>>,
    pub output: Option<Spanned<Value>>,
    pub scratch: Option<Spanned<Value>>,
    pub processes: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestKeys {
    pub name: Spanned<Value>,
    pub points: Option<Spanned<Points>>,
    pub file: Option<Spanned<String>>,
    pub generator: Option<Spanned<String>>,
    pub scoring: Option<Spanned<String>>,
    pub best_known: Option<Spanned<f64>>,
    pub group: Option<Spanned<Value>>,
    pub runs: Option<Spanned<Value>>,
    pub after: Option<Spanned<Value>>,
    pub solver: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupKeys {
    pub name: Spanned<Value>,
    pub points: Points,
    pub combine: Option<Spanned<String>>,
    #[serde(default)]
    pub requires: Vec<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MistakeKeys {
    pub id: Spanned<String>,
    pub program: Spanned<String>,
    pub hint: Spanned<Value>,
}

impl Manifest {
    pub fn read(tree: &Tree) -> Result<Self> {
        // Text that was copied from a page may have no-break spaces round its keys.
        let source = tree.read_text(MANIFEST)?.replace(['\u{a0}', '\u{202f}'], " ");
        match toml::from_str(&source) {
            Ok(keys) => Ok(Self { keys, source }),
            Err(error) => Err(unreadable(&source, &error)),
        }
    }

    /// An error about the value that stands at `span`.
    pub fn error(&self, key: &str, span: Range<usize>, cause: impl Into<Message>) -> Error {
        let line = text::line_number(&self.source, span.start);
        Error::invalid(cause).within(msg!("manifest-key", file = MANIFEST, line = line, key = key))
    }

    /// The path of a file that the folder has.
    pub fn file(&self, tree: &Tree, key: &str, span: Range<usize>, typed: &str) -> Result<String> {
        let path = tree::resolve("", &typed.trim().replace('\\', "/")).unwrap_or_default();
        if tree.has(&path) {
            return Ok(path);
        }
        let cause = match tree.paths().find(|other| other.eq_ignore_ascii_case(&path)) {
            Some(namesake) => msg!("manifest-file-case", path = quote(typed), namesake = quote(namesake)),
            // TOML reads a backslash before some letters as a control character.
            None if typed.contains(char::is_control) => msg!("manifest-backslash"),
            None => msg!("manifest-file-missing", path = quote(typed)),
        };
        Err(self.error(key, span, cause))
    }

    /// One of several words, in any letter case.
    pub fn choice<T: Copy>(&self, key: &str, span: Range<usize>, typed: &str, choices: &[(&str, T)]) -> Result<T> {
        if let Some((_, chosen)) = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed.trim())) {
            return Ok(*chosen);
        }
        let known = text::list(choices.iter().map(|(word, _)| word));
        Err(self.error(key, span, msg!("manifest-choice", word = quote(typed), known = known)))
    }

    /// A text for all languages, or a table of them by language tag.
    pub fn translations(&self, key: &str, value: &Spanned<Value>, longest: usize) -> Result<BTreeMap<String, String>> {
        let refusal = || self.error(key, value.span(), msg!("manifest-translations", most = longest));
        let table = match value.get_ref() {
            Value::Table(table) => table.clone(),
            single => toml::Table::from_iter([("en".to_owned(), single.clone())]),
        };
        let mut texts = BTreeMap::new();
        for (tag, words) in table {
            let words = words.as_str().map(str::trim).filter(|words| (1..=longest).contains(&words.chars().count()));
            texts.insert(language_tag(&tag), words.ok_or_else(refusal)?.to_owned());
        }
        if texts.is_empty() { Err(refusal()) } else { Ok(texts) }
    }
}

/// A plain folder may have a `problem.toml` that says nothing but how to compare.
pub fn only_comparison(tree: &Tree) -> Result<Option<Comparison>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct PlainKeys {
        compare: String,
    }
    let Ok(PlainKeys { compare }) = toml::from_str(&tree.read_text(MANIFEST)?) else { return Ok(None) };
    compare.parse().map(Some).map_err(|cause: String| Error::invalid(cause).at(MANIFEST))
}

pub fn language_tag(typed: &str) -> String {
    site_tag(&typed.to_ascii_lowercase()).to_owned()
}

/// A number is taken as it would be in quotes.
pub fn as_text(value: &Spanned<Value>) -> String {
    match value.get_ref() {
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

fn unreadable(source: &str, error: &toml::de::Error) -> Error {
    let Some(span) = error.span().filter(|span| *span != (0..0)) else {
        return Error::invalid(error.message()).at(MANIFEST);
    };
    let number = text::line_number(source, source.floor_char_boundary(span.start));
    let line = text::lines(source).nth(number - 1).unwrap_or_default();
    let key = line.split('=').next().unwrap_or_default().trim();
    let cause = match line {
        _ if line.contains(['“', '”', '‘', '’']) && !line.contains('"') => msg!("manifest-curly-quotes"),
        _ if line.contains('\\') => msg!("manifest-backslash"),
        _ if key == "points" && line.contains('"') => msg!("manifest-points"),
        _ if TOP_KEYS.contains(&key) && error.message().starts_with("unknown field") => msg!("manifest-key-too-low"),
        _ => error.message().into(),
    };
    Error::invalid(cause).within(msg!("manifest-key", file = MANIFEST, line = number, key = quote(key)))
}
