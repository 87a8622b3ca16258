//! `problems/<slug>/`: a built-in problem's manifest, statements and sample, as a description.

use std::collections::BTreeMap;

use pulldown_cmark::{Options, Parser};
use serde::Deserialize;

use super::Builtin;
use crate::foundation::embedded::{PROBLEMS, files_under, problem_file};
use crate::foundation::error::{Error, Result};
use crate::foundation::points::Points;
use crate::problem::compare::Comparison;
use crate::problem::description::{Description, Files, Page, TestPlan, TestSource};
use crate::problem::{Part, Recipe};
use crate::scoring::Scoring;

#[derive(Clone, Copy)]
pub struct Folder {
    slug: &'static str,
    figure: fn(&str) -> Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    /// By language tag.
    title: BTreeMap<String, String>,
    origin: String,
    tests: Vec<ManifestTest>,
}

/// A test is either a fixed public `file`, or generated from `parts`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestTest {
    name: String,
    points: Points,
    file: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    parts: Vec<Part>,
}

impl Folder {
    pub(super) fn of<P: Builtin>() -> Self {
        Self { slug: P::SLUG, figure: P::figure }
    }

    /// `seed` replaces the seeds in the manifest.
    pub fn description(&self, seed: Option<u64>) -> Result<Description> {
        let manifest = self.manifest();
        let mut pages = Vec::new();
        for (language, title) in manifest.title {
            let editorial = problem_file(self.slug, &format!("editorial.{language}.md"));
            pages.push(Page {
                parts: Default::default(),
                html: self.html(&self.text(&format!("statement.{language}.md"))?)?,
                editorial_html: editorial.map(|markdown| self.html(&markdown)).transpose()?,
                language,
                title,
            });
        }
        Ok(Description {
            solutions: Vec::new(),
            embargo_until: None,
            slug: self.slug.to_owned(),
            origin: manifest.origin,
            is_builtin: true,
            lacks_statement: false,
            pages,
            attachments: Vec::new(),
            programs: None,
            tests: self.tests(seed),
            warnings: Vec::new(),
        })
    }

    pub fn tests(&self, seed: Option<u64>) -> Vec<TestPlan> {
        self.manifest().tests.into_iter().map(|test| test.plan(seed)).collect()
    }

    /// What an exported package needs beside the tests, by its path there: a validator and a solution.
    pub fn package_files(&self) -> BTreeMap<String, Vec<u8>> {
        let files = PROBLEMS.get_dir(format!("{}/package", self.slug)).into_iter().flat_map(files_under);
        files.map(|(path, bytes)| (path, bytes.to_vec())).collect()
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let missing = || Error::internal(format!("problems/{}/{name} is missing", self.slug));
        problem_file(self.slug, name).ok_or_else(missing)
    }

    pub(super) fn recipes(&self) -> Vec<Recipe> {
        self.tests(None).iter().filter_map(|test| test.source.recipe().cloned()).collect()
    }

    fn manifest(&self) -> Manifest {
        let source = self.text("problem.toml").expect("every built-in problem has a manifest");
        toml::from_str(&source).expect("the manifests that are compiled in can be read")
    }

    /// Puts the drawings into a page that was typeset from an edited source, where each is a paragraph of its own.
    pub fn with_figures(&self, html: &str) -> String {
        let figure = |line: &str| {
            let (name, caption) = line.strip_prefix("<p>{{figure ")?.strip_suffix("}}</p>")?.split_once(' ')?;
            Some(format!("<figure>{}<figcaption>{caption}</figcaption></figure>", (self.figure)(name)?))
        };
        html.lines().map(|line| figure(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
    }

    /// A line `{{figure NAME CAPTION}}` becomes the problem's drawing of that name.
    fn html(&self, source: &str) -> Result<String> {
        let mut markdown = String::new();
        for line in source.lines() {
            match line.strip_prefix("{{figure ").and_then(|rest| rest.strip_suffix("}}")?.split_once(' ')) {
                Some((name, caption)) => {
                    let missing = || Error::internal(format!("{} has no figure {name}", self.slug));
                    let svg = (self.figure)(name).ok_or_else(missing)?;
                    markdown += &format!("<figure>{svg}<figcaption>{caption}</figcaption></figure>");
                }
                None => markdown += line,
            }
            markdown.push('\n');
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
        Ok(html)
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.text(path).map(String::into_bytes)
    }
}

impl ManifestTest {
    fn plan(self, seed: Option<u64>) -> TestPlan {
        let is_sample = self.file.is_some();
        let source = match self.file {
            Some(input) => TestSource::Written { input, answer: None },
            None => {
                let seed = seed.unwrap_or(self.seed).to_string();
                TestSource::Generated(Recipe {
                    kind: self.name.clone(),
                    parts: self.parts,
                    seed,
                    cases: None,
                    repeats: 0,
                })
            }
        };
        let group = self.name.clone();
        TestPlan {
            scoring: Scoring::default(),
            name: self.name,
            group,
            points: self.points,
            is_sample,
            comparison: Comparison::default(),
            source,
        }
    }
}
