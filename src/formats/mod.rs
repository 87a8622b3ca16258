//! Other people's formats. Each importer yields a [`Description`] and runs nothing.

pub mod answers;
pub mod archive;
mod folder;
pub mod icpc;
mod statement;
mod tree;

pub use icpc::LatexConverter;
pub use tree::Tree;

use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::problem::description::Description;

/// Without a `chosen` slug, a problem is named after its folder.
pub fn slug_of(tree: &Tree, chosen: Option<&str>) -> Result<String> {
    names::slug(msg!("name-of-problem"), chosen.unwrap_or(&tree.name))
}

/// Reads a problem in whichever format it has.
pub fn describe(tree: &mut Tree, slug: Option<&str>, latex: Option<LatexConverter>) -> Result<Description> {
    let slug = slug_of(tree, slug)?;
    if tree.has(folder::MANIFEST) { folder::describe(tree, slug) } else { icpc::describe(tree, slug, latex) }
}
