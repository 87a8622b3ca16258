//! Calls a checker as its convention says, and collects what it leaves behind.

use std::sync::Arc;

use super::confined::{ConfinedProgram, describe};
use super::conventions::{self, Reply};
use super::definition::Convention;
use crate::foundation::error::Result;
use crate::foundation::{pictures, text};
use crate::problem::Dataset;
use crate::problem::checker::{CheckerProgram, JudgeFault, Outcome};
use crate::sandbox::Argument::{File, Folder, Text};
use crate::sandbox::{Ending, Finished};

const FEEDBACK: &str = "feedback";
const LARGEST_FEEDBACK_FILE: u64 = 1 << 20;
/// A picture is stored with each report.
const LARGEST_PICTURE: u64 = 512 << 10;

pub(super) struct ConfinedChecker {
    pub program: Arc<ConfinedProgram>,
    pub convention: Convention,
    pub needs_answer: bool,
}

impl CheckerProgram for ConfinedChecker {
    fn name(&self) -> &str {
        self.program.path()
    }

    fn needs_answer(&self) -> bool {
        self.needs_answer
    }

    fn check(&self, data: &Dataset, upload: &[u8]) -> Result<Outcome, JudgeFault> {
        self.call(data, upload).map_err(|error| JudgeFault { account: error.message })
    }
}

impl ConfinedChecker {
    fn call(&self, data: &Dataset, upload: &[u8]) -> Result<Outcome> {
        let files = [("input", &*data.input.bytes), ("upload", upload), ("answer", data.expected.as_bytes())];
        let finished = match self.convention {
            Convention::Outjudge => self.program.start(&[File("input"), File("upload"), File("answer")], b"", &files),
            Convention::Testlib => self.start_testlib(data, upload),
            Convention::Cms => self.program.start(&[File("input"), File("answer"), File("upload")], b"", &files),
            Convention::Terry => self.program.start(&[File("input"), File("upload")], b"", &files[..2]),
            Convention::Icpc => {
                let mut arguments = vec![File("input"), File("answer"), Folder(FEEDBACK)];
                arguments.extend(data.scoring.checker_arguments.iter().map(|word| Text(word)));
                self.program.start(&arguments, upload, &[files[0], files[2]])
            }
        }?;
        let Ending::Exited(status) = finished.ending else {
            return Err(self.program.failure(describe(finished.ending), &finished.stderr));
        };
        let needs_scale = self.convention == Convention::Testlib
            && status == conventions::GIVES_POINTS
            && data.scoring.full_score.is_some();
        let reply = Reply {
            status,
            full_score: data.scoring.full_score,
            points_out_of: data.scoring.points_out_of,
            jurys_points: if needs_scale { self.jurys_points(data)? } else { None },
            stdout: &text::decode(&finished.stdout),
            stderr: &finished.stderr,
            feedback: &|name| {
                feedback_file(&finished, name, LARGEST_FEEDBACK_FILE).map(|bytes| text::decode(&bytes).into())
            },
        };
        let outcome = conventions::read(self.convention, &reply);
        let outcome = outcome.map_err(|what| self.program.failure(what, &finished.stderr))?;
        let picture = (self.convention == Convention::Icpc).then(|| team_image(&finished)).flatten();
        Ok(Outcome { picture, ..outcome })
    }

    fn start_testlib(&self, data: &Dataset, upload: &[u8]) -> Result<Finished> {
        let files = [("input", &*data.input.bytes), ("upload", upload), ("answer", data.expected.as_bytes())];
        let mut arguments = vec![File("input"), File("upload"), File("answer")];
        arguments.extend(data.scoring.checker_arguments.iter().map(|word| Text(word)));
        self.program.start(&arguments, b"", &files)
    }

    /// A package does not say how many points its checker gives at most.
    fn jurys_points(&self, data: &Dataset) -> Result<Option<f64>> {
        let finished = self.start_testlib(data, data.expected.replace("\r\n", "\n").as_bytes())?;
        let gives_points = finished.ending == Ending::Exited(conventions::GIVES_POINTS);
        Ok(conventions::points_in(&finished.stderr).ok().filter(|_| gives_points).map(|(points, _)| points))
    }
}

/// A file that is too large, or is no regular file, counts as absent.
fn feedback_file(finished: &Finished, name: &str, most_bytes: u64) -> Option<Vec<u8>> {
    finished.read_file(&format!("{FEEDBACK}/{name}"), most_bytes).ok()?
}

fn team_image(finished: &Finished) -> Option<String> {
    let read = |ending| feedback_file(finished, &format!("teamimage.{ending}"), LARGEST_PICTURE);
    pictures::data_address(&["png", "svg", "jpg", "jpeg", "gif", "webp"].into_iter().find_map(read)?)
}
