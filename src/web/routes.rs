//! Every route. Each needs a row in the table of `tests/product/access.rs`.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, Uri};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::Redirect;
use axum::routing::{get, post};
use tower_http::csrf::CsrfLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::forms;
use super::middleware::{compression, guards, request, session};
use super::pages::{
    account, bar, batches, contests, own_input, problems, questions, round_problem, scoreboard, setup, submissions,
};
use super::{STALL_TIMEOUT, Server, State, api, assets, editor_files, failure, staff};
use crate::web::pages::joining;

/// For forms without files. Uploads are counted against their own limits as they arrive.
const LARGEST_FORM: usize = 256 * 1024;

type Routes = Router<Arc<Server>>;

/// A layer wraps all that was added before it, so a request meets the last layer first.
pub fn router(app: Arc<Server>) -> Router {
    let ordinary = Router::new()
        .merge(page_routes())
        .merge(api_routes())
        .route_layer(from_fn_with_state(Arc::clone(&app), guards::queue_for_page))
        .merge(unqueued_routes())
        .merge(staff_routes().route_layer(from_fn(guards::require_staff)))
        .merge(teaching_routes().route_layer(from_fn(guards::require_staff_or_teacher)))
        .route_layer(from_fn_with_state(Arc::clone(&app), session::require_same_account))
        .merge(session_routes())
        .fallback(failure::unknown_page)
        .layer(DefaultBodyLimit::max(LARGEST_FORM))
        .layer(CsrfLayer::new())
        .layer(from_fn_with_state(Arc::clone(&app), guards::limit_anonymous_bodies))
        .layer(from_fn_with_state(Arc::clone(&app), session::authenticate));
    let contest_uploads = contest_upload_routes()
        .route_layer(CsrfLayer::new())
        .route_layer(from_fn_with_state(Arc::clone(&app), session::authenticate_while_receiving));
    ordinary
        .merge(contest_uploads)
        .layer(from_fn_with_state(Arc::clone(&app), forms::respond))
        .layer(from_fn_with_state(Arc::clone(&app), request::wrap))
        .layer(compression::layer())
        .layer(RequestBodyTimeoutLayer::new(STALL_TIMEOUT))
        .with_state(app)
}

/// For plain HTTP, on a site that serves HTTPS. A browser would remember a permanent redirect, and could then never
/// reach that port without TLS again.
pub fn redirects(app: Arc<Server>) -> Router {
    let redirect = async |app: State, headers: HeaderMap, uri: Uri| {
        let path = uri.path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
        Redirect::temporary(&(request::origin(&app, &headers) + path.unwrap_or("/")))
    };
    Router::new().fallback(redirect).with_state(app)
}

fn page_routes() -> Routes {
    Router::new()
        .route("/", get(problems::index))
        .route("/problems/{slug}", get(problems::statement))
        .route("/problems/{slug}/editorial", get(problems::editorial))
        .route("/problems/{slug}/solve", post(own_input::try_out))
        .route("/problems/{slug}/submissions", post(submissions::submit))
        .route("/account", get(account::show))
        .route("/account/password", post(account::change_password))
        .route("/account/tokens", post(account::new_token))
        .route("/account/tokens/{id}/revoke", post(account::revoke_token))
        .route("/contests/{slug}", get(contests::overview))
        .route("/contests/{slug}/start", post(contests::start))
        .route("/contests/{slug}/questions", get(questions::show).post(questions::ask))
        .route("/contests/{slug}/problems/{problem}", get(round_problem::show))
        .route("/contests/{slug}/problems/{problem}/tests/{test}/attempts", post(round_problem::take))
        .route("/contests/{slug}/problems/{problem}/inputs.zip", post(batches::take_inputs))
        .route("/results/{id}", get(forms::show_result))
}

