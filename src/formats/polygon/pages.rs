//! A Polygon package's statements and tutorials, which come as web pages, LaTeX and PDF.

use std::collections::BTreeMap;

use super::xml::{Document, Problem};
use crate::formats::Tree;
use crate::formats::reader::{Reader, Texts};
use crate::formats::statement::{Markup, Source};
use crate::foundation::error::Result;
use crate::foundation::names;
use crate::problem::description::Page;

const LANGUAGE_TAGS: [(&str, &str); 12] = [
    ("english", "en"),
    ("chinese", "zh"),
    ("russian", "ru"),
    ("ukrainian", "uk"),
    ("spanish", "es"),
    ("portuguese", "pt"),
    ("french", "fr"),
    ("german", "de"),
    ("polish", "pl"),
    ("japanese", "ja"),
    ("korean", "ko"),
    ("vietnamese", "vi"),
];
/// Polygon's pages say with classes what ours say with elements.
const ELEMENTS: [(&str, &str); 5] = [
    (".section-title", "h2"),
    (".tex-font-style-bf", "strong"),
    (".tex-font-style-it", "em"),
    (".tex-font-style-tt", "code"),
    (".tex-font-style-underline", "u"),
];

pub fn read(reader: &mut Reader<'_>, problem: &Problem) -> Result<Vec<Page>> {
    let texts = Texts {
        parts: BTreeMap::new(),
        titles: problem.names.items.iter().map(|name| (tag(&name.language), name.value.clone())).collect(),
        statements: sources(reader.tree, &problem.statements.items)?,
        editorials: sources(reader.tree, &problem.tutorials.items)?,
    };
    reader.pages(texts, "statements/english/problem.tex")
}

fn tag(language: &str) -> String {
    let known = LANGUAGE_TAGS.into_iter().find(|(name, _)| *name == language);
    known.map_or_else(|| names::to_slug(language), |(_, tag)| tag.to_owned())
}

/// A package that has been through git has often lost its hidden `.html` folder.
fn sources(tree: &mut Tree, documents: &[Document]) -> Result<BTreeMap<String, Vec<Source>>> {
    let mut by_language = BTreeMap::<String, Vec<Source>>::new();
    for document in documents {
        if !tree.has(&document.path) {
            continue;
        }
        let stated = encoding_rs::Encoding::for_label(document.charset.as_bytes());
        let is_text = Markup::of(&document.path) != Some(Markup::Pdf);
        if let Some(encoding) = stated.filter(|encoding| is_text && *encoding != encoding_rs::UTF_8) {
            let bytes = tree.read(&document.path)?;
            tree.put(&document.path, &encoding.decode(&bytes).0);
        }
        let mut source = Source::read(tree, &document.path)?;
        if source.markup == Markup::Html {
            source.text = mend_page(&source.text);
        }
        by_language.entry(tag(&document.language)).or_default().push(source);
    }
    Ok(by_language)
}

/// Our page has the title and the samples itself, and the limits are not for an output-only judge.
fn mend_page(html: &str) -> String {
    let page = dom_query::Document::from(html);
    page.select(".header, .sample-tests").remove();
    for (class, element) in ELEMENTS {
        page.select(class).rename(element);
    }
    page.html().to_string()
}
