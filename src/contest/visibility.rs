//! The one rule for who may see what of a problem: its statement, inputs, answers and verdicts.
//!
//! It is a function of the problem's contests, the viewer and the time. Nothing is ever switched
//! when a round starts or ends, so no edit and no step of the clock can leave a problem open.

use super::{Feedback, Rules};
use crate::foundation::ids::ContestId;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::scoring::ranking::Ranking;

/// All that is known about when a problem is played.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// When a setter last hid the problem. Its contests may have made it public since.
    pub hidden_since: Option<Moment>,
    /// It is out of the library for good, and only those who have played it in a contest still read it.
    pub is_archived: bool,
    /// The site lets nobody practise without an account.
    pub needs_account: bool,
    pub sittings: Vec<Sitting>,
}

/// One contest that has the problem.
#[derive(Clone, Copy, Debug)]
pub struct Sitting {
    pub contest: ContestId,
    pub reach: Reach,
    pub starts_at: Moment,
    /// The last personal deadline.
    pub closes_at: Moment,
    /// The contest plays the data that was hidden. One that had fixed its tests before does not.
    pub reveals: bool,
    pub has_one_verdict: bool,
    /// Its contestants start at different times.
    pub has_windows: bool,
}

/// For whom a round closes practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only such a round makes a hidden problem public, or keeps it from being so.
    Everyone,
    /// A teacher's contest, which must change nothing for the rest of the school.
    Entrants,
    /// Homework.
    Nobody,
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
    /// Set while the problem is hidden from the public, whoever the viewer is.
    pub hidden_since: Option<Moment>,
    viewer: Viewer,
    /// The contests with this problem in which someone may still upload.
    unfinished: Vec<ContestId>,
    /// The private rounds, while another round closes practice. They must not tell its players what is right.
    muted: Vec<ContestId>,
    with_one_verdict: Vec<ContestId>,
}

/// Whether the inputs, the solver and the editorial can be used outside a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    Open,
    /// Only the samples are open.
    ClosedUntil(Moment),
    /// The viewer is not told that the problem exists.
    Hidden,
    NeedsAccount,
}

/// How much a test's data is worth to someone who is still to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestData {
    /// The statement shows it.
    Sample,
    /// Each contest draws inputs of its own, so this one never comes back.
    Generated,
    /// Every contest with the test has this very input.
    Fixed,
}

/// How much of an upload's result its owner may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disclosure {
    pub feedback: Feedback,
    /// The input and the upload itself, which may be a right answer.
    pub gives_files: bool,
    /// Set if the upload is a file of a sending, whose verdict is shown in place of its own, under this rule.
    pub of_sending: Option<Feedback>,
    /// Under ICPC ranking a partial answer is a wrong one, and is shown as that.
    gives_partial_credit: bool,
}

/// The contest that an upload was sent in, with the rules that shape its result.
#[derive(Clone, Copy, Debug)]
pub struct SentIn {
    pub contest: ContestId,
    feedback: Feedback,
    ranking: Ranking,
}

