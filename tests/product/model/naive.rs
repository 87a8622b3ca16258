//! What a round's rules come to, worked out the plainest way. Times are minutes since its start.

pub const ENTRANTS: [&str; 3] = ["ada", "bob", "cy"];
pub const LENGTH: i64 = 180;
pub const WINDOW: i64 = 90;
pub const FREEZE: i64 = 30;
pub const TIMER: i64 = 15;
pub const LATE: i64 = 40;
pub const ROUTE_OPENS: i64 = 50;
/// One of the first two is right for `copy`, and the other has three of its four cases right.
pub const COPIES: [&str; 3] = ["11\n12\n13\n14\n", "11\n12\n13\n99\n", "5\n6\n7\n8\n"];
/// The last is not valid.
pub const ROUTES: [&str; 5] = ["is 5", "is 10", "is 20", "is 40", "astray"];

pub struct Test {
    pub problem: &'static str,
    pub name: &'static str,
    points: f64,
    best_known: f64,
}

/// `copy/b` gives credit by case, and the tests of `route` are won by the lowest objective.
pub const TESTS: [Test; 4] = [
    Test { problem: "copy", name: "a", points: 30.0, best_known: f64::INFINITY },
    Test { problem: "copy", name: "b", points: 70.0, best_known: f64::INFINITY },
    Test { problem: "route", name: "a", points: 60.0, best_known: f64::INFINITY },
    Test { problem: "route", name: "b", points: 40.0, best_known: 10.0 },
];

#[derive(Debug, Default)]
pub struct Rules {
    pub is_homework: bool,
    pub is_icpc: bool,
    pub has_one_verdict: bool,
    pub has_route: bool,
    pub has_timer: bool,
    pub has_window: bool,
    pub has_freeze: bool,
    pub hides_verdicts: bool,
    /// The first entrant is a team of two.
    pub has_team: bool,
    /// `copy/b` waits for `copy/a`.
    pub has_parts: bool,
    pub route_opens_later: bool,
}

/// One attempt, or under `one_verdict` those that were taken together.
pub struct Try {
    pub who: usize,
    pub tests: Vec<usize>,
    pub timer_end: Option<i64>,
    pub replaced_at: Option<i64>,
    pub sent: Option<Sent>,
}

pub struct Sent {
    pub at: i64,
    /// One for each test.
    pub answers: Vec<&'static str>,
    pub id: String,
    pub is_struck: bool,
}

/// Whose view of the results.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Staff,
    Public,
    Owner(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub points: f64,
    pub solved: i64,
    pub penalty: i64,
    last_gain: i64,
    last_solve: i64,
}

#[derive(Default)]
pub struct Round {
    pub rules: Rules,
    pub now: i64,
    pub tries: Vec<Try>,
    pub window_starts: [Option<i64>; 3],
    pub void_test: Option<usize>,
    /// An index into [`COPIES`].
    pub right_copy: usize,
    /// When each extension for everyone was given, and its length.
    extensions: Vec<(i64, i64)>,
    own_time: [i64; 3],
    freeze_delay: i64,
}

