//! The one way to do a form.
//!
//! A page gives each form a one-time key. Whatever becomes of a form that has a key, the answer is a redirect to an
//! ordinary page, so that Back, a reload or a change of language never sends it again. Sending the same key with the
//! same content does nothing new, and leads to the first result. A request without a key is never a repeat, and
//! its refusal has no form to lead back to, so it gets the error's page.
//!
//! In the template, name the form and build its fields with the macros of `forms.html`:
//!
//! ```text
//! {% import "forms.html" as forms %}
//! {% let form = v.form("erase-{}"|format(user.id)) %}
//! <form method="post" action="{{ form.action("/staff/users/erase") }}">
//!   {{ forms::error(form) }}
//!   {{ forms::input(form, "login", v.t("login"), value=user.login, attributes="required") }}
//!   <button>{{ v.t("user-erase") }}</button>
//! </form>
//! ```
//!
//! The name tells the forms of one page apart, so a form in a table's row includes the row's id in it. The handler
//! takes a [`Form`] as its last argument, even if it has no fields, since reading it is what detects a repeat:
//!
//! ```text
//! pub async fn erase(app: State, v: Viewer, form: Form) -> Outcome {
//!     let Whose { login } = form.parse()?;
//!     form.confirm(Question::new(msg!("user-erase-question", who = login), msg!("user-erase")))?;
//!     let erased = users::erase(&app, &v.actor, &login).await?;
//!     Ok(Done::at("/staff/users").saying(msg!("user-erased", who = login)).with_warnings(erased.warnings))
//! }
//! ```
//!
//! - An error shows the form's page again with what was typed. `Error::in_field` puts the message beside a field.
//! - A form that edits something stored is drawn with `v.form(name).editing(stored)?`, and its handler begins with
//!   [`Form::edit`], so that it undoes no change that it has not seen.
//! - [`Form::confirm`] asks on a page of its own. After a yes the handler runs again with the same form and its files.
//! - [`Done::page`] is for a result that costs work to get again. It gets an address for an hour, for its owner alone.
//! - [`Form::run_as_job`] is for work that takes many seconds. It leads to the same places, through a page of progress.
//! - A form with files takes a [`Post`], and reads it with [`Post::with_files`].
//! - A handler that has its own way to detect repeats, as a contest upload has, may ignore all this and return a
//!   redirect. That costs nothing, and its errors still lead back to the form.
//!
//! Results wait in memory alone, within the bounds that `cache.rs` states, so a restart forgets them.

mod cache;
mod edit;
mod form;
mod job;
mod key;
mod outcome;
mod receive;
mod respond;
mod results;
mod view;

pub use edit::seen_parameter;
pub use form::Form;
pub use job::JobLink;
pub use key::{FormKey, RESULT_PARAMETER};
pub use outcome::{Done, Outcome, Question, Stop};
pub use receive::{LONGEST_KEPT_ANSWER, Post, first_answer};
pub use respond::respond;
pub use results::{Results, show_result};
pub use view::{Flash, FormView};