/// These cost next to nothing or are asked for while a timer runs. Or they may wait, for a program, a ranking or memory,
/// and would hold up the pages behind them.
fn unqueued_routes() -> Routes {
    Router::new()
        .route("/healthz", get(api::health))
        .route("/assets/{name}", get(assets::asset))
        .route("/editor/{version}/{name}", get(editor_files::file))
        .route("/problems/{slug}/tests/{test}/input", get(problems::input))
        .route("/submissions/{id}", get(submissions::result))
        .route("/submissions/{id}/{file}", get(submissions::file))
        .route("/problems/{slug}/files/{name}", get(problems::attachment))
        .route("/problems/{slug}/inputs.zip", get(batches::inputs))
        .route("/batches/{id}", get(batches::show))
        .route("/contests/{slug}/status", get(bar::status))
        .route("/contests/{slug}/scoreboard", get(scoreboard::show))
        .route("/attempts/{id}", get(contests::attempt))
        .route("/api/v1/contests/{slug}/scoreboard", get(api::scoreboard::show))
        .route("/contests/{slug}/problems/{problem}/tests/{test}/input", get(round_problem::input))
        .route("/attempts/{id}/input", get(contests::input))
        .route("/api/v1/submissions/{id}", get(api::submissions::show))
}

/// These work whatever has become of the sender's old session.
fn session_routes() -> Routes {
    Router::new()
        .route("/login", get(account::login_page).post(account::log_in))
        .route("/logout", post(account::log_out))
        .route("/register", get(account::registration_page).post(account::register))
        .route("/join", get(joining::ask))
        .route("/join/{code}", get(joining::show).post(joining::join))
        .route("/setup/{code}", get(setup::show).post(setup::make_admin))
}

/// Their handlers find the upload already received.
fn contest_upload_routes() -> Routes {
    Router::new()
        .route("/contests/{slug}/problems/{problem}/submissions", post(batches::submit_in_contest))
        .route("/contests/{slug}/problems/{problem}/tests/{test}/submissions", post(round_problem::submit))
        .route("/attempts/{id}/submissions", post(contests::submit))
        .route("/api/v1/attempts/{id}/submissions", post(api::attempts::submit))
        .route("/api/v1/contests/{slug}/problems/{problem}/submissions", post(api::batches::submit_in_contest))
}

/// Teachers share these with staff.
fn teaching_routes() -> Routes {
    let output_limit = DefaultBodyLimit::max(staff::sources::LARGEST_OUTPUT);
    let roster_limit = DefaultBodyLimit::max(staff::roster::LARGEST_PREVIEW_FORM);
    Router::new()
        .route("/staff", get(staff::today::show))
        .route("/staff/practice", get(staff::class::grid))
        .route("/staff/grid.csv", get(staff::class::grid_csv))
        .route("/staff/submissions", get(staff::class::submissions))
        .route("/staff/submissions/{id}/strike", post(staff::room::strike_submission))
        .route("/staff/submissions/{id}/admit", post(staff::room::admit))
        .route("/staff/submissions/{id}/hint", post(staff::hints::teach))
        .route("/staff/hints", get(staff::hints::show))
        .route("/staff/hints/{hint}", post(staff::hints::change))
        .route("/staff/users/unlock", post(staff::users::unlock))
        .route("/staff/users/rename", post(staff::users::rename))
        .route("/staff/users/password", post(staff::users::reset_passwords))
        .route("/staff/roster", get(staff::roster::form).post(staff::roster::preview).layer(roster_limit))
        .route("/staff/roster/import", post(staff::roster::import).layer(roster_limit))
        .route("/staff/groups", get(staff::groups::list).post(staff::groups::add))
        .route("/staff/groups/{group}", get(staff::groups::overview))
        .route("/staff/groups/{group}/people", get(staff::groups::people).post(staff::groups::change))
        .route("/staff/groups/{group}/marks", get(staff::marks::gradebook))
        .route("/staff/groups/{group}/marks.csv", get(staff::marks::csv))
        .route("/staff/groups/{group}/marks.xlsx", get(staff::marks::xlsx))
        .route("/staff/groups/{group}/marks/{contest}/{pupil}", get(staff::marks::work).post(staff::marks::save))
        .route("/staff/groups/{group}/marks/{contest}/{pupil}/due", post(staff::marks::save))
        .route("/staff/problems", get(staff::problems::list).post(staff::import::import))
        .route("/staff/problems/{slug}", get(staff::problems::tests).post(staff::problems::change_test))
        .route("/staff/problems/{slug}/draft", post(staff::drafts::work))
        .route("/staff/problems/{slug}/hide", post(staff::life::hide))
        .route("/staff/problems/{slug}/show", post(staff::life::show))
        .route("/staff/problems/{slug}/delete", post(staff::life::delete))
        .route("/staff/problems/{slug}/rejudge", post(staff::rejudge::rejudge))
        .route("/staff/problems/{slug}/edit", post(staff::writing::begin_change))
        .route("/staff/problems/{slug}/folder.zip", get(staff::editions::download))
        .route("/staff/problems/{slug}/versions/{number}", get(staff::editions::show))
        .route("/staff/writing", post(staff::writing::begin))
        .route("/staff/writing/{draft}", get(staff::writing::form::show).post(staff::writing::form::send))
        .route("/staff/writing/{draft}/keep", post(staff::writing::form::keep))
        .route("/staff/writing/{draft}/files", get(staff::writing::files::show).post(staff::writing::files::send))
        .route("/staff/writing/{draft}/save", get(staff::writing::review::show).post(staff::writing::review::confirm))
        .route("/staff/writing/{draft}/discard", post(staff::writing::discard))
        .route("/staff/round", get(staff::round::form).post(staff::round::save))
        .route("/staff/round/summary", post(staff::round::summary::show))
        .route("/staff/contests", get(staff::contests::list))
        .route("/staff/contests/{slug}", get(staff::room::show).post(staff::room::rule))
        .route("/staff/contests/{slug}/delete", post(staff::contests::delete))
        .route("/staff/contests/{slug}/entrants/{login}", get(staff::room::entrant))
        .route("/staff/contests/{slug}/questions", get(staff::questions::list))
        .route("/staff/contests/{slug}/questions/{question}", post(staff::questions::answer))
        .route("/staff/contests/{slug}/repairs", get(staff::repairs::show).post(staff::repairs::repair))
        .route("/staff/contests/{slug}/results", get(staff::results::show))
        .route("/staff/contests/{slug}/results.csv", get(staff::results::csv))
        .route("/staff/contests/{slug}/sources", get(staff::sources::show))
        .route("/staff/contests/{slug}/sources.zip", get(staff::sources::zip))
        .route(
            "/staff/contests/{slug}/reruns/{problem}/{test}",
            get(staff::sources::input).post(staff::sources::grade).layer(output_limit),
        )
        .route("/staff/contests/{slug}/reveal", get(staff::results::reveal))
}

