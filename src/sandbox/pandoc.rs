//! Runs pandoc on a stranger's LaTeX.

use std::ffi::OsString;

use super::{Finished, Limits, Sandbox, process::Job, tools, trusted};
use crate::foundation::error::Result;

impl Sandbox {
    /// Returns `None` if pandoc is not installed.
    ///
    /// Pandoc is the admin's own program, and its `--sandbox` keeps a document from reading files. So it runs without
    /// our walls on a system that has none.
    pub fn run_pandoc(&self, arguments: &[&str], stdin: &[u8]) -> Result<Option<Finished>> {
        let Some(pandoc) = tools::PANDOC.find() else { return Ok(None) };
        let scratch = self.0.folders.new_scratch()?;
        let arguments: Vec<OsString> = ["--sandbox"].iter().chain(arguments).map(OsString::from).collect();
        let job = Job {
            program: &pandoc.program,
            arguments: &arguments,
            stdin,
            scratch: scratch.path(),
            toolchain: &pandoc.files,
            build: None,
            limits: Limits::DEFAULT,
        };
        let output = if self.check_available().is_ok() { self.execute(&job)? } else { trusted::execute(&job)? };
        Ok(Some(Finished::new(output, scratch)))
    }
}
