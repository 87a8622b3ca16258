//! A problem in parts. A test that waits for another is locked, and nothing of it shows but its name and points.

use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::answer_keys;
use crate::app::problems::visibility::PracticeAccess;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::TestId;
use crate::foundation::message::{Message, msg};
use crate::store::tests::Test;

const LONGEST_TYPED_ANSWER: i64 = 100;

/// `tests` are those of its problem that count. One that was voided or retired holds up no other.
pub(in crate::app) fn is_locked(test: &Test, tests: &[Test], is_solved: &dyn Fn(&Test) -> bool) -> bool {
    let Some(after) = &test.scoring.after else { return false };
    tests.iter().any(|earlier| earlier.title() == after && !is_solved(earlier))
}

pub fn why_locked(test: &Test) -> Message {
    msg!("part-locked", test = test.title(), after = test.scoring.after.as_deref().unwrap_or_default())
}

pub(in crate::app) fn locked(test: &Test) -> Error {
    Error::forbidden(why_locked(test))
}

/// What someone has solved in a round opens the next part here too. While a round has the problem, practice opens none,
/// or it would be a way to read them early.
pub(super) async fn locked_in_practice(
    app: &App,
    actor: &Actor,
    practice: PracticeAccess,
    tests: &[Test],
) -> Result<Vec<TestId>> {
    let later: Vec<_> = tests.iter().filter(|test| test.scoring.after.is_some()).collect();
    let is_in_a_round = practice.closure.answers.is_some();
    if later.is_empty() || (actor.is_staff_or_teacher() && !is_in_a_round) {
        return Ok(Vec::new());
    }
    let mut db = app.store.read().await?;
    let owners = db.with_their_teams(actor.user_id().as_slice()).await?;
    let solved = db.tests_solved_by(&owners).await?;
    let is_solved = |test: &Test| solved.contains(&test.id);
    Ok(later
        .into_iter()
        .filter(|test| is_in_a_round || is_locked(test, tests, &is_solved))
        .map(|test| test.id)
        .collect())
}

/// A program answers one part, so it is tried only on the samples of that which is next. `open` are not locked.
pub fn with_current_samples(open: &[Test], is_solved: impl Fn(&Test) -> bool) -> Vec<Test> {
    let scored = || open.iter().filter(|test| !test.is_sample);
    let current = scored().find(|test| !is_solved(test)).or_else(|| scored().next_back());
    let after = current.and_then(|test| test.scoring.after.as_ref());
    open.iter().filter(|test| !test.is_sample || test.scoring.after.as_ref() == after).cloned().collect()
}

/// The only scored test among these, if its answer is one short line. That is quicker typed than saved to a file.
pub async fn to_type<'a>(app: &App, mut unsolved: Vec<&'a Test>) -> Result<Option<&'a Test>> {
    unsolved.retain(|test| !test.is_sample);
    let [test] = unsolved[..] else { return Ok(None) };
    if test.scoring.is_run || app.store.read().await?.answer_size(test.dataset_id).await? > LONGEST_TYPED_ANSWER {
        return Ok(None);
    }
    // A page must open even where the problem's programs cannot run.
    let key = answer_keys::get(app, test, test.dataset_id).await;
    Ok(key.is_ok_and(|key| key.data.expected.trim().lines().count() == 1).then_some(test))
}
