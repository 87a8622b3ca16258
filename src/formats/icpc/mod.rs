//! ICPC problem packages, in and out.

mod config;
mod data;
pub mod export;
mod latex;
mod statements;

use config::Config;
pub use statements::LatexConverter;
use statements::Statements;

use super::Tree;
use crate::foundation::error::Result;
use crate::foundation::names;
use crate::problem::description::{Attachment, Content, Description, TestPlan, TestSource};

/// Refuses, by name, what could not be judged rightly.
pub fn describe(tree: &mut Tree, slug: Option<&str>, latex: Option<LatexConverter>) -> Result<Description> {
    let slug = names::slug("a problem's slug (give it another slug)", slug.unwrap_or(&tree.name))?;
    let mut warnings = Vec::new();
    let config = Config::read(tree, &mut warnings)?;
    let tests = data::read(tree, &config, &mut warnings)?;
    let Statements { pages, files, sources } = Statements::read(tree, &config, &slug, latex, &mut warnings)?;

    let mut attachments = Vec::new();
    for (name, (path, is_public)) in files {
        attachments.push(Attachment { name, content: Content::File(path), is_public });
    }
    for (name, source) in sources {
        attachments.push(Attachment { name, content: Content::Text(source), is_public: false });
    }
    Ok(Description {
        slug,
        origin: config.origin,
        is_builtin: false,
        pages,
        attachments,
        tests: tests.into_iter().map(plan).collect(),
        warnings: warnings.into_iter().map(Into::into).collect(),
    })
}

fn plan(test: data::PackageTest) -> TestPlan {
    let data::PackageTest { name, stem, is_sample, comparison, group, points } = test;
    let source = TestSource::Pair { input: format!("{stem}.in"), answer: format!("{stem}.ans") };
    TestPlan { name, group, points, is_sample, comparison, source }
}
