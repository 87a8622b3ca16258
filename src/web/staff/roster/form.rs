//! Receives a roster with the teacher's choices.
//!
//! The first form uploads the file as multipart. The preview sends the file back in a hidden field, so it still works
//! when the server has forgotten it. It is URL-encoded, since it can have more fields than a multipart form may.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use crate::app::access::Action;
use crate::app::accounts::rosters::Joining;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::quote;
use crate::roster::{Choices, Field, LARGEST_FILE};
use crate::web::forms::{Form, Post, Stop};
use crate::web::viewer::Viewer;

/// The file grows by a third in Base64, and the rest is room for the choices.
pub const LARGEST_PREVIEW_FORM: usize = 2 * LARGEST_FILE as usize;

#[derive(Default)]
pub struct RosterForm {
    pub file: Vec<u8>,
    pub choices: Choices,
    pub joining: Joining,
    /// The teacher has picked a sheet that no preview has shown yet.
    pub has_changed_sheet: bool,
}

impl RosterForm {
    /// Also returns the form as it came, which a job is started from.
    pub async fn receive(v: &Viewer, post: Post) -> Result<(Self, Form), Stop> {
        v.actor.require(Action::ManagePupils)?;
        if post.is_url_encoded() {
            let form = post.without_files().await?;
            return Ok((Self::from_preview(form.fields())?, form));
        }
        // A roster may have a column of passwords.
        let form = post.off_the_disk().with_files(LARGEST_FILE, 1).await?;
        let file = form.file("roster").ok_or_else(no_file)?.bytes()?;
        let choices = Choices { encoding: form.word("encoding"), ..Choices::default() };
        let joining = Joining { contest: form.word("contest"), group: form.word("group") };
        Ok((Self { file, choices, joining, has_changed_sheet: false }, form))
    }

    pub fn file_as_field(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(&self.file)
    }

    fn from_preview(fields: &[(String, String)]) -> Result<Self> {
        let mut form = Self::default();
        let mut shown_sheet = None;
        let mut left_out = Vec::new();
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_empty()) {
            match name.as_str() {
                "file" => form.file = BASE64_URL_SAFE_NO_PAD.decode(value).map_err(broken)?,
                "contest" => form.joining.contest = Some(value.clone()),
                "group" => form.joining.group = Some(value.clone()),
                "encoding" => form.choices.encoding = Some(value.clone()),
                "sheet" => form.choices.sheet = Some(value.clone()),
                "shown_sheet" => shown_sheet = Some(value.clone()),
                "heading_row" => form.choices.heading_row = Some(row_number(value)?),
                "leave_out" => left_out.push(row_number(value)?),
                name => {
                    let Some(letters) = name.strip_prefix("column_") else { continue };
                    let field = Field::ALL.into_iter().find(|field| field.word() == value);
                    form.choices.columns.insert(letters.parse()?, field.ok_or_else(|| broken(value))?);
                }
            }
        }
        if form.file.is_empty() {
            return Err(no_file());
        }
        form.choices.left_out = left_out.into_iter().collect();
        // With no column chosen, the headings decide, as they may have moved to another row.
        if form.choices.columns.values().all(|&field| field == Field::Ignored) {
            form.choices.columns.clear();
        }
        // Choices of rows and columns were about the sheet that was shown.
        form.has_changed_sheet = form.choices.sheet != shown_sheet;
        if form.has_changed_sheet {
            form.choices = Choices { sheet: form.choices.sheet, ..Choices::default() };
        }
        Ok(form)
    }
}

fn row_number(text: &str) -> Result<u64> {
    text.parse().map_err(|_| Error::invalid(msg!("roster-bad-rows", text = quote(text))))
}

fn no_file() -> Error {
    Error::invalid(msg!("roster-choose-file")).in_field("roster")
}

fn broken(cause: impl ToString) -> Error {
    Error::invalid(msg!("upload-broken", cause = quote(&cause.to_string())))
}
