//! What every format reads a problem with.

use std::collections::BTreeMap;

use super::Tree;
use super::statement::{SandboxOnDemand, Source, Typesetter};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::{Language, nearest, site_tag};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};
use crate::problem::description::{Description, Page, TestPlan, TestSource};

pub const LONGEST_TITLE: usize = 200;
const LONGEST_ORIGIN: usize = 1000;
const MOST_WARNINGS: usize = 200;

pub struct Reader<'a> {
    pub tree: &'a mut Tree,
    pub typesetter: Typesetter<'a>,
    pub sandbox: SandboxOnDemand<'a>,
    /// What the format has and the judge cannot honour.
    pub warnings: Vec<Message>,
    slug: String,
    lacks_statement: bool,
}

/// What a problem says to its readers. Each is by language, and a text may come in several kinds of markup.
#[derive(Default)]
pub struct Texts {
    pub titles: BTreeMap<String, String>,
    pub statements: BTreeMap<String, Vec<Source>>,
    pub editorials: BTreeMap<String, Vec<Source>>,
    /// The statements of later parts, by test.
    pub parts: BTreeMap<String, BTreeMap<String, Vec<Source>>>,
}

/// For a problem of a kind that an output-only judge cannot be right about. `why` continues "the problem".
pub fn cannot_judge(why: Message) -> Error {
    Error::invalid(msg!("cannot-judge").with_message("why", why))
}

/// For a setting that decides verdicts or points, and has no counterpart here.
pub fn cannot_honour(path: &str, key: &str, value: &str) -> Error {
    Error::invalid(msg!("cannot-honour", path = path, key = key, value = quote(value)))
}

/// A test whose input and answer stand within another file, and may lack the end of their last line.
pub fn written_test(tree: &mut Tree, name: String, input: &str, answer: &str) -> TestPlan {
    let mut put = |ending: &str, content: &str| {
        let path = format!("written/{name}.{ending}");
        tree.put(&path, &String::from_iter(text::lines(content).flat_map(|line| [line, "\n"])));
        path
    };
    let source = TestSource::Pair { input: put("in", input), answer: put("ans", answer) };
    TestPlan::alone(name, source)
}

/// For a format that does not say which language a statement is in.
pub fn language_of(statement: &str, if_chinese: Language) -> Language {
    let is_chinese = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c);
    if statement.contains(is_chinese) { if_chinese } else { Language::English }
}

impl<'a> Reader<'a> {
    pub fn new(tree: &'a mut Tree, slug: String, sandbox: SandboxOnDemand<'a>) -> Self {
        let warnings = tree.broken_links.iter().map(|path| msg!("package-link-left-out", path = path)).collect();
        Self { tree, typesetter: Typesetter::new(&slug, sandbox), sandbox, warnings, slug, lacks_statement: false }
    }

    /// `usual_path` is where the format would have a statement, for the warning that there is none.
    pub fn pages(&mut self, mut texts: Texts, usual_path: &str) -> Result<Vec<Page>> {
        texts.titles.retain(|_, title| !title.trim().is_empty());
        if texts.titles.values().any(|title| title.chars().count() > LONGEST_TITLE) {
            return Err(Error::invalid(msg!("title-too-long", most = LONGEST_TITLE)));
        }
        if texts.titles.is_empty() {
            texts.titles.insert("en".to_owned(), self.tree.name.clone());
        }
        if texts.statements.is_empty() {
            self.lacks_statement = true;
            self.warnings.push(msg!("no-statement", path = usual_path));
            texts.statements.extend(texts.titles.keys().map(|language| (language.clone(), Vec::new())));
        }
        let editorials = self.closed_pages(texts.editorials)?;
        let mut parts = Vec::new();
        for (test, sources) in texts.parts {
            parts.push((test, self.closed_pages(sources)?));
        }
        let mut pages: Vec<Page> = Vec::new();
        // Going backwards, `zh-TW` comes before `zh-HK` and gets the site's tag. The other keeps its own.
        for (language, sources) in texts.statements.iter().rev() {
            let ours = site_tag(language);
            let is_taken = texts.statements.contains_key(ours) || pages.iter().any(|page| page.language == ours);
            let title = texts.titles.get(language).or_else(|| nearest(&texts.titles, language));
            pages.push(Page {
                language: if is_taken { language.clone() } else { ours.to_owned() },
                title: title.cloned().unwrap_or_default(),
                html: self.typesetter.statement(self.tree, language, sources)?,
                editorial_html: nearest(&editorials, language).cloned(),
                parts: parts
                    .iter()
                    .filter_map(|(test, part)| Some((test.clone(), nearest(part, language)?.clone())))
                    .collect(),
            });
        }
        pages.reverse();
        Ok(pages)
    }

    /// Typesets a page that not every reader of the statement may see, in each language.
    fn closed_pages(&mut self, by_language: BTreeMap<String, Vec<Source>>) -> Result<BTreeMap<String, String>> {
        let mut pages = BTreeMap::new();
        for (language, sources) in by_language {
            pages.extend(self.typesetter.editorial(self.tree, &sources)?.map(|html| (language, html)));
        }
        Ok(pages)
    }

    /// Completes what a format has described.
    pub fn finish(mut self, mut description: Description) -> Result<Description> {
        if description.origin.chars().count() > LONGEST_ORIGIN {
            return Err(Error::invalid(msg!("origin-too-long", most = LONGEST_ORIGIN)));
        }
        description.attachments.extend(self.typesetter.finish(&mut self.warnings));
        let mut warnings = Vec::new();
        for warning in self.warnings {
            if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        if warnings.len() == MOST_WARNINGS {
            warnings.push(msg!("warnings-cut", most = MOST_WARNINGS));
        }
        Ok(Description { slug: self.slug, lacks_statement: self.lacks_statement, warnings, ..description })
    }
}
