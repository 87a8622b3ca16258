//! The problems that are compiled in. Each implements [`Builtin`], which is only a typed way to
//! build a [`Problem`]: outside this folder they are problems like any other.

mod analysis;
mod folder;
mod generate;
mod icosahedron;
mod lineup;
mod mistake;
mod monocycle;
mod parts;
mod svg;

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

pub use folder::Folder;

use super::{Answer, Drawing, Problem};
use crate::foundation::error::Result;

/// Every built-in problem, in the order in which the site lists them.
pub static CATALOG: LazyLock<[Embedded; 2]> =
    LazyLock::new(|| [Embedded::of::<monocycle::Monocycle>(), Embedded::of::<icosahedron::Icosahedron>()]);

pub struct Embedded {
    pub problem: Arc<Problem>,
    pub folder: Folder,
}

impl Embedded {
    fn of<P: Builtin>() -> Self {
        Self { problem: Arc::new(parts::problem::<P>()), folder: Folder::of::<P>() }
    }
}

pub fn find(slug: &str) -> Option<&'static Embedded> {
    CATALOG.iter().find(|embedded| embedded.problem.slug == slug)
}

/// A quantity of a case that the statement bounds.
struct Bound<Case> {
    name: &'static str,
    of: fn(&Case) -> i64,
    /// What an ordinary solution has to handle. A harder test may go beyond it.
    classic: RangeInclusive<i64>,
}

/// Its words are the message `<slug>-trait-<id>`. A flag also has `<slug>-trait-not-<id>`.
enum CaseTrait<Case> {
    Flag(&'static str, fn(&Case) -> bool),
    Quantity(&'static str, fn(&Case) -> i64),
}

/// A problem whose input is a list of independent cases.
trait Builtin: 'static {
    type Case: Clone + Eq + Hash + Send + Sync;
    type Rules: mistake::Rules<Case = Self::Case>;

    /// The name of its folder under `problems/`.
    const SLUG: &'static str;
    /// The line that follows the last case of an input.
    const LAST_LINE: Option<&'static str> = None;
    /// Whether each answer has a `Case #k` line above it and a blank line before the next.
    /// Otherwise an answer is one token on a line of its own.
    const LABELLED: bool = false;
    const FAMILIES: &'static [generate::Family<Self::Case>];
    const BOUNDS: &'static [Bound<Self::Case>];
    /// Of two that fit the wrong cases equally well, the earlier is told.
    const TRAITS: &'static [CaseTrait<Self::Case>];

    fn mistakes() -> &'static mistake::Catalogue<Self::Rules>;
    /// Hands over each case in turn. It forgives layout, and an error names the line and the cause.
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
    fn simpler(case: &Self::Case) -> Vec<Self::Case>;
    /// The SVG for `{{figure NAME}}` in the statement or the editorial.
    fn figure(name: &str) -> Option<String>;
}

fn read_cases<P: Builtin>(input: &str) -> Result<Vec<P::Case>> {
    let mut cases = Vec::new();
    P::read(input, |case| cases.push(case))?;
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::foundation::language::Language;
    use crate::foundation::message::Message;

    fn ids_without_words<P: Builtin>() -> Vec<String> {
        let mistakes = P::mistakes().mistakes.iter();
        let hints = mistakes.flat_map(|mistake| [mistake.id, mistake.topic]).map(|id| format!("hint-{id}"));
        let traits = P::TRAITS.iter().flat_map(|feature| match feature {
            CaseTrait::Flag(id, _) => vec![format!("trait-{id}"), format!("trait-not-{id}")],
            CaseTrait::Quantity(id, _) => vec![format!("trait-{id}")],
        });
        let ids = hints.chain(traits).map(|id| format!("{}-{id}", P::SLUG));
        ids.filter(|id| Message::new(id.clone()).say(Language::English).contains(id)).collect()
    }

    #[test]
    fn every_mistake_topic_and_trait_has_its_words() {
        assert_eq!(ids_without_words::<monocycle::Monocycle>(), [""; 0]);
        assert_eq!(ids_without_words::<icosahedron::Icosahedron>(), [""; 0]);
    }
}
