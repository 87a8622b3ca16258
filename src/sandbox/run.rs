//! One run of a built program: what it is given, and what it leaves.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use bytesize::ByteSize;

use super::{
    Ending, Limits, Sandbox,
    build::Build,
    folders::Scratch,
    process::{Job, Output},
};
use crate::foundation::{
    error::{Error, Kind, Result},
    text,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Run<'a> {
    pub arguments: &'a [Argument<'a>],
    pub stdin: &'a [u8],
    /// Names and contents of files that are put in the program's working folder.
    pub files: &'a [(&'a str, &'a [u8])],
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    Text(&'a str),
    /// The full path of the file of this name in [`Run::files`].
    File(&'a str),
    /// The full path, with a final slash, of a new empty folder of this name.
    Folder(&'a str),
}

/// A built program. Clones share the build, so cloning is cheap.
#[derive(Clone)]
pub struct Executable {
    sandbox: Sandbox,
    build: Arc<Build>,
}

impl Executable {
    pub(super) fn new(sandbox: Sandbox, build: Build) -> Self {
        Self { sandbox, build: Arc::new(build) }
    }

    /// Runs the program to its end. Whatever it does is an [`Ending`]; an error means that it could not be run.
    pub fn run(&self, run: Run) -> Result<Finished> {
        self.build.ensure(&self.sandbox)?;
        let scratch = self.sandbox.0.folders.new_scratch()?;
        for (name, bytes) in run.files {
            scratch.write(name, bytes)?;
        }
        let (program, mut arguments) = self.build.command(&run.limits);
        for argument in run.arguments {
            arguments.push(prepare(*argument, &scratch)?);
        }
        let output = self.sandbox.execute(&Job {
            program: &program,
            arguments: &arguments,
            stdin: run.stdin,
            scratch: scratch.path(),
            toolchain: &self.build.tool.files,
            build: Some(&self.build.folder),
            limits: run.limits,
        })?;

        let mut finished = Finished::new(output, scratch);
        // A traceback is easier to read with "gen.py" than with its place in the cache.
        for folder in [&self.build.folder, finished.scratch.path()] {
            finished.stderr = finished.stderr.replace(&*folder.join("").to_string_lossy(), "");
        }
        Ok(finished)
    }
}

fn prepare(argument: Argument, scratch: &Scratch) -> Result<OsString> {
    match argument {
        Argument::Text(text) => Ok(text.into()),
        Argument::File(name) => Ok(scratch.path_of(name)?.into()),
        Argument::Folder(name) => {
            let folder = scratch.path_of(name)?;
            fs::create_dir_all(&folder)?;
            Ok(folder.join("").into())
        }
    }
}

/// A run that has ended. The files that it wrote are kept until this is dropped.
#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The last 16 KiB of standard error. It may hold control characters.
    pub stderr: String,
    /// Of all its processes. For a trusted program it is the wall time.
    pub cpu_time: Duration,
    scratch: Scratch,
}

impl Finished {
    pub(super) fn new(output: Output, scratch: Scratch) -> Self {
        let stderr = String::from_utf8_lossy(&output.printed.stderr).into_owned();
        Self { ending: output.ending, stdout: output.printed.stdout, stderr, cpu_time: output.cpu_time, scratch }
    }

    /// Reads a file of the working folder, such as `feedback/score.txt`, if there is one.
    ///
    /// A link or anything else but a regular file is `Kind::Invalid`, and more than `most_bytes` is `Kind::TooLarge`.
    pub fn read_file(&self, name: &str, most_bytes: u64) -> Result<Option<Vec<u8>>> {
        let Some(path) = self.find_regular_file(name)? else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most_bytes {
            let message = format!("{} is larger than {}", text::quote(name), ByteSize(most_bytes));
            return Err(Error::new(Kind::TooLarge, message));
        }
        Ok(Some(bytes))
    }

    /// The run's processes are gone, so nothing can swap a file for a link after this has looked.
    fn find_regular_file(&self, name: &str) -> Result<Option<PathBuf>> {
        let wanted = self.scratch.path_of(name)?;
        let mut path = self.scratch.path().to_owned();
        for part in name.split('/') {
            path.push(part);
            let metadata = match fs::symlink_metadata(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                other => other?,
            };
            let is_plain = if path == wanted { metadata.is_file() } else { metadata.is_dir() };
            if !is_plain {
                return Err(Error::invalid(format!("{} is not a regular file", text::quote(name))));
            }
        }
        Ok(Some(path))
    }
}
