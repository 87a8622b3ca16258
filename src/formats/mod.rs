//! Other people's formats. Each importer yields a [`Description`] and runs none of the problem's programs.

pub mod answers;
pub mod archive;
mod folder;
pub mod icpc;
mod reader;
mod statement;
mod tree;

use reader::Reader;
use statement::SandboxOnDemand;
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
pub fn describe(tree: &mut Tree, slug: Option<&str>, sandbox: SandboxOnDemand<'_>) -> Result<Description> {
    let slug = slug_of(tree, slug)?;
    let describe = if tree.has(folder::MANIFEST) { folder::describe } else { icpc::describe };
    let mut reader = Reader::new(tree, slug, sandbox);
    let description = describe(&mut reader)?;
    Ok(reader.finish(description))
}
