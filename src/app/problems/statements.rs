//! Renders a built-in problem's statements and editorials, ready to store.

use pulldown_cmark::{Options, Parser};

use crate::foundation::embedded::problem_file;
use crate::foundation::error::{Error, Result};
use crate::problem::builtin::{Builtin, Manifest};
use crate::store::problems::Statement;

/// One for each language that has a title.
pub fn render(problem: &dyn Builtin, manifest: &Manifest) -> Result<Vec<Statement>> {
    let statement = |(language, title): (&String, &String)| {
        let page = |name: &str| {
            problem_file(problem.slug(), &format!("{name}.{language}.md"))
                .map(|source| html(problem, &source))
                .transpose()
        };
        let missing = || Error::internal(format!("problems/{}/statement.{language}.md is missing", problem.slug()));
        Ok(Statement {
            language: language.clone(),
            title: title.clone(),
            html: page("statement")?.ok_or_else(missing)?,
            editorial_html: page("editorial")?,
        })
    };
    manifest.title.iter().map(statement).collect()
}

/// A line `{{figure NAME CAPTION}}` becomes the problem's drawing of that name.
fn html(problem: &dyn Builtin, source: &str) -> Result<String> {
    let mut markdown = String::new();
    for line in source.lines() {
        match line.strip_prefix("{{figure ").and_then(|rest| rest.strip_suffix("}}")?.split_once(' ')) {
            Some((name, caption)) => {
                let svg = problem
                    .named_figure(name)
                    .ok_or_else(|| Error::internal(format!("{} has no figure {name}", problem.slug())))?;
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
