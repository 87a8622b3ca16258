//! Headless Chromium or Firefox, through the `chromedriver` or `geckodriver` on the path.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::elements::Element;
use fantoccini::error::CmdError;
use fantoccini::{ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use super::{Folder, Site};

/// Each browser is told that this name is the loopback address.
const SCHOOL_NAME: &str = "judge.test";

pub struct Browser {
    runtime: tokio::runtime::Runtime,
    driver: Child,
    window: fantoccini::Client,
    origin: String,
    /// For downloads, and files to upload.
    folder: Folder,
}

/// Polls, since a browser finishes things in its own time.
#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(40);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Browser {
    pub fn new(site: &Site) -> Self {
        let folder = Folder::new();
        let own_name = format!("--host-resolver-rules=MAP {SCHOOL_NAME} 127.0.0.1");
        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--window-size=1200,900",
            &own_name,
        ];
        // Chromium's sandbox refuses to start as root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            args.push("--no-sandbox");
        }
        let options = json!({ "args": args, "prefs": { "download.default_directory": folder.path("downloads") } });
        Self::start(site, folder, ("chromedriver", "successfully on port "), ("goog:chromeOptions", options))
    }

    pub fn firefox(site: &Site) -> Self {
        let folder = Folder::new();
        let prefs = json!({
            "browser.download.folderList": 2,
            "browser.download.dir": folder.path("downloads"),
            "browser.download.alwaysOpenPanel": false,
            "network.dns.localDomains": SCHOOL_NAME,
            "network.proxy.type": 0,
        });
        let options = json!({ "args": ["-headless", "--width=1200", "--height=900"], "prefs": prefs });
        Self::start(site, folder, ("geckodriver", "Listening on 127.0.0.1:"), ("moz:firefoxOptions", options))
    }

    /// Browsers trust loopback addresses as they do HTTPS. A school's own name over plain HTTP gets no such favours: no
    /// `Sec-Fetch-Site` header, no secure cookie and no clipboard.
    pub fn on_a_school_network(mut self) -> Self {
        self.origin = self.origin.replace("127.0.0.1", SCHOOL_NAME);
        self.open("/healthz");
        assert_eq!(self.run_script("return window.isSecureContext"), false);
        self
    }

    /// The driver prints its port after `port_follows`.
    fn start(site: &Site, folder: Folder, (driver, port_follows): (&str, &str), (key, options): (&str, Value)) -> Self {
        let mut driver = Command::new(driver).arg("--port=0").stdout(Stdio::piped()).spawn().expect(driver);
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port =
            lines.find_map(|line| Some(line.split_once(port_follows)?.1.trim_end_matches('.').to_owned())).unwrap();
        std::thread::spawn(move || lines.count());
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([(key.to_owned(), options)].into_iter().collect());
        let window = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}"))).unwrap();
        Self { runtime, driver, window, origin: site.origin.clone(), folder }
    }

    pub fn open(&self, path: &str) {
        self.runtime.block_on(self.window.goto(&format!("{}{path}", self.origin))).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.window.refresh()).unwrap();
    }

    pub fn back(&self) {
        self.runtime.block_on(self.window.back()).unwrap();
    }

    pub fn forward(&self) {
        self.runtime.block_on(self.window.forward()).unwrap();
    }

    /// Runs the body of a function in the page, and waits for a promise that it returns.
    #[track_caller]
    pub fn run_script(&self, script: &str) -> Value {
        self.runtime.block_on(self.window.execute(script, Vec::new())).unwrap()
    }

    /// Clicks what leads to another page, and waits until that page has replaced this one.
    #[track_caller]
    pub fn click_through(&self, css: &str) {
        self.run_script("window.isOldPage = true");
        self.click(css);
        let is_new = "return !window.isOldPage && document.readyState === 'complete'";
        let check = || self.runtime.block_on(self.window.execute(is_new, Vec::new()));
        eventually(&format!("the page after {css}"), || check().ok().filter(|is_new| is_new == true));
    }

    /// Sends a form twice and shows only the second answer, as a double click does. Two real clicks would be sent once
    /// or twice depending on their timing.
    #[track_caller]
    pub fn double_click(&self, css: &str) {
        const SEND: &str = "
            const [button] = arguments;
            const fields = new FormData(button.form, button);
            const body = button.form.enctype === 'multipart/form-data' ? fields : new URLSearchParams(fields);
            const address = button.getAttribute('formaction') ?? button.form.getAttribute('action');
            return fetch(address, { method: 'POST', body, redirect: 'manual' }).then((response) => response.type);";
        let button = json!(self.find(Locator::Css(css)));
        let first_answer = self.runtime.block_on(self.window.execute(SEND, vec![button])).unwrap();
        assert_eq!(first_answer, "opaqueredirect", "a form is answered with a redirect");
        self.click_through(css);
    }

    /// Sets a field that is found by a selector. A file field gets a file with this content.
    #[track_caller]
    pub fn enter(&self, css: &str, text: &str) {
        let kind = self.property(css, "type");
        self.act_on(Locator::Css(css), async |field| match kind.as_str() {
            "select-one" => field.select_by_value(text).await,
            "file" => {
                self.folder.write("chosen.txt", text);
                field.send_keys(self.folder.path("chosen.txt").to_str().unwrap()).await
            }
            _ => field.clear().await.and(field.send_keys(text).await),
        });
    }

    #[track_caller]
    pub fn property(&self, css: &str, name: &str) -> String {
        self.act_on(Locator::Css(css), async |element| element.prop(name).await).unwrap_or_default()
    }

    #[track_caller]
    pub fn log_in(&self, login: &str, password: &str) {
        self.open("/login");
        self.fill("login", login);
        self.fill("password", password.trim());
        // Tests move the clock by days.
        self.click("[name=remember]");
        self.click_through("main button");
        self.sees("Log out");
    }

    #[track_caller]
    fn find(&self, locator: Locator<'_>) -> Element {
        eventually(&format!("{locator:?}"), || self.runtime.block_on(self.window.find(locator)).ok())
    }

    /// Looks for the element again if a live region or the next page has replaced it since it was found.
    #[track_caller]
    fn act_on<T>(&self, locator: Locator<'_>, action: impl AsyncFn(Element) -> Result<T, CmdError>) -> T {
        let is_stale =
            |outcome: &Result<T, CmdError>| outcome.as_ref().is_err_and(CmdError::is_stale_element_reference);
        let attempt = || Some(self.runtime.block_on(action(self.find(locator)))).filter(|outcome| !is_stale(outcome));
        eventually(&format!("{locator:?} stay"), attempt).unwrap()
    }

    #[track_caller]
    pub fn click(&self, css: &str) {
        self.act_on(Locator::Css(css), async |element| element.click().await);
    }

    /// A link, button or summary, by its text.
    #[track_caller]
    pub fn press(&self, label: &str) {
        let path = format!("//*[self::a or self::button or self::summary][normalize-space() = '{label}']");
        self.act_on(Locator::XPath(&path), async |element| element.click().await);
    }

    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        let css = format!("[name={name}]");
        self.act_on(Locator::Css(&css), async |field| field.clear().await.and(field.send_keys(text).await));
    }

    #[track_caller]
    pub fn choose_file(&self, name: &str, content: &str) {
        self.folder.write("chosen.txt", content);
        self.fill(name, self.folder.path("chosen.txt").to_str().unwrap());
    }

    #[track_caller]
    pub fn text(&self, css: &str) -> String {
        self.act_on(Locator::Css(css), async |element| element.text().await)
    }

    #[track_caller]
    pub fn sees(&self, part: &str) {
        let text = || self.runtime.block_on(async { self.window.find(Locator::Css("body")).await?.text().await });
        eventually(part, || text().ok().filter(|text| text.contains(part)));
    }

    #[track_caller]
    pub fn sees_in_title(&self, part: &str) {
        eventually(part, || self.runtime.block_on(self.window.title()).ok().filter(|title| title.contains(part)));
    }

    /// Waits for an input to be downloaded.
    #[track_caller]
    pub fn downloaded(&self) -> String {
        String::from_utf8(self.downloaded_file("in")).unwrap()
    }

    /// Waits for a download with this ending, and takes it out of the folder.
    #[track_caller]
    pub fn downloaded_file(&self, ending: &str) -> Vec<u8> {
        eventually("a download", || {
            let mut files = std::fs::read_dir(self.folder.path("downloads")).ok()?.flatten().map(|entry| entry.path());
            let file = files.find(|path| path.extension().is_some_and(|extension| extension == ending))?;
            let content = std::fs::read(&file).ok().filter(|content| !content.is_empty())?;
            std::fs::remove_file(file).ok().map(|()| content)
        })
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.runtime.block_on(self.window.clone().close()).ok();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
