//! What a rejudge changes, or would change.

use crate::foundation::message::{Message, msg};
use crate::grading::Verdict;

#[derive(Default)]
pub struct Rejudged {
    pub uploads: usize,
    pub corrected_inputs: usize,
    pub verdicts: Vec<VerdictChange>,
    pub ranks: Vec<RankChange>,
    /// What a program said each time that it failed. Those uploads keep the verdicts that they had.
    pub faults: Vec<Message>,
    /// Each says how many uploads a rejudge cannot reach, and why.
    pub skipped: Vec<Message>,
}

pub struct VerdictChange {
    pub login: Option<String>,
    pub test: String,
    pub public_id: String,
    pub before: Verdict,
    pub after: Verdict,
}

impl Rejudged {
    pub fn change_count(&self) -> usize {
        self.verdicts.len() + self.ranks.len()
    }

    pub fn summary(&self, slug: &str) -> Message {
        msg!("rejudged", slug = slug, verdicts = self.verdicts.len(), ranks = self.ranks.len())
    }
}

pub struct RankChange {
    pub login: String,
    pub contest: String,
    pub before: usize,
    pub after: usize,
}
