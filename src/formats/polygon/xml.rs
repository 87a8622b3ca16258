//! The parts of `problem.xml` that decide a problem's pages, tests and points.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub names: List<Name>,
    pub statements: List<Document>,
    pub tutorials: List<Document>,
    pub judging: Judging,
    pub files: Files,
    pub assets: Assets,
}

/// An element whose children are all of one kind.
#[derive(Deserialize)]
pub struct List<T> {
    #[serde(rename = "$value", default = "Vec::new")]
    pub items: Vec<T>,
}

#[derive(Deserialize)]
pub struct Name {
    #[serde(rename = "@language")]
    pub language: String,
    #[serde(rename = "@value")]
    pub value: String,
}

#[derive(Deserialize)]
pub struct Document {
    #[serde(rename = "@language")]
    pub language: String,
    #[serde(rename = "@path")]
    pub path: String,
    #[serde(rename = "@charset", default)]
    pub charset: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Judging {
    #[serde(rename = "@treat-points-from-checker-as-percent")]
    pub gives_percent: bool,
    #[serde(rename = "@input-file")]
    pub input_file: String,
    #[serde(rename = "@output-file")]
    pub output_file: String,
    #[serde(rename = "@run-count")]
    pub run_count: usize,
    #[serde(rename = "testset")]
    pub testsets: Vec<Testset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Testset {
    #[serde(rename = "@name")]
    pub name: String,
    pub input_path_pattern: String,
    pub answer_path_pattern: String,
    pub tests: List<Test>,
    pub groups: List<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Test {
    #[serde(rename = "@cmd")]
    pub command: Option<String>,
    /// The generator writes several tests into files, and this is the one.
    #[serde(rename = "@from-file")]
    pub from_file: Option<String>,
    #[serde(rename = "@group")]
    pub group: String,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
    #[serde(rename = "@sample")]
    pub is_sample: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Group {
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
    #[serde(rename = "@points-policy")]
    pub points_policy: String,
    pub dependencies: List<Dependency>,
}

#[derive(Deserialize)]
pub struct Dependency {
    #[serde(rename = "@group")]
    pub group: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Files {
    pub resources: List<File>,
    pub executables: List<Program>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Assets {
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub validators: List<Program>,
    pub solutions: List<Program>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Program {
    /// What the jury expects of a solution.
    #[serde(rename = "@tag")]
    pub tag: String,
    pub source: File,
}

#[derive(Default, Deserialize)]
pub struct File {
    #[serde(rename = "@path")]
    pub path: String,
    /// A source's language and compiler, such as `cpp.g++17`.
    #[serde(rename = "@type", default)]
    pub kind: String,
    /// A resource with this is compiled into contestants' programs.
    #[serde(rename = "@for-types")]
    pub for_types: Option<String>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}
