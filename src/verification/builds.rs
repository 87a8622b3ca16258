//! Every program builds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::foundation::error::{Error, Result};
use crate::foundation::machine;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::problem::programs::ConfinedProgram;

/// Compiling takes most of the time of a first `verify`, so every core helps.
pub fn check(programs: &[Arc<ConfinedProgram>], progress: &Progress) -> Result<()> {
    let next = AtomicUsize::new(0);
    let build_the_rest = || loop {
        let index = next.fetch_add(1, Relaxed);
        let Some(program) = programs.get(index) else {
            return Ok(());
        };
        progress.report(msg!("step-building", program = program.path()), index, programs.len());
        program.build().inspect_err(|_| next.store(programs.len(), Relaxed))?;
    };
    let cores = machine::cores();
    std::thread::scope(|scope| {
        let builders: Vec<_> = (0..cores.min(programs.len())).map(|_| scope.spawn(build_the_rest)).collect();
        builders.into_iter().try_for_each(|builder| builder.join().map_err(|_| Error::internal("a build panicked"))?)
    })
}
