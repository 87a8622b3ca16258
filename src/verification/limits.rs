//! The programs fit their limits. One that passes a limit has failed another check by now, so what is
//! left is to warn of those that come close, and may fail on another seed or a slower machine.

use crate::foundation::message::{Message, msg};
use crate::problem::Problem;

pub(super) fn warnings(problem: &Problem) -> Vec<Message> {
    let mut warnings = Vec::new();
    for program in &problem.programs {
        let longest = program.longest_run();
        let limit = program.limits().cpu_time;
        if longest * 2 > limit {
            let seconds = format!("{:.1}", longest.as_secs_f64());
            warnings.push(msg!(
                "near-time-limit",
                program = program.path(),
                seconds = seconds,
                limit = limit.as_secs_f64()
            ));
        }
    }
    warnings
}
