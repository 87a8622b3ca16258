//! What an import keeps of a problem that is stored already, and what it changes.

use std::collections::{BTreeMap, HashMap};

use dom_query::Document;
use similar::{ChangeTag, TextDiff};

use crate::app::access::Actor;
use crate::foundation::error::Result;
use crate::foundation::ids::VersionId;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::problem::compare::Comparison;
use crate::problem::description::{Description, Page, TestData, TestPlan, TestSource};
use crate::problem::{Problem, Recipe};
use crate::store::Transaction;
use crate::store::blobs::{NewDataset, PackedDataset};
use crate::store::tests::{Keeper, NewRevision, Test};

/// A test that was published on the site, with the answer that the imported solver gives.
pub(in crate::app) struct SolvedAgain {
    pub test: Test,
    pub dataset: NewDataset,
    comparison: Comparison,
    /// Without one that the new generator can vary, the test is the same for everyone.
    recipe: Option<Recipe>,
}

impl SolvedAgain {
    pub fn new(problem: &Problem, test: Test, stored: &PackedDataset) -> Result<Self> {
        let recipe = test.recipe.clone().filter(|recipe| problem.can_vary(recipe));
        let data = TestData::solved(problem, stored.unpack()?.input);
        let data = data.map_err(|error| error.within(msg!("import-published-fails", name = test.name)))?;
        Ok(Self { dataset: NewDataset::pack(problem, &data)?, comparison: problem.comparison, recipe, test })
    }

    /// Returns the number of the new revision.
    pub async fn store(
        &self,
        db: &mut Transaction,
        actor: &Actor,
        version_id: Option<VersionId>,
        now: Moment,
    ) -> Result<i64> {
        let revision = NewRevision {
            dataset_id: db.put_dataset(&self.dataset).await?,
            comparison: self.comparison,
            scoring: &self.test.scoring,
            recipe: self.recipe.as_ref(),
            version_id,
            keeper: Keeper::Setter,
            source: &self.test.source,
            author: actor.signature(),
            created_at: now,
        };
        db.add_revision(self.test.id, &revision).await
    }

    /// Whether the programs are new to the test, and nobody has published it anew meanwhile.
    pub fn is_due(&self, stored: &[Test], version_id: Option<VersionId>) -> bool {
        let is_outdated = self.test.version_id != version_id || self.test.recipe.is_some() != self.recipe.is_some();
        is_outdated && stored.iter().any(|test| test.revision_id == self.test.revision_id)
    }
}

/// So that an update does not undo a `reseed`.
pub(in crate::app) fn keep_seeds(description: &mut Description, stored: &[Test]) {
    let recipes: HashMap<_, _> = stored.iter().map(|test| (&test.name, &test.recipe)).collect();
    for plan in &mut description.tests {
        // A part has the seed of the test whose generator it shares.
        let name = plan.source.recipe().map(|recipe| plan.name.replacen(plan.title(), &recipe.kind, 1));
        let before = name
            .filter(|_| plan.scoring.has_same_input)
            .and_then(|name| recipes.get(&name))
            .or(recipes.get(&plan.name));
        if let (TestSource::Generated(recipe), Some(Some(before))) = (&mut plan.source, before) {
            recipe.seed.clone_from(&before.seed);
        }
    }
}

/// A zip of tests alone corrects the tests.
pub(in crate::app) fn keep_statement(description: &mut Description, stored: &[Page]) {
    if description.lacks_statement && stored.iter().any(|page| !page.html.is_empty()) {
        description.pages.clear();
        description.attachments.clear();
        description.warnings.retain(|warning| warning.id() != "no-statement");
        description.warnings.push(msg!("import-keeps-statement"));
    }
}

/// One line for each kind of difference, which names all its tests. A new problem has none.
pub(in crate::app) fn differences(before: &[Test], after: &[Test], plans: &[TestPlan]) -> Vec<Message> {
    if before.is_empty() {
        return Vec::new();
    }
    let before: HashMap<_, _> = before.iter().map(|test| (&test.name, test)).collect();
    let plans: HashMap<_, _> = plans.iter().map(|plan| (&plan.name, plan)).collect();
    let line = |id: &'static str, applies: &dyn Fn(&Test) -> bool| {
        // Many tests are called by numbers, which without quotes would read as counts.
        let names: Vec<_> = after.iter().filter(|test| applies(test)).map(|test| format!("“{}”", test.name)).collect();
        (!names.is_empty()).then(|| msg!(id, names = names.join(", ")))
    };
    let was = |test: &Test, holds: &dyn Fn(&Test) -> bool| before.get(&test.name).is_some_and(|old| holds(old));
    let is_planned = |test: &Test| plans.contains_key(&test.name);
    let lines = [
        line("update-added", &|test| !before.contains_key(&test.name)),
        line("update-changed", &|test| was(test, &|old| old.revision != test.revision)),
        line("update-points", &|test| was(test, &|old| old.points != test.points)),
        line("update-retired", &|test| test.is_retired && was(test, &|old| !old.is_retired)),
        line("update-restored", &|test| !test.is_retired && was(test, &|old| old.is_retired)),
        line("update-keeps-test", &|test| !test.is_retired && (test.keeper == Keeper::Setter || !is_planned(test))),
        line("update-keeps-points", &|test| plans.get(&test.name).is_some_and(|plan| plan.points != test.points)),
        line("update-keeps-retired", &|test| test.is_retired && is_planned(test)),
    ];
    lines.into_iter().flatten().collect()
}

/// The lines that a reader would find gone or new in the titles and statements. A new problem has none.
pub(in crate::app) fn rewording(before: &[Page], after: &[Page]) -> Vec<Message> {
    const MOST_LINES: usize = 40;
    const LONGEST_LINE: usize = 600;
    let as_read = |pages: &[Page]| {
        let read = |page: &Page| {
            let html: String = [&page.html].into_iter().chain(page.parts.values()).map(String::as_str).collect();
            (page.language.clone(), format!("{}\n{}\n", page.title, Document::fragment(html).root().text()))
        };
        pages.iter().map(read).collect::<BTreeMap<_, _>>().into_values().collect::<String>()
    };
    let (old, new) = (as_read(before), as_read(after));
    let mut lines = Vec::new();
    for change in TextDiff::from_lines(&old, &new).iter_all_changes().filter(|_| !before.is_empty()) {
        let line = text::shorten(change.value().trim(), LONGEST_LINE);
        match change.tag() {
            ChangeTag::Delete if !line.is_empty() => lines.push(msg!("reworded-loses", line = line)),
            ChangeTag::Insert if !line.is_empty() => lines.push(msg!("reworded-gains", line = line)),
            _ => {}
        }
    }
    let is_changed =
        |old: &Page| after.iter().any(|new| new.language == old.language && new.html.trim() != old.html.trim());
    if lines.is_empty() && before.iter().any(is_changed) {
        lines.push(msg!("statement-looks-otherwise"));
    }
    lines.truncate(MOST_LINES);
    lines
}
