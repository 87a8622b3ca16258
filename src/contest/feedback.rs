//! How much of a report a contestant may see.

use serde::{Deserialize, Serialize};

use crate::foundation::message::msg;
use crate::grading::{Report, Tally, Verdict};
use crate::scoring::Credit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feedback {
    Verdict,
    Cases,
    Full,
    None,
}

impl Feedback {
    pub fn verdict(self, verdict: Verdict) -> Verdict {
        if self == Self::None && verdict.is_graded() { Verdict::Withheld } else { verdict }
    }

    /// What each file of a joined hand-in shows, given the verdict of the whole.
    pub fn hand_in_report(self, verdict: Verdict) -> Report {
        let verdict = self.verdict(verdict);
        let remark = match verdict {
            Verdict::Accepted => msg!("sending-right"),
            Verdict::Withheld => msg!("feedback-none"),
            Verdict::Unjudged => msg!("unjudged"),
            _ => msg!("sending-wrong"),
        };
        Report::plain(verdict, remark)
    }

    /// Builds a new report from what may be shown, so that a field added later is hidden by default.
    pub fn report(self, report: Report) -> Report {
        if self == Self::Full || !report.verdict.is_graded() {
            return report;
        }
        let earned = if self == Self::None { Credit::Nothing } else { report.earned() };
        let count = report.tally.filter(|_| self == Self::Cases).map(|Tally { right, total, .. }| Tally {
            right,
            total,
            ..Tally::default()
        });
        let remark = match (self, &count, report.verdict) {
            (Self::None, ..) => msg!("feedback-none"),
            _ if earned.objective().is_some() => msg!("answer-valid"),
            (_, Some(count), _) => msg!("feedback-cases", right = count.right, total = count.total),
            (_, _, Verdict::Accepted) => msg!("feedback-right"),
            (_, _, Verdict::Partial) => msg!("feedback-partial"),
            _ => msg!("feedback-wrong"),
        };
        Report::plain(self.verdict(report.verdict), remark).with_tally(count).with_earned(earned)
    }
}
