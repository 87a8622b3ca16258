//! Finds the other input that a wrong upload is the right answer to.

use super::grading::Graded;
use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::visibility;
use crate::contest::Feedback;
use crate::foundation::error::Result;
use crate::foundation::ids::{Digest, UserId};
use crate::foundation::message::msg;
use crate::grading::{Reason, Report};
use crate::store::attempts::Attempt;
use crate::store::tests::Test;

/// Rejects a wrong upload that answers another input, where naming that input gives nothing away.
pub(super) async fn look_for(
    app: &App,
    actor: &Actor,
    test: &Test,
    attempt: Option<&Attempt>,
    graded: Graded,
) -> Result<Graded> {
    let Some(fingerprint) = &graded.fingerprint else { return Ok(graded) };
    let MixUp { rejection, copied_from } = match attempt {
        None if test.joint(None).is_some() => MixUp::default(),
        None => MixUp { rejection: in_practice(app, actor, test, fingerprint).await?, copied_from: None },
        // The search is made for wrong answers alone, so its time would tell how many of those to joined tests are.
        Some(attempt) if attempt.joint(test).is_some() => MixUp::default(),
        Some(attempt) => in_round(app, attempt, test, fingerprint).await?,
    };
    let hides_verdict = attempt.is_some_and(|attempt| attempt.round.rules.feedback == Feedback::None);
    Ok(Graded { report: rejection.filter(|_| !hides_verdict).unwrap_or(graded.report), copied_from, ..graded })
}

/// What a wrong upload turns out to be the right answer to.
#[derive(Default)]
struct MixUp {
    rejection: Option<Report>,
    /// Whose personal input it answers.
    copied_from: Option<UserId>,
}

/// Only the round's samples and one's own closed personal attempts are named: their answers are worth
/// nothing. Naming any other input would be a free verdict on it.
async fn in_round(app: &App, attempt: &Attempt, test: &Test, fingerprint: &Digest) -> Result<MixUp> {
    let (rules, now) = (&attempt.round.rules, app.clock.now());
    let is_open = |other: &Test| other.scoring.after.is_none() && rules.opens_at(&other.slug) <= now;
    let is_rounds_sample = |other: &&Test| other.is_sample && rules.problems.contains(&other.slug) && is_open(other);
    let tests = app.store.tests_answered_by(fingerprint).await?;
    if let Some(sample) = tests.iter().filter(is_rounds_sample).find(|sample| !could_share_an_answer(sample, test)) {
        return Ok(MixUp { rejection: Some(answers_another(sample, test)), copied_from: None });
    }
    let answered = app.store.read().await?.attempts_answered_by(attempt.contest_id, fingerprint).await?;
    let (own, others): (Vec<_>, Vec<_>) = answered.into_iter().partition(|other| other.user_id == attempt.user_id);
    if own.is_empty() {
        // Two short answers are often equal by chance, and that is no reason to suspect anyone.
        let copied = others.first().filter(|_| !could_share_an_answer(test, test));
        return Ok(MixUp { rejection: None, copied_from: copied.map(|other| other.user_id) });
    }
    // An input that is kept can still earn points, so naming it would be a free verdict.
    let Some(old) = own.iter().find(|own| !own.is_open(now) && !rules.keeps_inputs) else {
        return Ok(MixUp::default());
    };
    let old_test = app.store.test_at(old.revision_id).await?;
    let rejection = if could_share_an_answer(&old_test, test) {
        None
    } else if old.test_id == test.id {
        let advice = msg!("reject-old-attempt", old = old.file_name(test), new = attempt.file_name(test));
        Some(Report::rejected(Reason::StaleInput, advice))
    } else {
        Some(answers_another(&old_test, test))
    };
    Ok(MixUp { rejection, copied_from: None })
}

/// The rejection for an output that is right for another input.
async fn in_practice(app: &App, actor: &Actor, test: &Test, fingerprint: &Digest) -> Result<Option<Report>> {
    let mut answered = app.store.tests_answered_by(fingerprint).await?;
    // A checker may refuse the test's own answer file, which some packages fill with notes.
    answered.retain(|other| other.dataset_id != test.dataset_id);
    answered.sort_by_key(|other| other.id != test.id);
    for other in answered {
        // Naming a closed test would be a free verdict.
        let practice = visibility::practice_access(app, actor, &other.slug).await?;
        let may_be_named = practice.is_some_and(|practice| practice.is_open(&other)) && other.scoring.after.is_none();
        if !may_be_named || could_share_an_answer(&other, test) {
            continue;
        }
        return Ok(Some(if other.id == test.id {
            Report::rejected(Reason::StaleInput, msg!("reject-stale", old = other.file_name(), new = test.file_name()))
        } else {
            answers_another(&other, test)
        }));
    }
    Ok(None)
}

/// The rejection of an output that is right for another test.
fn answers_another(other: &Test, sent_for: &Test) -> Report {
    let path = |test: &Test| format!("{} / {}", test.slug, test.name);
    Report::rejected(Reason::OtherTest, msg!("reject-other-test", other = path(other), test = path(sent_for)))
}

/// Whether the answer to one input has a real chance of being right for the other. Rejecting it only
/// when it is wrong would then make it a free guess, and the reason given might well be false.
fn could_share_an_answer(one: &Test, other: &Test) -> bool {
    const FEWEST_CASES_BEYOND_CHANCE: i64 = 10;
    one.cases == other.cases && one.cases < Some(FEWEST_CASES_BEYOND_CHANCE)
}
