//! Who the caller is, and the token that says so.

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::parse;
use crate::app::accounts::sessions;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::store::users::Role;
use crate::web::State;
use crate::web::middleware::session::bearer_token;
use crate::web::viewer::Viewer;

#[derive(Serialize, ToSchema)]
pub struct Account {
    login: String,
    name: String,
    role: Role,
}

#[derive(Deserialize, ToSchema)]
struct Credentials {
    login: String,
    password: String,
}

#[derive(Serialize, ToSchema)]
pub struct NewToken {
    token: String,
}

/// Who the caller is.
#[utoipa::path(
    get,
    path = "/api/v1/me",
    operation_id = "me",
    responses((status = 200, description = "The account", body = Account)),
)]
pub async fn me(v: Viewer) -> Result<Json<Account>> {
    let user = v.actor.account()?;
    Ok(Json(Account { login: user.login.clone(), name: user.name.clone(), role: user.role }))
}

/// Trade a login and its password for a token.
///
/// Wrong passwords count towards the same lock as on the login page.
#[utoipa::path(
    post,
    path = "/api/v1/token",
    operation_id = "new_token",
    request_body = Credentials,
    responses((status = 201, description = "The token", body = NewToken)),
)]
pub async fn new_token(app: State, v: Viewer, body: String) -> Result<(StatusCode, Json<NewToken>)> {
    app.limits.count_login(&v)?;
    let Credentials { login, password } = parse(&body, r#"{"login": "…", "password": "…"}"#)?;
    let token = sessions::log_in_for_token(&app, &login, password, &v.caller()).await?;
    Ok((StatusCode::CREATED, Json(NewToken { token })))
}

/// Revoke the token that this request carries.
#[utoipa::path(
    delete,
    path = "/api/v1/token",
    operation_id = "revoke_token",
    responses((status = 204, description = "It is revoked")),
)]
pub async fn revoke_token(app: State, v: Viewer, headers: HeaderMap) -> Result<StatusCode> {
    v.actor.account()?;
    let token = bearer_token(&headers).ok_or_else(|| Error::invalid(msg!("bad-token")))?;
    sessions::log_out(&app, &token).await?;
    Ok(StatusCode::NO_CONTENT)
}
