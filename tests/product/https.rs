//! HTTPS with a school's own certificate, and with one from an authority on loopback.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use serde_json::json;

use crate::support::{Client, Folder, Site, assert_has, contest, wait_until};

const NAME: &str = "judge.test";
const OWN: &str = "--tls-cert cert.pem --tls-key key.pem";

/// The certificate and its key. It ends on 1 March of that year.
fn self_signed(name: &str, year: i32) -> (String, String) {
    let mut contents = rcgen::CertificateParams::new([name.to_owned()]).unwrap();
    contents.not_after = rcgen::date_time_ymd(year, 3, 1);
    let key = rcgen::KeyPair::generate().unwrap();
    (contents.self_signed(&key).unwrap().pem(), key.serialize_pem())
}

fn with_own_certificate(flags: &str) -> (Site, Client) {
    let folder = Folder::new();
    let (certificate, key) = self_signed(NAME, 2100);
    folder.write("cert.pem", &certificate);
    folder.write("key.pem", key);
    let site = Site::in_folder(folder.into(), &format!("{OWN} {flags}"));
    let stranger = site.trusting(NAME, &certificate);
    (site, stranger)
}

fn as_admin(site: &Site, stranger: &Client) -> Client {
    site.run("user add root --role admin");
    stranger.with_header("authorization", &format!("Bearer {}", site.run("user token root").trim()))
}

#[test]
fn a_schools_own_certificate_serves_the_site_and_plain_http_is_sent_on() {
    let (site, stranger) = with_own_certificate("");
    assert_eq!(
        stranger.submit("monocycle", "small", stranger.right_answer("monocycle", "small"))["verdict"],
        "accepted"
    );
    let password = site.run("user add ada");
    let logged_in = stranger.form("/login", &[("login", "ada"), ("password", password.trim())]).is(303);
    assert_has(logged_in.header("set-cookie"), "; Secure");

    let mut plain = Client::clone(&site);
    plain.origin = site.origin.replace("https:", "http:");
    let sent_on = plain.get("/problems/monocycle?lang=en").is(307);
    assert_eq!(sent_on.header("location"), format!("{}/problems/monocycle?lang=en", site.origin));
    plain.form("/login", &[("login", "ada"), ("password", password.trim())]).is(307);

    let large = stranger.right_answer("monocycle", "large") + &"\n".repeat(3 << 20);
    assert_eq!(stranger.submit("monocycle", "large", large)["verdict"], "accepted");
}

#[test]
fn a_renewed_certificate_is_picked_up_and_half_a_renewal_breaks_nothing() {
    let (site, stranger) = with_own_certificate("");
    let admin = as_admin(&site, &stranger);
    assert_has(&admin.page("/staff/site"), "2100-03-01");
    site.set_clock("2100-02-14T00:00:00Z");
    assert!(!admin.page("/staff").contains("certificate"));
    site.set_clock("2100-02-16T00:00:00Z");
    assert_has(&admin.page("/staff"), "certificate ends on 2100-03-01");

    let (certificate, key) = self_signed(NAME, 2101);
    site.folder.write("cert.pem", format!("\u{feff}{}", certificate.replace('\n', "\r\n")));
    wait_until(|| admin.page("/staff").contains("The key does not go with"));
    let renewed = site.trusting(NAME, &certificate);
    assert!(!renewed.connects());
    site.folder.write("key.pem", key);
    wait_until(|| renewed.connects());
    let admin = renewed.with_header("authorization", &format!("Bearer {}", site.run("user token root").trim()));
    assert!(!admin.page("/staff").contains("certificate"));
    assert_has(&admin.page("/staff/site"), "2101-03-01");
}

