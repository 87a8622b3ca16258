//! Which of the answers to an attempt is the one that counts.
//!
//! An attempt ends with its first graded answer, so it has several only once a rejudge or an admission has graded those
//! that had cost nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Rules;
use crate::foundation::ids::{AttemptId, SubmissionId, TestId, UserId};
use crate::grading::Verdict;
use crate::scoring::{Credit, Measure};

#[derive(Clone, Copy)]
pub struct Answer {
    pub id: SubmissionId,
    /// The first answer of its hand-in. Those to joined tests count together.
    pub hand_in: SubmissionId,
    pub contestant: UserId,
    pub test: TestId,
    pub attempt: AttemptId,
    pub measure: Measure,
    pub verdict: Verdict,
    pub credit: Credit,
    pub is_struck: bool,
    /// It was sent while the checker was down, and so spent no try then.
    pub was_unjudged: bool,
    /// Whether it has counted so far.
    pub ends_attempt: bool,
}

/// The verdict of answers to joined tests.
pub fn joint_verdict(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let rank = |verdict: &Verdict| (!verdict.is_graded(), *verdict != Verdict::Accepted);
    verdicts.into_iter().max_by_key(rank).unwrap_or(Verdict::Unjudged).without_partial_credit()
}

/// The answers that count, among all that some contestants have sent to some tests of one round. The best to each attempt
/// does. But one that was unjudged must be within the tries that the rules allow, or a broken checker would give free guesses.
pub fn counting(rules: &Rules, answers: &[Answer]) -> HashSet<SubmissionId> {
    let mut hand_ins = BTreeMap::<SubmissionId, Vec<Answer>>::new();
    for answer in answers {
        hand_ins.entry(answer.hand_in).or_default().push(*answer);
    }
    let mut by_attempt = BTreeMap::<Option<AttemptId>, Vec<Answer>>::new();
    let mut tries = HashMap::<_, usize>::new();
    for files in hand_ins.values() {
        let whole = as_one(files);
        if !whole.verdict.is_graded() {
            continue;
        }
        let spent = tries.entry((whole.contestant, files.iter().map(|file| file.test).min())).or_default();
        let is_allowed = !whole.was_unjudged || rules.attempts.is_none_or(|most| *spent < most);
        *spent += usize::from(!whole.is_struck);
        by_attempt.entry(files.iter().map(|file| file.attempt).min()).or_default().extend(is_allowed.then_some(whole));
    }
    let chosen = by_attempt.values().filter_map(|graded| choose(graded));
    chosen.flat_map(|whole| &hand_ins[&whole.hand_in]).map(|file| file.id).collect()
}

fn as_one(files: &[Answer]) -> Answer {
    let [first, _, ..] = *files else { return files[0] };
    let verdict = joint_verdict(files.iter().map(|file| file.verdict));
    let is_struck = files.iter().any(|file| file.is_struck);
    Answer { verdict, credit: verdict.earned(None, None), measure: Measure::All, is_struck, ..first }
}

/// `graded` are in the order of their arrival.
fn choose(graded: &[Answer]) -> Option<&Answer> {
    let earning = graded.iter().filter(|one| !one.is_struck && one.credit != Credit::Nothing);
    let is_better = |new: &Answer, old: &Answer| new.measure.improves(new.credit, old.credit);
    let best = earning.reduce(|best, next| if is_better(next, best) { next } else { best });
    best.or_else(|| graded.iter().find(|one| one.ends_attempt)).or(graded.first())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::rules;

    /// Each word is a hand-in, and each of its letters a file: `R`ight, `W`rong or `U`njudged.
    fn counted(written: &str, attempts: Option<usize>) -> Vec<i64> {
        let mut answers = Vec::new();
        for (hand_in, files) in (1..).zip(written.split(' ')) {
            for (test, letter) in (0..).zip(files.chars()) {
                let verdict = match letter {
                    'R' => Verdict::Accepted,
                    'W' => Verdict::WrongAnswer,
                    _ => Verdict::Unjudged,
                };
                answers.push(Answer {
                    id: SubmissionId(10 * hand_in + test),
                    hand_in: SubmissionId(10 * hand_in),
                    contestant: UserId(1),
                    test: TestId(test),
                    attempt: AttemptId(test),
                    measure: Measure::All,
                    verdict,
                    credit: verdict.earned(None, None),
                    is_struck: false,
                    was_unjudged: true,
                    ends_attempt: false,
                });
            }
        }
        let mut ids: Vec<_> = counting(&Rules { attempts, ..rules() }, &answers).iter().map(|id| id.0).collect();
        ids.sort_unstable();
        ids
    }

    #[test]
    fn the_best_whole_hand_in_counts_unless_tries_are_limited() {
        let table: [(&str, Option<usize>, &[i64]); 9] = [
            ("U", None, &[]),
            ("W W", None, &[10]),
            ("W R R", None, &[20]),
            ("U W R", Some(1), &[20]),
            ("W R R", Some(2), &[20]),
            ("RW WR", None, &[10, 11]),
            ("RW RR", None, &[20, 21]),
            ("RW RR", Some(1), &[10, 11]),
            ("RU", None, &[]),
        ];
        for (written, attempts, expected) in table {
            assert_eq!(counted(written, attempts), expected, "{written} with {attempts:?}");
        }
    }
}
