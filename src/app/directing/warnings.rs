//! What a director should know about a contest that is allowed all the same.

use crate::app::App;
use crate::app::problems::catalog::{self, Listing};
use crate::contest::guessing::{Guessable, guessable, share_of_commonest};
use crate::contest::{Round, Rules};
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::problem::Problem;
use crate::scoring::Measure;
use crate::scoring::ranking::Ranking;
use crate::store::Db;
use crate::store::tests::Joint;

#[derive(Clone, PartialEq)]
pub enum Warning {
    PublicSolver { problem: String },
    InputsWerePublic { problem: String, tests: Vec<String> },
    PublicInWindow { problem: String },
    NoGroups,
    OwnDatesMoved,
    InputsAreShared { problem: String },
    Guessable { problem: String, how: Guessable, has_one_verdict: bool },
    CasesGuessable { problem: String, test: String, percent: usize },
    ObjectiveIsUntimed { problem: String },
    Reopened { closed_at: Moment },
    AlreadyOver,
    NoLongerFits(Message),
    ObjectiveUnderIcpc { problem: String },
}

impl From<Warning> for Message {
    fn from(warning: Warning) -> Self {
        match warning {
            Warning::PublicSolver { problem } => msg!("warning-public-solver", problem = problem),
            Warning::InputsWerePublic { problem, tests } => {
                msg!("warning-inputs-were-public", problem = problem, tests = text::list(tests))
            }
            Warning::PublicInWindow { problem } => msg!("warning-public-in-window", problem = problem),
            Warning::OwnDatesMoved => msg!("warning-own-dates-moved"),
            Warning::NoGroups => msg!("warning-no-groups"),
            Warning::InputsAreShared { problem } => msg!("warning-inputs-are-shared", problem = problem),
            Warning::Guessable { problem, how: Guessable { answers, guesses }, has_one_verdict } => {
                let remedy = if has_one_verdict { msg!("remedy-attempts") } else { msg!("remedy-one-verdict") };
                msg!("warning-guessable", problem = problem, answers = answers, guesses = guesses)
                    .with_message("remedy", remedy)
            }
            Warning::CasesGuessable { problem, test, percent } => {
                msg!("warning-cases-guessable", problem = problem, test = test, percent = percent)
            }
            Warning::ObjectiveIsUntimed { problem } => msg!("warning-objective-is-untimed", problem = problem),
            Warning::Reopened { closed_at } => msg!("warning-reopened", closed = closed_at),
            Warning::ObjectiveUnderIcpc { problem } => msg!("warning-objective-under-icpc", problem = problem),
            Warning::AlreadyOver => msg!("warning-already-over"),
            Warning::NoLongerFits(cause) => cause,
        }
    }
}

/// What is doubtful about how one problem is scored under these rules.
pub(in crate::app) fn about_scoring(listing: &Listing, rules: &Rules) -> Vec<Warning> {
    let problem = &listing.problem.slug;
    let mut warnings = Vec::new();
    let has_objective = listing.tests.iter().any(|test| test.scoring.measure.has_objective());
    if has_objective && rules.ranking == Ranking::Icpc {
        warnings.push(Warning::ObjectiveUnderIcpc { problem: problem.clone() });
    }
    if has_objective && rules.timer_ms.is_some() {
        warnings.push(Warning::ObjectiveIsUntimed { problem: problem.clone() });
    }
    warnings
}

/// What contestants may have of one problem already, or get from each other, which no rule of the site can keep back.
pub(in crate::app) fn about_leaks(listing: &Listing, parts: &Problem, rules: &Rules) -> Vec<Warning> {
    let problem = &listing.problem.slug;
    let fixed: Vec<_> = listing.tests.iter().filter(|test| !test.is_sample && test.recipe.is_none()).collect();
    let were_public =
        fixed.iter().filter(|test| listing.practice.hidden_since.is_none_or(|since| test.created_at < since));
    let public_names: Vec<_> = were_public.map(|test| test.name.clone()).collect();

    let mut warnings = Vec::new();
    if parts.has_public_solver {
        warnings.push(Warning::PublicSolver { problem: problem.clone() });
    }
    if rules.window_ms.is_some() && listing.practice.hidden_since.is_none() {
        warnings.push(Warning::PublicInWindow { problem: problem.clone() });
    }
    if !public_names.is_empty() {
        warnings.push(Warning::InputsWerePublic { problem: problem.clone(), tests: public_names });
    }
    if !fixed.is_empty() && rules.has_personal_inputs {
        warnings.push(Warning::InputsAreShared { problem: problem.clone() });
    }
    warnings
}

/// Warns if trying each of a problem's few answers would win it under these rules.
pub(in crate::app) async fn about_guessing(db: &mut Db, listing: &Listing, rules: &Rules) -> Result<Option<Warning>> {
    let mut scored = Vec::new();
    let mut shared = Vec::new();
    let mut samples = Vec::new();
    // Runs cannot be guessed one by one, and have a check of their own.
    for test in listing.tests.iter().filter(|test| !matches!(test.joint(Some(rules)), Some(Joint::Runs(_)))) {
        let answer = db.answer_fingerprint(test.dataset_id).await?;
        if test.is_sample {
            samples.push(answer);
        } else if test.is_scored() && !test.scoring.measure.has_objective() {
            scored.push(answer);
            shared.extend((test.recipe.is_none() || !rules.draws_anew()).then_some(answer));
        }
    }
    let problem = listing.problem.slug.clone();
    let warn = |how| Warning::Guessable { problem, how, has_one_verdict: rules.has_one_verdict };
    Ok(guessable(rules, &scored, &shared, &samples).map(warn))
}

/// Warns of the first test that gives credit by case, and many of whose cases have one answer.
pub(in crate::app) async fn about_guessing_cases(
    app: &App,
    listing: &Listing,
    rules: &Rules,
) -> Result<Option<Warning>> {
    if rules.has_one_verdict || rules.ranking == Ranking::Icpc {
        return Ok(None);
    }
    let layout = catalog::parts(app, &listing.problem).await?.layout.answers;
    for test in listing.tests.iter().filter(|test| test.is_scored() && test.scoring.measure == Measure::Cases) {
        let data = catalog::data_of(app, test).await?;
        let answer = text::decode(&data.answer);
        let Some(division) = layout.division(&answer) else { continue };
        if let Some(percent) = share_of_commonest(division.sections(&answer).map(|(_, case)| case)) {
            return Ok(Some(Warning::CasesGuessable { problem: test.slug.clone(), test: test.name.clone(), percent }));
        }
    }
    Ok(None)
}

/// Warns if a change lets a round that had closed go on. A new start makes it another round.
pub(in crate::app) fn about_reopening(before: &Round, after: &Round, now: Moment) -> Option<Warning> {
    let closed_at = before.closes_at();
    let is_reopened = before.is_over(now) && now < after.closes_at() && before.rules.start == after.rules.start;
    is_reopened.then_some(Warning::Reopened { closed_at })
}
