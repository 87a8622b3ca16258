//! A problem's own programs as a package holds them: validators with `build` and `run` scripts, and submissions.

use super::export::Files;
use crate::foundation::text;
use crate::problem::programs::{Convention, Programs};
use crate::sandbox::{BUILD_OPTIONS, BUILD_SCRIPT};

const ADAPTER: &str = include_str!("adapter.py");

pub fn add_programs(programs: &Programs, files: &mut Files) {
    let definition = &programs.definition;
    if let Some(checker) = &definition.checker {
        add_validator(programs, &checker.program, "output_validators/checker", checker.convention.word(), files);
    }
    // The adapter has no arguments to give, which a validator from Polygon or Terry may need.
    let is_terry = definition.checker.as_ref().is_some_and(|checker| checker.convention == Convention::Terry);
    let needs_arguments = !definition.validations.is_empty() || (is_terry && definition.is_foreign);
    if let Some(path) = definition.validator.as_ref().filter(|_| !needs_arguments) {
        add_validator(programs, path, "input_validators/validator", "input", files);
    }
    if let Some(path) = &definition.solver {
        add_submission(programs, path, "submissions/accepted/solver", files);
    }
    for mistake in &definition.mistakes {
        add_submission(programs, &mistake.program, &format!("submissions/wrong_answer/{}", mistake.id), files);
    }
}

/// `role` tells the adapter how to call the program.
fn add_validator(programs: &Programs, path: &str, folder: &str, role: &str, files: &mut Files) {
    for (source, bytes) in programs.sources_of(path) {
        files.insert(format!("{folder}/source/{source}"), bytes.to_vec());
    }
    let (mut build, command) = commands(path);
    if let Some(options) = programs.sources.get(&format!("{path}{BUILD_OPTIONS}")) {
        build += &format!(" {}", shlex::try_join(text::decode(options).lines()).unwrap_or_default());
    }
    let script = format!("{path}{BUILD_SCRIPT}");
    if programs.sources.contains_key(&script) {
        build += &format!(" && sh {} && chmod -R +x .", shlex::try_quote(&script).unwrap_or_default());
    }
    let json = |value: serde_json::Value| value.to_string();
    let least_score = if programs.definition.measure.has_objective() { "0" } else { "1" };
    let adapter = ADAPTER.replace("__LEAST_SCORE__", least_score);
    let adapter = adapter.replace("__IS_FOREIGN__", if programs.definition.is_foreign { "True" } else { "False" });
    let run = adapter.replace("__ROLE__", &json(role.into())).replace("__COMMAND__", &json(command.into()));
    files.insert(format!("{folder}/build"), format!("#!/bin/sh\ncd \"$(dirname \"$0\")/source\" && {build}\n").into());
    files.insert(format!("{folder}/run"), run.into());
}

/// The shell command that builds a program, and the words that start it. `{here}` is the validator's folder.
fn commands(path: &str) -> (String, Vec<String>) {
    let main = shlex::try_quote(path).unwrap_or_default();
    let (stem, ending) = path.rsplit_once('.').unwrap_or_default();
    let native = |build: String| (build, vec!["{here}/program".to_owned()]);
    let script =
        |interpreter: &str| ("true".to_owned(), vec![interpreter.to_owned(), format!("{{here}}/source/{path}")]);
    match ending {
        "py" | "py3" => script("python3"),
        "py2" => script("python2"),
        "sh" => script("sh"),
        "c" => native(format!("cc -std=gnu17 -O2 -I. -o ../program {main} -lm")),
        "rs" => native(format!("rustc --edition=2021 --crate-name=program -O -o ../program {main}")),
        "java" => {
            let class = stem.rsplit('/').next().unwrap_or(stem);
            let build = format!("javac -encoding UTF-8 -sourcepath \"$(dirname {main})\" -d ../classes {main}");
            (build, ["java", "-cp", "{here}/classes", class].map(str::to_owned).to_vec())
        }
        _ => native(format!("c++ -std=gnu++2a -O2 -I. -o ../program {main}")),
    }
}

/// Other judges build every source in a submission's folder, so only a program that is one file is added.
fn add_submission(programs: &Programs, path: &str, stem: &str, files: &mut Files) {
    let Some(source) = programs.sources.get(path).filter(|_| programs.is_one_file(path)) else {
        return;
    };
    let name = path.rsplit('/').next().unwrap_or(path);
    match name.rsplit_once('.') {
        // Java wants a file to have the name of its class.
        Some((_, "java")) => files.insert(format!("{stem}/{name}"), source.to_vec()),
        Some((_, "sh")) | None => None,
        Some((_, ending)) => files.insert(format!("{stem}.{ending}"), source.to_vec()),
    };
}
