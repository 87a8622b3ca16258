//! One zip with all that an appeal could turn on. Scripts read its headings, so it is in English.

use std::collections::{BTreeSet, HashMap};

use futures_util::TryStreamExt;

use super::sources::ending_of;
use crate::app::access::{Action, Actor};
use crate::app::blobs::BlobRef;
use crate::app::zips::{Content, ZipStream};
use crate::app::{App, lookup};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::DatasetId;
use crate::foundation::language::Language;
use crate::foundation::spreadsheet::{self, EXCEL_MARK};
use crate::store::Db;
use crate::store::appeals::ReceivedUpload;
use crate::store::audit::AuditEntry;
use crate::store::contests::Contest;
use crate::store::tests::Test;

#[derive(Default)]
struct Archive {
    files: Vec<(String, Content)>,
    /// Each input is there once, with its answer, however many were given it.
    datasets: BTreeSet<DatasetId>,
}

/// Makes a line of CSV from values of any types.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { spreadsheet::csv([vec![$($cell.to_string()),+]]) };
}

/// It has answers that another round may depend on, so it is for staff alone.
pub async fn zip(app: &App, actor: &Actor, slug: &str, results_csv: String) -> Result<ZipStream> {
    actor.require(Action::SeeAllWork)?;
    let mut db = app.store.read().await?;
    let contest = lookup::round(&mut db, slug).await?;
    let mut archive = Archive::default();
    archive.add_rules(&contest)?;
    archive.add("results.csv", Content::Text(format!("{EXCEL_MARK}{results_csv}")));
    archive.add_statements(&mut db, &contest).await?;
    archive.add_play(&mut db, &contest).await?;
    archive.add_talk(&mut db, &contest).await?;
    for id in std::mem::take(&mut archive.datasets) {
        archive.add(format!("inputs/{id}.in"), Content::Stored(BlobRef::InputOf(id)));
        archive.add(format!("inputs/{id}.ans"), Content::Stored(BlobRef::AnswerOf(id)));
    }
    Ok(ZipStream::new(actor, format!("{slug}-archive.zip"), archive.files))
}

impl Archive {
    fn add(&mut self, path: impl Into<String>, content: Content) {
        self.files.push((path.into(), content));
    }

    fn add_table(&mut self, path: &str, headings: &str, mut rows: String) {
        rows.insert_str(0, &format!("{EXCEL_MARK}{headings}\n"));
        self.add(path, Content::Text(rows));
    }

    /// Returns its path.
    fn add_input(&mut self, id: DatasetId) -> String {
        self.datasets.insert(id);
        format!("inputs/{id}.in")
    }

    fn add_rules(&mut self, contest: &Contest) -> Result<()> {
        let mut keys = toml::Table::try_from(contest.file()).map_err(Error::internal)?;
        keys.retain(|_, value| value.as_str() != Some(""));
        self.add("contest.toml", Content::Text(keys.to_string()));
        Ok(())
    }

    async fn add_statements(&mut self, db: &mut Db, contest: &Contest) -> Result<()> {
        for slug in &contest.round.rules.problems {
            let Some(problem) = db.problem(slug, Language::English).await? else { continue };
            for page in db.statements(problem.id).await? {
                let html = page.html.replace(&format!("/problems/{slug}/files/"), "files/");
                let title = ammonia::clean_text(&page.title);
                let html = format!("<!doctype html>\n<meta charset=\"utf-8\">\n<h1>{title}</h1>\n{html}");
                self.add(format!("problems/{slug}/statement.{}.html", page.language), Content::Text(html));
            }
            for file in db.attachments(problem.id).await?.into_iter().filter(|file| file.is_public) {
                self.add(format!("problems/{slug}/files/{}", file.name), Content::Stored(BlobRef::Blob(file.blob_id)));
            }
        }
        Ok(())
    }

