//! Which judge to talk to, and as whom. A token is kept with its judge's address, and goes to no other.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use reqwest::Url;
use serde::{Deserialize, Serialize};

use crate::foundation::error::{Error, Result};

/// A judge's scheme, host and port.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin(String);

#[derive(Serialize, Deserialize)]
pub struct Account {
    pub url: Origin,
    /// Without one, only open practice works.
    pub token: Option<String>,
}

impl Origin {
    /// Takes the address of any of the judge's pages, with or without its scheme.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        let url = Url::parse(&if typed.contains(":/") { typed.to_owned() } else { format!("http://{typed}") });
        match url {
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(Self(url.origin().ascii_serialization())),
            _ => Err("give the judge's address, such as http://192.168.1.20:8080".into()),
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// Anything but a path could name another host, as `.example.org` or `@example.org` would.
    pub fn join(&self, path: &str) -> Result<String> {
        if !path.starts_with('/') {
            return Err(Error::invalid(format!("the judge points to {path}, which is not one of its own addresses")));
        }
        Ok(format!("{self}{path}"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Account {
    /// What the environment says goes before what `login` saved.
    pub fn current() -> Result<Self> {
        let token = variable("OUTJUDGE_TOKEN");
        let Some(url) = variable("OUTJUDGE_URL") else {
            let saved =
                Self::saved()?.ok_or_else(|| Error::invalid("no judge is known yet. Run: outjudge login URL"))?;
            return Ok(Self { token: token.or(saved.token), url: saved.url });
        };
        let url = Origin::parse(&url).map_err(|advice| Error::invalid(advice).at("OUTJUDGE_URL"))?;
        let token = match token {
            Some(token) => Some(token),
            None => Self::saved()?.filter(|saved| saved.url == url).and_then(|saved| saved.token),
        };
        Ok(Self { url, token })
    }

    pub fn saved() -> Result<Option<Self>> {
        let file = file()?;
        if !file.exists() {
            return Ok(None);
        }
        let text = std::fs::read_to_string(&file).map_err(|cause| Error::from(cause).at(file.display()))?;
        let damaged = |_| Error::invalid(format!("{} is damaged. Run: outjudge login URL", file.display()));
        toml::from_str(&text).map(Some).map_err(damaged)
    }

    /// Returns the file. A temporary file is for its owner's eyes alone, and stays so under its new name.
    pub fn save(&self) -> Result<PathBuf> {
        let file = file()?;
        let text = toml::to_string(self).map_err(Error::internal)?;
        let folder = file.parent().unwrap_or(&file);
        let write = || {
            std::fs::create_dir_all(folder)?;
            let mut new = tempfile::NamedTempFile::new_in(folder)?;
            new.write_all(text.as_bytes())?;
            new.persist(&file).map_err(|failed| failed.error)
        };
        write().map_err(|cause| Error::from(cause).at(format!("cannot write {}", file.display())))?;
        Ok(file)
    }

    pub fn forget() -> Result<()> {
        Ok(std::fs::remove_file(file()?)?)
    }
}

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn file() -> Result<PathBuf> {
    let no_home = |_| Error::invalid("you have no home folder to keep a token in. Set OUTJUDGE_URL and OUTJUDGE_TOKEN");
    Ok(etcetera::choose_base_strategy().map_err(no_home)?.config_dir().join("outjudge").join("login.toml"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_address_on_a_judge_names_it() {
        for (typed, origin) in [
            ("192.168.1.20:8080", "http://192.168.1.20:8080"),
            (" HTTPS://Judge.Example:443/problems/sum?lang=en ", "https://judge.example"),
            ("http:/judge.example", "http://judge.example"),
            ("http://ada:secret@[::1]:8080/", "http://[::1]:8080"),
        ] {
            assert_eq!(Origin::parse(typed).unwrap().to_string(), origin);
        }
        assert!(Origin::parse("ftp://judge.example").is_err() && Origin::parse("").is_err());
    }

    #[test]
    fn no_reply_can_lead_to_another_host() {
        let origin = Origin::parse("http://judge.example").unwrap();
        for path in ["//other.example/", "/\\other.example", "@other.example", ".other.example", "http://other.example"]
        {
            let host = origin.join(path).ok().map(|url| Url::parse(&url).unwrap().host_str().unwrap().to_owned());
            assert!(host.is_none_or(|host| host == "judge.example"), "{path}");
        }
    }
}
