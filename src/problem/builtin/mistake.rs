//! Mistakes as rules of a plain solver that are bent, and the programs that one or two of them make.

use super::Answer;

/// All that decides what a plain solver prints. Each of its values is a program.
pub trait Rules: Copy + Send + Sync + 'static {
    type Case;

    const TRUE: Self;

    /// The same program as different people would write it, where that changes what it prints. This one comes first.
    fn styles(self) -> Vec<Self>;

    /// Whether an answer depends on the cases before it.
    fn has_memory(&self) -> bool;

    fn start(self) -> impl Running<Self::Case>;
}

pub trait Running<Case> {
    /// It may give up on an answer once it knows that it is more than `enough`.
    fn answer(&mut self, case: &Case, enough: Option<i64>) -> Printed;

    /// How many states it has searched so far.
    fn work(&self) -> u64;
}

/// What a program prints for one case.
#[derive(Clone, Copy, PartialEq)]
pub enum Printed {
    Answer(Answer),
    /// More than this, or that there is no way.
    MoreThan(i64),
    /// It has stopped.
    Nothing,
}

type Bend<R> = Box<dyn Fn(&mut R) + Send + Sync>;

pub struct Mistake<R: Rules> {
    /// Part of the API. The hint is the message `<slug>-hint-<id>`.
    pub id: &'static str,
    /// The id of the hint that is given if it cannot be told from another mistake with the same topic.
    pub topic: &'static str,
    pub standing: Standing,
    /// The usual ways to make it.
    ways: Vec<Bend<R>>,
    /// For a mistake whose output depends on details that we cannot know.
    pub sign: Option<Sign<R::Case>>,
    /// The number in its first `Case #k` line.
    pub first_label: usize,
}

/// Of two mistakes that print the same, the one that stands earlier here is named.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// Test data must expose it.
    Classic,
    /// The same, for data that goes beyond the classic bounds.
    BeyondClassic,
    /// Many bugs print what it prints, and its hint is true of them all.
    Symptom,
    Common,
    /// It has too many ways to be tried together with another mistake.
    Rare,
}

/// The cases that a mistake gets right whatever its details, and what its errors look like.
pub struct Sign<Case> {
    /// Takes a case and its right answer.
    pub spares: fn(&Case, Answer) -> bool,
    /// Whether the mistake could print `found` in place of `right`.
    pub allows: fn(right: Answer, found: Answer) -> bool,
    /// How many of the cases that it does not spare it gets wrong, at least.
    pub percent_wrong: usize,
}

impl<R: Rules> Mistake<R> {
    pub fn new(standing: Standing, id: &'static str) -> Self {
        Self { id, topic: id, standing, ways: Vec::new(), sign: None, first_label: 1 }
    }

    pub fn way(mut self, bend: impl Fn(&mut R) + Send + Sync + 'static) -> Self {
        self.ways.push(Box::new(bend));
        self
    }

    /// Adds a way for each of the values.
    pub fn ways<T: Copy + Send + Sync + 'static>(
        self,
        values: impl IntoIterator<Item = T>,
        bend: fn(&mut R, T),
    ) -> Self {
        values.into_iter().fold(self, |mistake, value| mistake.way(move |rules| bend(rules, value)))
    }

    pub fn about(self, topic: &'static str) -> Self {
        Self { topic, ..self }
    }

    pub fn numbered_from(self, first_label: usize) -> Self {
        Self { first_label, ..self }
    }

    pub fn with_sign(self, sign: Sign<R::Case>) -> Self {
        Self { sign: Some(sign), ..self }
    }

    pub fn is_classic(&self) -> bool {
        matches!(self.standing, Standing::Classic | Standing::BeyondClassic)
    }

    /// Each way to make it on top of these rules.
    pub fn bent(&self, rules: R) -> impl Iterator<Item = R> {
        self.ways.iter().map(move |bend| {
            let mut bent = rules;
            bend(&mut bent);
            bent
        })
    }
}

/// A program with one or two mistakes.
pub struct Suspect<R> {
    pub rules: R,
    /// Indices into [`Catalogue::mistakes`].
    pub mistakes: Vec<usize>,
}

pub struct Catalogue<R: Rules> {
    pub mistakes: Vec<Mistake<R>>,
    /// The suspects, from the likeliest. A later tier is searched only if nothing in an earlier one fits.
    pub tiers: [Vec<Suspect<R>>; 3],
}

impl<R: Rules> Catalogue<R> {
    pub fn new(mistakes: Vec<Mistake<R>>) -> Self {
        let mut tiers: [Vec<Suspect<R>>; 3] = Default::default();
        for (index, mistake) in mistakes.iter().enumerate() {
            let tier = match mistake.standing {
                Standing::Classic | Standing::BeyondClassic | Standing::Symptom => 0,
                Standing::Common => 1,
                Standing::Rare => 2,
            };
            let programs = mistake.bent(R::TRUE).flat_map(R::styles);
            tiers[tier].extend(programs.map(|rules| Suspect { rules, mistakes: vec![index] }));
        }
        tiers[2].extend(pairs(&mistakes));
        Self { mistakes, tiers }
    }
}

/// Programs whose output depends on their style or their memory are left out, since there would be too many.
fn pairs<R: Rules>(mistakes: &[Mistake<R>]) -> Vec<Suspect<R>> {
    let can_pair = |(_, mistake): &(usize, &Mistake<R>)| {
        matches!(mistake.standing, Standing::Classic | Standing::Common) && mistake.first_label == 1
    };
    let pairable: Vec<_> = mistakes.iter().enumerate().filter(can_pair).collect();
    let mut suspects = Vec::new();
    for (position, &(first_index, first)) in pairable.iter().enumerate() {
        for &(second_index, second) in &pairable[position + 1..] {
            let programs = first.bent(R::TRUE).flat_map(|rules| second.bent(rules));
            let plain = programs.filter(|rules| !rules.has_memory() && rules.styles().len() == 1);
            suspects.extend(plain.map(|rules| Suspect { rules, mistakes: vec![first_index, second_index] }));
        }
    }
    suspects
}
