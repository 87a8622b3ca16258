//! Making a test in the browser: preview it, download it, publish it. The preview's forms send the whole draft again,
//! so they work even after the server has forgotten the preview.

use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};

use super::problems::read_points;
use crate::app::problems::life;
use crate::app::problems::workbench::{self, Draft, Origin};
use crate::app::runtime::upload::Incoming;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::{names, text};
use crate::grading::strength::{Bar, Strength};
use crate::problem::{Drawing, Knob, Problem, Recipe, Settings};
use crate::web::forms::{Done, Form, Outcome, Post, Question, Stop};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

/// These bound the work. The command line has neither limit.
pub const MOST_CASES: u64 = 5000;
const LARGEST_INPUT: u64 = 2 << 20;
const FIRST_SEED: u64 = 1;

/// The form for one family or generated test.
pub struct Draw {
    pub kind: String,
    pub about: Message,
    pub knobs: &'static [Knob],
    pub settings: Settings,
    pub seed: u64,
    /// A generator that is a program decides for itself how many cases it prints.
    pub takes_cases: bool,
    pub cases: Option<u64>,
}

impl Draw {
    pub fn all(problem: &Problem) -> Vec<Self> {
        let Some(generator) = &problem.generator else { return Vec::new() };
        let mut draws = Vec::new();
        for family in generator.families() {
            draws.push(Self { knobs: family.knobs, ..Self::new(family.name, msg!(family.about)) });
        }
        for recipe in generator.recipes() {
            let takes_cases = !recipe.parts.is_empty();
            draws.push(Self { takes_cases, ..Self::new(&recipe.kind, msg!("draft-like-test")) });
        }
        draws
    }

    fn new(kind: &str, about: Message) -> Self {
        let settings = Settings::default();
        Self { kind: kind.to_owned(), about, knobs: &[], settings, seed: FIRST_SEED, takes_cases: true, cases: None }
    }

    fn read(problem: &Problem, kind: &str, form: &Form) -> Result<Self> {
        let found = Self::all(problem).into_iter().find(|draw| draw.kind == kind);
        let mut draw = found.ok_or_else(|| Error::not_found(msg!("draft-unknown-family")))?;
        for knob in draw.knobs {
            let Some(typed) = form.word(knob.name) else { continue };
            let turned = Settings::parse([format!("{}={typed}", knob.name).as_str()]).in_field(knob.name)?;
            // The command that is shown names only the knobs that were turned.
            if turned.get(knob) != knob.default {
                draw.settings.0.extend(turned.0);
            }
        }
        if let Some(typed) = form.word("seed") {
            draw.seed = typed.parse().map_err(|_| Error::invalid(msg!("draft-bad-seed")).in_field("seed"))?;
        }
        if let Some(typed) = form.word("cases") {
            let cases = typed.parse().ok().filter(|cases| (1..=MOST_CASES).contains(cases));
            let refusal = || Error::invalid(msg!("draft-bad-cases", most = MOST_CASES)).in_field("cases");
            draw.cases = Some(cases.ok_or_else(refusal)?);
        }
        Ok(draw)
    }

    pub fn cases_text(&self) -> String {
        self.cases.map(|cases| cases.to_string()).unwrap_or_default()
    }

    fn recipe(&self, problem: &Problem) -> Result<Recipe> {
        let recipe = Recipe::named(problem, &self.kind, self.settings.clone(), Some(self.seed))?;
        Ok(Recipe { cases: self.cases, ..recipe })
    }
}

/// What is kept of a draft while its page has an address.
struct Preview {
    slug: String,
    source: Source,
    strength: Strength,
    drawings: Vec<Drawing>,
}

/// What the page's forms need to make the same draft again.
enum Source {
    Generated { draw: Draw, command: String },
    HandMade { input: String },
}

#[derive(Template)]
#[template(path = "staff/draft.html")]
struct DraftPage<'a> {
    v: &'a Viewer,
    draft: &'a Preview,
}

pub async fn work(app: State, v: Viewer, Path(slug): Path<String>, post: Post) -> Result<Response, Stop> {
    let problem = workbench::problem(&app, &v.actor, &slug).await?;
    // A browser sends the input back with CRLF line ends, so the form has room for twice its size.
    let form = post.with_files(2 * LARGEST_INPUT, 1).await?;
    let draw = form.word("kind").map(|kind| Draw::read(&problem, &kind, &form)).transpose()?;
    let recipe = draw.as_ref().map(|draw| draw.recipe(&problem)).transpose()?;
    let origin = match &recipe {
        Some(recipe) => Origin::Generated(recipe.clone()),
        None => Origin::HandMade(hand_made_input(&app, &form)?),
    };

    let action = form.text("action").trim();
    if action == "publish" {
        return Ok(publish(&app, &v, &slug, origin, &form).await?.into_response());
    }
    // The preview's forms send it again, and it must keep its case marks.
    let typed = if let Origin::HandMade(bytes) = &origin { text::decode(bytes).into_owned() } else { String::new() };
    let Draft { input, expected, strength, drawings } = workbench::draft(&app, &v.actor, &slug, origin).await?;
    match action {
        "in" => return Ok(reply::attachment(&format!("{slug}-draft.in"), input)?),
        "ans" => return Ok(reply::attachment(&format!("{slug}-draft.ans"), expected)?),
        _ => {}
    }
    let source = match draw.zip(recipe) {
        Some((draw, recipe)) => Source::Generated { draw, command: recipe.command(&slug) },
        None => Source::HandMade { input: typed },
    };
    let preview = Preview { slug, source, strength, drawings };
    Ok(Done::page(move |v| reply::page(&DraftPage { v, draft: &preview })).into_response())
}

fn hand_made_input(app: &Server, form: &Form) -> Result<Vec<u8>> {
    let mut file = form.copy_of_file(app, "input")?.ok_or_else(|| Error::invalid(msg!("draft-choose-input")))?;
    if file.file_name.is_some() && file.size > LARGEST_INPUT {
        return Err(Incoming::too_large(LARGEST_INPUT));
    }
    file.bytes()
}

async fn publish(app: &Server, v: &Viewer, slug: &str, origin: Origin, form: &Form) -> Outcome {
    let name = names::slug(msg!("name-of-test"), form.text("name").trim()).in_field("name")?;
    let points = form.word("points").map(|typed| read_points(&typed)).transpose()?;

    let revisions = workbench::revisions(app, &v.actor, slug).await?;
    // A sample is never replaced, so there is nothing to ask about it.
    if let Some(old) = revisions.iter().find(|test| test.name.eq_ignore_ascii_case(&name) && !test.is_sample) {
        let question = Question::new(msg!("draft-replace-question", test = old.name), msg!("draft-replace"));
        form.confirm(question.detail(msg!("draft-replace-detail")))?;
    }
    let published = workbench::publish(app, &v.actor, slug, &name, origin, points).await?;
    let done = Done::at(format!("/staff/problems/{slug}")).saying(published.summary());
    Ok(done.with_warnings(published.warning()).with_warnings(life::unaffected_rounds(app, &v.actor, slug).await?))
}

/// For the template: each bar with its height out of 100.
fn heights(bars: &[Bar]) -> impl Iterator<Item = (&Bar, usize)> {
    let tallest = bars.iter().map(|bar| bar.cases).max().unwrap_or(1);
    bars.iter().map(move |bar| (bar, (bar.cases * 100).div_ceil(tallest)))
}
