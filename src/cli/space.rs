//! `space`: whose uploads take up the disk.

use bytesize::ByteSize;

use super::Exit;
use super::files::{note, print_table};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::hand_ins::space;
use crate::foundation::error::Result;

#[derive(clap::Args)]
pub struct Space {
    /// Delete the large files of this account's wrong, rejected and late uploads, and keep their verdicts
    #[arg(long, value_name = "LOGIN")]
    free: Option<String>,
    /// Set what each account may store, such as 1GiB. It is 256MiB on a new site
    #[arg(long, value_name = "SIZE", value_parser = budget)]
    budget: Option<ByteSize>,
}

/// A bare `500` would be 500 bytes, which nobody means.
fn budget(typed: &str) -> Result<ByteSize, String> {
    let size: ByteSize = typed.parse()?;
    if size < ByteSize::mib(1) {
        return Err("give at least 1MiB, with its unit, such as 500MiB".into());
    }
    Ok(size)
}

impl Space {
    pub async fn run(self, app: &App) -> Result<Exit> {
        if let Some(login) = &self.free {
            note(space::free(app, &Console, login).await?);
        }
        if let Some(budget) = self.budget {
            space::set_budget(app, &Console, budget).await?;
        }
        let usage = space::usage(app, &Console).await?;
        let size = |bytes: i64| ByteSize(bytes.unsigned_abs()).to_string();
        note(format!("each account may store {}", size(usage.budget)));
        let mut rows = vec![["login", "stored", "can be freed"].map(String::from).to_vec()];
        for account in usage.accounts {
            rows.push(vec![account.login, size(account.bytes), size(account.freeable_bytes)]);
        }
        print_table(&rows)?;
        Ok(Exit::Yes)
    }
}
