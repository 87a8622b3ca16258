//! Finds the suspects that print exactly what an upload has.
//!
//! Each suspect answers the cases from the smallest up, and is let go at the first that disagrees. Nearly all go within
//! a few tiny cases. What they printed is kept for the next upload to the same input.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use quick_cache::sync::Cache;

use super::Answer;
use super::mistake::{Printed, Rules, Running, Suspect};

/// What a tier printed takes up to a megabyte, and every personal input could have one, so only so many are kept.
const MOST_KEPT: usize = 48;

/// For each suspect of a tier, its first answers in the order in which it is asked.
type Memo = Vec<Mutex<Vec<Printed>>>;

/// By the number of a lineup, and the tier.
static MEMOS: LazyLock<Cache<(u64, usize), Arc<Memo>>> = LazyLock::new(|| Cache::new(MOST_KEPT));

pub struct Lineup<Case> {
    pub cases: Vec<Case>,
    smallest_first: Vec<usize>,
    number: u64,
}

/// How many more states may be searched.
pub struct Budget(pub u64);

pub struct OutOfBudget;

impl<Case> Lineup<Case> {
    pub fn new(cases: Vec<Case>, size: fn(&Case) -> u64) -> Self {
        static LINEUPS: AtomicU64 = AtomicU64::new(0);
        let mut smallest_first: Vec<_> = (0..cases.len()).collect();
        smallest_first.sort_by_cached_key(|&index| size(&cases[index]));
        Self { cases, smallest_first, number: LINEUPS.fetch_add(1, Relaxed) }
    }

    /// `tier` is the index of `suspects` in their catalogue.
    pub fn fitting<'a, R: Rules<Case = Case>>(
        &self,
        tier: usize,
        suspects: &'a [Suspect<R>],
        found: &[Answer],
        budget: &mut Budget,
    ) -> Result<Vec<&'a Suspect<R>>, OutOfBudget> {
        let empty = || Ok(Arc::new(suspects.iter().map(|_| Mutex::default()).collect()));
        let memo = MEMOS.get_or_insert_with(&(self.number, tier), empty)?;
        let mut fitting = Vec::new();
        for (suspect, known) in suspects.iter().zip(memo.iter()) {
            // A copy is worked on, so that a quick search never waits for a thorough one.
            let lock = || known.lock().unwrap_or_else(PoisonError::into_inner);
            let mut printed = lock().clone();
            let fits = self.prints(suspect.rules, &mut printed, found, budget);
            let mut known = lock();
            if printed.len() >= known.len() {
                *known = printed;
            }
            if fits? {
                fitting.push(suspect);
            }
        }
        Ok(fitting)
    }

    fn prints<R: Rules<Case = Case>>(
        &self,
        rules: R,
        known: &mut Vec<Printed>,
        found: &[Answer],
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        let index_at = |position: usize| if rules.has_memory() { position } else { self.smallest_first[position] };
        let wanted = |position| found.get(index_at(position)).copied().map_or(Printed::Nothing, Printed::Answer);
        if known.iter().enumerate().any(|(position, &printed)| rules_out(printed, wanted(position))) {
            return Ok(false);
        }
        let settled = known.iter().enumerate().take_while(|&(position, &printed)| printed == wanted(position)).count();
        if settled == self.cases.len() {
            return Ok(true);
        }
        let mut running = rules.start();
        for position in if rules.has_memory() { 0 } else { settled }..self.cases.len() {
            let work_before = running.work();
            let enough = found.get(index_at(position)).copied().flatten();
            let printed = running.answer(&self.cases[index_at(position)], enough);
            match known.get_mut(position) {
                Some(vague) => *vague = printed,
                None => known.push(printed),
            }
            budget.0 = budget.0.checked_sub(1 + running.work() - work_before).ok_or(OutOfBudget)?;
            if printed != wanted(position) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn rules_out(printed: Printed, wanted: Printed) -> bool {
    match (printed, wanted) {
        (Printed::MoreThan(bound), Printed::Answer(answer)) => answer.is_some_and(|answer| answer <= bound),
        _ => printed != wanted,
    }
}
