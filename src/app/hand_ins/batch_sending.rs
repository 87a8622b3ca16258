//! The files of a batch that are one sending, under `one_verdict`. They are all kept, or none of the batch is.

use std::collections::HashMap;

use super::answer_files::AnswerFiles;
use super::batches::{self, Destination, Target};
use super::sendings::{self, require_all};
use crate::app::App;
use crate::app::access::Actor;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// `matches` has each file's index in `targets`, or why it has none. Returns the id of each submission by the index
/// of its file. There is none if no file is for a joined test.
pub(in crate::app) async fn submit_sending(
    app: &App,
    actor: &Actor,
    mut answer_files: AnswerFiles,
    targets: &[Target],
    matches: &[Result<usize, Message>],
    to: &mut Destination,
) -> Result<(HashMap<usize, String>, AnswerFiles)> {
    let mut joined = Vec::new();
    for (index, matched) in matches.iter().enumerate() {
        let target = matched.as_ref().ok().map(|&test| &targets[test]);
        joined.extend(target.filter(|target| target.is_joined).map(|target| (index, target)));
    }
    let Some(&(_, first)) = joined.first() else { return Ok((HashMap::new(), answer_files)) };
    let paths = answer_files.paths();
    let answered: Vec<_> = joined.iter().map(|(_, target)| target.test.id).collect();
    let needed = targets.iter().filter(|target| target.is_joined).map(|target| &target.test);
    require_all(needed, &answered).map_err(|error| with_first_set_aside(error, &paths, matches))?;

    let mut files = Vec::new();
    let mut needs_source = false;
    for &(index, target) in &joined {
        let place = text::quote(&paths[index]);
        let attempt = target.attempt_for(&paths[index]).map_err(|error| error.at(&place))?;
        needs_source = attempt.round.rules.requires_source;
        let taken;
        (taken, answer_files) = batches::take_file(app, answer_files, index, to).await?;
        let upload = taken.map_err(|error| error.at(&place))?;
        files.push(sendings::grade_for_sending(app, actor, &attempt.public_id, upload).await?);
    }
    let source = match to {
        Destination::Contest { source: Some(source), .. } => Some(source.copy(app.spool.receive(u64::MAX, 0))?),
        _ => None,
    };
    let stored = sendings::store_sending(app, actor, &first.test.slug, files, source, needs_source).await?;
    Ok((joined.iter().map(|&(index, _)| index).zip(stored.public_ids).collect(), answer_files))
}

/// A test often lacks its file because that was set aside, so the refusal names one such file. Inputs are no news.
fn with_first_set_aside(error: Error, paths: &[String], matches: &[Result<usize, Message>]) -> Error {
    let expected = [msg!("file-input"), msg!("file-is-input"), msg!("file-named-as-input"), msg!("file-source")];
    let mut set_aside = paths.iter().zip(matches).filter_map(|(path, matched)| Some((path, matched.as_ref().err()?)));
    let Some((path, why)) = set_aside.find(|(_, why)| !expected.contains(why)) else { return error };
    let message = msg!("sending-set-aside", file = text::quote(path))
        .with_message("refusal", error.message)
        .with_message("cause", why.clone());
    Error { message, ..error }
}
