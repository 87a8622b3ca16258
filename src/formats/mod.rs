//! Foreign formats: ICPC problem packages, in and out, and zips of answers. Nothing in them is run.

pub mod answers;
pub mod archive;
mod config;
mod data;
pub mod export;
mod html;
mod latex;
mod statements;
mod tree;

pub use data::PackageTest;
pub use statements::{LatexConverter, Statements};
pub use tree::Tree;

use crate::foundation::error::Result;
use crate::foundation::names;
use config::Config;

/// All of a package but its test data, which may be too large to hold.
pub struct Package {
    pub slug: String,
    pub origin: String,
    pub tests: Vec<PackageTest>,
    pub statements: Statements,
    pub warnings: Vec<String>,
}

impl Package {
    /// Refuses, by name, what could not be judged rightly.
    pub fn read(tree: &mut Tree, slug: Option<&str>, latex: Option<LatexConverter>) -> Result<Self> {
        let slug = names::slug("a problem's slug (give it another slug)", slug.unwrap_or(&tree.name))?;
        let mut warnings = Vec::new();
        let config = Config::read(tree, &mut warnings)?;
        let tests = data::read(tree, &config, &mut warnings)?;
        let statements = Statements::read(tree, &config, &slug, latex, &mut warnings)?;
        Ok(Self { slug, origin: config.origin, tests, statements, warnings })
    }
}
