//! Which files a program can open.

use std::{
    fs, io,
    os::fd::OwnedFd,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    make_bitflags, path_beneath_rules,
};

use crate::sandbox::process::Job;

/// The newest Landlock whose rights are asked for. An older kernel enforces those that it knows.
const NEWEST: ABI = ABI::V6;

/// Commands, libraries and headers. All of `/usr` would be too much: people keep data in `/usr/local` and `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

pub fn has_landlock() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(AccessFs::ReadFile).is_ok()
}

pub fn can_scope_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

pub struct FileRules {
    private: Vec<PathBuf>,
    system: Vec<PathBuf>,
}

impl FileRules {
    pub fn new(private: &[PathBuf]) -> Self {
        let private = private.iter().filter_map(|path| resolve(path)).collect();
        let mut rules = Self { private, system: Vec::new() };
        rules.system = rules.public_parts(SYSTEM);
        rules
    }

    /// The Landlock ruleset of one job.
    pub fn ruleset(&self, job: &Job) -> io::Result<OwnedFd> {
        let read = AccessFs::from_read(NEWEST);
        // Links, devices, sockets and named pipes cannot be made, so all that a run leaves is safe to open.
        let write =
            make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
        let create = || {
            Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(&self.system, read))?
                .add_rules(path_beneath_rules(self.public_parts(job.toolchain), read))?
                .add_rules(path_beneath_rules(job.build, read))?
                .add_rules(path_beneath_rules([job.scratch, Path::new("/dev/null")], read | write))
        };
        let ruleset: Option<OwnedFd> = create().map_err(io::Error::other)?.into();
        ruleset.ok_or_else(|| io::Error::other("Landlock is not available"))
    }

    fn public_parts(&self, paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        let mut parts = Vec::new();
        for path in paths.iter().filter_map(|path| path.as_ref().canonicalize().ok()) {
            self.collect_public(path, &mut parts);
        }
        parts.sort();
        parts.dedup();
        parts
    }

    /// Landlock can only allow, so a folder that holds something private is allowed entry by entry.
    fn collect_public(&self, path: PathBuf, parts: &mut Vec<PathBuf>) {
        let holds_private = self.private.iter().any(|private| private.starts_with(&path) && *private != path);
        if !holds_private {
            parts.push(path);
            return;
        }
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            // A rule for a link would allow whatever the link leads to.
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if !is_link && !self.is_private(&entry.path()) {
                self.collect_public(entry.path(), parts);
            }
        }
    }

    /// A private name with a suffix is private too, as SQLite's `judge.db-wal` or a copy called `judge.db.old`.
    fn is_private(&self, path: &Path) -> bool {
        let path = path.as_os_str().as_encoded_bytes();
        let mut suffixes =
            self.private.iter().filter_map(|name| path.strip_prefix(name.as_os_str().as_encoded_bytes()));
        suffixes.any(|suffix| matches!(suffix, [] | [b'-' | b'.', ..]))
    }
}

/// The path without links, also for a file that has not been made yet.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(resolve(path.parent()?)?.join(path.file_name()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_files_are_cut_out_of_an_allowed_folder() {
        let folder = tempfile::tempdir().unwrap();
        let prefix = folder.path().canonicalize().unwrap();
        for name in ["lib", "data", "home/tools"] {
            fs::create_dir_all(prefix.join(name)).unwrap();
        }
        for name in ["data/judge.db", "data/judge.db-wal", "data/readme"] {
            fs::write(prefix.join(name), "").unwrap();
        }
        std::os::unix::fs::symlink("data", prefix.join("link")).unwrap();

        let rules = FileRules::new(&[prefix.join("link/judge.db"), prefix.join("home")]);
        let public = rules.public_parts(&[prefix.clone(), prefix.join("home/tools")]);
        assert_eq!(public, ["data/readme", "home/tools", "lib"].map(|name| prefix.join(name)));
    }
}