fn staff_routes() -> Routes {
    Router::new()
        .route("/staff/users", get(staff::users::list).post(staff::users::add))
        .route("/staff/users/change", post(staff::users::change))
        .route("/staff/wrong-programs", post(staff::hints::add_program))
        .route("/staff/course", post(staff::course::add))
        .route("/staff/unconfined", post(staff::course::allow_unconfined))
        .route("/staff/contests/{slug}/archive.zip", get(staff::results::archive))
        .route("/staff/backup", post(staff::site::backup))
        .route("/staff/users/space", get(staff::space::show).post(staff::space::free))
        .route("/staff/site", get(staff::site::show).post(staff::site::set_switches))
}

fn api_routes() -> Routes {
    Router::new()
        .route("/api/v1/openapi.json", get(api::openapi::document))
        .route("/api/v1/me", get(api::account::me))
        .route("/api/v1/token", post(api::account::new_token).delete(api::account::revoke_token))
        .route("/api/v1/contests", get(api::contests::list))
        .route("/api/v1/contests/{slug}", get(api::contests::show))
        .route("/api/v1/contests/{slug}/start", post(api::contests::start))
        .route("/api/v1/contests/{slug}/questions", post(api::contests::ask))
        .route("/api/v1/contests/{slug}/problems/{problem}", get(api::attempts::problem))
        .route("/api/v1/contests/{slug}/problems/{problem}/tests/{test}/attempts", post(api::attempts::take))
        .route("/api/v1/problems", get(api::problems::list))
        .route("/api/v1/problems/{slug}", get(api::problems::show))
        .route("/api/v1/problems/{slug}/solve", post(api::problems::solve))
        .route("/api/v1/problems/{slug}/tests/{test}/submissions", post(api::submissions::submit))
        .route("/api/v1/problems/{slug}/submissions", post(api::batches::submit))
        .route("/api/v1/submissions", get(api::submissions::list))
}