    async fn add_play(&mut self, db: &mut Db, contest: &Contest) -> Result<()> {
        let mut rows = String::new();
        let mut tests: Vec<_> = db.contest_tests(contest.id).await?.into_iter().map(|test| (test, false)).collect();
        for (revision_id, points) in db.void_tests(contest.id).await? {
            tests.push((Test { points, ..db.test_at(revision_id).await? }, true));
        }
        for (test, is_void) in tests {
            // A generated test has only the inputs that were drawn for attempts.
            let input = if test.recipe.is_none() { self.add_input(test.dataset_id) } else { String::new() };
            rows += &row![test.slug, test.name, test.group, test.points, test.revision, input, is_void];
        }
        self.add_table("tests.csv", "problem,test,group,points,revision,input,void", rows);

        let mut rows = String::new();
        let mut attempts = db.issued_attempts(contest.id);
        while let Some(one) = attempts.try_next().await? {
            let input = self.add_input(one.dataset_id);
            let window = or_empty(one.window_started_at);
            rows +=
                &row![one.id, one.login, one.problem, one.test, one.number, window, one.started_at, one.is_void, input];
        }
        self.add_table("attempts.csv", "attempt,login,problem,test,number,window_started_at,taken_at,void,input", rows);
        drop(attempts);

        let rows = db.received_uploads(contest.id).map_ok(|one| self.add_upload(one)).try_collect().await?;
        let headings =
            "upload,attempt,login,problem,test,received_at,verdict,score,remarks,struck,void,sent_as,input,file,source";
        self.add_table("uploads.csv", headings, rows);
        Ok(())
    }

    /// Returns its row. The names that people gave their files are kept out of the paths.
    fn add_upload(&mut self, upload: ReceivedUpload) -> String {
        let ReceivedUpload { id, login, problem, test, report, .. } = upload;
        let stem = format!("uploads/{}/{id}-{problem}-{test}", slug::slugify(&login));
        let mut file = String::new();
        if !upload.is_freed {
            file = format!("{stem}.out");
            self.add(&file, Content::Stored(BlobRef::Blob(upload.upload_id)));
        }
        let mut source = String::new();
        if let Some(source_id) = upload.source_id {
            source = format!("{stem}.source.{}", ending_of(upload.source_name.as_deref().unwrap_or_default()));
            self.add(&source, Content::Stored(BlobRef::Blob(source_id)));
        }
        let remarks: Vec<_> = report.remarks.iter().map(ToString::to_string).collect();
        row![
            id,
            upload.attempt_id,
            login,
            problem,
            test,
            upload.received_at,
            report.verdict.code(),
            or_empty(report.objective.or(report.credit)),
            remarks.join(" "),
            upload.is_struck,
            upload.struck_by.is_some(),
            or_empty(upload.file_name),
            self.add_input(upload.dataset_id),
            file,
            source,
        ]
    }

    async fn add_talk(&mut self, db: &mut Db, contest: &Contest) -> Result<()> {
        let rules = &contest.round.rules;
        let log = db.audit_of_round(&contest.slug, &rules.problems, rules.start).await?;
        let answerers: HashMap<_, _> = log.iter().filter_map(answerer).collect();
        let mut questions = db.questions(contest.id, 0, i64::MAX).await?;
        questions.sort_by_key(|question| question.id);
        let rows = questions.into_iter().map(|one| {
            let by = or_empty(answerers.get(&*one.id.to_string()));
            row![
                one.id,
                one.asked_at,
                one.login,
                or_empty(one.problem),
                one.text,
                or_empty(one.answer),
                one.is_for_all,
                by
            ]
        });
        self.add_table(
            "questions.csv",
            "question,asked_at,login,problem,text,answer,for_all,answered_by",
            rows.collect(),
        );

        let news = db.all_news(contest.id).await?;
        let rows = news.into_iter().map(|one| row![one.notice.at, or_empty(one.login), one.notice.message]);
        self.add_table("news.csv", "at,only_for,text", rows.collect());

        let mut rows = String::new();
        for entry in &log {
            let action = entry.message.part("action").unwrap_or(&entry.message);
            let people = action.argument("people").unwrap_or_default().split(' ').filter_map(|id| id.parse().ok());
            let mut about = db.logins_of(&people.collect::<Vec<_>>()).await?;
            about.extend(entry.subject_login.clone());
            let by = entry.actor_login.as_deref().unwrap_or(if entry.actor_id.is_none() {
                "(command line)"
            } else {
                "(erased)"
            });
            rows += &row![entry.at, by, about.join(" "), entry.message, or_empty(action.argument("values"))];
        }
        self.add_table("log.csv", "at,by,about,action,values", rows);
        Ok(())
    }
}

/// The id of the question that a line of the log answers, with the login of who did.
fn answerer(entry: &AuditEntry) -> Option<(&str, &str)> {
    let action = entry.message.part("action").filter(|action| action.id().starts_with("ruling-answered"))?;
    action.argument("id").zip(entry.actor_login.as_deref())
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
