//! The `group` command: classes, their teachers and their marks.

use std::path::PathBuf;

use super::Exit;
use super::files::{print, print_lines, print_table, write_file};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::groups::invitations;
use crate::app::groups::{directory, gradebook};
use crate::exports;
use crate::foundation::error::Result;
use crate::foundation::language::Language;

#[derive(clap::Subcommand)]
pub enum Group {
    /// Make an empty group
    Add { name: String },
    /// Show every group, or the members of one
    List { name: Option<String> },
    /// Make these accounts its pupils, which enrolls them in its homework and contests
    Join {
        name: String,
        #[arg(value_name = "LOGIN", required = true)]
        logins: Vec<String>,
    },
    /// Print a new code with which people register and join it at /join, for 14 days
    Code {
        name: String,
        /// End its code instead
        #[arg(long)]
        end: bool,
    },
    /// Make this account one of its teachers
    Teach { name: String, login: String },
    /// Take a pupil or a teacher out of it, keeping their work
    Leave { name: String, login: String },
    /// Correct its name
    Rename { name: String, new_name: String },
    /// End its term: its marks stay, and nothing in it can change
    Archive {
        name: String,
        /// Bring it back instead
        #[arg(long)]
        undo: bool,
    },
    /// Print its gradebook as CSV
    Marks {
        name: String,
        /// Write a workbook instead
        #[arg(long, value_name = "FILE")]
        xlsx: Option<PathBuf>,
    },
}

impl Group {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let id_of = async |name: &str| directory::named(app, &Console, name).await.map(|group| group.id);
        let done = match self {
            Self::List { name: None } => return list(app).await,
            Self::List { name: Some(name) } => return list_members(app, &name).await,
            Self::Marks { name, xlsx } => {
                let gradebook = gradebook::of_group(app, &Console, id_of(&name).await?).await?;
                let Some(path) = xlsx else { return print(exports::marks_csv(&gradebook)) };
                return write_file(&path, &exports::marks_xlsx(&gradebook, Language::English)?).map(|()| Exit::Yes);
            }
            Self::Code { name, end } => {
                let id = id_of(&name).await?;
                let done = invitations::renew(app, &Console, id, !end).await?;
                invitations::of_group(app, &Console, id).await?.map_or(done, |invitation| invitation.code.into())
            }
            Self::Add { name } => directory::add(app, &Console, &name).await?.1,
            Self::Join { name, logins } => directory::join(app, &Console, id_of(&name).await?, &logins).await?,
            Self::Teach { name, login } => directory::add_teacher(app, &Console, id_of(&name).await?, &login).await?,
            Self::Leave { name, login } => directory::remove(app, &Console, id_of(&name).await?, &login).await?,
            Self::Rename { name, new_name } => directory::rename(app, &Console, id_of(&name).await?, &new_name).await?,
            Self::Archive { name, undo } => directory::set_archived(app, &Console, id_of(&name).await?, !undo).await?,
        };
        print_lines([done])
    }
}

async fn list(app: &App) -> Result<Exit> {
    let mut rows = vec![["pupils", "teachers", "group"].map(String::from).to_vec()];
    for summary in directory::list(app, &Console).await? {
        let state = if summary.group.is_archived { " (archived)" } else { "" };
        rows.push(vec![summary.pupils.to_string(), summary.teachers.join(" "), summary.group.name + state]);
    }
    print_table(&rows)
}

async fn list_members(app: &App, name: &str) -> Result<Exit> {
    let group = directory::named(app, &Console, name).await?;
    let mut rows = vec![["login", "as", "name"].map(String::from).to_vec()];
    for member in directory::members(app, &Console, group.id).await? {
        let part = if member.is_teacher { "teacher" } else { "pupil" };
        rows.push(vec![member.user.login, part.to_owned(), member.user.name]);
    }
    print_table(&rows)
}
