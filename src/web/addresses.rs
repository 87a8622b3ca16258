//! The address that a teacher writes on the board.

use std::net::{IpAddr, SocketAddr};

use axum::http::Uri;

/// `origin` is how the teacher has reached the site. It is empty if no other computer can.
pub fn for_pupils(origin: &str, listening: SocketAddr) -> Vec<String> {
    let interfaces = || if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect();
    choose(origin, listening, interfaces)
}

fn choose(origin: &str, listening: SocketAddr, interfaces: impl FnOnce() -> Vec<IpAddr>) -> Vec<String> {
    if !is_own_computer(origin) {
        return vec![origin.to_owned()];
    }
    let mut ips = if listening.ip().is_unspecified() { interfaces() } else { vec![listening.ip()] };
    // Nobody types an IPv6 address from a board, and a link-local one means that the interface has no network.
    ips.retain(|ip| matches!(ip, IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local()));
    ips.into_iter().map(|ip| format!("http://{}", SocketAddr::new(ip, listening.port()))).collect()
}

pub fn is_own_computer(origin: &str) -> bool {
    let uri: Uri = origin.parse().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pupils_get_an_address_that_leaves_the_teachers_computer() {
        let interfaces = || ["127.0.0.1", "fe80::1", "169.254.3.4", "192.0.2.7"].map(|ip| ip.parse().unwrap()).to_vec();
        for (origin, listening, expected) in [
            ("http://127.0.0.1:8080", "0.0.0.0:8080", "http://192.0.2.7:8080"),
            ("http://[::1]:80", "[::]:80", "http://192.0.2.7:80"),
            ("http://localhost:8080", "127.0.0.1:8080", ""),
            ("https://judge.example", "127.0.0.1:8080", "https://judge.example"),
        ] {
            assert_eq!(choose(origin, listening.parse().unwrap(), interfaces).join(" "), expected);
        }
    }
}
