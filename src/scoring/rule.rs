//! How one test turns what an upload earned into points.

use serde::{Deserialize, Serialize};

use crate::foundation::points::Points;

/// Raw objectives are points, and sums of them must stay exact.
const LARGEST_RAW_OBJECTIVE: f64 = 1e11;
const LARGEST_RELATIVE_OBJECTIVE: f64 = 1e300;

/// What a graded upload earns for its test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Credit {
    #[default]
    Nothing,
    /// More than 0 and less than 1.
    Partial(f64),
    Full,
    /// The answer is valid, and this is how good it is.
    Objective(f64),
}

/// What `scoring` says in `problem.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    #[default]
    All,
    Cases,
    Highest,
    Lowest,
    Raw,
}

/// How a group's points follow from its tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Combine {
    /// The group earns what its worst test would.
    #[default]
    Least,
    /// Each test has an even share of the points.
    Sum,
    /// The group earns nothing unless every test has full points.
    All,
    /// The group earns what its best test would.
    Most,
}

/// What the points of a testlib checker are out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PointsOutOf {
    /// The test's full score, unless the jury's answer gets more.
    #[default]
    Test,
    /// What the jury's answer gets, or the full score if the checker just accepts that.
    Jury,
    /// Up to 1 they are a share, and above it a percentage, as Hydro reads them.
    Either,
}

impl PointsOutOf {
    fn is_test(&self) -> bool {
        *self == Self::Test
    }
}

/// It is stored as JSON with each revision of a test, so fields are only added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    pub measure: Measure,
    pub best_known: Option<f64>,
    /// This and `requires` describe the test's group, and are the same for all of its tests.
    pub combine: Combine,
    /// The names of the groups whose tests must all be accepted before this group earns anything.
    pub requires: Vec<String>,
    /// Its group is one test that is tried on several inputs, and they are joined.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_run: bool,
    /// What the checker is given after its usual arguments.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checker_arguments: Vec<String>,
    /// Where a checker gives points and not a credit, this many are full credit. At zero the test states none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_score: Option<f64>,
    #[serde(skip_serializing_if = "PointsOutOf::is_test")]
    pub points_out_of: PointsOutOf,
    /// The time for an attempt, in a contest that has no timer of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timer_ms: Option<i64>,
    /// The title of the test that must be accepted before this one opens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// Its input is that test's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_same_input: bool,
}

impl From<Measure> for Scoring {
    fn from(measure: Measure) -> Self {
        Self { measure, ..Self::default() }
    }
}

impl Credit {
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Full | Self::Objective(_))
    }

    pub fn objective(self) -> Option<f64> {
        match self {
            Self::Objective(objective) => Some(objective),
            _ => None,
        }
    }

    fn fraction(self) -> f64 {
        match self {
            Self::Nothing | Self::Objective(_) => 0.0,
            Self::Partial(fraction) => fraction,
            Self::Full => 1.0,
        }
    }
}

impl Measure {
    pub fn is_all(&self) -> bool {
        *self == Self::All
    }

    pub fn has_objective(self) -> bool {
        matches!(self, Self::Highest | Self::Lowest | Self::Raw)
    }

    /// No objective is below 0.
    pub fn largest_objective(self) -> f64 {
        if self == Self::Raw { LARGEST_RAW_OBJECTIVE } else { LARGEST_RELATIVE_OBJECTIVE }
    }

    /// The best of some objectives.
    pub fn best_of(self, objectives: impl IntoIterator<Item = f64>) -> Option<f64> {
        objectives.into_iter().reduce(if self == Self::Lowest { f64::min } else { f64::max })
    }

    /// A credit of the wrong kind was earned before the test's scoring changed, and improves nothing.
    pub fn improves(self, new: Credit, old: Credit) -> bool {
        if !self.has_objective() {
            return new.fraction() > old.fraction();
        }
        match (new.objective(), old.objective()) {
            (Some(new), Some(old)) if self == Self::Lowest => new < old,
            (Some(new), Some(old)) => new > old,
            (new, _) => new.is_some(),
        }
    }

    /// `best` is the best objective that is known besides this one.
    pub fn points(self, worth: Points, own: Credit, best: Option<f64>) -> Points {
        let best = self.best_of(best.into_iter().chain(own.objective())).unwrap_or_default();
        match (self, own) {
            (Self::All, Credit::Full) => worth,
            (Self::Cases, _) => worth.times(own.fraction()),
            (Self::Highest, Credit::Objective(own)) if own > 0.0 => worth.times(own / best),
            (Self::Lowest, Credit::Objective(own)) if own > 0.0 => worth.times(best / own),
            // Nothing can be lower than zero.
            (Self::Lowest, Credit::Objective(_)) => worth,
            (Self::Raw, Credit::Objective(own)) => Points::nearest(own),
            _ => Points::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Credit::{Full, Nothing, Objective, Partial};
    use Measure::{All, Cases, Highest, Lowest, Raw};

    #[test]
    fn each_measure_gives_its_share_of_sixty_points() {
        let table = [
            (All, Full, None, 60_000_000),
            (All, Partial(0.9), None, 0),
            (Cases, Partial(5.0 / 6.0), None, 50_000_000),
            (Cases, Nothing, None, 0),
            (Highest, Objective(5.0), Some(20.0), 15_000_000),
            (Highest, Objective(25.0), Some(20.0), 60_000_000),
            (Highest, Objective(0.0), None, 0),
            (Highest, Objective(1e12), Some(1e12 + 1.0), 59_999_999),
            (Highest, Full, None, 0),
            (Lowest, Objective(30.0), Some(20.0), 40_000_000),
            (Lowest, Objective(30.0), None, 60_000_000),
            (Lowest, Objective(0.0), Some(0.0), 60_000_000),
            (Lowest, Objective(1.0), Some(0.0), 0),
            (Lowest, Nothing, Some(20.0), 0),
            (Raw, Objective(2_500_000.5), Some(9e9), 2_500_000_500_000),
            (Raw, Objective(99_999_999_999.0), None, 99_999_999_999_000_000),
        ];
        for (measure, own, best, millionths) in table {
            let points = measure.points("60".parse().unwrap(), own, best);
            assert_eq!(points.millionths(), millionths, "{measure:?} {own:?} against {best:?}");
        }
    }
}
