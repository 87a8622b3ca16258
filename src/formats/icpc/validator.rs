//! A package's output validator: one file, a folder with one main file, or a folder with `build` and `run` scripts.

use super::config::Config;
use crate::formats::reader::Reader;
use crate::formats::tree::{folder_of, last_name};
use crate::formats::{Tree, programs};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::sandbox::{self, BUILD_OPTIONS, BUILD_SCRIPT};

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
    let main = main_file(reader.tree, &files)?;
    compile_together(reader.tree, &main, &files);
    Ok(Some(Validator { main, files }))
}

pub fn has_entry_point(tree: &Tree, path: &str) -> bool {
    last_name(path).to_lowercase().starts_with("main.") || programs::mentions(tree, path, &ENTRY_POINTS)
}

/// The format has all of a folder's C or C++ files compiled. One that another includes is compiled with that.
fn compile_together(tree: &mut Tree, main: &str, files: &[String]) {
    let is_compiled = |path: &str| [".c", ".cc", ".cpp", ".cxx"].iter().any(|ending| path.ends_with(ending));
    let is_included = |path: &str| {
        let quoted = format!("{}\"", last_name(path));
        files.iter().any(|other| programs::mentions(tree, other, &[&quoted]))
    };
    let others = files.iter().filter(|path| *path != main && is_compiled(path) && !is_included(path));
    let options: String = others.map(|path| format!("./{path}\n")).collect();
    if is_compiled(main) && !options.is_empty() {
        tree.put(&format!("{main}{BUILD_OPTIONS}"), &options);
    }
}

fn main_file(tree: &Tree, files: &[String]) -> Result<String> {
    let programs: Vec<&String> = files.iter().filter(|path| sandbox::is_program(path)).collect();
    if let Some(package) = programs.iter().find(|path| last_name(path) == "__main__.py") {
        return Ok((*package).clone());
    }
    let starters: Vec<&String> = programs.iter().copied().filter(|path| has_entry_point(tree, path)).collect();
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
