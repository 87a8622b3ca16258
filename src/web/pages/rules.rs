//! The rules of a round in words, each with an example that is worked out from the round's own numbers.

use crate::app::rounds::test_states::ProblemSummary;
use crate::contest::BoardReaders;
use crate::contest::{Feedback, Round, Rules};
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::time::MINUTE;
use crate::scoring::Measure;
use crate::scoring::ranking::{PENALTY_MINUTES_PER_WRONG_TRY, Ranking};
use crate::web::viewer::Viewer;

pub struct Rule {
    pub title: Message,
    pub text: Message,
    pub example: Option<Message>,
}

impl Rule {
    fn new(title: Message, text: Message) -> Self {
        Self { title, text, example: None }
    }

    fn with_example(self, example: Message) -> Self {
        Self { example: Some(example), ..self }
    }
}

/// What the examples are made of. Their moments are lengths of time since the start.
struct Examples<'a> {
    v: &'a Viewer,
    rules: &'a Rules,
    /// The length of a window, or else of the round with the extra time that everyone has.
    length_ms: i64,
    /// The first problem. Before the start it is a secret, and the examples do without it.
    problem: Option<&'a ProblemSummary>,
}

pub fn state(v: &Viewer, round: &Round, problems: &[ProblemSummary]) -> Vec<Rule> {
    let rules = &round.rules;
    let length_ms = rules.window_ms.unwrap_or(round.ends_at().0 - rules.start.0);
    let examples = Examples { v, rules, length_ms, problem: problems.first() };
    let mut stated = vec![Rule::new(msg!("rule-title-attempt"), msg!("rule-attempts"))];
    let tests = || problems.iter().flat_map(|problem| problem.tests.iter());
    let has_new_inputs = rules.draws_anew() && tests().any(|test| test.recipe.is_some());
    stated.extend(has_new_inputs.then(|| Rule::new(msg!("rule-title-inputs"), msg!("rule-personal"))));
    stated.extend(rules.keeps_inputs.then(|| Rule::new(msg!("rule-title-inputs"), msg!("rule-kept"))));
    let has_parts = tests().any(|test| test.scoring.after.is_some());
    stated.extend(has_parts.then(|| Rule::new(msg!("rule-title-parts"), msg!("rule-parts"))));
    stated.extend((!rules.opens.is_empty()).then(|| Rule::new(msg!("fold-opens"), msg!("rule-opens"))));
    let measures = || tests().map(|test| test.scoring.measure);
    if rules.ranking == Ranking::Points && !rules.has_one_verdict {
        let by_cases = Rule::new(msg!("rule-title-cases"), msg!("rule-cases")).with_example(msg!("example-cases"));
        stated.extend(measures().any(|measure| measure == Measure::Cases).then_some(by_cases));
        let objective = Rule::new(msg!("rule-title-objective"), msg!("rule-objective"));
        let objective = objective.with_example(msg!("example-objective"));
        stated.extend(measures().any(|measure| measure.has_objective()).then_some(objective));
    }
    let has_runs = tests().any(|test| test.scoring.is_run);
    stated.extend(has_runs.then(|| Rule::new(msg!("rule-title-runs"), msg!("rule-runs"))));
    stated.extend(rules.has_one_verdict.then(|| examples.one_verdict()));
    stated.extend(rules.attempts.map(|most| examples.attempts(most)));
    stated.extend(rules.cooldown_ms.map(|length| examples.cooldown(length)));
    stated.extend(rules.timer_ms.map(|length| examples.timer(length)));
    let has_shared_inputs = tests().any(|test| !test.is_sample && (test.recipe.is_none() || !rules.draws_anew()));
    let keeps_cases_back =
        has_shared_inputs && !rules.has_one_verdict && matches!(rules.feedback, Feedback::Cases | Feedback::Full);
    if has_new_inputs || !keeps_cases_back {
        stated.push(examples.feedback());
    }
    let title = if rules.keeps_inputs { msg!("rule-title-feedback") } else { msg!("rule-title-shared") };
    let shared = Rule::new(title, msg!("rule-feedback-shared"));
    stated.extend(keeps_cases_back.then(|| shared.with_example(msg!("example-feedback-shared"))));
    if rules.is_homework() {
        stated.insert(0, examples.late_work());
    } else if !(rules.is_private && rules.scoreboard == BoardReaders::Hidden) {
        stated.push(examples.ranking());
        stated.push(examples.penalty());
    }
    stated.extend(round.freeze_length().map(|length| examples.freeze(length)));
    stated.splice(..0, rules.window_ms.map(|length| examples.window(length)));
    stated.extend(rules.requires_source.then(|| Rule::new(msg!("rule-title-source"), msg!("rule-source"))));
    stated.extend(rules.has_teams.then(|| Rule::new(msg!("round-teams"), msg!("rule-teams"))));
    stated.extend(rules.has_one_device.then(|| Rule::new(msg!("round-devices"), msg!("rule-one-device"))));
    stated.extend((!rules.networks.is_empty()).then(|| Rule::new(msg!("rule-title-place"), msg!("rule-networks"))));
    stated
}

