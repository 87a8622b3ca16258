//! Runs pandoc and poppler on a stranger's documents.

use std::ffi::OsString;

use super::process::{Job, Output};
use super::tools::{self, Tool};
use super::{Finished, Limits, Sandbox, trusted};
use crate::foundation::error::Result;

impl Sandbox {
    /// Returns `None` if pandoc is not installed.
    ///
    /// Pandoc is the admin's own program, and its `--sandbox` keeps a document from reading files. So it runs without
    /// our walls on a system that has none.
    pub fn run_pandoc(&self, arguments: &[&str], stdin: &[u8]) -> Result<Option<Finished>> {
        let execute =
            |job: &Job| if self.check_available().is_ok() { self.execute(job) } else { Ok(trusted::execute(job)?) };
        self.convert(&tools::PANDOC, &[&["--sandbox"], arguments].concat(), stdin, execute)
    }

    /// Prints a PDF's first page as SVG. Returns `None` if poppler is not installed, or cannot be confined.
    pub fn draw_pdf(&self, pdf: &[u8]) -> Result<Option<Finished>> {
        if self.check_available().is_err() {
            return Ok(None);
        }
        self.convert(&tools::POPPLER, &["-svg", "-f", "1", "-l", "1", "-", "-"], pdf, |job| self.execute(job))
    }

    fn convert(
        &self,
        tool: &Tool,
        arguments: &[&str],
        stdin: &[u8],
        execute: impl FnOnce(&Job) -> Result<Output>,
    ) -> Result<Option<Finished>> {
        let Some(installed) = tool.find() else { return Ok(None) };
        let scratch = self.0.folders.new_scratch()?;
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        let job = Job {
            program: &installed.program,
            arguments: &arguments,
            stdin,
            scratch: scratch.path(),
            toolchain: &installed.files,
            build: None,
            limits: Limits::DEFAULT,
        };
        Ok(Some(Finished::new(execute(&job)?, scratch)))
    }
}
