//! Reading the files that a command names, and writing to the terminal without a panic.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Exit;
use crate::foundation::error::{Error, Result};
use crate::foundation::progress::Progress;

/// A file's path, or `-` for standard input.
#[derive(Clone)]
pub struct Input(PathBuf);

impl From<std::ffi::OsString> for Input {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Input {
    pub fn is_standard(&self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub fn open(&self) -> Result<Box<dyn BufRead>> {
        if self.is_standard() {
            return Ok(Box::new(io::stdin().lock()));
        }
        let file = File::open(&self.0).map_err(|error| self.unreadable(error))?;
        Ok(Box::new(BufReader::new(file)))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes).map_err(|error| self.unreadable(error))?;
        Ok(bytes)
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        Error::from(cause).at(format!("cannot read {self}"))
    }

    /// Standard input can be only one of the two.
    pub fn read_with(&self, other: &Self) -> Result<(Vec<u8>, Vec<u8>)> {
        if self.is_standard() && other.is_standard() {
            return Err(Error::invalid("only one of the two files can be standard input"));
        }
        Ok((self.read()?, other.read()?))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_standard() { f.write_str("standard input") } else { self.0.display().fmt(f) }
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(path, bytes));
    written.map_err(|error| Error::from(error).at(format!("cannot write {}", path.display())))
}

/// Standard output. It is no error if its reader stops early, as `head` does.
#[derive(Default)]
pub struct Output {
    is_closed: bool,
}

impl Output {
    /// Runs `write`, and forgives its failure if the reader has gone.
    pub fn fill(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Exit> {
        let mut output = io::BufWriter::with_capacity(1 << 16, Self::default());
        let written = write(&mut output).and_then(|()| Ok(output.flush()?));
        if !output.get_ref().is_closed {
            written?;
        }
        Ok(Exit::Yes)
    }

    fn note_if_closed<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        if result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            self.is_closed = true;
        }
        result
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note_if_closed(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.note_if_closed(io::stdout().flush())
    }
}

pub fn print(result: impl AsRef<[u8]>) -> Result<Exit> {
    Output::fill(|output| Ok(output.write_all(result.as_ref())?))
}

pub fn print_lines(lines: impl IntoIterator<Item = impl fmt::Display>) -> Result<Exit> {
    let text: String = lines.into_iter().map(|line| inert(line) + "\n").collect();
    print(text)
}

/// Spells out the characters that would steer a terminal or reorder its line, since any message may
/// hold a name or a path that a user chose.
fn inert(text: impl fmt::Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().replace("\r\n", "\n").chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (c.is_control() && c != '\n' && c != '\t') {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Makes each column as wide as its widest cell.
pub fn print_table(rows: &[Vec<String>]) -> Result<Exit> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; columns];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            widths[column] = widths[column].max(cell.chars().count());
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let padded: String = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        lines.push(padded.trim_end().to_owned());
    }
    print_lines(lines)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl fmt::Display) {
    writeln!(io::stderr(), "{}", inert(text)).ok();
}

/// A bar that shows each step of some work, and what the work reports its steps to.
pub fn step_bar() -> (ProgressBar, Progress) {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let shown = bar.clone();
    let progress = Progress::new(move |step| {
        shown.set_length(step.total as u64);
        shown.set_position(step.done as u64);
        shown.set_message(inert(step.doing));
    });
    (bar, progress)
}

/// The bar shows on standard error, and only if that is a terminal. It clears itself when dropped.
pub fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}

/// Shows that something of unknown length goes on, until it is dropped.
pub fn spinner(doing: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    spinner.set_message(inert(doing));
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
