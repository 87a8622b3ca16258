//! Making a test in the browser: preview it, download it, publish it. Each step sends the whole
//! draft again, so nothing waits on the server in between.

use askama::Template;
use axum::extract::{Path, Request};
use axum::response::Response;

use crate::app::problems::workbench::{Draft, Origin};
use crate::foundation::error::{Error, Result};
use crate::grading::strength::Bar;
use crate::problem::{FamilyInfo, Problem, Recipe, Settings};
use crate::web::upload::Form;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

/// These bound the work. The command line has neither limit.
pub const MOST_CASES: u64 = 5000;
const LARGEST_INPUT: u64 = 2 << 20;

/// The form for one family or generated test.
pub struct Draw {
    pub family: FamilyInfo,
    pub kind: String,
    pub settings: Settings,
    pub seed: u64,
    pub cases: Option<u64>,
}

impl Draw {
    pub fn all(problem: &Problem) -> Vec<Self> {
        let Some(generator) = &problem.generator else {
            return Vec::new();
        };
        let draw = |kind: String, family| Self { family, kind, settings: Settings::default(), seed: 1, cases: None };
        let families = generator.families().into_iter().map(|family| draw(family.name.to_owned(), family));
        let like_a_test =
            |recipe: Recipe| draw(recipe.kind, FamilyInfo { name: "", about: "like that test", knobs: &[] });
        families.chain(generator.recipes().into_iter().map(like_a_test)).collect()
    }

    fn read(problem: &Problem, kind: &str, form: &mut Form) -> Result<Self> {
        let mut draw = Self::all(problem)
            .into_iter()
            .find(|draw| draw.kind == kind)
            .ok_or_else(|| Error::not_found("There is no such family."))?;
        let mut words = Vec::new();
        for knob in draw.family.knobs {
            words.extend(form.word(knob.name)?.map(|value| format!("{}={value}", knob.name)));
        }
        draw.settings = Settings::parse(words.iter().map(String::as_str))?;
        draw.settings
            .0
            .retain(|name, value| draw.family.knobs.iter().any(|knob| knob.name == name && knob.default != *value));
        draw.seed = form
            .word("seed")?
            .map_or(Ok(1), |seed| seed.parse())
            .map_err(|_| Error::invalid("A seed is a whole number from 0 up."))?;
        let too_many = || {
            Error::invalid(format!(
                "Choose from 1 to {MOST_CASES} cases. For more, use `outjudge gen` and `outjudge tests add`."
            ))
        };
        let cases =
            |typed: String| typed.parse().ok().filter(|cases| (1..=MOST_CASES).contains(cases)).ok_or_else(too_many);
        draw.cases = form.word("cases")?.map(cases).transpose()?;
        Ok(draw)
    }

    fn recipe(&self, problem: &Problem) -> Result<Recipe> {
        Ok(Recipe { cases: self.cases, ..Recipe::named(problem, &self.kind, self.settings.clone(), Some(self.seed))? })
    }
}

#[derive(Template)]
#[template(path = "staff/draft.html")]
struct DraftPage {
    v: Viewer,
    slug: String,
    /// `None` for a hand-made input.
    draw: Option<Draw>,
    command: Option<String>,
    draft: Draft,
}

pub async fn work(app: State, v: Viewer, Path(slug): Path<String>, request: Request) -> Result<Response> {
    let problem = &app.services.workbench.problem(&v.actor, &slug).await?;
    // A browser sends the input back with CRLF line ends, so the form has room for twice its size.
    let mut form = Form::receive(&app, request, 2 * LARGEST_INPUT, 1).await?;
    let draw = form.word("kind")?.map(|kind| Draw::read(problem, &kind, &mut form)).transpose()?;
    let recipe = draw.as_ref().map(|draw| draw.recipe(problem)).transpose()?;
    let command = recipe.as_ref().map(|recipe| recipe.command(&slug));
    let origin = match (recipe, form.file("input")) {
        (Some(recipe), _) => Origin::Generated(recipe),
        (None, Some(file)) if file.file_name.is_some() && file.size > LARGEST_INPUT => {
            return Err(crate::app::runtime::upload::Incoming::too_large(LARGEST_INPUT));
        }
        (None, Some(mut file)) => Origin::HandMade(file.bytes()?),
        (None, None) => return Err(Error::invalid("Choose a family, or the file of an input.")),
    };
    let action = form.word("action")?;
    if action.as_deref() == Some("publish") {
        let points = form
            .word("points")?
            .map(|points| points.parse().map_err(|cause: String| Error::invalid(cause)))
            .transpose()?;
        app.services
            .workbench
            .publish(&v.actor, &slug, &form.word("name")?.unwrap_or_default(), origin, points)
            .await?;
        return reply::see_other(&format!("/staff/problems/{slug}"));
    }
    let draft = app.services.workbench.draft(&v.actor, &slug, origin).await?;
    match action.as_deref() {
        Some("in") => reply::attachment(&format!("{slug}-draft.in"), draft.input),
        Some("ans") => reply::attachment(&format!("{slug}-draft.ans"), draft.expected),
        _ => reply::page(&DraftPage { v, slug, draw, command, draft }),
    }
}

/// For the template: each bar with its height out of 100.
fn heights(bars: &[Bar]) -> impl Iterator<Item = (&Bar, usize)> {
    let tallest = bars.iter().map(|bar| bar.cases).max().unwrap_or(1);
    bars.iter().map(move |bar| (bar, (bar.cases * 100).div_ceil(tallest)))
}
