//! `statement.LANG.md`, `editorial.LANG.md`, and the statements of parts, which are named after their tests.

use std::collections::BTreeMap;

use super::manifest::as_text;
use super::manifest::{Manifest, language_tag};
use crate::formats::Tree;
use crate::formats::reader::{LONGEST_TITLE, Reader, Texts};
use crate::formats::statement::Source;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::problem::description::{Attachment, Content, Page, STARTER};
use crate::problem::programs::Definition;

pub fn is_page(path: &str) -> bool {
    language_of(path, "statement").or_else(|| language_of(path, "editorial")).is_some()
}

/// A page without a language in its name is taken for English.
pub(super) fn language_of(path: &str, kind: &str) -> Option<String> {
    let is_tag =
        |tag: &str| !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    match path.to_ascii_lowercase().strip_prefix(&kind.to_ascii_lowercase())?.split('.').collect::<Vec<_>>()[..] {
        ["", "md"] => Some("en".into()),
        ["", tag, "md"] if is_tag(tag) => Some(language_tag(tag)),
        _ => None,
    }
}

/// The source of each page of one kind, by language.
fn sources(tree: &Tree, kind: &str) -> Result<BTreeMap<String, Source>> {
    let mut paths = BTreeMap::<String, String>::new();
    for path in tree.paths() {
        let Some(language) = language_of(path, kind) else { continue };
        if let Some(other) = paths.insert(language, path.to_owned()) {
            return Err(Error::invalid(msg!("pages-same-language", one = other, other = path)));
        }
    }
    paths.into_iter().map(|(language, path)| Ok((language, Source::read(tree, &path)?))).collect()
}

pub fn read(manifest: &Manifest, reader: &mut Reader<'_>) -> Result<Vec<Page>> {
    let titles = manifest.translations("title", &manifest.keys.title, LONGEST_TITLE)?;
    let by_language =
        |sources: BTreeMap<String, Source>| sources.into_iter().map(|(tag, source)| (tag, vec![source])).collect();
    let statements = by_language(sources(reader.tree, "statement")?);
    let editorials = by_language(sources(reader.tree, "editorial")?);
    let mut parts = BTreeMap::new();
    for test in manifest.keys.tests.get_ref().iter().filter(|test| test.after.is_some()) {
        let name = as_text(&test.name);
        parts.insert(name.clone(), by_language(sources(reader.tree, &name)?));
    }
    reader.pages(Texts { titles, statements, editorials, parts }, "statement.en.md")
}

/// The path of the starter code, if there is any.
pub fn starter(manifest: &Manifest, tree: &Tree, definition: &Definition) -> Result<Option<String>> {
    let Some(typed) = &manifest.keys.starter else { return Ok(None) };
    let path = manifest.file(tree, "starter", typed.span(), typed.get_ref())?;
    if !path.to_lowercase().ends_with(".py") || definition.needed_paths().contains(&*path) {
        return Err(manifest.error("starter", typed.span(), msg!("starter-unfit")));
    }
    Ok(Some(path))
}

pub fn as_attachment(tree: &Tree, starter: &str) -> Result<Attachment> {
    Ok(Attachment { name: STARTER.to_owned(), content: Content::Text(tree.read_text(starter)?), is_public: true })
}
