//! ZeroJudge's exports: one JSON file for each problem.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::reader::{Reader, Texts, cannot_honour, language_of, written_test};
use super::statement::Source;
use super::tree::last_name;
use super::{Tree, programs};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::problem::compare::Comparison;
use crate::problem::description::{Description, Page, TestPlan};
use crate::problem::programs::Definition;

pub const MANIFEST: &str = "problem.zjson";
const STATEMENT: &str = "statement.html";
const ENDING: &str = ".zjson";
/// These only concern a contestant's program, or how ZeroJudge lists a problem.
const IGNORED_KEYS: &str = "problemid locale comment reference display difficulty backgrounds keywords sortable timelimits \
    memorylimit inserttime updatetime testfilelength errmsg_visible specialjudge_code specialjudge_language";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Export {
    title: String,
    author: String,
    content: String,
    theinput: String,
    theoutput: String,
    hint: String,
    sampleinput: String,
    sampleoutput: String,
    testinfiles: Vec<String>,
    testoutfiles: Vec<String>,
    scores: Vec<f64>,
    judgemode: String,
    samplecode: String,
    /// Of the sample code.
    language: String,
    problemimages: Vec<Image>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Image {
    id: u64,
    filetype: String,
    /// In base64, twice.
    filebytes: String,
}

pub fn is_export(path: &str) -> bool {
    path.ends_with(ENDING)
}

/// Where an export stands in a folder of its own. `None` for any other file.
pub fn in_own_folder(path: &str) -> Option<String> {
    let stem = path.strip_suffix(ENDING).filter(|_| last_name(path) != MANIFEST)?;
    Some(format!("{stem}/{MANIFEST}"))
}

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let path = format!("{}{ENDING}", reader.tree.name);
    let export: Export = serde_json::from_str(&text::decode(&reader.tree.read(MANIFEST)?))
        .map_err(|error| Error::invalid(error.to_string()).at(&path))?;
    let unknown = export.others.keys().filter(|key| !IGNORED_KEYS.split_whitespace().any(|known| known == *key));
    reader.warnings.extend(unknown.map(|key| msg!("icpc-key-unknown", path = path, key = text::quote(key))));
    let comparison = match export.judgemode.as_str() {
        "Tolerant" => Comparison::TRIMMED_LINES,
        "Strictly" => {
            reader.warnings.push(msg!("strict-is-lenient"));
            Comparison::EXACT_LINES
        }
        other => return Err(cannot_honour(&path, "judgemode", other)),
    };
    let mut tests = tests(reader.tree, &export).map_err(|error| error.at(&path))?;
    tests.iter_mut().for_each(|test| test.comparison = comparison);
    let programs = programs::foreign(reader.tree, Definition::default(), Vec::new(), &tests)?;
    let claims = Vec::from_iter(sample_code(reader.tree, &export).map(|path| (path, true)));
    let solutions = programs::solutions(reader.tree, claims, Vec::new());
    let pages = pages(reader, &export)?;
    Ok(Description { origin: export.author, pages, programs, tests, solutions, ..Description::default() })
}

fn tests(tree: &mut Tree, export: &Export) -> Result<Vec<TestPlan>> {
    let Export { testinfiles: inputs, testoutfiles: answers, scores, .. } = export;
    if inputs.is_empty() || inputs.len() != answers.len() || inputs.len() != scores.len() {
        let counts = msg!("zerojudge-counts", inputs = inputs.len(), answers = answers.len(), scores = scores.len());
        return Err(Error::invalid(counts));
    }
    let mut tests = Vec::new();
    if !export.sampleoutput.trim().is_empty() {
        let sample = written_test(tree, "sample".to_owned(), &export.sampleinput, &export.sampleoutput);
        tests.push(TestPlan { is_sample: true, ..sample });
    }
    for (index, score) in scores.iter().enumerate() {
        let points = Points::try_from(*score).map_err(Error::invalid)?;
        tests.push(TestPlan { points, ..written_test(tree, (index + 1).to_string(), &inputs[index], &answers[index]) });
    }
    Ok(tests)
}

fn sample_code(tree: &mut Tree, export: &Export) -> Option<String> {
    let path = match export.language.as_str() {
        _ if export.samplecode.trim().is_empty() => return None,
        "C" => "samplecode.c",
        "CPP" => "samplecode.cpp",
        "PYTHON" => "samplecode.py",
        _ => return None,
    };
    tree.put(path, &export.samplecode);
    Some(path.to_owned())
}

/// An export's `locale` is that of its author's browser, so the text says which language it is in.
fn pages(reader: &mut Reader<'_>, export: &Export) -> Result<Vec<Page>> {
    let language = language_of(&format!("{}{}", export.content, export.theinput), Language::TraditionalChinese);
    let mut html = export.content.clone();
    for (heading, part) in
        [(msg!("input"), &export.theinput), (msg!("output"), &export.theoutput), (msg!("statement-hint"), &export.hint)]
    {
        if !part.trim().is_empty() {
            html += &format!("<h2>{}</h2>{part}", heading.say(language));
        }
    }
    reader.tree.put(STATEMENT, &html);
    let mut source = Source::read(reader.tree, STATEMENT)?;
    let page = dom_query::Document::from(source.text.as_str());
    for image in &export.problemimages {
        let decoded = BASE64_STANDARD.decode(&image.filebytes).and_then(|once| BASE64_STANDARD.decode(once));
        let Ok(bytes) = decoded else { continue };
        let name = format!("{}.{}", image.id, last_name(&image.filetype));
        reader.tree.put_bytes(&name, &bytes);
        page.select(&format!("img[src$='ShowImage?id={}']", image.id)).set_attr("src", &name);
    }
    source.text = page.html().to_string();
    let tag = || language.tag().to_owned();
    let texts = Texts {
        titles: [(tag(), export.title.clone())].into(),
        statements: [(tag(), vec![source])].into(),
        ..Texts::default()
    };
    reader.pages(texts, MANIFEST)
}
