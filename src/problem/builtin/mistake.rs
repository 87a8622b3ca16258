//! Classic mistakes, as programs that can be run and as signs that they leave in an output.

use std::sync::{Arc, Mutex, PoisonError};

use super::Answer;

pub struct Mistake<Case: 'static> {
    /// Part of the API. The hint is the message `<slug>-hint-<id>`.
    pub id: &'static str,
    /// The usual ways to make this mistake.
    pub programs: &'static [Program<Case>],
    /// For a mistake whose output depends on details that we cannot know, such as the move order:
    /// the cases that it gets right all the same, and what its errors look like.
    pub sign: Option<(Spares<Case>, Sign)>,
    /// The number in its first `Case #k` line.
    pub first_label: usize,
    /// No input within the classic bounds can expose it.
    pub is_beyond_classic: bool,
}

/// Takes a case and its right answer.
pub type Spares<Case> = fn(&Case, Answer) -> bool;

/// Answers one case after another, or `None` once it has stopped printing.
pub type Running<Case> = Box<dyn FnMut(&Case) -> Option<Answer> + Send>;

pub enum Program<Case> {
    EachCase(fn(&Case) -> Answer),
    WithMemory(fn() -> Running<Case>),
}

#[derive(Clone, Copy)]
pub struct Sign {
    /// Whether the mistake could print `found` in place of `right`.
    pub allows: fn(right: Answer, found: Answer) -> bool,
    /// How many of the cases that it does not spare it gets wrong, at least.
    pub percent_wrong: usize,
    /// Whether it gets some of the longest answers right, which a search that gives up does not.
    pub is_hit_and_miss: bool,
}

impl<Case> Mistake<Case> {
    pub const fn new(id: &'static str, programs: &'static [Program<Case>]) -> Self {
        Self { id, programs, sign: None, first_label: 1, is_beyond_classic: false }
    }

    pub const fn beyond_classic(mut self) -> Self {
        self.is_beyond_classic = true;
        self
    }

    pub const fn with_sign(mut self, spares: Spares<Case>, sign: Sign) -> Self {
        self.sign = Some((spares, sign));
        self
    }
}

/// A mistake set to work on one input.
pub struct Suspect {
    pub id: &'static str,
    pub first_label: usize,
    pub is_beyond_classic: bool,
    pub runs: Vec<Run>,
    pub sign: Option<(SparesIndex, Sign)>,
}

type SparesIndex = Box<dyn Fn(usize, Answer) -> bool + Send + Sync>;

/// One program's answers, worked out only as far as they are asked for, and remembered.
pub struct Run(Mutex<Progress>);

struct Progress {
    known: Vec<Answer>,
    rest: Box<dyn Iterator<Item = Answer> + Send>,
}

impl Suspect {
    pub(super) fn new<Case: Send + Sync>(mistake: &'static Mistake<Case>, cases: &Arc<[Case]>) -> Self {
        let sign = mistake.sign.map(|(spares, sign)| {
            let cases = Arc::clone(cases);
            (Box::new(move |index: usize, right| spares(&cases[index], right)) as SparesIndex, sign)
        });
        let runs = mistake.programs.iter().map(|program| Run::new(program, Arc::clone(cases))).collect();
        Self {
            id: mistake.id,
            first_label: mistake.first_label,
            is_beyond_classic: mistake.is_beyond_classic,
            runs,
            sign,
        }
    }
}

impl Run {
    fn new<Case: Send + Sync + 'static>(program: &Program<Case>, cases: Arc<[Case]>) -> Self {
        let mut running: Running<Case> = match *program {
            Program::EachCase(solve) => Box::new(move |case| Some(solve(case))),
            Program::WithMemory(start) => start(),
        };
        let rest = (0..cases.len()).map_while(move |index| running(&cases[index])).fuse();
        Self(Mutex::new(Progress { known: Vec::new(), rest: Box::new(rest) }))
    }

    /// `None` past the last answer that it prints.
    pub fn answer(&self, index: usize) -> Option<Answer> {
        let mut progress = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while progress.known.len() <= index {
            let next = progress.rest.next()?;
            progress.known.push(next);
        }
        Some(progress.known[index])
    }
}
