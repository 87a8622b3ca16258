//! The built-in problems. Each implements [`Problem`]; the rest of the judge sees them as
//! [`Builtin`], which hides the type of a case.

mod builtin;
mod drawing;
mod generate;
mod manifest;
mod mistake;
mod piecewise;
mod validate;

use std::hash::Hash;

pub use builtin::{Builtin, Cases, Reached};
pub use drawing::Drawing;
pub use generate::{FamilyInfo, Recipe, Settings};
pub use manifest::{Manifest, TestPlan};
pub use mistake::{Run, Sign, Suspect};
pub use piecewise::output_for;
pub use validate::validate;

use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;

pub fn find(slug: &str) -> Result<&'static dyn Builtin> {
    CATALOG.iter().copied().find(|problem| problem.slug() == slug).ok_or_else(|| {
        let known = text::list(CATALOG.iter().map(|problem| problem.slug()));
        Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = known))
    })
}

/// The answer to one case: a whole number, or `None` where there is no way.
pub type Answer = Option<i64>;

/// A quantity of a case that the statement bounds.
pub struct Bound<Case> {
    pub name: &'static str,
    pub of: fn(&Case) -> i64,
    /// What an ordinary solution has to handle. A harder test may go beyond it.
    pub classic: std::ops::RangeInclusive<i64>,
}

/// A problem whose input is a list of independent cases.
pub trait Problem: Sync + 'static {
    type Case: Clone + Eq + Hash + Send + Sync;

    /// The name of its folder under `problems/`.
    const SLUG: &'static str;
    /// What follows the last case of an input.
    const END_OF_INPUT: &'static str = "";
    /// Whether each answer has a `Case #k` line above it and a blank line before the next.
    /// Otherwise an answer is one token on a line of its own.
    const LABELLED: bool = false;
    /// Whether any run of an input's lines is an input, whose output is that run's part of the whole.
    const A_CASE_A_LINE: bool = false;
    const FAMILIES: &'static [generate::Family<Self::Case>];
    const BOUNDS: &'static [Bound<Self::Case>];
    const MISTAKES: &'static [mistake::Mistake<Self::Case>];

    /// Hands over each case in turn. Forgives layout; an error names the line and the cause.
    fn read(input: &str, each: impl FnMut(Self::Case)) -> Result<()>;
    /// Appends a case exactly as the statement describes it.
    fn write(case: &Self::Case, input: &mut String);
    fn solve(case: &Self::Case) -> Answer;
    /// Appends an answer, without a line end.
    fn print(answer: Answer, output: &mut String);
    /// What a contestant's text for one case means, if anything.
    fn parse_answer(printed: &str) -> Option<Answer>;
    /// Orders cases by how easy they are to trace by hand.
    fn size(case: &Self::Case) -> u64;
    fn draw(case: &Self::Case) -> Drawing;

    /// Cases that are strictly simpler, the simplest first, for `stress` to shrink a failure with.
    fn simpler(_case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// The SVG for `{{figure NAME}}` in the statement or the editorial.
    fn figure(_name: &str) -> Option<String> {
        None
    }
}

macro_rules! catalog {
    ($($folder:ident::$problem:ident),*) => {
        $(mod $folder;)*

        /// Every built-in problem, in the order in which the site lists them.
        pub static CATALOG: &[&dyn Builtin] = &[$(&$folder::$problem),*];
    };
}

catalog![monocycle::Monocycle, icosahedron::Icosahedron];
