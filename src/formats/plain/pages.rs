//! Finds a plain folder's statement and editorial by their names.

use std::collections::BTreeMap;

use crate::formats::Tree;
use crate::formats::reader::{LONGEST_TITLE, Reader, Texts};
use crate::formats::statement::{Markup, Source};
use crate::formats::tree::last_name;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::description::Page;

const STATEMENT_WORDS: [&str; 10] =
    ["statement", "problem", "description", "task", "enunciado", "readme", "題目", "题目", "題面", "题面"];
const EDITORIAL_WORDS: [&str; 7] = ["solution", "editorial", "tutorial", "analysis", "題解", "题解", "解答"];

pub fn read(reader: &mut Reader<'_>) -> Result<Vec<Page>> {
    let documents: Vec<&str> =
        reader.tree.paths().filter(|path| !path.contains('/') && Markup::of(path).is_some()).collect();
    let (editorials, others): (Vec<&str>, Vec<&str>) =
        documents.into_iter().partition(|path| has_any(path, &EDITORIAL_WORDS));
    let statements = statements(&others, &reader.tree.name, &mut reader.warnings);
    let mut texts = Texts {
        parts: BTreeMap::new(),
        titles: BTreeMap::new(),
        statements: by_language(reader.tree, &statements)?,
        editorials: by_language(reader.tree, &editorials)?,
    };
    for (language, sources) in &mut texts.statements {
        texts.titles.extend(sources.iter_mut().find_map(take_title).map(|title| (language.clone(), title)));
    }
    reader.pages(texts, "statement.md")
}

pub fn is_named_statement(path: &str) -> bool {
    STATEMENT_WORDS.iter().any(|word| last_name(path).to_lowercase().starts_with(word))
}

fn has_any(path: &str, words: &[&str]) -> bool {
    words.iter().any(|word| path.to_lowercase().contains(word))
}

/// A document with another name may be the solution, so it is only shown if it is the folder's only one.
fn statements<'a>(documents: &[&'a str], folder: &str, warnings: &mut Vec<Message>) -> Vec<&'a str> {
    for word in STATEMENT_WORDS.into_iter().chain([&*format!("{}.", folder.to_lowercase())]) {
        let named: Vec<&str> = documents.iter().copied().filter(|path| path.to_lowercase().starts_with(word)).collect();
        if !named.is_empty() {
            return named;
        }
    }
    // A text file is as often a test.
    let unnamed: Vec<&str> = documents.iter().copied().filter(|path| Markup::of(path) != Some(Markup::Text)).collect();
    if unnamed.len() > 1 {
        warnings.push(msg!("plain-which-statement", files = text::list(&unnamed)));
        return Vec::new();
    }
    unnamed
}

/// A name such as `statement.zh.md` or `problem_zh.md` says its language. Any other is taken for English.
fn by_language(tree: &Tree, paths: &[&str]) -> Result<BTreeMap<String, Vec<Source>>> {
    let mut sources = BTreeMap::<String, Vec<Source>>::new();
    for path in paths {
        let stem = path.rsplit_once('.').map_or(*path, |(stem, _)| stem);
        let language = stem.split_once(['.', '_']).and_then(|(_, tag)| Language::from_tag(&tag.replace('_', "-")));
        sources.entry(language.unwrap_or_default().tag().to_owned()).or_default().push(Source::read(tree, path)?);
    }
    Ok(sources)
}

/// A heading that opens a Markdown statement, and is the only one of its rank, is the problem's title.
fn take_title(source: &mut Source) -> Option<String> {
    let (first, rest) = text::split_line(source.text.trim_start());
    let title = first.strip_prefix("# ")?.trim().to_owned();
    if source.markup != Markup::Markdown || rest.contains("\n# ") || title.chars().count() > LONGEST_TITLE {
        return None;
    }
    // Warnings name the lines of the file.
    source.text = "\n".repeat(source.text.lines().count() - rest.lines().count()) + rest;
    Some(title)
}
