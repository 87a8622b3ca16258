//! The query that a page adds to a form's address. It is there, and not in a hidden field, so that it can be read
//! before a body of any kind or size.

use axum::http::Uri;

use crate::foundation::ids;
use crate::web::url::{local_path, query_value, with_parameter, without_parameter};
use crate::web::viewer::Viewer;

/// Names, in a page's query, the result to show on it.
pub const RESULT_PARAMETER: &str = "result";
/// Names, in a form's query, the question that was answered with yes.
pub(super) const CONFIRM_PARAMETER: &str = "confirm";

#[derive(Clone)]
pub struct FormKey {
    /// The id of the account that the form was shown to. The cookie may have expired or changed hands since.
    pub owner: Option<String>,
    /// The page that the form was on, with its search and paging.
    pub back: String,
    pub(super) form_name: String,
}

impl FormKey {
    /// Returns `path` with a new key, for a form on the page that `viewer` is looking at.
    pub(super) fn issue(path: &str, form_name: &str, viewer: &Viewer) -> String {
        // A result's page always has the same key. Whoever goes Back to a preview and presses Import again is thus shown
        // the slips, and not a second import that makes nobody.
        let is_result_page = viewer.flash.kept_until.is_some();
        let unique =
            if is_result_page { hex::encode(ids::digest(viewer.path().as_bytes())) } else { ids::unguessable() };
        let key = match viewer.actor.user_id() {
            Some(owner) => format!("{unique}.{owner}"),
            None => unique,
        };
        let back = without_parameter(&viewer.url, RESULT_PARAMETER);
        let address = with_parameter(path, "key", &key);
        let address = with_parameter(&address, "form", form_name);
        with_parameter(&address, "back", &back)
    }

    pub fn read(uri: &Uri) -> Option<Self> {
        let key = query_value(uri, "key")?;
        let back = query_value(uri, "back").unwrap_or_default();
        Some(Self {
            owner: key.split_once('.').map(|(_, owner)| owner.to_owned()),
            back: local_path(&back).to_owned(),
            form_name: query_value(uri, "form").unwrap_or_default(),
        })
    }
}
