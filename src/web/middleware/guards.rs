//! Refuses a request before its body is read.

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

use crate::app::access::Action;
use crate::foundation::error::Result;
use crate::web::State;
use crate::web::upload::declared_size;
use crate::web::viewer::Viewer;

/// Each use case checks the role for itself too.
pub async fn require_staff(request: Request, next: Next) -> Result<Response> {
    Viewer::of(request.extensions())?.actor.require(Action::SeeStaffPages)?;
    Ok(next.run(request).await)
}

/// For the pages that teachers share with staff. Their use cases check whose group it is.
pub async fn require_staff_or_teacher(request: Request, next: Next) -> Result<Response> {
    let actor = &Viewer::of(request.extensions())?.actor;
    actor.require(Action::SeeClasses)?;
    Ok(next.run(request).await)
}

/// Bounds the number of large bodies that strangers may be sending at once.
pub async fn limit_anonymous_bodies(app: State, request: Request, next: Next) -> Result<Response> {
    let viewer = Viewer::of(request.extensions())?;
    let is_anonymous_body = viewer.changes_things && viewer.actor.user().is_none();
    let _permit = if is_anonymous_body { app.limits.permit_for_anonymous(declared_size(&request))? } else { None };
    Ok(next.run(request).await)
}

/// A crowd waits in line for its pages. Changes have bounds of their own, and an upload must not wait behind readers.
pub async fn queue_for_page(app: State, request: Request, next: Next) -> Result<Response> {
    let _turn = if request.method().is_safe() { Some(app.limits.turn_for_page().await?) } else { None };
    Ok(next.run(request).await)
}
