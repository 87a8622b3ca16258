//! Hydro's statements, which hold their samples as blocks of code.

use dom_query::Document;

use crate::formats::reader::{Reader, Texts, language_of, written_test};
use crate::formats::statement::{Source, markdown};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::names;
use crate::problem::description::{Page, TestPlan};

pub fn read(reader: &mut Reader<'_>, title: Option<String>, tests: &[TestPlan]) -> Result<(Vec<Page>, Vec<TestPlan>)> {
    let mut texts = Texts::default();
    let mut samples: Vec<TestPlan> = Vec::new();
    let mut shown = Vec::new();
    let paths: Vec<String> =
        reader.tree.paths().filter(|path| stated_language(path).is_some()).map(str::to_owned).collect();
    for path in paths {
        let mut source = Source::read(reader.tree, &path)?;
        source.text = with_local_files(&source.text);
        for (number, input, answer) in samples_in(&source.text) {
            // Each language may have the same samples.
            if !shown.contains(&(input.clone(), answer.clone())) {
                let is_free =
                    |name: &String| tests.iter().chain(&samples).all(|test| !test.name.eq_ignore_ascii_case(name));
                let name = names::first_free(&format!("sample-{number}"), "-", is_free);
                samples.push(TestPlan { is_sample: true, ..written_test(reader.tree, name, &input, &answer) });
                shown.push((input, answer));
            }
            reader.typesetter.shown_apart.extend(blocks(number));
        }
        let language = match stated_language(&path).unwrap_or_default() {
            "" => language_of(&source.text, Language::SimplifiedChinese).tag().to_owned(),
            stated => stated.trim_start_matches('_').replace('_', "-"),
        };
        texts.statements.insert(language, vec![source]);
    }
    let language = texts.statements.keys().next().map_or("en", String::as_str);
    texts.titles.extend(title.map(|title| (language.to_owned(), title)));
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

/// Selectors for a sample's input and answer.
fn blocks(number: u32) -> [String; 2] {
    ["input", "output"].map(|role| format!("pre:has(> code.language-{role}{number})"))
}

/// The number, the input and the answer of each that has both.
fn samples_in(statement: &str) -> Vec<(u32, String, String)> {
    let page = Document::from(markdown::to_html(statement));
    let sample = |number| {
        let [input, answer] = blocks(number).map(|selector| page.select(&selector));
        (input.length() == 1 && answer.length() == 1).then(|| (number, input.text().into(), answer.text().into()))
    };
    (1..).map_while(sample).collect()
}
