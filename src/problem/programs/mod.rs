//! The parts of a problem that are a setter's own programs, run in the sandbox.

mod checker;
mod confined;
pub mod conventions;
mod definition;
mod parts;
mod sources;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use confined::ConfinedProgram;
pub use definition::{CheckerSpec, Convention, Definition, MistakeSpec, ProgramLimits, SEED_PLACEHOLDER, TestCommand};
pub use parts::{DEFAULT_SEED, SEED_BOUND};
pub use sources::of_program as sources_of;

use super::{Checker, Hint, Mistake, Problem, Validator};
use crate::foundation::error::Result;
use crate::foundation::ids::{self, Digest};
use crate::problem::Program;
use crate::sandbox::{Sandbox, Sources};

/// One version of a problem's programs. The database holds all of it, and builds are only a cache.
#[derive(Clone)]
pub struct Programs {
    pub definition: Definition,
    pub sources: Arc<Sources>,
}

impl Programs {
    /// Nothing is built until it is first run, and `sandbox` is only asked for if there is a program.
    pub fn problem(&self, slug: &str, sandbox: impl FnOnce() -> Result<Sandbox>) -> Result<Problem> {
        let definition = &self.definition;
        let programs = match self.confine(sandbox) {
            Err(_) if definition.needed_paths().is_empty() => BTreeMap::new(),
            confined => confined?,
        };
        let program = |path: &String| Arc::clone(&programs[path.as_str()]);
        let mut problem = Problem {
            slug: slug.to_owned(),
            comparison: definition.comparison,
            measure: definition.measure,
            layout: definition.layout.clone(),
            programs: programs.values().cloned().collect(),
            ..Problem::default()
        };
        if !definition.generators.is_empty() {
            let commands = definition.generators.iter().map(|spec| (spec.clone(), program(&spec.program))).collect();
            problem.generator = Some(Arc::new(parts::Generators { commands, layout: definition.layout.clone() }));
        }
        if let Some(path) = &definition.solver {
            problem.solver = Some(program(path));
        }
        if let Some(path) = &definition.validator {
            // Terry gives its validators the number of a subtask, which is always this.
            let is_terry = definition.checker.as_ref().is_some_and(|spec| spec.convention == Convention::Terry);
            let arguments = Vec::from_iter((is_terry && definition.is_foreign).then(|| "0".to_owned()));
            problem.validator = Some(Arc::new(parts::WithArguments(program(path), arguments)));
        }
        if let Some(CheckerSpec { program: path, convention }) = &definition.checker {
            // A setter knows that their checker may get no answer. Of the other judges, only Terry has none.
            let needs_answer = definition.is_foreign && *convention != Convention::Terry;
            let checker = checker::ConfinedChecker { program: program(path), convention: *convention, needs_answer };
            problem.checker = Checker::Program(Arc::new(checker));
        }
        if let Some(path) = &definition.drawer {
            problem.drawer = Some(program(path));
        }
        // The known mistakes are mistakes of the problem's own solver, so these go without.
        let with_solver = |spec: &TestCommand| {
            let solver: Arc<dyn Program> =
                Arc::new(parts::WithArguments(program(&spec.program), spec.arguments.clone()));
            (spec.test.clone(), Arc::new(Problem { solver: Some(solver), ..problem.clone() }))
        };
        problem.by_test = definition.solvers.iter().map(with_solver).collect();
        for spec in definition.mistakes.iter().filter(|spec| programs.contains_key(&*spec.program)) {
            let hint = Hint::Written(spec.hint.clone());
            problem.mistakes.push(Mistake { id: spec.id.clone(), hint, program: program(&spec.program) });
        }
        let with_validator = |spec: &TestCommand| {
            let validator: Arc<dyn Validator> =
                Arc::new(parts::WithArguments(program(&spec.program), spec.arguments.clone()));
            (spec.test.clone(), Arc::new(Problem { validator: Some(validator), ..problem.clone() }))
        };
        let validated: Vec<_> = definition.validations.iter().map(with_validator).collect();
        problem.by_test.extend(validated);
        Ok(problem)
    }

    fn confine(&self, sandbox: impl FnOnce() -> Result<Sandbox>) -> Result<BTreeMap<&str, Arc<ConfinedProgram>>> {
        let paths = self.definition.program_paths();
        if paths.is_empty() {
            return Ok(BTreeMap::new());
        }
        let sandbox = sandbox()?;
        let limits = self.definition.limits.for_sandbox();
        let confined = |path| Arc::new(ConfinedProgram::new(path, Arc::clone(&self.sources), sandbox.clone(), limits));
        Ok(paths.into_iter().map(|path| (path, confined(path))).collect())
    }

    /// The files that the program with this main file is built from.
    pub fn sources_of(&self, path: &str) -> Sources {
        sources::of_program(&self.sources, path)
    }

    pub fn is_one_file(&self, path: &str) -> bool {
        sources::stands_alone(&self.sources, path)
    }

    /// Equal for versions that behave alike, so that importing the same folder again changes nothing.
    pub fn digest(&self) -> Digest {
        let mut content = serde_json::to_vec(&self.definition).expect("a definition is plain data");
        for (path, bytes) in &*self.sources {
            content.extend(ids::digest(path.as_bytes()));
            content.extend(ids::digest(bytes));
        }
        ids::digest(&content)
    }
}
