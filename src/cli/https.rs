//! The flags of `serve` that concern HTTPS.

use std::net::IpAddr;
use std::path::PathBuf;

use instant_acme::LetsEncrypt;
use rustls::pki_types::DnsName;

use crate::web::tls::{Authority, Files, Source};

#[derive(clap::Args)]
pub struct Https {
    /// The site's name on the internet. It gets its own certificate, which accepts the authority's terms
    #[arg(long, value_name = "NAME", value_parser = domain, conflicts_with = "behind_https")]
    pub domain: Option<String>,
    /// The authority that issues it [default: Let's Encrypt]
    #[arg(long, value_name = "URL", value_parser = directory, requires = "domain", conflicts_with = "tls_cert")]
    acme_directory: Option<String>,
    /// A certificate of your own with its chain, as PEM. A renewed one is picked up
    #[arg(long, value_name = "FILE", requires = "tls_key", conflicts_with = "behind_https")]
    tls_cert: Option<PathBuf>,
    /// Its key, as PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// A proxy in front ends TLS: mark cookies Secure and trust its X-Forwarded-For
    #[arg(long)]
    pub behind_https: bool,
}

impl Https {
    /// There is none unless the server ends TLS itself.
    pub fn source(&self) -> Option<Source> {
        if let Some((chain, key)) = self.tls_cert.clone().zip(self.tls_key.clone()) {
            return Some(Source::Files(Files { chain, key }));
        }
        let directory = self.acme_directory.clone().unwrap_or_else(|| LetsEncrypt::Production.url().to_owned());
        Some(Source::Authority(Authority { directory, domain: self.domain.clone()? }))
    }
}

/// The name may have been copied from a browser's address bar.
fn domain(typed: &str) -> Result<String, &'static str> {
    let address = if typed.contains("://") { typed.to_owned() } else { format!("https://{}", typed.trim()) };
    let url = reqwest::Url::parse(&address).ok().filter(|url| url.path() == "/");
    if url.as_ref().is_some_and(|url| url.port().is_some()) {
        return Err("give the name alone, and the port with --listen");
    }
    let name = url.as_ref().and_then(|url| url.host_str()).unwrap_or_default().trim_end_matches('.');
    if name.parse::<IpAddr>().is_ok() || DnsName::try_from(name).is_err() {
        return Err("give a name such as judge.school.example");
    }
    Ok(name.to_owned())
}

fn directory(typed: &str) -> Result<String, &'static str> {
    let url = reqwest::Url::parse(typed).ok().filter(|url| url.scheme() == "https");
    url.map(String::from).ok_or("give the address of an ACME directory, which begins with https://")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_taken_as_people_type_it() {
        for typed in
            ["judge.example", "Judge.Example.", "https://judge.example/", "http://judge.example", " judge.example "]
        {
            assert_eq!(domain(typed).as_deref(), Ok("judge.example"), "{typed}");
        }
        assert_eq!(domain("學校.example").unwrap(), "xn--n9so80a.example");
        for typed in ["", "192.0.2.7", "[::1]", "*.judge.example", "judge.example/a", "judge.example:8443", "a b"] {
            assert!(domain(typed).is_err(), "{typed}");
        }
    }
}
