//! A package's statements and solutions, in each of its languages.

use std::collections::BTreeMap;

use super::config::Config;
use crate::formats::Tree;
use crate::formats::reader::{Reader, Texts};
use crate::formats::statement::{Markup, Source, latex};
use crate::foundation::error::Result;
use crate::problem::description::Page;

pub fn read(reader: &mut Reader<'_>, config: &Config) -> Result<Vec<Page>> {
    let folder = if reader.tree.has_folder("statement") { "statement" } else { "problem_statement" };
    let mut statements = sources(reader.tree, &format!("{folder}/problem."), config)?;
    // DOMjudge has a finished statement at the top, which is in no stated language.
    if statements.len() <= 1 {
        for source in sources(reader.tree, "problem.", config)?.into_values().flatten() {
            let language = statements.keys().next().map_or("en", String::as_str).to_owned();
            statements.entry(language).or_default().push(source);
        }
    }
    let editorials = sources(reader.tree, "solution/solution.", config)?;

    let mut titles = config.titles.clone();
    for (language, sources) in &statements {
        let tex = sources.iter().find(|source| source.markup == Markup::Latex);
        if let Some(title) = tex.and_then(|tex| latex::title(&tex.text)).filter(|title| !title.is_empty()) {
            titles.entry(language.clone()).or_insert(title);
        }
    }
    let pages = reader
        .pages(Texts { parts: BTreeMap::new(), titles, statements, editorials }, &format!("{folder}/problem.en.md"))?;
    reader.typesetter.keep_figures(reader.tree, folder);
    Ok(pages)
}

/// The files that are named as `problem.tex` and `problem.sv.md` are after the prefix `problem.`.
fn sources(tree: &Tree, prefix: &str, config: &Config) -> Result<BTreeMap<String, Vec<Source>>> {
    let mut by_language = BTreeMap::<String, Vec<Source>>::new();
    for path in tree.paths() {
        let Some(rest) = path.strip_prefix(prefix) else { continue };
        let language = rest.rsplit_once('.').map_or("en", |(language, _)| language);
        let is_tag = language.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if is_tag && Markup::of(path).is_some() {
            let mut source = Source::read(tree, path)?;
            // The samples stand under the statement.
            source.text =
                config.fill_in(&source.text).replace("{{nextsample}}", "").replace("{{remainingsamples}}", "");
            by_language.entry(language.to_owned()).or_default().push(source);
        }
    }
    Ok(by_language)
}
