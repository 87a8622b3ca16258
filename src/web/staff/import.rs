//! Importing problems from a zip, after a look at what that would do.

use std::sync::Arc;

use askama::Template;

use crate::app::access::Action;
use crate::app::problems::drafts;
use crate::app::problems::editions::LARGEST_FOLDER;
use crate::app::problems::import::{self, Delivery, Import, Prepared};
use crate::app::runtime::upload::Upload;
use crate::formats::{Bundle, Found};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::language::{Language, nearest};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::web::forms::{Done, Form, Outcome, Post, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

const LARGEST_PACKAGE: u64 = 1 << 30;

#[derive(Template)]
#[template(path = "staff/imported.html")]
pub(super) struct DeliveryPage<'a> {
    pub v: &'a Viewer,
    pub delivery: &'a Delivery,
}

pub async fn import(app: State, v: Viewer, post: Post) -> Outcome {
    let may_import = v.actor.may(Action::KeepProblems);
    let form = post.with_files(if may_import { LARGEST_PACKAGE } else { LARGEST_FOLDER }, 1).await?;
    let no_package = || Error::invalid(msg!("import-choose-file"));
    let package = form.copy_of_file(&app, "package")?.ok_or_else(no_package)?;
    let (bundle, found) = open(package, form.word("slug")).await.map_err(nothing_imported)?;
    let mut problems = match found {
        Ok(problems) if may_import => problems,
        Ok(problems) if problems.len() > 1 || !bundle.is_own_or_plain(&problems[0]) => {
            return Err(Error::forbidden(msg!("import-for-staff")).into());
        }
        Err(error) if error.message.id() != "no-manifest" => return Err(nothing_imported(error).into()),
        _ => return open_as_draft(&app, &v, bundle).await,
    };
    let is_hidden = form.word("visibility").map(|choice| choice == "hidden");
    let (max_upload, is_at_server) = (app.options.max_upload, v.is_at_server());
    let request = Import { bundle: Arc::new(bundle), is_hidden, max_upload, is_at_server };
    import::keep_namesakes_apart(&app, &v.actor, &request, &mut problems).await?;
    match <[Found; 1]>::try_from(problems) {
        Ok([only]) => import_one(app, v, &form, request, only).await,
        Err(several) => import_several(app, v, &form, request, several).await,
    }
}

async fn open_as_draft(app: &State, v: &Viewer, bundle: Bundle) -> Outcome {
    let id = drafts::of_zip(app, &v.actor, bundle, v.language).await.map_err(nothing_imported)?;
    let id = id.ok_or_else(|| nothing_imported(Error::invalid(msg!("no-manifest"))))?;
    Ok(Done::at(super::writing::address(id)).saying(msg!("import-opened-as-draft")))
}

async fn import_one(app: State, v: Viewer, form: &Form, request: Import, found: Found) -> Outcome {
    let app = Arc::clone(&app);
    let slug = found.slug.clone();
    let question = match import::would_replace(&app, &v.actor, &slug).await.in_field("slug")? {
        Some(stored) => Question::new(msg!("import-replace-question", slug = slug), msg!("import-replace"))
            .resting_on(import::state_of(&app, &[stored]).await?),
        None => Question::new(msg!("import-question", slug = slug), msg!("import")).harmless(),
    };
    if form.would_ask(&question) {
        let question = question.with_warnings(request.bundle.passed_over(std::slice::from_ref(&found)));
        let preview = |progress| async move {
            let prepared =
                import::prepare(&app, &v.actor, &request, &found, &progress).await.map_err(nothing_imported)?;
            let question = with_preview(question, &prepared, v.language);
            let differences =
                import::differences(&app, &v.actor, prepared, &progress).await.map_err(nothing_imported)?;
            Err(question.listing(differences).into())
        };
        return form.run_as_job(msg!("import-previewing", slug = slug), preview);
    }

    let work = |progress| async move {
        let importing = import::import_one(&app, &v.actor, &request, &found, &progress);
        let imported = importing.await.map_err(nothing_imported)?;
        let done = Done::at(format!("/staff/problems/{}", imported.slug)).saying(imported.summary());
        Ok(done.with_warnings(imported.warnings))
    };
    form.run_as_job(msg!("import-running", slug = slug), work)
}

