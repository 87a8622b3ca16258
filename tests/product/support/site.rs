//! A running server, and clients that talk to it.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Arc;
use std::time::Duration;

use dom_query::Document;
use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use reqwest::blocking::multipart::{Form, Part};
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::{Folder, solve};

/// Far longer than anything takes. It only turns a test that would hang into one that fails.
const PATIENCE: Duration = Duration::from_secs(120);

/// Waits for something that another process will do, and gives no other sign of.
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    const PAUSE: Duration = Duration::from_millis(5);
    for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
        if has_happened() {
            return;
        }
        std::thread::sleep(PAUSE);
    }
    panic!("it never happened");
}

/// It is also a client: a stranger.
pub struct Site {
    pub folder: Arc<Folder>,
    pub server: Child,
    /// What the server prints after its first line.
    pub printed: BufReader<ChildStdout>,
    stranger: Client,
}

#[derive(Clone)]
pub struct Client {
    pub origin: String,
    http: reqwest::blocking::Client,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Site {
    pub fn new() -> Self {
        Self::with("")
    }

    pub fn with(flags: &str) -> Self {
        Self::in_folder(Arc::new(Folder::new()), flags)
    }

    /// Its server finds neither pandoc nor a compiler.
    pub fn without_tools() -> Self {
        let folder = Arc::new(Folder::new());
        let mut command = folder.command("serve --listen 127.0.0.1:0");
        command.env("PATH", "");
        Self::served_by(command, folder)
    }

    pub fn in_folder(folder: Arc<Folder>, flags: &str) -> Self {
        Self::served_by(folder.command(&format!("serve --listen 127.0.0.1:0 {flags}")), folder)
    }

    pub fn served_by(mut command: std::process::Command, folder: Arc<Folder>) -> Self {
        let log = std::fs::File::options().create(true).append(true).open(folder.path("log")).unwrap();
        let mut server = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut line = String::new();
        let mut printed = BufReader::new(server.stdout.take().unwrap());
        printed.read_line(&mut line).unwrap();
        let origin =
            line.trim().strip_prefix("listening on ").unwrap_or_else(|| panic!("{}", folder.read("log"))).to_owned();
        #[expect(deprecated, reason = "reqwest needs a provider, and this is the one that the binary has")]
        rustls::crypto::ring::default_provider().install_default().ok();
        let http = reqwest::blocking::Client::builder()
            .tls_certs_only([])
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(PATIENCE)
            .build()
            .unwrap();
        Self { folder, server, printed, stranger: Client { origin, http, headers: Vec::new() } }
    }

    /// The path of the link that a server without an admin prints.
    pub fn setup_path(&mut self) -> String {
        let mut line = String::new();
        self.printed.read_line(&mut line).unwrap();
        line.trim().split_once(&self.origin).unwrap().1.to_owned()
    }

    /// A bare connection, for requests that no HTTP client would send.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.origin["http://".len()..]).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Waits until the site's first contest upload has arrived whole, and is ahead of any later one.
    #[track_caller]
    pub fn wait_for_first_upload(&self) {
        wait_until(|| self.folder.read("log").contains("took its turn"));
    }

    /// Runs a command that must succeed, on this site's database.
    #[track_caller]
    pub fn run(&self, words: &str) -> String {
        self.folder.run(words).ok()
    }
}

impl Site {
    /// Kills the server, sets the clock, and starts another on the same database. Clients must be made anew.
    pub fn restart_at(self, time: &str) -> Self {
        let folder = Arc::clone(&self.folder);
        drop(self);
        folder.set_clock(time);
        Self::in_folder(folder, "--no-rate-limit")
    }

    /// Adds an account, and returns a client with its token.
    pub fn account(&self, login: &str, role: &str) -> Client {
        self.run(&format!("user add {login} --role {role}"));
        self.token_of(login)
    }

    /// Runs `outjudge submit` with these arguments.
    pub fn submit_as(&self, login: &str, arguments: &str) -> super::Ran {
        let token = self.run(&format!("user token {login}"));
        let mut command = self.folder.command(&format!("submit {arguments}"));
        command.env("OUTJUDGE_URL", &self.origin).env("OUTJUDGE_TOKEN", token.trim()).output().unwrap().into()
    }

    pub fn token_of(&self, login: &str) -> Client {
        self.with_header("authorization", &format!("Bearer {}", self.run(&format!("user token {login}")).trim()))
    }

    pub fn try_login(&self, login: &str, password: &str) -> Reply {
        self.form("/login", &[("login", login), ("password", password.trim())])
    }

    /// A client with a session cookie.
    #[track_caller]
    pub fn log_in(&self, login: &str, password: &str) -> Client {
        self.with_header(
            "cookie",
            self.try_login(login, password).is(303).header("set-cookie").split(';').next().unwrap(),
        )
    }

