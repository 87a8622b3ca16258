//! Builds the page's editor with Node.js, into the folder `editor` of Cargo's output. Without Node.js that folder stays
//! empty, and the judge works without the editor.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::tell_cargo;

/// Set it where a judge without the editor would be a fault, as for the release archives.
const REQUIRED: &str = "OUTJUDGE_NEEDS_EDITOR";
const LOCK_FILE: &str = "package-lock.json";
const SOURCES: [&str; 5] = ["package.json", LOCK_FILE, "build.mjs", "NOTICE.txt", "src"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn build() -> Result<(), Box<dyn Error>> {
    let output = PathBuf::from(std::env::var("OUT_DIR")?);
    let bundle = output.join("editor");
    tell_cargo(&format!("rerun-if-env-changed={REQUIRED}"));
    // Cargo lets a build write nowhere else, so npm works on a copy.
    let copy = output.join("editor-sources");
    let changed = copy_sources(&copy)?;
    if changed.is_empty() && bundle.join("version").exists() {
        return Ok(());
    }
    empty(&bundle)?;
    let Err(cause) = install_and_bundle(&copy, &bundle, &changed) else { return Ok(()) };
    empty(&bundle)?;
    // The next build then installs anew.
    fs::remove_dir_all(copy)?;
    if std::env::var_os(REQUIRED).is_some() {
        return Err(cause);
    }
    tell_cargo(&format!("warning=Building without the Python editor: {}", cause.to_string().replace('\n', " ")));
    tell_cargo(
        "warning=To get it, install Node.js 20 or later with npm, run `cargo clean -p outjudge`, and build again.",
    );
    Ok(())
}

/// Returns the files that were not there as they are now.
fn copy_sources(copy: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut changed = Vec::new();
    for source in SOURCES {
        tell_cargo(&format!("rerun-if-changed=editor/{source}"));
        for entry in walkdir::WalkDir::new(Path::new("editor").join(source)) {
            let path = entry?.into_path();
            let target = copy.join(path.strip_prefix("editor")?);
            if path.is_file() && fs::read(&target).ok() != Some(fs::read(&path)?) {
                fs::create_dir_all(target.with_file_name(""))?;
                fs::copy(&path, target)?;
                changed.push(path);
            }
        }
    }
    Ok(changed)
}

fn install_and_bundle(copy: &Path, bundle: &Path, changed: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    // npm writes this last, so an installation that was cut off is made again.
    let is_installed = copy.join("node_modules/.package-lock.json").exists();
    if !is_installed || changed.iter().any(|path| path.ends_with(LOCK_FILE)) {
        run(Command::new(NPM)
            .args(["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(copy))?;
    }
    run(Command::new("node").arg("build.mjs").arg(bundle).current_dir(copy))
}

fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    let program = command.get_program().display().to_string();
    let ran = command.output().map_err(|cause| format!("cannot run {program}: {cause}"))?;
    if ran.status.success() {
        Ok(())
    } else {
        Err(format!("{program} failed: {}", String::from_utf8_lossy(&ran.stderr)).into())
    }
}

fn empty(folder: &Path) -> std::io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)
}
