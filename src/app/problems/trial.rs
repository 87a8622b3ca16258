//! Runs a draft's programs on a few inputs, for its writer to look at.

use std::collections::HashMap;
use std::sync::Arc;

use super::drafts::Draft;
use super::{keepers, saving};
use crate::app::App;
use crate::app::access::Actor;
use crate::formats::{self, Tree};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::Message;
use crate::foundation::text;
use crate::problem::description::TestData;

/// Of typed inputs, and of generated ones, in each part.
const MOST_OF_A_KIND: usize = 3;
const LONGEST_SHOWN: usize = 2000;

#[derive(Default)]
pub struct Trial {
    pub inputs: Vec<TriedInput>,
    pub warnings: Vec<Message>,
    /// What ended it early.
    pub failure: Option<Message>,
}

pub struct TriedInput {
    pub test: String,
    pub input: String,
    pub answer: String,
}

pub async fn run(app: &App, actor: &Actor, draft: &Draft, language: Language, is_at_server: bool) -> Result<Trial> {
    let finished = saving::finished(app, actor, draft, language).await;
    let stored = app.store.problem(draft.stored.slug.as_deref().unwrap_or_default(), language).await?;
    let sandbox = keepers::sandbox_for(app, actor, is_at_server, stored.as_ref());
    let try_all = move |trial: &mut Trial| {
        let mut tree = Tree::of(&finished?.into_folder())?;
        let description = formats::describe(&mut tree, "draft", &sandbox)?;
        trial.warnings.clone_from(&description.warnings);
        let problem = Arc::new(description.problem(&sandbox)?);
        let mut shown_of = HashMap::<_, usize>::new();
        let mut tests: Vec<_> = description.tests.iter().collect();
        tests.sort_by_key(|test| (test.scoring.after.is_some(), test.source.recipe().is_some()));
        for test in tests {
            let count = shown_of.entry((&test.scoring.after, test.source.recipe().is_some())).or_default();
            *count += 1;
            if *count <= MOST_OF_A_KIND {
                let TestData { input, answer } = test.data(&problem, &tree)?;
                trial.inputs.push(TriedInput {
                    test: test.name.clone(),
                    input: shown(&input.bytes),
                    answer: shown(&answer),
                });
            }
        }
        Result::<()>::Ok(())
    };
    let work = move || {
        let mut trial = Trial::default();
        trial.failure = try_all(&mut trial).err().map(|error| error.message);
        Ok(trial)
    };
    keepers::pool_for(app, actor).run(work).await
}

fn shown(bytes: &[u8]) -> String {
    let text = text::decode(bytes);
    let end = text.floor_char_boundary(LONGEST_SHOWN);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}