    pub fn set_clock(&self, time: &str) {
        self.folder.set_clock(time);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

impl std::ops::Deref for Site {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.stranger
    }
}

impl Client {
    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.to_owned()));
        client
    }

    /// The same client, which reaches the site by this name, and trusts this certificate alone.
    pub fn trusting(&self, name: &str, root: &str) -> Self {
        let address: SocketAddr = self.origin.rsplit('/').next().unwrap().parse().unwrap();
        let http = reqwest::blocking::Client::builder()
            .tls_certs_only([reqwest::Certificate::from_pem(root.as_bytes()).unwrap()])
            .resolve(name, address)
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .build();
        Self { origin: format!("https://{name}:{}", address.port()), http: http.unwrap(), ..self.clone() }
    }

    /// Whether the site answers, with a certificate that this client trusts.
    pub fn connects(&self) -> bool {
        self.request(Method::GET, "/healthz").send().is_ok()
    }

    /// The same person with a new token, which can be revoked without harm. A stranger stays one.
    pub fn with_spare_token(&self) -> Self {
        let page = self.form("/account/tokens", &[]).text();
        let token = page.split(['\n', '<']).find(|part| part.starts_with("oj_"));
        let headers = token.map(|token| ("authorization", format!("Bearer {token}"))).into_iter().collect();
        Self { headers, ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.origin));
        self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value.as_bytes()))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request(Method::GET, path).into()
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.request(Method::POST, path).body(body.as_ref().to_vec()).into()
    }

    pub fn form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.seen_through(path, self.request(Method::POST, path).form(fields).into())
    }

    /// `files` are a field, a file name and the bytes.
    pub fn multipart(&self, path: &str, fields: &[(&str, &str)], files: &[(&str, &str, &[u8])]) -> Reply {
        let form =
            fields.iter().fold(Form::new(), |form, (name, value)| form.text(name.to_string(), value.to_string()));
        let part = |name: &str, bytes: &[u8]| Part::bytes(bytes.to_vec()).file_name(name.to_owned());
        let form =
            files.iter().fold(form, |form, (field, name, bytes)| form.part(field.to_string(), part(name, bytes)));
        self.seen_through(path, self.request(Method::POST, path).multipart(form).into())
    }

    /// Goes on as a person would: waits for slow work, says yes to each question, and opens a result's own page.
    /// A test that took a form's key from its page takes those steps itself.
    fn seen_through(&self, path: &str, mut reply: Reply) -> Reply {
        while !path.contains("key=") && reply.header("location").starts_with("/results/") {
            let result = reply.location();
            wait_until(|| !self.get(&result).text().contains("http-equiv=\"refresh\""));
            reply = self.get(&result);
            if let Some(yes) = Document::from(reply.text()).select("form.question").attr("action") {
                reply = self.request(Method::POST, &yes).into();
            }
        }
        reply
    }

    /// Uploads through the form.
    pub fn upload(&self, problem: &str, test: &str, file_name: &str, bytes: impl AsRef<[u8]>) -> Reply {
        self.multipart(
            &format!("/problems/{problem}/submissions"),
            &[("test", test)],
            &[("answer", file_name, bytes.as_ref())],
        )
    }

    /// Uploads through the API.
    #[track_caller]
    pub fn submit(&self, problem: &str, test: &str, bytes: impl AsRef<[u8]>) -> Value {
        self.post(&format!("/api/v1/problems/{problem}/tests/{test}/submissions"), bytes).is(201).json()
    }

    #[track_caller]
    pub fn input(&self, problem: &str, test: &str) -> String {
        self.page(&format!("/problems/{problem}/tests/{test}/input"))
    }

    pub fn right_answer(&self, problem: &str, test: &str) -> String {
        solve(problem, &self.input(problem, test))
    }

    /// The address, with its key, of the first form on `page` that is sent to `path`.
    #[track_caller]
    pub fn action(&self, page: &str, path: &str) -> String {
        action_in(&self.page(page), path)
    }

    /// The page that a redirect leads to.
    #[track_caller]
    pub fn follow(&self, redirect: Reply) -> String {
        self.page(&redirect.location())
    }

    /// Reloads a job's page, as a browser does, and returns the page that it leads to in the end.
    #[track_caller]
    pub fn after_job(&self, started: Reply) -> String {
        let job = started.location();
        wait_until(|| {
            let progress = self.get(&job);
            assert!(
                progress.status == 303 || progress.text().contains("http-equiv=\"refresh\""),
                "{}",
                progress.text()
            );
            progress.status == 303
        });
        self.follow(self.get(&job))
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        self.get(path).is(200).text()
    }
}

/// The address, with its key, of the first form in `html` that is sent to `path`.
#[track_caller]
pub fn action_in(html: &str, path: &str) -> String {
    let start = format!("{path}?key=");
    let action = html.split('"').find(|part| part.starts_with(&start));
    action.unwrap_or_else(|| panic!("no form for {path} in {html}")).replace("&#38;", "&")
}

impl From<RequestBuilder> for Reply {
    fn from(request: RequestBuilder) -> Self {
        let response = request.send().unwrap();
        Self {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            bytes: response.bytes().unwrap().into(),
        }
    }
}

impl Reply {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn location(self) -> String {
        self.is(303).header("location").to_owned()
    }
}
