//! Checks every query in `src/store` against the schema, so that a wrong table, column or index fails the build.
//!
//! It applies the migrations to a database in memory, and has SQLite prepare each string that begins as a query does.
//! sqlx's own macros would need a database or a folder of descriptions to build, and cannot read into nested rows.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use sqlx::{AssertSqlSafe, Connection, Executor, SqlSafeStr, SqliteConnection};

use crate::tell_cargo;

const FIRST_WORDS: [&str; 5] = ["SELECT ", "INSERT ", "UPDATE ", "DELETE ", "WITH "];

pub fn check_all() -> Result<(), Box<dyn Error>> {
    futures_executor::block_on(async {
        let mut database = SqliteConnection::connect(":memory:").await?;
        // The migrator makes this table itself.
        sqlx::raw_sql("CREATE TABLE _sqlx_migrations (version)").execute(&mut database).await?;
        for migration in files_in("migrations")? {
            sqlx::raw_sql(AssertSqlSafe(fs::read_to_string(migration)?)).execute(&mut database).await?;
        }
        for file in files_in("src/store")? {
            check(&mut database, &file).await?;
        }
        Ok(())
    })
}

fn files_in(folder: &str) -> Result<Vec<PathBuf>, walkdir::Error> {
    tell_cargo(&format!("rerun-if-changed={folder}"));
    let entries: Vec<_> = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    let paths = entries.into_iter().map(walkdir::DirEntry::into_path);
    Ok(paths.filter(|path| path.extension().is_some_and(|ending| ending == "sql" || ending == "rs")).collect())
}

async fn check(database: &mut SqliteConnection, file: &Path) -> Result<(), Box<dyn Error>> {
    let mut queries = Vec::new();
    collect_queries(fs::read_to_string(file)?.parse()?, &mut queries);
    for (line, query) in queries {
        if let Err(error) = database.prepare(AssertSqlSafe(query).into_sql_str()).await {
            tell_cargo(&format!("error={}:{line}: {error}", file.display()));
        }
    }
    Ok(())
}

/// Each with its line. A part of a query that is put together at run time is marked by a space at its end.
fn collect_queries(tokens: TokenStream, queries: &mut Vec<(usize, String)>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => collect_queries(group.stream(), queries),
            TokenTree::Literal(literal) => {
                let line = literal.span().start().line;
                let syn::Lit::Str(text) = syn::Lit::new(literal) else { continue };
                let text = text.value();
                if FIRST_WORDS.iter().any(|word| text.trim_start().starts_with(word)) && !text.ends_with(' ') {
                    queries.push((line, text));
                }
            }
            _ => {}
        }
    }
}
