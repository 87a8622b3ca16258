//! The one rule for who may see what of a problem: its statement, inputs, answers and verdicts.
//!
//! From when a round is saved until its last deadline, only staff and its teachers are told anything that gives its
//! answers away. That is a function of the problem's rounds, the viewer and the time. Nothing is ever switched when a
//! round starts, so no edit and no step of the clock can leave a problem open.

use super::disclosure::{Disclosure, InputKind, Secret, SentIn};
use super::{End, Feedback};
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::time::Moment;

/// All that is known about when a problem is played.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// When a setter last hid the problem. Its contests may have made it public since.
    pub hidden_since: Option<Moment>,
    /// It is out of the library for good, and only those who have played it in a contest still read it.
    pub is_archived: bool,
    /// The site lets nobody practise without an account.
    pub needs_account: bool,
    /// The teacher who wrote it, and who sees of it all that staff do.
    pub author_id: Option<UserId>,
    pub sittings: Vec<Sitting>,
}

/// One round that has the problem.
#[derive(Clone, Copy, Debug)]
pub struct Sitting {
    pub contest: ContestId,
    /// Only a public round makes a hidden problem public, or keeps it from being so.
    pub is_public: bool,
    pub is_homework: bool,
    pub starts_at: Moment,
    /// The last personal deadline.
    pub closes_at: Moment,
    pub is_end_missed: bool,
    /// The contest plays the data that was hidden. One that had fixed its tests before does not.
    pub reveals: bool,
    pub has_one_verdict: bool,
    /// Its contestants start at different times.
    pub has_windows: bool,
}

#[derive(Clone, Debug)]
pub enum Viewer {
    Stranger,
    Account {
        /// The rounds that it is enrolled in.
        plays: Vec<ContestId>,
        /// Those of them that it has been struck from, or whose open window it has not started.
        kept_out_of: Vec<ContestId>,
        /// The rounds of the groups that it teaches.
        teaches: Vec<ContestId>,
        /// The account's own id, while it teaches any group.
        teacher_id: Option<UserId>,
    },
    Staff,
}

/// What one viewer may see of one problem at one moment.
#[derive(Clone, Debug)]
pub struct Access {
    /// The statement, with its figures and attachments.
    pub reads_statement: bool,
    /// Whether a teacher may give it to a group: it is public, or one of their groups has been given it.
    pub may_assign: bool,
    pub practice: Practice,
    pub closure: Closure,
    /// A round that closes it to the viewer has begun. Until then a list that said so would give away a test's problems.
    pub is_set: bool,
    /// Set while the problem is hidden from the public, whoever the viewer is.
    pub hidden_since: Option<Moment>,
    viewer: Viewer,
    /// The rounds with this problem that are not over.
    unfinished: Vec<Sitting>,
    with_one_verdict: Vec<ContestId>,
}

/// Whether the viewer finds the problem outside its rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    Listed,
    /// The viewer is not told that the problem exists.
    Hidden,
    NeedsAccount,
}

/// What the rounds that are not over keep from a viewer outside them, and until when. Samples are always open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Closure {
    /// The solver, the editorial and the fixed tests, from when any round is saved.
    pub answers: Option<End>,
    /// The generated tests, while a contest runs. Their practice inputs are in no round, but would show a contestant
    /// what the contest's feedback keeps back.
    pub generated_tests: Option<End>,
}

impl Closure {
    pub fn of_input(self, input: InputKind) -> Option<End> {
        match input {
            InputKind::Sample => None,
            InputKind::Generated => self.generated_tests,
            InputKind::Fixed | InputKind::Optimised => self.answers,
        }
    }
}

impl Viewer {
    fn plays(&self, contest: ContestId) -> bool {
        matches!(self, Self::Account { plays, .. } if plays.contains(&contest))
    }

    fn reads_in(&self, contest: ContestId) -> bool {
        matches!(self, Self::Account { kept_out_of, .. } if self.plays(contest) && !kept_out_of.contains(&contest))
    }

    fn teaches_in(&self, contest: ContestId) -> bool {
        matches!(self, Self::Account { teaches, .. } if teaches.contains(&contest))
    }

    fn is_staff(&self) -> bool {
        matches!(self, Self::Staff)
    }
}

impl Sitting {
    fn end(&self) -> End {
        if self.is_end_missed { End::Missed } else { End::At(self.closes_at) }
    }

    /// Whether none of its contestants can gain by reading the problem early any more.
    fn have_all_started(&self, now: Moment) -> bool {
        if self.has_windows { self.end().has_come(now) } else { self.starts_at <= now }
    }
}