impl Reach {
    pub fn new(is_private: bool, is_homework: bool) -> Self {
        match (is_private, is_homework) {
            (_, true) => Self::Nobody,
            (true, _) => Self::Entrants,
            _ => Self::Everyone,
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
    fn is_running(&self, now: Moment) -> bool {
        (self.starts_at..self.closes_at).contains(&now)
    }

    /// From then on, none of its contestants can gain by reading the problem early.
    fn all_started_at(&self) -> Moment {
        if self.has_windows { self.closes_at } else { self.starts_at }
    }

    fn reaches(&self, viewer: &Viewer) -> bool {
        match self.reach {
            Reach::Everyone => true,
            Reach::Entrants => viewer.plays(self.contest),
            Reach::Nobody => false,
        }
    }

    fn is_public(&self) -> bool {
        self.reach == Reach::Everyone
    }
}

impl SentIn {
    pub fn new(contest: ContestId, rules: &Rules) -> Self {
        Self { contest, feedback: rules.feedback, ranking: rules.ranking }
    }
}

impl Disclosure {
    pub fn verdict(self, verdict: Verdict) -> Verdict {
        self.feedback.verdict(if self.gives_partial_credit { verdict } else { verdict.without_partial_credit() })
    }

    pub fn report(self, report: Report) -> Report {
        self.feedback.report(if self.gives_partial_credit { report } else { report.without_partial_credit() })
    }

    /// Under `one_verdict` a file's own result stays hidden, also once the round is over.
    pub fn within_sending(self) -> Self {
        let of_sending = if self.feedback == Feedback::None { Feedback::None } else { Feedback::Verdict };
        Self { feedback: Feedback::None, of_sending: Some(of_sending), ..self }
    }
}

impl Schedule {
    pub fn access(&self, viewer: &Viewer, now: Moment) -> Access {
        let hidden_since = self.hidden_since.filter(|_| self.is_hidden(now));
        let practice = match viewer {
            Viewer::Staff => Practice::Open,
            Viewer::Stranger if self.needs_account => Practice::NeedsAccount,
            _ if hidden_since.is_some() || self.is_archived => Practice::Hidden,
            _ => self.closed_until(viewer, now).map_or(Practice::Open, Practice::ClosedUntil),
        };
        let is_public = matches!(practice, Practice::Open | Practice::ClosedUntil(_));
        let unfinished = self.sittings.iter().filter(|sitting| now < sitting.closes_at);
        let with_one_verdict = self.sittings.iter().filter(|sitting| sitting.has_one_verdict);
        let is_taught = self.since_hidden().any(|sitting| viewer.teaches_in(sitting.contest));
        let muted = self.sittings.iter().filter(|sitting| !sitting.is_public() && self.has_rival(sitting, viewer, now));
        Access {
            reads_statement: is_public || is_taught || self.has_sat(viewer, now),
            may_assign: is_public || (is_taught && !self.is_archived),
            practice,
            hidden_since,
            viewer: viewer.clone(),
            muted: muted.map(|sitting| sitting.contest).collect(),
            unfinished: unfinished.map(|sitting| sitting.contest).collect(),
            with_one_verdict: with_one_verdict.map(|sitting| sitting.contest).collect(),
        }
    }

    pub fn is_hidden(&self, now: Moment) -> bool {
        self.hidden_since.is_some() && !self.is_revealed(now)
    }

    /// Whether a contest with it is running or still to come.
    pub fn is_awaited(&self, now: Moment) -> bool {
        self.sittings.iter().any(|sitting| now < sitting.closes_at)
    }

    /// The last deadline of the rounds that are running.
    pub fn played_until(&self, now: Moment) -> Option<Moment> {
        self.started(now).map(|sitting| sitting.closes_at).max().filter(|&end| now < end)
    }

    /// The last deadline of the running rounds that close practice for this viewer.
    fn closed_until(&self, viewer: &Viewer, now: Moment) -> Option<Moment> {
        self.closing_practice(viewer, now).map(|sitting| sitting.closes_at).max()
    }

    /// Whether another round closes practice for the viewer.
    fn has_rival(&self, own: &Sitting, viewer: &Viewer, now: Moment) -> bool {
        self.closing_practice(viewer, now).any(|other| other.contest != own.contest)
    }

    fn closing_practice(&self, viewer: &Viewer, now: Moment) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(move |sitting| sitting.is_running(now) && sitting.reaches(viewer))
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
        let mut public = self.sittings.iter().filter(|sitting| sitting.is_public());
        public.clone().all(|sitting| sitting.all_started_at() <= now) && public.any(|sitting| sitting.reveals)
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

    /// `sent_in` is `None` for practice.
    pub fn disclosure(&self, data: TestData, sent_in: Option<SentIn>) -> Disclosure {
        let gives_partial_credit = sent_in.is_none_or(|sent_in| sent_in.ranking != Ranking::Icpc);
        let everything =
            Disclosure { feedback: Feedback::Full, gives_files: true, of_sending: None, gives_partial_credit };
        if self.viewer.is_staff() || data == TestData::Sample {
            return everything;
        }
        if sent_in.is_some_and(|sent_in| self.muted.contains(&sent_in.contest)) {
            return Disclosure { feedback: Feedback::None, ..everything };
        }
        if self.reads_statement && sent_in.is_some_and(|sent_in| self.viewer.teaches_in(sent_in.contest)) {
            return everything;
        }
        if let Some(sent_in) = sent_in.filter(|sent_in| self.unfinished.contains(&sent_in.contest)) {
            return Disclosure { feedback: sent_in.feedback, ..everything };
        }
        if data == TestData::Generated || self.practice == Practice::Open {
            return everything;
        }
        // Another round may still depend on this answer.
        let feedback = match sent_in.map(|sent_in| sent_in.feedback) {
            Some(Feedback::Cases | Feedback::Full) => Feedback::Cases,
            _ => Feedback::Verdict,
        };
        Disclosure { feedback, gives_files: false, ..everything }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::at;
    use Practice::{ClosedUntil, Hidden, NeedsAccount, Open};

    const MORNING: ContestId = ContestId(1);
    const AFTERNOON: ContestId = ContestId(2);

    fn sitting(contest: ContestId, reveals: bool) -> Sitting {
        let (start, end) = if contest == MORNING { ("10:00", "12:00") } else { ("14:00", "16:00") };
        Sitting {
            contest,
            reach: Reach::Everyone,
            starts_at: at(start),
            closes_at: at(end),
            reveals,
            has_one_verdict: false,
            has_windows: false,
        }
    }

    fn entrant(contest: ContestId) -> Viewer {
        Viewer::Account { kept_out_of: Vec::new(), plays: vec![contest], teaches: Vec::new() }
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
            (&public, &stranger, "09:59", true, Open),
            (&public, &stranger, "10:00", true, ClosedUntil(at("12:00"))),
            (&public, &Viewer::Staff, "10:00", true, Open),
            (&public, &stranger, "12:00", true, Open),
            (&private_site, &stranger, "13:00", false, NeedsAccount),
            (&private_site, &late, "13:00", true, Open),
            (&unused, &early, "13:00", false, Hidden),
            (&unused, &Viewer::Staff, "13:00", true, Open),
            (&one_sitting, &early, "09:59", false, Hidden),
            (&one_sitting, &stranger, "10:00", true, ClosedUntil(at("12:00"))),
            (&one_sitting, &stranger, "12:00", true, Open),
            (&two, &early, "10:00", true, Hidden),
            (&two, &late, "10:00", false, Hidden),
            (&two, &stranger, "12:01", false, Hidden),
            (&two, &early, "12:01", true, Hidden),
            (&two, &late, "14:00", true, ClosedUntil(at("16:00"))),
            (&two, &stranger, "16:00", true, Open),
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
    fn a_result_shows_no_answer_that_a_later_round_depends_on() {
        use Feedback::{Cases, Full, Verdict};
        use TestData::{Fixed, Generated, Sample};
        let table = [
            ("11:00", Fixed, Some(Feedback::None), Feedback::None, true),
            ("11:00", Sample, Some(Feedback::None), Full, true),
            ("11:00", Generated, Some(Cases), Cases, true),
            ("11:00", Fixed, None, Verdict, false),
            ("12:00", Fixed, Some(Feedback::None), Verdict, false),
            ("12:00", Generated, Some(Feedback::None), Full, true),
            ("15:00", Fixed, Some(Verdict), Verdict, false),
            ("15:00", Fixed, Some(Full), Cases, false),
            ("16:00", Fixed, Some(Feedback::None), Full, true),
            ("16:00", Fixed, None, Full, true),
        ];
        for (time, data, rule, feedback, gives_files) in table {
            let access = two_sittings().access(&entrant(MORNING), at(time));
            let sent_in = rule.map(|feedback| SentIn { contest: MORNING, feedback, ranking: Ranking::Points });
            let disclosure = access.disclosure(data, sent_in);
            let expected = Disclosure { feedback, gives_files, of_sending: None, gives_partial_credit: true };
            assert_eq!(disclosure, expected, "{data:?} under {rule:?} at {time}");
        }
    }

    #[test]
    fn a_private_round_changes_nothing_for_anyone_else() {
        let teacher = Viewer::Account { kept_out_of: Vec::new(), plays: Vec::new(), teaches: vec![MORNING] };
        let (pupil, other) = (entrant(MORNING), entrant(AFTERNOON));
        let table = [
            (Reach::Nobody, None, &pupil, "11:00", true, Open),
            (Reach::Entrants, None, &pupil, "11:00", true, ClosedUntil(at("12:00"))),
            (Reach::Entrants, None, &other, "11:00", true, Open),
            (Reach::Nobody, Some("09:00"), &pupil, "09:30", false, Hidden),
            (Reach::Nobody, Some("09:00"), &teacher, "09:30", true, Hidden),
            (Reach::Nobody, Some("09:00"), &pupil, "11:00", true, Hidden),
            (Reach::Entrants, Some("09:00"), &other, "13:00", false, Hidden),
            (Reach::Nobody, Some("12:30"), &teacher, "13:00", false, Hidden),
        ];
        for (reach, hidden_since, viewer, time, reads_statement, practice) in table {
            let access =
                schedule(hidden_since, &[Sitting { reach, ..sitting(MORNING, true) }]).access(viewer, at(time));
            let found = (access.reads_statement, access.practice);
            assert_eq!(found, (reads_statement, practice), "{viewer:?} at {time} under {reach:?}");
        }
    }

    #[test]
    fn homework_keeps_its_verdicts_back_while_a_contest_plays_the_problem() {
        let homework = Sitting { reach: Reach::Nobody, closes_at: at("20:00"), ..sitting(MORNING, true) };
        let closed = Sitting { closes_at: at("12:00"), ..homework };
        let contest = sitting(AFTERNOON, true);
        let quiz = Sitting { reach: Reach::Entrants, ..contest };
        let pupil = Viewer::Account { kept_out_of: Vec::new(), plays: vec![MORNING, AFTERNOON], teaches: Vec::new() };
        let sent_in = SentIn { contest: MORNING, feedback: Feedback::Full, ranking: Ranking::Points };
        for sittings in [[homework, contest], [closed, contest], [homework, quiz]] {
            for (time, feedback) in [("13:59", Feedback::Full), ("14:00", Feedback::None), ("16:00", Feedback::Full)] {
                let access = schedule(None, &sittings).access(&pupil, at(time));
                assert_eq!(access.disclosure(TestData::Fixed, Some(sent_in)).feedback, feedback, "{time} {sittings:?}");
            }
        }
    }

    #[test]
    fn hiding_again_keeps_the_date_only_while_nobody_has_seen_the_problem() {
        assert_eq!(two_sittings().unseen_since(at("09:30")), at("09:00"));
        assert_eq!(two_sittings().unseen_since(at("11:00")), at("11:00"));
        assert_eq!(schedule(None, &[]).unseen_since(at("11:00")), at("11:00"));
    }
}
