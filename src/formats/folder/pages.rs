//! `statement.LANG.md` and `editorial.LANG.md`.

use std::collections::BTreeMap;

use super::manifest::{Manifest, language_tag};
use crate::formats::Tree;
use crate::formats::statement::figures::Figures;
use crate::formats::statement::markdown as html;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::problem::description::{Content, Page};

const LONGEST_TITLE: usize = 200;

pub fn is_page(path: &str) -> bool {
    language_of(path, "statement").or_else(|| language_of(path, "editorial")).is_some()
}

/// A page without a language in its name is taken for English.
fn language_of(path: &str, kind: &str) -> Option<String> {
    let is_tag =
        |tag: &str| !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    match path.to_ascii_lowercase().split('.').collect::<Vec<_>>()[..] {
        [name, "md"] if name == kind => Some("en".into()),
        [name, tag, "md"] if name == kind && is_tag(tag) => Some(language_tag(tag)),
        _ => None,
    }
}

/// The Markdown of each page of one kind, by language.
fn sources(tree: &mut Tree, kind: &str) -> Result<BTreeMap<String, String>> {
    let mut paths = BTreeMap::<String, String>::new();
    for path in tree.paths() {
        let Some(language) = language_of(path, kind) else { continue };
        if let Some(other) = paths.insert(language, path.to_owned()) {
            return Err(Error::invalid(msg!("pages-same-language", one = other, other = path)));
        }
    }
    paths.into_iter().map(|(language, path)| Ok((language, tree.read_text(&path)?))).collect()
}

pub fn read(
    manifest: &Manifest,
    tree: &mut Tree,
    figures: &mut Figures,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Page>> {
    let titles = manifest.translations("title", &manifest.keys.title, LONGEST_TITLE)?;
    let mut statements = sources(tree, "statement")?;
    if statements.is_empty() {
        warnings.push(msg!("no-statement", path = "statement.en.md"));
        statements.extend(titles.keys().map(|language| (language.clone(), String::new())));
    }
    let mut editorials = BTreeMap::new();
    for (language, markdown) in sources(tree, "editorial")? {
        let unsafe_html = html::from_markdown(&markdown, warnings);
        editorials.insert(language, figures.sanitise_with_pictures_inside(&unsafe_html, tree, warnings));
    }
    let mut pages = Vec::new();
    for (language, markdown) in statements {
        let unsafe_html = html::from_markdown(&markdown, warnings);
        pages.push(Page {
            title: nearest(&titles, &language).cloned().unwrap_or_default(),
            html: figures.sanitise(&unsafe_html, warnings) + &figures.attachment_links(tree),
            editorial_html: nearest(&editorials, &language).cloned(),
            language: language.clone(),
        });
        figures.keep(&format!("problem.{language}.md"), Content::Text(markdown));
    }
    Ok(pages)
}

/// In this language, or else in its other script, in English, or in any.
fn nearest<'a>(texts: &'a BTreeMap<String, String>, language: &str) -> Option<&'a String> {
    let nearness = |tag: &str| (tag == language, tag.get(..2) == language.get(..2), tag == "en");
    texts.iter().max_by_key(|(tag, _)| nearness(tag)).map(|(_, text)| text)
}
