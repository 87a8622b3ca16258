//! The OpenAPI document. Each handler describes its own route, and its reply's type is the schema.

use std::sync::LazyLock;

use axum::Json;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{Modify, OpenApi, ToSchema};

use super::{account, attempts, batches, contests, problems, scoreboard, submissions};
use crate::web::failure::ErrorReply;

#[derive(OpenApi)]
#[openapi(
    info(description = "A field that ends in `_url` is a path on the same server, and takes the same token."),
    paths(
        document,
        account::me,
        account::new_token,
        account::revoke_token,
        problems::list,
        problems::show,
        problems::solve,
        submissions::list,
        submissions::show,
        submissions::submit,
        batches::submit,
        batches::submit_in_contest,
        contests::list,
        contests::show,
        contests::start,
        contests::ask,
        scoreboard::show,
        attempts::problem,
        attempts::take,
        attempts::submit,
    ),
    components(schemas(ErrorReply)),
    security((), ("token" = [])),
    modifiers(&Everywhere),
)]
struct Api;

/// The bytes of a file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a body that `web::upload` reads")]
pub(super) struct File(Vec<u8>);

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body that `web::upload` reads")]
pub(super) struct Answers {
    /// One file, or where a route takes several tests, a zip or several files.
    answer: Vec<File>,
    /// The program, where a contest asks for it.
    source: Option<File>,
}

/// What holds for every route: how a token is sent, and what an error looks like.
struct Everywhere;

impl Modify for Everywhere {
    fn modify(&self, api: &mut utoipa::openapi::OpenApi) {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        api.components.get_or_insert_default().add_security_scheme("token", bearer);
        let error = ResponseBuilder::new()
            .description("An error. 429 and 503 carry `Retry-After`.")
            .content("application/json", Content::new(Some(Ref::from_schema_name(ErrorReply::name()))))
            .build();
        let operations =
            api.paths.paths.values_mut().flat_map(|path| [&mut path.get, &mut path.post, &mut path.delete]);
        for operation in operations.flatten() {
            for statuses in ["4XX", "5XX"] {
                operation.responses.responses.insert(statuses.into(), error.clone().into());
            }
        }
    }
}

/// This document.
#[utoipa::path(
    get,
    path = "/api/v1/openapi.json",
    operation_id = "openapi",
    responses((status = 200, description = "The document", body = Object)),
)]
pub async fn document() -> Json<&'static utoipa::openapi::OpenApi> {
    static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(Api::openapi);
    Json(&DOCUMENT)
}
