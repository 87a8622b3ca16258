//! Browsing the problems: by search, by source and by what one has solved, a page at a time.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use super::catalog::{self, Known, Listing};
use super::scores;
use crate::app::App;
use crate::app::access::Actor;
use crate::foundation::error::Result;
use crate::foundation::ids::ProblemId;
use crate::foundation::language::Language;
use crate::foundation::names;
use crate::scoring::Scorecard;
use crate::store::problems::StoredProblem;

pub const LARGEST_SMALL_LIBRARY: usize = 12;
const PROBLEMS_PER_PAGE: usize = 50;

/// It comes from an address, so a value that makes no sense means no filter.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Browse {
    /// Words that the title, slug or origin must all hold.
    pub search: String,
    pub source: String,
    /// `solved` or `unsolved`.
    pub show: String,
    pub page: String,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Solving,
    /// Those that the actor may change, also if they are archived.
    Keeping,
}

pub struct Entry {
    pub listing: Listing,
    pub card: Scorecard,
}

pub struct LibraryPage {
    pub entries: Vec<Entry>,
    /// It counts from 1.
    pub number: usize,
    pub pages: usize,
    pub matches: usize,
    /// This and the two below are of the whole library.
    pub total: usize,
    pub solved: usize,
    /// Each source with its number of problems.
    pub sources: BTreeMap<String, usize>,
}

pub async fn page(
    app: &App,
    actor: &Actor,
    language: Language,
    browse: &Browse,
    purpose: Purpose,
) -> Result<LibraryPage> {
    let mut known = catalog::known(app, actor, language).await?;
    known.retain(|Known { problem, .. }| match purpose {
        Purpose::Solving => !problem.is_archived,
        Purpose::Keeping => actor.may_keep(problem),
    });
    let solved = solved(app, actor, &known).await?;
    let mut sources = BTreeMap::<String, usize>::new();
    for source in
        known.iter().map(|Known { problem, .. }| source_of(&problem.origin)).filter(|source| !source.is_empty())
    {
        *sources.entry(source.to_owned()).or_default() += 1;
    }
    let total = known.len();

    known.retain(|Known { problem, .. }| browse.admits(problem, solved.contains(&problem.id)));
    let matches = known.len();
    let pages = matches.div_ceil(PROBLEMS_PER_PAGE).max(1);
    let number = browse.page.parse().unwrap_or(1).clamp(1, pages);
    let shown = known.into_iter().skip((number - 1) * PROBLEMS_PER_PAGE).take(PROBLEMS_PER_PAGE).collect();
    let entries = entries(app, actor, shown).await?;
    Ok(LibraryPage { entries, number, pages, matches, total, solved: solved.len(), sources })
}

/// Only the problems that the actor has had an answer accepted for need a closer look.
async fn solved(app: &App, actor: &Actor, known: &[Known]) -> Result<HashSet<ProblemId>> {
    let Some(user_id) = actor.user_id() else { return Ok(HashSet::new()) };
    let begun: HashSet<_> = app.store.read().await?.problems_begun(user_id).await?.into_iter().collect();
    let begun = known.iter().filter(|Known { problem, .. }| begun.contains(&problem.id)).cloned().collect();
    let entries = entries(app, actor, begun).await?;
    Ok(entries.iter().filter(|entry| entry.is_solved()).map(|entry| entry.listing.problem.id).collect())
}

async fn entries(app: &App, actor: &Actor, problems: Vec<Known>) -> Result<Vec<Entry>> {
    let mut listings = Vec::new();
    for known in problems {
        listings.push(catalog::with_tests(app, actor, known).await?);
    }
    let tests: Vec<_> = listings.iter().map(|listing| &listing.tests[..]).collect();
    let cards = scores::in_practice(app, actor, &tests).await?;
    Ok(listings.into_iter().zip(cards).map(|(listing, card)| Entry { listing, card }).collect())
}

impl LibraryPage {
    /// A few problems are shown as cards.
    pub fn is_small(&self) -> bool {
        self.total <= LARGEST_SMALL_LIBRARY
    }
}

impl Entry {
    pub fn is_solved(&self) -> bool {
        !self.card.total.is_zero() && self.card.won >= self.card.total
    }

    /// The origin without its authors and licence.
    pub fn round(&self) -> &str {
        self.listing.problem.origin.split(" · ").next().unwrap_or_default()
    }
}

impl Browse {
    pub fn is_filtered(&self) -> bool {
        [&self.search, &self.source, &self.show].iter().any(|filter| !filter.trim().is_empty())
    }

    fn admits(&self, problem: &StoredProblem, is_solved: bool) -> bool {
        let plain = |text: &str| names::plain_login(text).to_lowercase();
        let has_words = self.search.is_empty() || {
            let described = plain(&format!("{} {} {}", problem.titles, problem.slug, problem.origin));
            plain(&self.search).split_whitespace().all(|word| described.contains(word))
        };
        let is_from_source = self.source.is_empty() || self.source == source_of(&problem.origin);
        let is_left_out = self.show == if is_solved { "unsolved" } else { "solved" };
        has_words && is_from_source && !is_left_out
    }
}

/// An origin starts with where the problem was set, and "Code Jam 2021 - Round 1B" belongs to "Code Jam 2021".
fn source_of(origin: &str) -> &str {
    let place = origin.split(" · ").next().unwrap_or_default();
    place.split(" - ").next().unwrap_or_default().trim()
}
