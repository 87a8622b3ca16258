//! What a problem's page tells the editor's script, which is in `editor/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Serialize;

use crate::app::hand_ins::sources;
use crate::app::problems::catalog;
use crate::foundation::embedded::LOCALES;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::Message;
use crate::foundation::text;
use crate::problem::description::STARTER;
use crate::store::contests::Contest;
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;
use crate::web::viewer::Viewer;
use crate::web::{Server, editor_files};

/// The script's messages as JSON, for each of [`Language::ALL`]. An argument stays in its text as `{$name}`.
static WORDS: LazyLock<[String; 3]> = LazyLock::new(|| {
    let english = LOCALES.get_file("en/editor.ftl").and_then(|file| file.contents_utf8()).unwrap_or_default();
    let ids = text::lines(english).filter_map(|line| Some(line.split_once(" = ")?.0));
    Language::ALL.map(|language| {
        let words: BTreeMap<_, _> = ids.clone().map(|id| (id, Message::new(id).say(language))).collect();
        serde_json::json!(words).to_string()
    })
});

pub struct Editor {
    pub version: &'static str,
    /// Both are JSON.
    pub setup: String,
    pub words: &'static str,
}

/// `Setup` in `editor/src/page.ts` describes the fields.
#[derive(Serialize)]
struct Setup<'a> {
    problem: &'a str,
    contest: Option<&'a str>,
    login: Option<&'a str>,
    draft_key: Option<String>,
    starter_url: Option<String>,
    last_source: Option<String>,
    solves: bool,
    has_many_answers: bool,
    largest_upload: u64,
    login_url: String,
}

/// Where the editor stands.
pub struct Place<'a> {
    pub problem: &'a StoredProblem,
    pub tests: &'a [Test],
    /// `None` in practice.
    pub contest: Option<&'a Contest>,
    /// Whether the viewer may ask the problem's solver.
    pub solves: bool,
}

impl Editor {
    /// There is none if the judge was built without it.
    pub async fn at(
        app: &Server,
        v: &Viewer,
        Place { problem, tests, contest, solves }: Place<'_>,
    ) -> Result<Option<Self>> {
        let Some(version) = editor_files::version() else { return Ok(None) };
        let has_checker = catalog::parts(app, problem).await?.checker.is_program();
        let setup = Setup {
            problem: &problem.slug,
            contest: contest.map(|contest| &*contest.slug),
            login: v.actor.user().map(|user| &*user.login),
            draft_key: sources::draft_key(app, &v.actor).await?.map(hex::encode),
            starter_url: problem.has_starter.then(|| format!("/problems/{}/files/{STARTER}", problem.slug)),
            last_source: sources::last_in_python(app, &v.actor, problem, contest).await?,
            solves,
            has_many_answers: has_checker || tests.iter().any(|test| test.comparison.has_tolerance()),
            largest_upload: app.options.max_upload,
            login_url: v.login_url(),
        };
        let setup = serde_json::to_string(&setup).map_err(Error::internal)?;
        Ok(Some(Self { version, setup, words: &WORDS[v.language as usize] }))
    }
}
