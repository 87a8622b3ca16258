//! `problem`: hiding, showing and deleting a stored problem.

use super::Exit;
use super::files::{note, print_lines};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::problems::life;
use crate::foundation::error::Result;
use crate::foundation::message::msg;

#[derive(clap::Subcommand)]
pub enum Problem {
    /// Keep a problem from contestants until a contest with it starts
    Hide { slug: String },
    /// Put a hidden or archived problem in the library
    Show { slug: String },
    /// Delete a problem with its uploads, or archive it if a contest used it
    Delete {
        slug: String,
        /// The slug once more, which is needed if the problem has uploads
        #[arg(long, value_name = "SLUG")]
        confirm: Option<String>,
    },
}

impl Problem {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let done = match self {
            Self::Hide { slug } => life::hide(app, &Console, &slug).await?,
            Self::Show { slug } => {
                if life::is_awaited(app, &Console, &slug).await? {
                    note(format!("warning: {}", msg!("problem-show-awaited")));
                }
                life::show(app, &Console, &slug).await?
            }
            Self::Delete { slug, confirm } => {
                let removed = life::remove(app, &Console, &slug, &confirm.unwrap_or_default()).await;
                if removed.as_ref().is_err_and(|error| error.field.is_some()) {
                    note(format!("to delete it with its uploads, add --confirm {slug}"));
                }
                removed?
            }
        };
        print_lines([done])
    }
}
