//! Every program builds.

use std::sync::Arc;

use crate::foundation::error::Result;
use crate::foundation::machine;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::problem::programs::ConfinedProgram;

pub fn check(programs: &[Arc<ConfinedProgram>], progress: &Progress) -> Result<()> {
    let build = |index, program: &Arc<ConfinedProgram>| {
        progress.report(msg!("step-building", program = program.path()), index, programs.len());
        program.build()
    };
    machine::on_every_core(programs, build).map(drop)
}
