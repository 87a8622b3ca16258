//! An input that is not stored, with the reference's answer to it.

use super::{Key, Report, Resemblances, Study, Verdict, fingerprint, grade};
use crate::foundation::error::Result;
use crate::foundation::ids::Digest;
use crate::foundation::text;
use crate::problem::builtin::Builtin;
use crate::problem::compare::Comparison;

pub struct Trial {
    pub expected: String,
    pub study: Study,
    input_fingerprint: Digest,
}

impl Trial {
    pub fn new(problem: &'static dyn Builtin, input: &[u8]) -> Result<Self> {
        let input = text::decode_plain(input);
        let expected = problem.output(&input)?;
        Ok(Self { study: Study::new(problem, &input, &expected)?, expected, input_fingerprint: fingerprint(&input) })
    }

    pub fn verdict(&self, output: &[u8]) -> Verdict {
        self.undiagnosed(output).verdict
    }

    fn undiagnosed(&self, output: &[u8]) -> Report {
        let key = Key {
            input_fingerprint: self.input_fingerprint,
            resemblances: Resemblances::default(),
            expected: &self.expected,
            comparison: Comparison::default(),
            study: Some(&self.study),
        };
        grade(&key, output)
    }

    /// With a diagnosis, where there is one.
    pub fn grade(&self, output: &[u8]) -> Report {
        let mut report = self.undiagnosed(output);
        self.study.add_diagnosis(&mut report, output);
        report
    }
}