fn with_preview(question: Question, prepared: &Prepared, language: Language) -> Question {
    let description = &prepared.description;
    let titles = description.pages.iter().map(|page| (page.language.clone(), &page.title)).collect();
    let stored_title = prepared.replaces.as_ref().map(|stored| &stored.title);
    let title = nearest(&titles, language.tag()).copied().or(stored_title).map_or("", String::as_str);
    let samples = description.tests.iter().filter(|test| test.is_sample).count();
    let contents = msg!("import-contents", title = title, tests = description.tests.len() - samples, samples = samples);
    let mut question = question.detail(contents.with("points", description.points()));
    question =
        question.detail(if prepared.will_be_hidden { msg!("import-will-hide") } else { msg!("import-will-show") });
    if let Some(title) = stored_title {
        question = question.detail(msg!("import-replace-detail", title = title));
    }
    question.with_warnings(description.warnings.clone())
}

/// Trying hundreds of problems twice would take too long, so this preview only tries those that are updates.
async fn import_several(app: State, v: Viewer, form: &Form, request: Import, problems: Vec<Found>) -> Outcome {
    let mut taken = Vec::new();
    let mut replaced = Vec::new();
    for found in &problems {
        if let Ok(Some(stored)) = import::would_replace(&app, &v.actor, &found.slug).await {
            taken.push(found.clone());
            replaced.push(stored);
        }
    }
    let slugs = text::list(problems.iter().map(|found| &found.slug));
    let question = Question::new(msg!("import-several-question", count = problems.len()), msg!("import"))
        .harmless()
        .resting_on(import::state_of(&app, &replaced).await?)
        .detail(msg!("import-several-detail", slugs = slugs))
        .detail(match request.is_hidden {
            Some(true) => msg!("import-several-hidden"),
            Some(false) => msg!("import-several-shown"),
            None => msg!("import-several-new-hidden"),
        });
    let slugs = text::list(taken.iter().map(|found| &found.slug));
    let updates = (!taken.is_empty()).then(|| msg!("import-several-updates", slugs = slugs));
    let question = question.with_warnings(updates).with_warnings(request.bundle.passed_over(&problems));
    let app = Arc::clone(&app);
    if !taken.is_empty() && form.would_ask(&question) {
        let title = msg!("import-previewing", slug = request.bundle.name);
        let preview = |progress| async move {
            let differences = import::differences_of_all(&app, &v.actor, &request, &taken, &progress).await;
            Err(question.listing(differences).into())
        };
        return form.run_as_job(title, preview);
    }
    form.confirm(question)?;

    let title = msg!("import-running", slug = request.bundle.name);
    let work = |progress| async move {
        let delivery = import::import_all(&app, &v.actor, &request, &problems, &progress).await;
        Ok(Done::page(move |v| reply::page(&DeliveryPage { v, delivery: &delivery })))
    };
    form.run_as_job(title, work)
}

/// Reads only the zip's directory, which is enough to find its problems.
async fn open(mut package: Upload, slug: Option<String>) -> Result<(Bundle, Result<Vec<Found>>)> {
    let file_name = package.file_name.clone().unwrap_or_default();
    let opening = tokio::task::spawn_blocking(move || {
        let bundle = Bundle::from_zip(package.take_content(), &file_name)?;
        let problems = bundle.problems_named(slug.as_deref());
        Ok((bundle, problems))
    });
    opening.await.map_err(Error::internal)?
}

fn nothing_imported(error: Error) -> Error {
    error.within(msg!("import-failed"))
}