#[test]
fn files_that_cannot_be_served_fail_the_start_with_their_cause() {
    let folder = Folder::new();
    let (certificate, key) = self_signed(NAME, 2100);
    folder.write("cert.pem", certificate);
    folder.write("key.pem", key);
    folder.write("other.pem", self_signed(NAME, 2100).1);
    for (flags, cause) in [
        ("--tls-cert cert.pem --tls-key other.pem", "does not go with"),
        ("--tls-cert key.pem --tls-key cert.pem", "BEGIN CERTIFICATE"),
        ("--tls-cert cert.pem --tls-key cert.pem", "BEGIN PRIVATE KEY"),
        ("--tls-cert lost.pem --tls-key key.pem", "lost.pem"),
        ("--tls-cert cert.pem", "--tls-key"),
        ("--tls-cert cert.pem --tls-key key.pem --behind-https", "cannot be used with"),
    ] {
        folder.run(&format!("serve --listen 127.0.0.1:0 {flags}")).fails(2, cause);
    }
}

#[test]
fn a_site_with_a_domain_needs_an_account_until_its_admin_says_otherwise() {
    let (site, stranger) = with_own_certificate(&format!("--domain {NAME}"));
    let round = |slug, rules| {
        let file = format!("slug = '{slug}'\ntitle = 'T'\nstart = '2100-01-01T00:00:00Z'\nduration = '1h'\n{rules}");
        site.folder.pipe("contest apply -", file + "\nproblems = ['monocycle']").ok();
    };
    round("quiet", "");
    round("open", "scoreboard = 'public'");
    for path in ["problems", "problems/monocycle", "contests/quiet", "contests/quiet/scoreboard", "contests/none"] {
        stranger.get(&format!("/api/v1/{path}")).is(401);
    }
    stranger.post("/api/v1/problems/monocycle/tests/small/submissions", "1").is(401);
    stranger.get("/register").is(403);
    let listed = stranger.get("/api/v1/contests").is(200).json();
    assert_eq!(listed["contests"].as_array().unwrap().iter().map(|one| &one["slug"]).collect::<Vec<_>>(), ["open"]);
    stranger.get("/contests/open/scoreboard").is(200);

    site.run("settings --practice open");
    let folder = Arc::clone(&site.folder);
    drop(site);
    let site = Site::in_folder(folder, &format!("{OWN} --domain {NAME}"));
    site.trusting(NAME, &site.folder.read("cert.pem")).get("/api/v1/problems").is(200);
}

#[test]
fn saving_another_switch_is_no_choice_to_stay_open() {
    let (site, stranger) = with_own_certificate("");
    as_admin(&site, &stranger).form("/staff/site", &[("practice", "on"), ("registration", "on")]).is(303);
    assert_eq!(site.run("settings"), "registration: open\npractice: open\n");
    let site = Site::in_folder(Arc::clone(&site.folder), &format!("{OWN} --domain {NAME}"));
    assert_eq!(site.run("settings"), "registration: open\npractice: closed\n");
}

#[test]
fn closing_practice_keeps_an_entrants_round_open_to_them() {
    let (site, [ada]) = contest::start("", ["ada"]);
    site.run("settings --practice closed");
    assert_eq!(ada.play("monocycle", "small", true)["verdict"], "accepted");
}

/// Debian's `pebble`, with the DNS server that comes with it. That leads every name to loopback.
struct Pebble {
    folder: Folder,
    port: u16,
    management_port: u16,
    processes: Vec<Child>,
}

