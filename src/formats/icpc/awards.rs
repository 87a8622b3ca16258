//! The folders of a package's tests, and the groups with points that each way of scoring makes of them.

use crate::formats::yaml::Yaml;
use crate::foundation::error::Result;
use crate::foundation::names;
use crate::scoring::{Combine, Measure, Scoring};

pub struct Folder {
    pub path: String,
    /// Its own settings.
    pub own: Yaml,
    /// With those of the folders above, for the keys that it lacks.
    pub inherited: Yaml,
    pub members: Vec<Member>,
}

pub enum Member {
    /// The path of a test's files, without the ending.
    Test(String),
    Folder(Folder),
}

/// Tests that share some points.
pub struct Award {
    pub group: String,
    pub stems: Vec<String>,
    pub points: f64,
    pub scoring: Scoring,
}

/// How a test's validator scores it.
#[derive(Clone, Copy)]
pub enum Scale {
    RightOrWrong,
    /// It gives up to this many points.
    UpTo(f64),
    Unbounded,
}

pub fn test_name(stem: &str) -> String {
    names::to_slug(&stem.strip_prefix("data/secret/").or(stem.strip_prefix("data/")).unwrap_or(stem).replace('/', "-"))
}

impl Folder {
    /// Of the tests at any depth.
    pub fn stems(&self) -> Vec<String> {
        let of_member = |member: &Member| match member {
            Member::Test(stem) => vec![stem.clone()],
            Member::Folder(folder) => folder.stems(),
        };
        self.members.iter().flat_map(of_member).collect()
    }

    pub fn subfolders(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Folder(folder) => Some(folder),
            Member::Test(_) => None,
        })
    }

    /// Whether this folder or one within it has any of these keys.
    pub fn states_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.inherited.get(key).is_some())
            || self.subfolders().any(|inner| inner.states_any(keys))
    }

    pub fn number(&self, settings: &Yaml, key: &str) -> Result<Option<f64>> {
        settings.number(key).map_err(|error| error.at(&self.path))
    }
}

impl Award {
    pub fn of_test(stem: &str, points: f64, scale: Scale) -> Self {
        Self { group: test_name(stem), stems: vec![stem.to_owned()], points, scoring: scale.into() }
    }

    pub fn of_folder(folder: &Folder, points: f64, scale: Scale, combine: Combine) -> Self {
        // The slash keeps it apart from a test of the same name.
        let group = format!("{}/", folder.path.strip_prefix("data/secret/").unwrap_or("secret"));
        Self { group, stems: folder.stems(), points, scoring: Scoring { combine, ..scale.into() } }
    }
}

impl From<Scale> for Scoring {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::UpTo(most) if most > 0.0 => Self { full_score: Some(most), ..Measure::Cases.into() },
            Scale::UpTo(_) | Scale::RightOrWrong => Self { full_score: Some(0.0), ..Self::default() },
            Scale::Unbounded => Measure::Raw.into(),
        }
    }
}
