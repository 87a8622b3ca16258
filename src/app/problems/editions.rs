//! A stored problem's folder: as it is now, and as it was.

use super::changes::{self, FileChange};
use super::{catalog, keepers, loader};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::blobs::{self, BlobRef};
use crate::app::zips::{Content, ZipStream};
use crate::formats::outline::Outline;
use crate::formats::{MANIFEST, is_image};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::EditionId;
use crate::foundation::message::msg;
use crate::problem::description::{Folder, Page};
use crate::store::editions::{Edition, NewEdition, PackedFolder};
use crate::store::problems::StoredProblem;
use crate::store::tests::Keeper;

/// A folder is held in memory while it is edited. Of a larger one, only the pages can be.
pub const LARGEST_FOLDER: u64 = 64 << 20;

/// The latest comes first.
pub async fn all(app: &App, actor: &Actor, slug: &str) -> Result<Vec<Edition>> {
    let problem = keepers::problem(app, actor, slug).await?;
    app.store.read().await?.editions(problem.id).await
}

/// The edition of this number, and what it changed in the one before it.
pub async fn with_changes(app: &App, actor: &Actor, slug: &str, number: i64) -> Result<(Edition, Vec<FileChange>)> {
    let edition = numbered(app, actor, slug, number).await?;
    let before = match number {
        1 => Folder::new(),
        _ => folder(app, numbered(app, actor, slug, number - 1).await?.id).await?,
    };
    let after = folder(app, edition.id).await?;
    Ok((edition, app.pools.grading.run(move || Ok(changes::between(&before, &after))).await?))
}

pub(super) async fn numbered(app: &App, actor: &Actor, slug: &str, number: i64) -> Result<Edition> {
    let found = all(app, actor, slug).await?.into_iter().find(|edition| edition.number == number);
    found.ok_or_else(|| Error::not_found(msg!("unknown-page")))
}

pub(super) async fn folder(app: &App, id: EditionId) -> Result<Folder> {
    let packed = app.store.read().await?.edition_folder(id).await?;
    app.pools.grading.run(move || packed.unpack()).await
}

/// A problem that did not come as a folder gets an edition of its pages here, so that they can be brought back.
pub(super) async fn current(app: &App, problem: &StoredProblem) -> Result<Edition> {
    let id = match problem.edition_id {
        Some(id) => id,
        None => {
            let pages = pages_of(app, problem).await?;
            let folder = app.pools.grading.run(move || PackedFolder::pack(&pages)).await?;
            let mut db = app.store.write().await?;
            let id = db.put_edition(problem.id, &NewEdition { folder, is_whole: false }, None, app.clock.now()).await?;
            db.commit().await.map(|()| id)?
        }
    };
    let editions = app.store.read().await?.editions(problem.id).await?;
    editions.into_iter().find(|edition| edition.id == id).ok_or_else(Error::deleted_meanwhile)
}

/// The folder that imports to the problem as it is now, with all that has been changed on its page of tests.
pub async fn as_stored(app: &App, actor: &Actor, slug: &str) -> Result<Folder> {
    let problem = keepers::problem(app, actor, slug).await?;
    let editions = app.store.read().await?.editions(problem.id).await?;
    let whole = editions.iter().find(|edition| Some(edition.id) == problem.edition_id && edition.is_whole);
    let whole = whole.ok_or_else(|| Error::conflict(msg!("folder-not-kept", most = LARGEST_FOLDER >> 20)))?;
    let mut outline = Outline::read(&folder(app, whole.id).await?)?;
    let tests = app.store.read().await?.tests(slug).await?;
    // A test that has fewer runs than it had is still in use.
    let is_in_use = |title: &str| tests.iter().any(|test| test.title() == title && !test.is_retired);
    for test in tests.iter().filter(|test| !is_in_use(test.title())) {
        outline.remove_test(test.title());
    }
    for test in tests.iter().filter(|test| !test.is_retired) {
        if test.keeper == Keeper::Setter {
            let data = catalog::data_of(app, test).await?;
            outline.put_fixed_test(&test.name, &data.input.bytes, &data.answer);
        }
        if !test.is_sample {
            outline.set_points(&test.group, test.points);
        }
    }
    Ok(outline.into_folder())
}

pub async fn download(app: &App, actor: &Actor, slug: &str) -> Result<ZipStream> {
    let files = as_stored(app, actor, slug).await?.into_iter();
    let files = files.map(|(path, bytes)| (format!("{slug}/{path}"), Content::Bytes(bytes.to_vec())));
    Ok(ZipStream::new(actor, format!("{slug}.zip"), files.collect()))
}

/// Each page has its Markdown where that was kept, and else its HTML, which Markdown takes too.
async fn pages_of(app: &App, problem: &StoredProblem) -> Result<Folder> {
    let pages = app.store.read().await?.statements(problem.id).await?;
    let attachments = app.store.read().await?.attachments(problem.id).await?;
    let mut folder = Folder::from([(MANIFEST.to_owned(), b"tests = []\n"[..].into())]);
    for picture in attachments.iter().filter(|file| file.is_public && is_image(&file.name)) {
        folder.insert(picture.name.clone(), blobs::unpacked(app, BlobRef::Blob(picture.blob_id)).await?.into());
    }
    let files = format!("=\"/problems/{}/files/", problem.slug);
    let builtin = problem.is_builtin.then(|| loader::embedded(&problem.slug)).transpose()?;
    for Page { language, html, editorial_html, .. } in &pages {
        // Its Markdown would not bring back the links to a PDF or to attachments.
        let has_links = html.contains(&format!("href{files}"));
        let statement =
            match attachments.iter().find(|file| file.name == format!("problem.{language}.md") && !has_links) {
                Some(kept) => blobs::unpacked(app, BlobRef::Blob(kept.blob_id)).await?,
                None => html.replace(&format!("src{files}"), "src=\"").into_bytes(),
            };
        for (kind, stored) in
            [("statement", Some(statement)), ("editorial", editorial_html.clone().map(String::into_bytes))]
        {
            let path = format!("{kind}.{language}.md");
            let own = builtin.and_then(|builtin| builtin.folder.text(&path).ok()).map(String::into_bytes);
            folder.extend(own.or(stored).map(|source| (path, source.into())));
        }
    }
    let mut outline = Outline::read(&folder)?;
    outline.set_origin(&problem.origin);
    pages.iter().for_each(|page| outline.set_title(&page.language, &page.title));
    Ok(outline.into_folder())
}
