//! A package's output validator: one file, a folder with one main file, or a folder with `build` and `run` scripts.

use super::config::Config;
use crate::formats::Tree;
use crate::formats::reader::Reader;
use crate::formats::tree::{folder_of, last_name};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::sandbox::{self, BUILD_SCRIPT};

const FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
/// What a program's starting point looks like, in C and its relatives and in Python.
const ENTRY_POINTS: [&str; 3] = ["main(", "main (", "__main__"];

pub struct Validator {
    pub main: String,
    pub files: Vec<String>,
}

pub fn find(reader: &mut Reader<'_>, config: &Config) -> Result<Option<Validator>> {
    let files: Vec<String> = FOLDERS.iter().flat_map(|folder| reader.tree.files_under(folder)).collect();
    if files.is_empty() {
        return if config.is("custom") { Err(Error::invalid(msg!("icpc-validator-missing"))) } else { Ok(None) };
    }
    if config.is_legacy && config.is("default") {
        reader.warnings.push(msg!("icpc-validator-unused"));
        return Ok(None);
    }
    if config.is_legacy && !config.is("custom") {
        reader.warnings.push(msg!("icpc-validator-undeclared"));
    }
    let script = files.iter().filter(|path| ["build", "run"].contains(&last_name(path))).min_by_key(|path| path.len());
    if let Some(folder) = script.map(|script| folder_of(script).to_owned()) {
        return scripted(reader.tree, &folder, files).map(Some);
    }
    Ok(Some(Validator { main: main_file(reader.tree, &files)?, files }))
}

fn main_file(tree: &Tree, files: &[String]) -> Result<String> {
    let programs: Vec<&String> = files.iter().filter(|path| sandbox::is_program(path)).collect();
    let has_entry_point = |path: &&String| {
        let source = tree.read(path).unwrap_or_default();
        let is_named_main = last_name(path).to_lowercase().starts_with("main.");
        is_named_main || ENTRY_POINTS.iter().any(|entry| text::decode(&source).contains(entry))
    };
    let starters: Vec<&String> = programs.iter().copied().filter(has_entry_point).collect();
    match (&programs[..], &starters[..]) {
        ([main], _) | (_, [main]) => Ok((*main).clone()),
        ([], _) => Err(Error::invalid(msg!("icpc-validator-language", files = text::list(files)))),
        _ => Err(Error::invalid(msg!("icpc-validators-several", files = text::list(programs)))),
    }
}

/// Adds a shell program that starts `run`, and has its build call `build`.
fn scripted(tree: &mut Tree, folder: &str, mut files: Vec<String>) -> Result<Validator> {
    let main = format!("{folder}/outjudge-start.sh");
    let build_script = format!("{main}{BUILD_SCRIPT}");
    // A program is built with the other programs that it names.
    let names: Vec<_> = files.iter().map(|path| last_name(path).replace(char::is_control, "")).collect();
    tree.put(&main, &format!("# {}\nexec \"${{0%/*}}/run\" \"$@\"\n", names.join(" ")));

    let mut steps = String::from("set -e\ncd \"${0%/*}\"\n");
    let build = format!("{folder}/build");
    if tree.has(&build) {
        // Nothing may be started from the folder while it is being built, so the script's interpreter is.
        let source = tree.read_text(&build)?;
        let interpreter = source.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or("sh");
        steps += &format!("{interpreter} ./build\n");
        tree.put(&build, &source);
    }
    tree.put(&build_script, &(steps + "test -f run\n"));
    files.push(build_script);
    Ok(Validator { main, files })
}