impl Schedule {
    pub fn access(&self, viewer: &Viewer, now: Moment) -> Access {
        let is_author = matches!(viewer, Viewer::Account { teacher_id: id @ Some(_), .. } if *id == self.author_id);
        let viewer = if is_author { &Viewer::Staff } else { viewer };
        let hidden_since = self.hidden_since.filter(|_| self.is_hidden(now));
        let practice = match viewer {
            Viewer::Staff => Practice::Listed,
            Viewer::Stranger if self.needs_account => Practice::NeedsAccount,
            _ if hidden_since.is_some() || self.is_archived => Practice::Hidden,
            _ => Practice::Listed,
        };
        let is_public = practice == Practice::Listed;
        let with_one_verdict = self.sittings.iter().filter(|sitting| sitting.has_one_verdict);
        let is_taught = self.since_hidden().any(|sitting| viewer.teaches_in(sitting.contest));
        Access {
            reads_statement: is_public || is_taught || self.has_sat(viewer, now),
            may_assign: is_public || (is_taught && !self.is_archived),
            practice,
            closure: self.closure(viewer, now),
            is_set: self.closing(viewer, now).any(|sitting| sitting.starts_at <= now),
            hidden_since,
            viewer: viewer.clone(),
            unfinished: self.unfinished(now).copied().collect(),
            with_one_verdict: with_one_verdict.map(|sitting| sitting.contest).collect(),
        }
    }

    fn closure(&self, viewer: &Viewer, now: Moment) -> Closure {
        let running_contests =
            self.closing(viewer, now).filter(|sitting| !sitting.is_homework && sitting.starts_at <= now);
        Closure {
            answers: self.closing(viewer, now).map(Sitting::end).max(),
            generated_tests: running_contests.map(Sitting::end).max(),
        }
    }

    fn closing(&self, viewer: &Viewer, now: Moment) -> impl Iterator<Item = &Sitting> {
        self.unfinished(now).filter(|sitting| !viewer.is_staff() && !viewer.teaches_in(sitting.contest))
    }

    /// The rounds that are running or still to come.
    pub fn unfinished(&self, now: Moment) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(move |sitting| !sitting.end().has_come(now))
    }

    pub fn is_hidden(&self, now: Moment) -> bool {
        self.hidden_since.is_some() && !self.is_revealed(now)
    }

    /// Whether a contest with it is running or still to come.
    pub fn is_awaited(&self, now: Moment) -> bool {
        self.unfinished(now).next().is_some()
    }

    /// The last deadline of the rounds that are running.
    pub fn played_until(&self, now: Moment) -> Option<Moment> {
        self.started(now).map(|sitting| sitting.closes_at).max().filter(|&end| now < end)
    }

    /// Since when nobody has seen the problem, if it is hidden again now.
    pub fn unseen_since(&self, now: Moment) -> Moment {
        let is_unseen = |&since: &Moment| self.started(now).all(|sitting| sitting.closes_at <= since);
        self.hidden_since.filter(is_unseen).unwrap_or(now)
    }

    fn started(&self, now: Moment) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(move |sitting| sitting.starts_at <= now)
    }

    /// A hidden problem waits for the last of its contests, so that no sitting can prepare.
    fn is_revealed(&self, now: Moment) -> bool {
        let mut public = self.sittings.iter().filter(|sitting| sitting.is_public);
        public.clone().all(|sitting| sitting.have_all_started(now)) && public.any(|sitting| sitting.reveals)
    }

    fn has_sat(&self, viewer: &Viewer, now: Moment) -> bool {
        self.since_hidden().any(|sitting| viewer.reads_in(sitting.contest) && sitting.starts_at <= now)
    }

    /// A round that was over before the problem was hidden gives no right to what it has become.
    fn since_hidden(&self) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(|sitting| self.hidden_since < Some(sitting.closes_at))
    }
}

impl Access {
    /// Whether the viewer gets only one verdict for all scored tests in this contest. Staff and teachers see each test's.
    pub fn gets_one_verdict(&self, contest: ContestId) -> bool {
        !self.viewer.is_staff() && !self.viewer.teaches_in(contest) && self.with_one_verdict.contains(&contest)
    }

    /// Whether the viewer plays a round that is not over, and that gives each attempt the same inputs.
    pub fn will_replay(&self, sent_in: Option<SentIn>) -> bool {
        let Some(SentIn { contest, draws_anew: false, .. }) = sent_in else { return false };
        let is_unfinished = self.unfinished.iter().any(|sitting| sitting.contest == contest);
        is_unfinished && !self.viewer.is_staff() && !self.viewer.teaches_in(contest)
    }

