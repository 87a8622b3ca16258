//! Writing a problem in the browser. Every page here works on a draft, and only saving touches the problem.

pub mod files;
pub mod form;
pub mod review;

use axum::extract::Path;

use crate::app::problems::drafts;
use crate::app::problems::saving::Saver;
use crate::foundation::error::Error;
use crate::foundation::ids::DraftId;
use crate::foundation::message::msg;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{Server, State};

/// Of all that is typed in a form, and of one file that comes with it.
const LARGEST_PART: u64 = 8 << 20;

pub fn address(id: DraftId) -> String {
    format!("/staff/writing/{id}")
}

pub fn saver(app: &Server, v: &Viewer) -> Saver {
    Saver { actor: v.actor.clone(), max_upload: app.options.max_upload, is_at_server: v.is_at_server() }
}

pub async fn begin(app: State, v: Viewer, _form: Form) -> Outcome {
    Ok(Done::at(address(drafts::of_new_problem(&app, &v.actor, v.language, v.is_at_server()).await?)))
}

/// `action` is `copy`, the number of a version to bring back, or nothing for a plain edit.
pub async fn begin_change(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    Ok(Done::at(match form.text("action") {
        "" => address(drafts::of_problem(&app, &v.actor, &slug).await?),
        "copy" => address(drafts::of_copy(&app, &v.actor, &slug).await?),
        number => {
            let number = number.parse().map_err(|_| Error::invalid(msg!("tests-unknown-action")))?;
            address(drafts::of_edition(&app, &v.actor, &slug, number).await?) + "/save"
        }
    }))
}

pub async fn discard(app: State, v: Viewer, Path(id): Path<DraftId>, form: Form) -> Outcome {
    let title = drafts::open(&app, &v.actor, id).await?.stored.title;
    form.confirm(Question::new(msg!("writing-discard-question", title = title), msg!("writing-discard")))?;
    drafts::discard(&app, &v.actor, id).await?;
    Ok(Done::at("/staff/problems").saying(msg!("writing-discarded")))
}
