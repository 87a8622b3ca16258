//! Hydro's statements, which hold their samples as blocks of code.

use dom_query::Document;

use crate::formats::Tree;
use crate::formats::reader::{Reader, Texts, language_of, written_test};
use crate::formats::statement::{Source, markdown};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::problem::description::{Page, TestPlan};

/// The samples stand under the statement, and a heading may have had nothing else under it.
const SHOWN_APART: &[&str] = &[
    "pre:has(> code[class^=language-input]), pre:has(> code[class^=language-output])",
    "h2:has(+ h2), body > h2:last-child",
];

pub fn read(reader: &mut Reader<'_>, title: Option<String>) -> Result<(Vec<Page>, Vec<TestPlan>)> {
    let mut texts = Texts::default();
    let mut samples = Vec::new();
    let paths: Vec<String> =
        reader.tree.paths().filter(|path| stated_language(path).is_some()).map(str::to_owned).collect();
    for path in paths {
        let mut source = Source::read(reader.tree, &path)?;
        source.text = with_local_files(&source.text);
        if samples.is_empty() {
            samples = samples_in(reader.tree, &source.text);
        }
        let language = match stated_language(&path).unwrap_or_default() {
            "" => language_of(&source.text, Language::SimplifiedChinese).tag().to_owned(),
            stated => stated.trim_start_matches('_').replace('_', "-"),
        };
        texts.statements.insert(language, vec![source]);
    }
    let language = texts.statements.keys().next().map_or("en", String::as_str);
    texts.titles.extend(title.map(|title| (language.to_owned(), title)));
    if !samples.is_empty() {
        reader.typesetter.shown_apart = SHOWN_APART;
    }
    Ok((reader.pages(texts, "problem_zh.md")?, samples))
}

/// Such as `_zh` for `problem_zh.md`.
fn stated_language(path: &str) -> Option<&str> {
    path.strip_prefix("problem")?.strip_suffix(".md").filter(|tag| !tag.contains('/'))
}

/// `file://NAME` is a file that comes with the problem, and `@[pdf](…)` shows one.
fn with_local_files(statement: &str) -> String {
    let mut pieces = statement.split("file://");
    let mut mended = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (address, rest) = piece.split_at(piece.find([')', '"', '\'', '>', '\n']).unwrap_or(piece.len()));
        let name = address.split('?').next().unwrap_or_default();
        mended += &format!("additional_file/{name}{rest}");
    }
    mended.replace("@[pdf](", "[PDF](")
}

fn samples_in(tree: &mut Tree, statement: &str) -> Vec<TestPlan> {
    let page = Document::from(markdown::to_html(statement));
    let mut samples = Vec::new();
    for block in page.select("pre > code[class^=language-input]").nodes() {
        let class = block.attr_or("class", "");
        let Ok(number) = class.trim_start_matches("language-input").parse::<u32>() else { continue };
        let answer = page.select_single(&format!("pre > code.language-output{number}"));
        let name = format!("sample-{}", samples.len() + 1);
        samples.push(TestPlan { is_sample: true, ..written_test(tree, name, &block.text(), &answer.text()) });
    }
    samples
}