/// Pebble must be told each port, and cannot pick one itself.
fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Pebble {
    /// It looks for the site on `checked_port`. Without DNS, no name leads anywhere.
    fn start(checked_port: u16, has_dns: bool) -> Self {
        let folder = Folder::new();
        let (certificate, key) = self_signed("127.0.0.1", 2100);
        folder.write("cert.pem", certificate);
        folder.write("key.pem", key);
        let [port, management_port, dns_port, dns_management_port] = [(); 4].map(|()| free_port());
        let at = |port| format!("127.0.0.1:{port}");
        let settings = json!({"pebble": {
            "listenAddress": at(port), "managementListenAddress": at(management_port), "tlsPort": checked_port,
            "certificate": "cert.pem", "privateKey": "key.pem",
        }});
        folder.write("pebble.json", settings.to_string());
        let mut dns = Command::new("pebble-challtestsrv");
        dns.args(["-http01", "", "-https01", "", "-tlsalpn01", "", "-defaultIPv6", ""]);
        dns.args(["-defaultIPv4", if has_dns { "127.0.0.1" } else { "" }]);
        dns.args(["-dns01", &at(dns_port), "-management", &at(dns_management_port)]);
        let mut pebble = Command::new("pebble");
        pebble.args(["-config", "pebble.json", "-dnsserver", &at(dns_port)]).current_dir(folder.path(""));
        pebble.env("PEBBLE_VA_NOSLEEP", "1").env("PEBBLE_WFE_NONCEREJECT", "0");
        let processes = [dns, pebble].map(|mut command| command.stdout(Stdio::null()).spawn().unwrap()).into();
        let pebble = Self { folder, port, management_port, processes };
        wait_until(|| [port, management_port, dns_port].iter().all(|&port| TcpStream::connect(at(port)).is_ok()));
        pebble
    }

    fn serve(&self, folder: Arc<Folder>, port: u16) -> Site {
        let directory = format!("https://127.0.0.1:{}/dir", self.port);
        let mut serve =
            folder.command(&format!("serve --listen 127.0.0.1:{port} --domain {NAME} --acme-directory {directory}"));
        serve.env("SSL_CERT_FILE", self.folder.path("cert.pem")).env_remove("SSL_CERT_DIR");
        Site::served_by(serve, folder)
    }

    /// A client that trusts what this authority issues.
    fn visitor(&self, site: &Site) -> Client {
        let mut management = Client::clone(site);
        management.origin = format!("https://127.0.0.1:{}", self.management_port);
        site.trusting(NAME, &management.trusting("127.0.0.1", &self.folder.read("cert.pem")).page("/roots/0"))
    }

    fn stop(&mut self) {
        for process in &mut self.processes {
            process.kill().ok();
            process.wait().ok();
        }
    }
}

impl Drop for Pebble {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
#[ignore = "needs pebble"]
fn the_server_gets_renews_and_keeps_its_own_certificate() {
    let port = free_port();
    let mut pebble = Pebble::start(port, true);
    let folder = Arc::new(Folder::new());
    let site = pebble.serve(Arc::clone(&folder), port);
    let stranger = pebble.visitor(&site);
    wait_until(|| stranger.connects());
    let admin = as_admin(&site, &stranger);
    assert_has(&admin.page("/staff/site"), "renews it by itself");

    drop(site);
    let site = pebble.serve(Arc::clone(&folder), port);
    assert!(stranger.connects());
    let issued = || folder.read("log").matches("serving a new certificate").count();
    assert_eq!(folder.read("log").matches("asking for a certificate").count(), 1);
    site.set_clock("2099-01-01T00:00:00Z");
    wait_until(|| issued() == 2);

    drop(site);
    pebble.stop();
    let _site = pebble.serve(Arc::clone(&folder), port);
    wait_until(|| admin.page("/staff").contains("Check that the firewall lets this server out"));
    assert_eq!(folder.count("SELECT count(*) FROM authorities"), 1);
}

#[test]
#[ignore = "needs pebble"]
fn a_failed_check_says_what_to_look_at() {
    let (another, _) = with_own_certificate("");
    let anothers_port = another.origin.rsplit(':').next().unwrap().parse().unwrap();
    for (checked_port, has_dns, advice) in [
        (free_port(), true, "Check the port and the firewall"),
        (free_port(), false, "Check the name"),
        (anothers_port, true, "no proxy may answer"),
    ] {
        let pebble = Pebble::start(checked_port, has_dns);
        let site = pebble.serve(Folder::new().into(), 0);
        wait_until(|| site.folder.read("log").contains("no new certificate"));
        assert_has(&site.folder.read("log"), advice);
    }
}
