//! `import` and `export`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Exit;
use super::files::{note, print_lines, print_table, step_bar, write_file};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::problems::editions;
use crate::app::problems::export;
use crate::app::problems::import::{self, Delivery, Imported};
use crate::formats::Bundle;
use crate::formats::archive::Zipper;
use crate::formats::icpc::export::file_mode;
use crate::foundation::error::{Error, Result};
use crate::foundation::progress::Progress;

#[derive(clap::Args)]
pub struct Import {
    /// A folder, .zip or .kpp, with one problem or many
    package: PathBuf,
    /// [default: the package's name]
    #[arg(long)]
    slug: Option<String>,
    /// Hide a problem that was shown. A new one is hidden anyway, until a contest with it starts
    #[arg(long)]
    hidden: bool,
    /// Show it to everyone at once
    #[arg(long, conflicts_with = "hidden")]
    shown: bool,
    /// Warn of answers above this, the server's upload limit
    #[arg(long, default_value = "32MiB", value_name = "SIZE", value_parser = super::serve::upload_limit)]
    max_upload: u64,
}

impl Import {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let nothing_imported = |error: Error| error.at(format!("nothing was imported from {}", self.package.display()));
        let bundle = Arc::new(Bundle::open(&self.package).map_err(nothing_imported)?);
        let mut problems = bundle.problems_named(self.slug.as_deref()).map_err(nothing_imported)?;
        if let Some(warning) = bundle.passed_over(&problems) {
            note(format!("warning: {warning}"));
        }
        let is_hidden = (self.hidden || self.shown).then_some(self.hidden);
        let request = import::Import { bundle, is_hidden, max_upload: self.max_upload, is_at_server: true };
        import::keep_namesakes_apart(app, &Console, &request, &mut problems).await?;
        let (bar, progress) = step_bar();
        let [only] = &problems[..] else {
            let shown = bar.clone();
            // An import that is cut off has then said what it stored.
            let progress = Progress::new(move |step| {
                if step.doing.id() == "imported" {
                    shown.suspend(|| note(format!("{}/{} {}", step.done, step.total, step.doing)));
                }
                progress.report(step.doing, step.done, step.total);
            });
            let delivery = import::import_all(app, &Console, &request, &problems, &progress).await;
            bar.finish_and_clear();
            return print_delivery(&delivery);
        };
        let imported = import::import_one(app, &Console, &request, only, &progress).await;
        bar.finish_and_clear();
        let imported = imported.map_err(nothing_imported)?;
        for warning in &imported.warnings {
            note(format!("warning: {warning}"));
        }
        if imported.is_hidden {
            note(format!(
                "{0} is hidden. To let everyone practise on it, run: outjudge problem show {0}",
                imported.slug
            ));
        }
        let changes = imported.installed.differences.iter().chain(&imported.installed.rewording);
        print_lines(changes.cloned().chain([imported.summary()]))
    }
}

/// What needs attention comes last, where it stays on the screen.
fn print_delivery(delivery: &Delivery) -> Result<Exit> {
    let mut rows = vec![["imported", "tests", "points", "warnings"].map(String::from).to_vec()];
    for Imported { slug, points, installed, warnings, .. } in &delivery.imported {
        warnings.iter().for_each(|warning| note(format!("warning: {slug}: {warning}")));
        installed.differences.iter().for_each(|difference| note(format!("{slug}: {difference}")));
        rows.push(vec![
            slug.clone(),
            installed.tests.len().to_string(),
            points.to_string(),
            warnings.len().to_string(),
        ]);
    }
    print_table(&rows)?;
    if !delivery.refused.is_empty() {
        let mut rows = vec![Vec::new(), vec!["not imported".to_owned(), "why".to_owned()]];
        for (folder, why) in &delivery.refused {
            let one_line = why.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            rows.push(vec![folder.clone(), one_line]);
        }
        print_table(&rows)?;
    }
    print_lines([String::new(), delivery.summary().to_string()])?;
    if delivery.has_hidden() {
        note(
            "Hidden problems wait for their contests. To show one, run: outjudge problem show SLUG. To show all, import with --shown",
        );
    }
    Exit::yes_if(delivery.refused.is_empty())
}

#[derive(clap::Args)]
pub struct Export {
    problem: String,
    /// A new folder, .zip or .kpp. Other judges want its name in a-z and 0-9
    path: PathBuf,
    /// Write our own problem folder, which imports to the same problem, and not an ICPC package
    #[arg(long)]
    folder: bool,
}

impl Export {
    /// Written beside its place and then moved, so that a failure leaves nothing half made.
    pub async fn run(self, app: &App) -> Result<Exit> {
        let path = std::path::absolute(&self.path)?;
        let shown = self.path.display();
        let is_empty_folder = path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if path.exists() && !is_empty_folder {
            return Err(Error::conflict(format!("{shown} exists already; remove it or choose another name")));
        }
        let parent = path.parent().unwrap_or(&path);
        let scratch = std::fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent));
        let scratch = scratch.map_err(|error| Error::from(error).at(format!("cannot write {shown}")))?;
        let partial = scratch.path().join("package");

        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending == "zip" || ending == "kpp" {
            self.write_zip(app, &partial).await?;
        } else {
            let write = |name: &str, bytes: &[u8]| write_with_mode(&partial, name, bytes);
            self.write_files(app, write).await?;
        }
        std::fs::rename(partial, &path)?;
        note(format!("wrote {shown}"));
        Ok(Exit::Yes)
    }

    async fn write_files(&self, app: &App, mut write: impl FnMut(&str, &[u8]) -> Result<()>) -> Result<()> {
        if !self.folder {
            return export::package(app, &Console, &self.problem, write).await;
        }
        editions::as_stored(app, &Console, &self.problem).await?.iter().try_for_each(|(path, bytes)| write(path, bytes))
    }

    async fn write_zip(&self, app: &App, path: &Path) -> Result<()> {
        let folder = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut file = std::fs::File::create(path)?;
        let mut zipper = Zipper::new();
        let write = |name: &str, bytes: &[u8]| {
            let zipped = zipper.add_with_mode(&format!("{folder}/{name}"), bytes, file_mode(name))?;
            Ok(file.write_all(&zipped)?)
        };
        self.write_files(app, write).await?;
        Ok(file.write_all(&zipper.finish()?)?)
    }
}

fn write_with_mode(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    write_file(&path, bytes)?;
    #[cfg(unix)]
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(file_mode(name)))?;
    Ok(())
}
