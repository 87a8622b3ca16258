//! Finds the hint, among those that were taught in the browser, that is for a wrong upload.

use std::sync::Arc;

use crate::app::App;
use crate::foundation::error::Result;
use crate::foundation::ids::{self, Digest};
use crate::grading::{fingerprint, is_one_word};
use crate::problem::programs::ConfinedProgram;
use crate::problem::{Finding, Program};
use crate::store::taught_hints::TaughtHint;

pub async fn of_problem(app: &App, slug: &str) -> Result<Arc<[TaughtHint]>> {
    app.store.taught_hints(slug).await
}

/// It blocks while wrong programs run. A hint for this very output goes before that of a program.
pub fn find(app: &App, hints: &[TaughtHint], part: Option<&str>, input: &[u8], upload: &[u8]) -> Option<Finding> {
    let output = fingerprint(upload);
    let input_fingerprint = fingerprint(input);
    let hints = hints.iter().filter(|hint| hint.part.as_deref() == part);
    if let Some(written) = hints.clone().find(|hint| hint.is_for(&input_fingerprint, &output)) {
        return Some(written.finding());
    }
    if is_one_word(upload) {
        return None;
    }
    let mut matching = hints.filter(|hint| output_of(app, hint, input) == Some(output));
    matching.next().filter(|_| matching.next().is_none()).map(TaughtHint::finding)
}

/// A pupil's program never runs outside the sandbox, whatever the admin has said of setters' programs.
pub(in crate::app) fn run(app: &App, file_name: &str, source: &[u8], is_pupils: bool, input: &[u8]) -> Result<Vec<u8>> {
    let sandbox = if is_pupils { app.sandbox.confined()? } else { app.sandbox.get()? };
    ConfinedProgram::alone(file_name, source, sandbox).run(input)
}

fn output_of(app: &App, hint: &TaughtHint, input: &[u8]) -> Option<Digest> {
    let source = hint.source.as_ref()?;
    let run = || {
        // On a busy machine it can pass its limit of wall time, so it gets a second try.
        let once = || self::run(app, &hint.subject, source, hint.pupil_id.is_some(), input);
        let printed = once().or_else(|_| once());
        let printed = printed.inspect_err(|error| tracing::warn!(%error, "a wrong program gives no hint"));
        Ok::<_, std::convert::Infallible>(printed.ok().map(|printed| fingerprint(&printed)))
    };
    let Ok(output) = app.caches.wrong_outputs.get_or_insert_with(&(hint.id, ids::digest(input)), run);
    output
}
