//! Reads and edits addresses on this server, which are a path with an optional query.

use axum::http::Uri;

pub fn query_value(uri: &Uri, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

pub fn path_of(url: &str) -> &str {
    url.split_once('?').map_or(url, |(path, _)| path)
}

pub fn without_parameter(url: &str, name: &str) -> String {
    let Some((path, query)) = url.split_once('?') else { return url.to_owned() };
    let is_kept = |pair: &&str| !pair.is_empty() && pair.split('=').next() != Some(name);
    let kept: Vec<_> = query.split('&').filter(is_kept).collect();
    if kept.is_empty() { path.to_owned() } else { format!("{path}?{}", kept.join("&")) }
}

/// The new value replaces any that `url` had.
pub fn with_parameter(url: &str, name: &str, value: &str) -> String {
    let url = without_parameter(url, name);
    let separator = if url.contains('?') { '&' } else { '?' };
    let value: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
    format!("{url}{separator}{name}={value}")
}

/// Returns `path` if it is on this server and `/` if not, so that a link or a redirect to it cannot name another host.
pub fn local_path(path: &str) -> &str {
    let is_local = path.starts_with('/')
        && !path[1..].starts_with(['/', '\\'])
        && path.bytes().all(|byte| byte.is_ascii_graphic());
    if is_local { path } else { "/" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_is_set_without_touching_the_others() {
        let table = [
            ("/a", "/a?page=%26+2"),
            ("/a?", "/a?page=%26+2"),
            ("/a?page=1", "/a?page=%26+2"),
            ("/a?page&pages=3&search=%E7%8E%8B", "/a?pages=3&search=%E7%8E%8B&page=%26+2"),
        ];
        for (url, expected) in table {
            assert_eq!(with_parameter(url, "page", "& 2"), expected);
        }
    }

    #[test]
    fn only_a_path_on_this_server_is_local() {
        assert_eq!(local_path("/staff?search=a"), "/staff?search=a");
        for foreign in ["", "staff", "//example.org", "/\\example.org", "https://example.org/", "/\t/example.org"] {
            assert_eq!(local_path(foreign), "/", "{foreign}");
        }
    }
}
