//! Stands in for `confined` on the systems that have no sandbox.

use std::{io, path::PathBuf};

use super::process::{Job, Output};

/// No value of this type exists, so nothing is ever run through it.
pub enum Walls {}

impl Walls {
    pub fn new(_private: &[PathBuf]) -> Result<Self, String> {
        Err("the sandbox needs Linux on x86-64 or ARM64".into())
    }

    pub fn execute(&self, _job: &Job) -> io::Result<Output> {
        match *self {}
    }
}
