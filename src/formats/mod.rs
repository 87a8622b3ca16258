//! Other people's formats. Each importer yields a [`Description`], and tries none of the problem's tests.

pub mod answers;
pub mod archive;
mod bundle;
mod cms;
mod codejam;
mod domjudge;
mod finder;
mod folder;
mod hydro;
pub mod icpc;
mod plain;
mod polygon;
mod programs;
mod reader;
mod statement;
mod terry;
mod tree;
mod unread;
mod yaml;
mod zerojudge;

pub use bundle::Bundle;
pub use finder::Found;
pub use folder::{MANIFEST, outline, sketch};
pub use programs::TESTLIB;
use reader::Reader;
use statement::SandboxOnDemand;
pub use statement::{is_image, markdown_to_html, preview};
pub use tree::{Tree, resolve};

use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::problem::description::Description;

/// The files that mark the top of a problem. A plain folder has none.
const MARKS: [&str; 6] =
    [folder::MANIFEST, icpc::MANIFEST, domjudge::MANIFEST, polygon::MANIFEST, terry::MANIFEST, zerojudge::MANIFEST];

type Format = fn(&mut Reader<'_>) -> Result<Description>;

/// Reads a problem in whichever format it has.
pub fn describe(tree: &mut Tree, slug: &str, sandbox: SandboxOnDemand<'_>) -> Result<Description> {
    let slug = names::slug(msg!("name-of-problem"), slug)?;
    let format = recognise(tree)?;
    let mut reader = Reader::new(tree, slug, sandbox);
    let description = format(&mut reader)?;
    reader.finish(description)
}

/// Reads only the title and the pages of a problem folder.
pub fn describe_pages(tree: &mut Tree, slug: &str, sandbox: SandboxOnDemand<'_>) -> Result<Description> {
    let mut reader = Reader::new(tree, slug.to_owned(), sandbox);
    let description = folder::describe_pages(&mut reader)?;
    reader.finish(description)
}

/// Whether it is a problem folder of our own kind.
pub fn is_own_folder(tree: &Tree) -> bool {
    tree.has(MANIFEST) && folder::has_manifest(tree)
}

fn recognise(tree: &Tree) -> Result<Format> {
    let is_icpc = tree.has(icpc::MANIFEST);
    let formats: [(bool, Format); 9] = [
        (tree.has(folder::MANIFEST), folder::describe),
        (tree.has(domjudge::MANIFEST), domjudge::describe),
        (is_icpc && hydro::is_one(tree), hydro::describe),
        (is_icpc && tree.has(codejam::STATEMENT), codejam::describe),
        (is_icpc, icpc::describe),
        (tree.has(polygon::MANIFEST), polygon::describe),
        (tree.has(terry::MANIFEST) && tree.has_folder(terry::MANAGERS), terry::describe),
        (tree.has(cms::MANIFEST), cms::describe),
        (tree.has(zerojudge::MANIFEST), zerojudge::describe),
    ];
    if let Some((_, format)) = formats.into_iter().find(|(is_it, _)| *is_it) {
        return Ok(format);
    }
    match MARKS.into_iter().find(|mark| tree.has(&format!("{mark}.txt"))) {
        Some(mark) => Err(Error::invalid(msg!("manifest-is-txt", name = mark))),
        None => unread::refusal(tree).map_or(Ok(plain::describe), |refusal| Err(Error::invalid(refusal))),
    }
}
