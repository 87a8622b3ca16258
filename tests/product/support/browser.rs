//! Headless Chromium or Firefox, through the `chromedriver` or `geckodriver` on the path.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::webdriver::{Element, Locator, Reply, Session};
use super::{Folder, Site};

/// Each browser is told that this name is the loopback address.
const SCHOOL_NAME: &str = "judge.test";

pub struct Browser {
    driver: Child,
    window: Session,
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
        let window = Session::open(&port, json!({ key: options }));
        Self { driver, window, origin: site.origin.clone(), folder }
    }

    pub fn open(&self, path: &str) {
        self.window.post("/url", json!({ "url": format!("{}{path}", self.origin) })).unwrap();
    }

    pub fn reload(&self) {
        self.window.post("/refresh", json!({})).unwrap();
    }

    pub fn back(&self) {
        self.window.post("/back", json!({})).unwrap();
    }

    pub fn forward(&self) {
        self.window.post("/forward", json!({})).unwrap();
    }

    /// Runs the body of a function in the page, and waits for a promise that it returns.
    #[track_caller]
    pub fn run_script(&self, script: &str) -> Value {
        self.window.execute(script, &[]).unwrap()
    }

    /// Clicks what leads to another page, and waits until that page has replaced this one.
    #[track_caller]
    pub fn click_through(&self, css: &str) {
        self.run_script("window.isOldPage = true");
        self.click(css);
        let is_new = "return !window.isOldPage && document.readyState === 'complete'";
        let check = || self.window.execute(is_new, &[]);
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
        let button = self.find(Locator::Css(css)).reference;
        let first_answer = self.window.execute(SEND, &[button]).unwrap();
        assert_eq!(first_answer, "opaqueredirect", "a form is answered with a redirect");
        self.click_through(css);
    }

    /// Sets a field that is found by a selector. A file field gets a file with this content.
    #[track_caller]
    pub fn enter(&self, css: &str, text: &str) {
        match self.property(css, "type").as_str() {
            "select-one" => self.click(&format!(":is({css}) option[value='{text}']")),
            "file" => {
                self.folder.write("chosen.txt", text);
                self.act_on(Locator::Css(css), |field| field.type_in(self.folder.path("chosen.txt").to_str().unwrap()));
            }
            _ => drop(self.act_on(Locator::Css(css), |field| field.clear().and(field.type_in(text)))),
        }
    }

    #[track_caller]
    pub fn property(&self, css: &str, name: &str) -> String {
        match self.act_on(Locator::Css(css), |element| element.get(&format!("property/{name}"))) {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        }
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
    fn find(&self, locator: Locator<'_>) -> Element<'_> {
        eventually(&format!("{locator:?}"), || self.window.find(locator).ok())
    }

    /// Looks for the element again if a live region or the next page has replaced it since it was found.
    #[track_caller]
    fn act_on(&self, locator: Locator<'_>, action: impl Fn(Element<'_>) -> Reply) -> Value {
        let is_stale = |reply: &Reply| reply.as_ref().is_err_and(|error| error["error"] == "stale element reference");
        let attempt = || Some(action(self.find(locator))).filter(|reply| !is_stale(reply));
        eventually(&format!("{locator:?} stay"), attempt).unwrap()
    }

    #[track_caller]
    pub fn click(&self, css: &str) {
        self.act_on(Locator::Css(css), |element| element.click());
    }

    /// A link, button or summary, by its text.
    #[track_caller]
    pub fn press(&self, label: &str) {
        let path = format!("//*[self::a or self::button or self::summary][normalize-space() = '{label}']");
        self.act_on(Locator::XPath(&path), |element| element.click());
    }

    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        let css = format!("[name={name}]");
        self.act_on(Locator::Css(&css), |field| field.clear().and(field.type_in(text)));
    }

    /// Fills in the open form for a round. Each problem is searched for by a part of its title.
    #[track_caller]
    pub fn fill_round(&self, problems: &[&str], fields: &[(&str, &str)]) {
        for words in problems {
            self.enter("#search", &format!("{words}\u{e007}"));
        }
        self.run_script("for (const fold of document.querySelectorAll('.folds details')) fold.open = true");
        for (name, value) in fields {
            let css = format!("[name={name}]");
            if self.property(&css, "type") == "datetime-local" {
                // How a date is typed depends on the browser's locale.
                self.run_script(&format!("document.querySelector('{css}').value = '{value}'"));
            } else {
                self.enter(&css, value);
            }
        }
    }

    #[track_caller]
    pub fn choose_file(&self, name: &str, content: &str) {
        self.folder.write("chosen.txt", content);
        self.fill(name, self.folder.path("chosen.txt").to_str().unwrap());
    }

    /// Downloads a test's input on a round's problem page, and uploads its answer there.
    #[track_caller]
    pub fn answer_on_card(&self, test: &str, answer: impl Fn(&str) -> String) {
        let card = format!("#test-{test} > details");
        if self.act_on(Locator::Css(&card), |details| details.get("property/open")) == false {
            self.click(&format!("{card} > summary"));
        }
        self.click(&format!("{card} a[href$='/input']"));
        self.folder.write("chosen.txt", answer(&self.downloaded()));
        let path = self.folder.path("chosen.txt");
        self.act_on(Locator::Css(&format!("{card} [name=answer]")), |field| field.type_in(path.to_str().unwrap()));
        self.click_through(&format!("{card} form > button"));
    }

    #[track_caller]
    pub fn text(&self, css: &str) -> String {
        self.act_on(Locator::Css(css), |element| element.get("text")).as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn sees(&self, part: &str) {
        let text = || self.window.find(Locator::Css("body"))?.get("text");
        eventually(part, || text().ok().filter(|text| text.as_str().unwrap().contains(part)));
    }

    #[track_caller]
    pub fn sees_in_title(&self, part: &str) {
        eventually(part, || self.window.get("/title").ok().filter(|title| title.as_str().unwrap().contains(part)));
    }

    /// Opens a problem's page, and waits until its editor can run a program.
    #[track_caller]
    pub fn open_editor(&self, path: &str) {
        self.open(path);
        self.find(Locator::Css("#python[data-state=ready]"));
    }

    /// Pastes a program over what the editor has.
    #[track_caller]
    pub fn write_program(&self, source: &str) {
        self.write_code("#editor", source);
    }

    /// Replaces the text of the code editor at `css`.
    pub fn write_code(&self, css: &str, source: &str) {
        self.find(Locator::Css(css));
        const PASTE: &str = "
            const content = document.querySelector(arguments[1]).shadowRoot.querySelector('.cm-content');
            content.focus();
            content.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', ctrlKey: true }));
            const paste = new Event('paste');
            paste.clipboardData = { getData: (type) => (type === 'text/plain' ? arguments[0] : '') };
            content.dispatchEvent(paste);";
        self.window.execute(PASTE, &[source.into(), css.into()]).unwrap();
    }

    pub fn program(&self) -> String {
        let lines = "const root = document.querySelector('#editor').shadowRoot;
            if (!root || root.querySelector('.cm-placeholder')) return '';
            return [...root.querySelectorAll('.cm-line')].map((line) => line.textContent).join('\\n')";
        self.run_script(lines).as_str().unwrap().to_owned()
    }

    /// Presses a button of the editor, and returns what it says in the end.
    #[track_caller]
    pub fn outcome_of(&self, css: &str) -> String {
        self.run_script("scrollTo(0, 0)");
        self.click(css);
        self.outcome()
    }

    #[track_caller]
    pub fn outcome(&self) -> String {
        self.find(Locator::Css("#outcomes[aria-busy=false]"));
        self.text("#outcomes")
    }

    /// Presses keys on whatever has the focus. Those of one string are held down together.
    pub fn press_keys<'a>(&self, chords: impl IntoIterator<Item = &'a str>) {
        let mut actions = Vec::new();
        for chord in chords {
            actions.extend(chord.chars().map(|key| json!({ "type": "keyDown", "value": key })));
            actions.extend(chord.chars().rev().map(|key| json!({ "type": "keyUp", "value": key })));
        }
        self.window
            .post("/actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }))
            .unwrap();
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
        self.window.close();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