impl Round {
    pub fn problems(&self) -> &'static [&'static str] {
        if self.rules.has_route { &["copy", "route"] } else { &["copy"] }
    }

    pub fn tests_of(&self, problem: &str) -> Vec<usize> {
        (0..TESTS.len()).filter(|&test| TESTS[test].problem == problem && self.void_test != Some(test)).collect()
    }

    pub fn opens(&self, problem: &str) -> i64 {
        if problem == "route" && self.rules.route_opens_later { ROUTE_OPENS } else { 0 }
    }

    pub fn is_locked(&self, who: usize, test: usize) -> bool {
        let solves_first = |(_, credits): &(i64, Vec<(usize, f64)>)| credits.contains(&(0, 1.0));
        self.rules.has_parts
            && test == 1
            && self.void_test != Some(0)
            && !self.shown_endings(Reader::Staff, who).iter().any(solves_first)
    }

    fn end(&self) -> i64 {
        LENGTH + self.extensions.iter().map(|(_, length)| length).sum::<i64>()
    }

    fn due(&self, who: usize) -> i64 {
        let latest = self.end() + self.own_time[who];
        let Some(start) = self.window_starts[who] else { return latest };
        let mut end = start + WINDOW + self.own_time[who];
        for &(at, length) in &self.extensions {
            if start <= at && at < end + length {
                end += length;
            }
        }
        end.min(latest)
    }

    pub fn deadline(&self, who: usize) -> i64 {
        self.due(who) + if self.rules.is_homework { LATE } else { 0 }
    }

    fn is_over(&self) -> bool {
        self.now >= self.end() + self.own_time.iter().max().unwrap() + if self.rules.is_homework { LATE } else { 0 }
    }

    pub fn hides_verdicts(&self) -> bool {
        self.rules.hides_verdicts && !self.is_over()
    }

    pub fn expiry(&self, one: &Try) -> i64 {
        one.timer_end.into_iter().chain(one.replaced_at).fold(self.deadline(one.who), i64::min)
    }

    /// Time for everyone also opens an attempt again that has just run out. Time for one does not.
    pub fn extend(&mut self, who: Option<usize>, length: i64) {
        let now = self.now;
        for one in self.tries.iter_mut().filter(|one| one.replaced_at.is_none()) {
            let is_lengthened = |end: i64| who.map_or(now < end + length, |who| who == one.who && now < end);
            one.timer_end = one.timer_end.map(|end| if is_lengthened(end) { end + length } else { end });
        }
        let Some(who) = who else {
            let is_played = !self.tries.is_empty() || self.window_starts.iter().any(Option::is_some);
            if now < self.freeze() || !is_played {
                self.freeze_delay = self.end() + length - LENGTH;
            }
            return self.extensions.push((now, length));
        };
        self.own_time[who] += length;
    }

    fn freeze(&self) -> i64 {
        LENGTH - FREEZE + self.freeze_delay
    }

    fn own_minute(&self, who: usize, at: i64) -> i64 {
        at - self.window_starts[who].unwrap_or(0)
    }

    fn is_hidden(&self, reader: Reader, who: usize, at: i64) -> bool {
        let ends_window = self.rules.has_window && self.own_minute(who, at) >= WINDOW - FREEZE;
        let is_frozen = self.rules.has_freeze && (at >= self.freeze() || ends_window);
        let would_guide_others = self.rules.has_window && self.rules.has_route && !self.is_over();
        match reader {
            Reader::Staff => false,
            Reader::Owner(owner) if owner == who => self.hides_verdicts(),
            _ => self.hides_verdicts() || is_frozen || would_guide_others,
        }
    }

    /// From 0 to 1, or for `route` its objective. It is 0 for an answer that is not valid.
    pub fn credit(&self, test: usize, answer: &str) -> f64 {
        match answer.strip_prefix("is ") {
            Some(objective) => objective.parse().unwrap(),
            None if answer == COPIES[self.right_copy] => 1.0,
            None if test == 1 && answer == COPIES[1 - self.right_copy] && !self.rules.is_icpc => 0.75,
            None => 0.0,
        }
    }

    /// When a try ended, with its credit for each test that still counts. A joined one is all right or all wrong.
    fn ending(&self, one: &Try) -> Option<(i64, Vec<(usize, f64)>)> {
        let (at, answers) = match &one.sent {
            Some(sent) if !sent.is_struck => (sent.at, sent.answers.clone()),
            None if self.now >= self.expiry(one) => (self.expiry(one), vec![""; one.tests.len()]),
            _ => return None,
        };
        let counted = one.tests.iter().zip(answers).filter(|(test, _)| self.void_test != Some(**test));
        let mut credits: Vec<_> = counted.map(|(&test, answer)| (test, self.credit(test, answer))).collect();
        if self.rules.has_one_verdict && credits.iter().any(|&(_, credit)| credit < 1.0) {
            credits.iter_mut().for_each(|(_, credit)| *credit = 0.0);
        }
        (!credits.is_empty()).then_some((at, credits))
    }

    fn shown_endings(&self, reader: Reader, who: usize) -> Vec<(i64, Vec<(usize, f64)>)> {
        let endings = self.tries.iter().filter(|one| one.who == who).filter_map(|one| self.ending(one));
        let mut shown: Vec<_> = endings.filter(|(at, _)| !self.is_hidden(reader, who, *at)).collect();
        shown.sort_by_key(|(at, _)| *at);
        shown
    }

    fn points(&self, reader: Reader, test: usize, credit: f64) -> f64 {
        if TESTS[test].problem == "copy" || credit == 0.0 {
            return TESTS[test].points * credit;
        }
        let endings = (0..ENTRANTS.len()).flat_map(|who| self.shown_endings(reader, who));
        let in_time = endings.filter(|(at, _)| !self.rules.is_homework || *at < self.end());
        let valid = in_time.flat_map(|(_, credits)| credits).filter(|&(other, credit)| other == test && credit > 0.0);
        let best = valid.map(|(_, objective)| objective).fold(TESTS[test].best_known.min(credit), f64::min);
        TESTS[test].points * best / credit
    }

    pub fn score_on(&self, reader: Reader, who: usize, problem: &str) -> Score {
        let mut unsolved = self.tests_of(problem);
        let mut won = [0.0; TESTS.len()];
        let mut wrong = 0;
        let mut score = Score { last_gain: -1, last_solve: -1, ..Score::default() };
        for (at, credits) in self.shown_endings(reader, who) {
            if TESTS[credits[0].0].problem != problem {
                continue;
            }
            let minute = self.own_minute(who, at) - self.opens(problem);
            wrong += i64::from(credits[0].1 == 0.0 && !unsolved.is_empty());
            for (test, credit) in credits {
                let share = if self.rules.is_homework && at >= self.due(who) { 0.5 } else { 1.0 };
                let points = self.points(reader, test, credit) * share;
                if points > won[test] {
                    won[test] = points;
                    score.last_gain = minute;
                }
                unsolved.retain(|&other| other != test || credit < 1.0);
            }
            if unsolved.is_empty() && score.solved == 0 {
                score = Score { solved: 1, penalty: minute + 20 * wrong, last_solve: minute, ..score };
            }
        }
        Score { points: won.iter().sum(), ..score }
    }

    pub fn score(&self, reader: Reader, who: usize) -> Score {
        let add = |a: Score, b: Score| Score {
            points: a.points + b.points,
            solved: a.solved + b.solved,
            penalty: a.penalty + b.penalty,
            last_gain: a.last_gain.max(b.last_gain),
            last_solve: a.last_solve.max(b.last_solve),
        };
        self.problems().iter().map(|problem| self.score_on(reader, who, problem)).reduce(add).unwrap()
    }

    pub fn rank(&self, reader: Reader, who: usize) -> usize {
        let key = |who| match self.score(reader, who) {
            score if self.rules.is_icpc => (-score.solved, score.penalty, score.last_solve),
            score => (-(score.points * 1e6).round() as i64, score.last_gain, 0),
        };
        1 + (0..ENTRANTS.len()).filter(|&other| key(other) < key(who)).count()
    }
}
