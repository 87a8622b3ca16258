//! The first course: twenty problem folders that are compiled into the binary.

use std::sync::Arc;

use super::import::{self, Delivery, Import};
use super::saving::Saver;
use crate::app::App;
use crate::app::access::Action;
use crate::formats::{Bundle, Found};
use crate::foundation::embedded::{COURSE, files_under};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::progress::Progress;
use crate::problem::description::Folder;

/// The slugs of its problems that the site lacks, in their order.
pub async fn missing(app: &App) -> Result<Vec<String>> {
    let stored = app.store.problems(Language::English).await?;
    let mut slugs: Vec<_> = COURSE.dirs().map(|folder| folder.path().to_string_lossy().into_owned()).collect();
    slugs.retain(|slug| stored.iter().all(|problem| problem.slug != *slug));
    slugs.sort();
    Ok(slugs)
}

/// Those that are there stay as they are, since someone may have edited them.
pub async fn add(app: &App, saver: &Saver, progress: &Progress) -> Result<Delivery> {
    let Saver { ref actor, max_upload, is_at_server } = *saver;
    actor.require(Action::KeepProblems)?;
    let found = |slug: String| Found { folder: slug.clone(), slug, is_slug_chosen: false };
    let problems: Vec<_> = missing(app).await?.into_iter().map(found).collect();
    let files: Folder = files_under(&COURSE).into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
    let request = Import { bundle: Arc::new(Bundle::of(&files)), is_hidden: Some(false), max_upload, is_at_server };
    Ok(import::import_all(app, actor, &request, &problems, progress).await)
}
