//! Other people's formats. Each importer yields a [`Description`](crate::problem::description::Description)
//! and runs nothing.

pub mod answers;
pub mod archive;
mod html;
pub mod icpc;
mod tree;

pub use icpc::LatexConverter;
pub use tree::Tree;
