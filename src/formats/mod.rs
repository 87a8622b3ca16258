//! Other people's formats. Each importer yields a [`Description`] and runs nothing.

pub mod answers;
pub mod archive;
mod figures;
mod folder;
mod html;
pub mod icpc;
mod tree;

pub use icpc::LatexConverter;
pub use tree::Tree;

use crate::foundation::error::Result;
use crate::foundation::names;
use crate::problem::description::Description;

/// Reads a problem in whichever format it has. Without a `slug`, it is named after its folder.
pub fn describe(tree: &mut Tree, slug: Option<&str>, latex: Option<LatexConverter>) -> Result<Description> {
    let slug = names::slug("a problem's slug (give it another slug)", slug.unwrap_or(&tree.name))?;
    if tree.has(folder::MANIFEST) { folder::describe(tree, slug) } else { icpc::describe(tree, slug, latex) }
}
