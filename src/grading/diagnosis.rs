//! Names the known mistake behind a wrong upload, or says nothing: a wrong hint is worse than none.

use serde::{Deserialize, Serialize};

use super::{AnswerKey, Report, fingerprint};
use crate::foundation::text;
use crate::problem::{Diagnosed, Effort, Mistake};

/// What one mistake's program prints for one input. It is stored as JSON, so fields are only added.
#[derive(Clone, Serialize, Deserialize)]
pub struct MistakeOutput {
    mistake: String,
    /// In hexadecimal.
    fingerprint: String,
}

impl AnswerKey {
    pub fn grade_with_diagnosis(&self, upload: &[u8], effort: Effort) -> Report {
        let mut report = self.grade_with_patterns(upload);
        if report.is_wrong() {
            report.set_diagnosis(self.diagnose(upload, effort));
        }
        report
    }

    /// Looks for the one known mistake that explains a wrong upload.
    pub fn diagnose(&self, upload: &[u8], effort: Effort) -> Diagnosed {
        match self.analysis() {
            Some(analysis) => analysis.diagnose(upload, effort),
            None if self.problem.mistakes.is_empty() => Diagnosed::Nothing,
            None if effort == Effort::Quick => Diagnosed::Unfinished,
            None => self.mistake_that_prints(upload).map(Mistake::finding).into(),
        }
    }

    /// Runs each mistake's program. One that fails has no output to match.
    pub fn run_mistakes(&self) -> Vec<MistakeOutput> {
        let output = |mistake: &Mistake| {
            let printed = mistake.program.run(&self.data.input.bytes);
            let printed = printed.inspect_err(|error| tracing::warn!(%error, "a mistake gives no hint")).ok()?;
            Some(MistakeOutput { mistake: mistake.id.clone(), fingerprint: hex::encode(fingerprint(&printed)) })
        };
        self.problem.mistakes.iter().filter_map(output).collect()
    }

    /// Takes what [`Self::run_mistakes`] gave for the same input and version.
    pub fn remember_mistake_outputs(&self, outputs: Vec<MistakeOutput>) {
        self.mistake_outputs.set(outputs).ok();
    }

    fn mistake_that_prints(&self, upload: &[u8]) -> Option<&Mistake> {
        let wanted = fingerprint(upload);
        // Fingerprints ignore capitals and spaces, so a slip in those matches each mistake that is right on this input.
        if is_one_word(upload) || wanted == fingerprint(self.data.expected.as_bytes()) {
            return None;
        }
        let wanted = hex::encode(wanted);
        let mut matching = self
            .mistake_outputs
            .get_or_init(|| self.run_mistakes())
            .iter()
            .filter(|output| output.fingerprint == wanted);
        let only = matching.next().filter(|_| matching.next().is_none())?;
        self.problem.mistakes.iter().find(|mistake| mistake.id == only.mistake)
    }
}

/// Every bug that there is prints "NO" where "YES" is right, so that match tells nothing.
pub fn is_one_word(upload: &[u8]) -> bool {
    let upload = text::decode_plain(upload);
    let mut tokens = text::tokens(&upload);
    tokens.next().is_some_and(|word| word.chars().all(char::is_alphabetic)) && tokens.next().is_none()
}
