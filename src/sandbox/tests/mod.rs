//! Each wall is tried twice with the same program: confined, where it must fail, and trusted, where it must work.
//! The programs aim only at files, listeners and processes that the tests make, and all of them end by themselves.

mod builds;
mod languages;
mod limits;
mod walls;

use tempfile::TempDir;

use super::*;

struct Bench {
    sandbox: Sandbox,
    root: TempDir,
}

impl Bench {
    fn new(trust: Trust) -> Self {
        let root = tempfile::tempdir().unwrap();
        folders::grant_owner(root.path()).unwrap();
        Self { sandbox: Sandbox::new(root.path(), trust, &[]).unwrap(), root }
    }

    /// The first file is the main one.
    fn try_build(&self, files: &[(&str, &str)]) -> Result<Executable, BuildFailure> {
        let sources = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect();
        self.sandbox.build(&sources, files[0].0)
    }

    fn build(&self, files: &[(&str, &str)]) -> Executable {
        self.try_build(files).unwrap_or_else(|failure| panic!("{failure}"))
    }

    fn script(&self, text: &str) -> Executable {
        self.build(&[("main.sh", text)])
    }
}

/// `probe.c`, built in a sandbox of its own.
struct Probe {
    executable: Executable,
    bench: Bench,
}

impl Probe {
    fn new(trust: Trust) -> Self {
        Self::on(Bench::new(trust))
    }

    fn on(bench: Bench) -> Self {
        Self { executable: bench.build(&[("probe.c", include_str!("probe.c"))]), bench }
    }

    fn ending(&self, words: &[&str], limits: Limits) -> Ending {
        run_within(&self.executable, words, limits).ending
    }

    fn can(&self, words: &[&str]) -> bool {
        match self.ending(words, Limits::DEFAULT) {
            Ending::Exited(0) => true,
            Ending::Exited(1) => false,
            other => panic!("{words:?} {other}"),
        }
    }
}

fn run_within(executable: &Executable, words: &[&str], limits: Limits) -> Finished {
    let arguments: Vec<_> = words.iter().map(|word| Argument::Text(word)).collect();
    executable.run(Run { arguments: &arguments, limits, ..Run::default() }).unwrap()
}

/// What a run prints, which must succeed.
fn printed(executable: &Executable, words: &[&str]) -> String {
    let finished = run_within(executable, words, Limits::DEFAULT);
    assert!(finished.ending.is_success(), "{finished:?}");
    String::from_utf8(finished.stdout).unwrap()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The scratch folders of every process that uses `root`.
fn scratch_folders(root: &Path) -> Vec<PathBuf> {
    let workspaces = entries(&root.join("work")).into_iter().filter(|path| path.is_dir());
    workspaces.flat_map(|workspace| entries(&workspace)).collect()
}