    /// `sent_in` is `None` for practice.
    pub fn disclosure(&self, input: InputKind, sent_in: Option<SentIn>) -> Disclosure {
        let everything = Disclosure::everything(sent_in);
        if self.viewer.is_staff() || input == InputKind::Sample {
            return everything;
        }
        let is_taught = self.reads_statement && sent_in.is_some_and(|sent_in| self.viewer.teaches_in(sent_in.contest));
        let played = sent_in.filter(|_| !is_taught).and_then(|sent_in| {
            let sitting = self.unfinished.iter().find(|sitting| sitting.contest == sent_in.contest)?;
            Some((sent_in, sitting))
        });
        let secret = match input {
            // A personal input is finished by its first graded upload, and no other round draws the same.
            InputKind::Generated => {
                let shared = played.filter(|(sent_in, _)| !sent_in.draws_anew);
                shared.map(|(_, sitting)| Secret::Until(sitting.end()))
            }
            _ => {
                let is_hidden = self.practice != Practice::Listed && !is_taught;
                self.closure.answers.map(Secret::Until).or(is_hidden.then_some(Secret::WhileHidden))
            }
        };
        Disclosure {
            feedback: played.map_or(Feedback::Full, |(sent_in, _)| sent_in.feedback),
            secret,
            gives_files: secret.is_none() || played.is_some() || is_taught,
            gives_checkers_reason: input == InputKind::Optimised,
            ..everything
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::at;
    use crate::scoring::ranking::Ranking;
    use Practice::{Hidden, Listed, NeedsAccount};

    const MORNING: ContestId = ContestId(1);
    const AFTERNOON: ContestId = ContestId(2);

    fn sitting(contest: ContestId, reveals: bool) -> Sitting {
        let (start, end) = if contest == MORNING { ("10:00", "12:00") } else { ("14:00", "16:00") };
        Sitting {
            contest,
            is_public: true,
            is_homework: false,
            starts_at: at(start),
            closes_at: at(end),
            is_end_missed: false,
            reveals,
            has_one_verdict: false,
            has_windows: false,
        }
    }

    fn entrant(contest: ContestId) -> Viewer {
        Viewer::Account { kept_out_of: Vec::new(), plays: vec![contest], teaches: Vec::new(), teacher_id: None }
    }

    fn teacher(contest: ContestId) -> Viewer {
        Viewer::Account {
            kept_out_of: Vec::new(),
            plays: Vec::new(),
            teaches: vec![contest],
            teacher_id: Some(UserId(1)),
        }
    }

    fn schedule(hidden_since: Option<&str>, sittings: &[Sitting]) -> Schedule {
        Schedule { hidden_since: hidden_since.map(at), sittings: sittings.to_vec(), ..Schedule::default() }
    }

    fn two_sittings() -> Schedule {
        schedule(Some("09:00"), &[sitting(MORNING, true), sitting(AFTERNOON, true)])
    }

    #[test]
    fn a_problem_opens_as_its_contests_allow() {
        let public = schedule(None, &[sitting(MORNING, true)]);
        let private_site = Schedule { needs_account: true, ..public.clone() };
        let unused = schedule(Some("09:00"), &[]);
        let one_sitting = schedule(Some("09:00"), &[sitting(MORNING, true)]);
        let hidden_in_mid_round = schedule(Some("11:00"), &[sitting(MORNING, false)]);
        let hidden_afterwards = schedule(Some("12:30"), &[sitting(MORNING, false)]);
        let two = two_sittings();
        let early = entrant(MORNING);
        let late = entrant(AFTERNOON);
        let stranger = Viewer::Stranger;
        let table = [
            (&public, &stranger, "09:59", true, Listed),
            (&public, &stranger, "10:00", true, Listed),
            (&public, &Viewer::Staff, "10:00", true, Listed),
            (&public, &stranger, "12:00", true, Listed),
            (&private_site, &stranger, "13:00", false, NeedsAccount),
            (&private_site, &late, "13:00", true, Listed),
            (&unused, &early, "13:00", false, Hidden),
            (&unused, &Viewer::Staff, "13:00", true, Listed),
            (&one_sitting, &early, "09:59", false, Hidden),
            (&one_sitting, &stranger, "10:00", true, Listed),
            (&one_sitting, &stranger, "12:00", true, Listed),
            (&two, &early, "10:00", true, Hidden),
            (&two, &late, "10:00", false, Hidden),
            (&two, &stranger, "12:01", false, Hidden),
            (&two, &early, "12:01", true, Hidden),
            (&two, &late, "14:00", true, Listed),
            (&two, &stranger, "16:00", true, Listed),
            (&hidden_in_mid_round, &early, "11:30", true, Hidden),
            (&hidden_in_mid_round, &stranger, "12:00", false, Hidden),
            (&hidden_afterwards, &early, "13:00", false, Hidden),
        ];
        for (schedule, viewer, time, reads_statement, practice) in table {
            let access = schedule.access(viewer, at(time));
            let found = (access.reads_statement, access.practice);
            assert_eq!(found, (reads_statement, practice), "{viewer:?} at {time} in {schedule:?}");
        }
    }

    #[test]
    fn any_round_closes_its_answers_from_when_it_is_saved_to_all_but_staff_and_its_teachers() {
        let contest = sitting(MORNING, true);
        let quiz = Sitting { is_public: false, ..contest };
        let homework = Sitting { is_homework: true, ..quiz };
        let end = Some(End::At(at("12:00")));
        for round in [contest, quiz, homework] {
            let closure = |viewer: &Viewer, time| schedule(None, &[round]).access(viewer, at(time)).closure;
            for viewer in [Viewer::Stranger, entrant(MORNING), entrant(AFTERNOON), teacher(AFTERNOON)] {
                assert_eq!(closure(&viewer, "09:59"), Closure { answers: end, generated_tests: None });
                let generated_tests = end.filter(|_| !round.is_homework);
                assert_eq!(closure(&viewer, "10:00"), Closure { answers: end, generated_tests });
                assert_eq!(closure(&viewer, "12:00"), Closure::default());
            }
            assert_eq!(closure(&Viewer::Staff, "10:00"), Closure::default());
            assert_eq!(closure(&teacher(MORNING), "10:00"), Closure::default());
        }
    }

    #[test]
    fn a_result_shows_no_answer_that_can_still_earn_points() {
        use InputKind::{Fixed, Generated, Sample};
        let until = |time| Some(Secret::Until(End::At(at(time))));
        let personal =
            SentIn { contest: MORNING, feedback: Feedback::Full, draws_anew: true, ranking: Ranking::Points };
        let shared = SentIn { draws_anew: false, ..personal };
        let (pupil, teacher) = (entrant(MORNING), teacher(MORNING));
        let table = [
            (&pupil, "11:00", Sample, Some(shared), None, true),
            (&pupil, "11:00", Generated, Some(personal), None, true),
            (&pupil, "11:00", Generated, Some(shared), until("12:00"), true),
            (&pupil, "11:00", Fixed, Some(personal), until("16:00"), true),
            (&pupil, "11:00", Fixed, None, until("16:00"), false),
            (&pupil, "12:00", Generated, Some(shared), None, true),
            (&pupil, "12:00", Fixed, Some(personal), until("16:00"), false),
            (&pupil, "16:00", Fixed, Some(personal), None, true),
            (&pupil, "16:00", Fixed, None, None, true),
            (&teacher, "11:00", Generated, Some(shared), None, true),
            (&teacher, "11:00", Fixed, Some(shared), until("16:00"), true),
        ];
        for (viewer, time, input, sent_in, secret, gives_files) in table {
            let disclosure = two_sittings().access(viewer, at(time)).disclosure(input, sent_in);
            let found = (disclosure.secret, disclosure.gives_files);
            assert_eq!(found, (secret, gives_files), "{input:?} in {sent_in:?} at {time} for {viewer:?}");
        }
    }

    #[test]
    fn a_private_round_shows_a_hidden_problem_to_its_own_people_alone() {
        let (teacher, pupil, other) = (teacher(MORNING), entrant(MORNING), entrant(AFTERNOON));
        let table = [
            ("09:00", &pupil, "09:30", false),
            ("09:00", &teacher, "09:30", true),
            ("09:00", &pupil, "11:00", true),
            ("09:00", &other, "13:00", false),
            ("12:30", &teacher, "13:00", false),
        ];
        for (hidden_since, viewer, time, reads_statement) in table {
            let private = Sitting { is_public: false, ..sitting(MORNING, true) };
            let access = schedule(Some(hidden_since), &[private]).access(viewer, at(time));
            assert_eq!((access.reads_statement, access.practice), (reads_statement, Hidden), "{viewer:?} at {time}");
        }
    }

    #[test]
    fn hiding_again_keeps_the_date_only_while_nobody_has_seen_the_problem() {
        assert_eq!(two_sittings().unseen_since(at("09:30")), at("09:00"));
        assert_eq!(two_sittings().unseen_since(at("11:00")), at("11:00"));
        assert_eq!(schedule(None, &[]).unseen_since(at("11:00")), at("11:00"));
    }
}
