//! Problems as practice has them.

use axum::Json;
use axum::extract::{Path, Request};
use serde_json::{Value, json};

use crate::app::problems::catalog::Listing;
use crate::app::problems::own_input::LARGEST_OWN_INPUT;
use crate::foundation::error::Result;
use crate::foundation::text;
use crate::store::tests::Test;
use crate::web::viewer::Viewer;
use crate::web::{State, upload};

pub async fn list(app: State, v: Viewer) -> Result<Json<Value>> {
    let listings = app.services.catalog.listings(&v.actor, v.language).await?;
    let problems: Value = listings.iter().map(listed_problem).collect();
    Ok(Json(json!({ "problems": problems })))
}

fn listed_problem(listing: &Listing) -> Value {
    let tests: Value = listing.tests.iter().map(listed_test).collect();
    json!({ "slug": listing.problem.slug, "title": listing.problem.title, "tests": tests })
}

fn listed_test(test: &Test) -> Value {
    json!({
        "name": test.name,
        "points": test.points,
        "group": test.group,
        "revision": test.revision,
        "input_url": format!("/problems/{}/tests/{}/input", test.slug, test.name),
    })
}

pub async fn solve(app: State, v: Viewer, Path(slug): Path<String>, request: Request) -> Result<String> {
    app.limits.count(&v)?;
    let mut form = upload::body_or_form(&app, request, LARGEST_OWN_INPUT).await?;
    let input = form.file("input").map_or_else(|| form.only_answer(), Ok)?;
    app.services.own_inputs.solve(&v.actor, &slug, input).await.map(|output| text::decode(&output).into_owned())
}