impl Examples<'_> {
    /// A moment so many quarters into the round. It is a whole minute, unless the round is very short.
    fn quarters(&self, count: i64) -> i64 {
        let quarter = self.length_ms / 4;
        count * if quarter >= MINUTE { quarter - quarter % MINUTE } else { quarter }
    }

    fn words(&self, milliseconds: i64) -> String {
        self.v.duration(milliseconds)
    }

    fn window(&self, length: i64) -> Rule {
        Rule::new(msg!("rule-title-window"), msg!("rule-window", length = self.words(length)))
            .with_example(msg!("example-window", left = self.words(self.quarters(2))))
    }

    fn late_work(&self) -> Rule {
        let title = msg!("rule-title-late");
        let Some(late) = self.rules.late else { return Rule::new(title, msg!("rule-no-late")) };
        let text = msg!("rule-late", length = self.words(late.length_ms), percent = late.percent());
        let late_half = Points::nearest(50.0).times(late.credit);
        Rule::new(title, text).with_example(msg!(
            "example-late",
            late = late_half,
            total = Points::nearest(50.0) + late_half
        ))
    }

    fn ranking(&self) -> Rule {
        let early = self.words(self.quarters(1));
        let late = self.words(self.quarters(2));
        let (text, example) = match (self.rules.ranking, self.problem) {
            (Ranking::Icpc, _) => (msg!("rule-icpc"), msg!("example-icpc")),
            (Ranking::Points, None) => (msg!("rule-points"), msg!("example-equal-points")),
            (Ranking::Points, Some(first)) => (msg!("rule-points"), msg!("example-points", points = first.total)),
        };
        Rule::new(msg!("rule-title-ranking"), text).with_example(example.with("early", early).with("late", late))
    }

    fn penalty(&self) -> Rule {
        // The example needs a try that is left for the right answer.
        let wrong = self.rules.most_tries().map_or(2, |most| most.saturating_sub(1).min(2)) as i64;
        let minute = self.quarters(2) / MINUTE;
        let each = PENALTY_MINUTES_PER_WRONG_TRY;
        let (text, example) = match self.rules.ranking {
            Ranking::Icpc => {
                let example = msg!("example-penalty", count = wrong, each = each, total = minute + each * wrong);
                (msg!("rule-penalty", each = each), example)
            }
            Ranking::Points => (msg!("rule-no-penalty"), msg!("example-no-penalty")),
        };
        Rule::new(msg!("rule-title-penalty"), text).with_example(example.with("minute", minute))
    }

    fn feedback(&self) -> Rule {
        let (text, example) = match self.rules.feedback {
            Feedback::None if self.rules.window_ms.is_some() => {
                (msg!("rule-no-feedback"), msg!("example-no-feedback-window"))
            }
            Feedback::None => {
                let sent = self.quarters(1);
                let example =
                    msg!("example-no-feedback", sent = self.words(sent), wait = self.words(self.length_ms - sent));
                (msg!("rule-no-feedback"), example)
            }
            _ if self.rules.has_one_verdict => (msg!("rule-feedback-sending"), msg!("example-feedback-sending")),
            Feedback::Verdict => (msg!("rule-feedback-verdict"), msg!("example-feedback-verdict")),
            Feedback::Cases => (msg!("rule-feedback-cases"), msg!("example-feedback-cases")),
            Feedback::Full => (msg!("rule-feedback-full"), msg!("example-feedback-full")),
        };
        Rule::new(msg!("rule-title-feedback"), text).with_example(example.with("length", self.words(self.length_ms)))
    }

    fn timer(&self, length: i64) -> Rule {
        let taken = self.quarters(1);
        let due = self.length_ms.min(taken + length);
        Rule::new(msg!("rule-title-timer"), msg!("rule-timer", timer = self.words(length))).with_example(msg!(
            "example-timer",
            taken = self.words(taken),
            due = self.words(due)
        ))
    }

    fn freeze(&self, length: i64) -> Rule {
        let example = match self.length_ms - length {
            ..=0 => msg!("example-freeze-whole"),
            begins => msg!("example-freeze", begins = self.words(begins)),
        };
        Rule::new(msg!("rule-title-freeze"), msg!("rule-freeze", freeze = self.words(length))).with_example(example)
    }

    fn attempts(&self, most: usize) -> Rule {
        let text = if self.rules.has_one_verdict { msg!("rule-tries-sending") } else { msg!("rule-tries") };
        Rule::new(msg!("rule-title-tries"), text.with("count", most)).with_example(msg!(
            "example-tries",
            most = most,
            left = most.saturating_sub(1)
        ))
    }

    fn cooldown(&self, length: i64) -> Rule {
        let text = if self.rules.cools_down_always() { msg!("rule-cooldown-always") } else { msg!("rule-cooldown") };
        let scope = if self.rules.has_one_verdict { msg!("rule-scope-problem") } else { msg!("rule-scope-test") };
        let sent = self.quarters(1);
        let example = if sent + length < self.length_ms {
            msg!("example-cooldown", again = self.words(sent + length))
        } else {
            msg!("example-cooldown-past-end")
        };
        Rule::new(msg!("rule-title-cooldown"), text.with("wait", self.words(length)).with_message("scope", scope))
            .with_example(example.with("sent", self.words(sent)))
    }

    fn one_verdict(&self) -> Rule {
        let scored = |summary: &ProblemSummary| summary.tests.iter().filter(|test| test.is_scored()).count();
        let example = match self.problem.filter(|first| scored(first) > 1) {
            Some(first) => msg!(
                "example-one-verdict",
                problem = first.problem.title,
                tests = scored(first),
                right = scored(first) - 1,
                points = first.total,
            ),
            None => msg!("example-one-verdict-any"),
        };
        Rule::new(msg!("rule-title-one-verdict"), msg!("rule-one-verdict")).with_example(example)
    }
}
