//! Importing a problem from a zip of its folder or package.

use std::sync::Arc;

use crate::app::problems::import::Import;
use crate::app::runtime::upload::Upload;
use crate::formats::{self, Tree};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::message::msg;
use crate::web::State;
use crate::web::forms::{Done, Outcome, Post, Question};
use crate::web::viewer::Viewer;

const LARGEST_PACKAGE: u64 = 1 << 30;

pub async fn import(app: State, v: Viewer, post: Post) -> Outcome {
    let form = post.with_files(LARGEST_PACKAGE, 1).await?;
    let no_package = || Error::invalid(msg!("import-choose-file"));
    let package = form.copy_of_file(&app, "package")?.ok_or_else(no_package)?;
    let tree = open(package).await.map_err(nothing_imported)?;
    let slug = formats::slug_of(&tree, form.word("slug").as_deref()).in_field("slug")?;

    if app.services.importer.would_replace(&v.actor, &slug).await.in_field("slug")? {
        let question = Question::new(msg!("import-replace-question", slug = slug), msg!("import-replace"));
        form.confirm(question.detail(msg!("import-replace-detail")))?;
    }

    let title = msg!("import-running", slug = slug);
    let request = Import {
        slug: Some(slug),
        is_hidden: form.word("visibility").map(|choice| choice == "hidden"),
        max_upload: app.options.max_upload,
    };
    let app = Arc::clone(&app);
    form.run_as_job(title, |progress| async move {
        let importing = app.services.importer.import(&v.actor, move || Ok(tree), request, &progress);
        let imported = importing.await.map_err(nothing_imported)?;
        let done = Done::at(format!("/staff/problems/{}", imported.slug)).saying(imported.summary());
        Ok(done.with_warnings(imported.warnings).direct_for_scripts())
    })
    .await
}

/// Reads only the zip's directory, which is enough to learn the problem's name.
async fn open(mut package: Upload) -> Result<Tree> {
    let file_name = package.file_name.clone().unwrap_or_default();
    let opening = tokio::task::spawn_blocking(move || Tree::from_zip(package.take_content(), &file_name));
    opening.await.map_err(Error::internal)?
}

fn nothing_imported(error: Error) -> Error {
    error.within(msg!("import-failed"))
}
