//! A WebDriver session. The protocol is JSON over HTTP. A client crate for it would change the features of the judge's
//! own dependencies, and `cargo test` would then build most of them a second time.

use reqwest::Method;
use reqwest::blocking::Client;
use serde_json::{Value, json};

/// The key under which the protocol names an element.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// The driver's value, or its description of the failure.
pub type Reply = Result<Value, Value>;

pub struct Session {
    http: Client,
    address: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Locator<'a> {
    Css(&'a str),
    XPath(&'a str),
}

pub struct Element<'a> {
    session: &'a Session,
    pub reference: Value,
}

impl Locator<'_> {
    fn body(self) -> Value {
        match self {
            Self::Css(css) => json!({ "using": "css selector", "value": css }),
            Self::XPath(path) => json!({ "using": "xpath", "value": path }),
        }
    }
}

impl Session {
    pub fn open(port: &str, capabilities: Value) -> Self {
        let http = Client::builder().no_proxy().timeout(None).build().unwrap();
        let driver = Self { http, address: format!("http://127.0.0.1:{port}/session") };
        let opened = driver.post("", json!({ "capabilities": { "alwaysMatch": capabilities } })).unwrap();
        Self { address: format!("{}/{}", driver.address, opened["sessionId"].as_str().unwrap()), ..driver }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, None)
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send(Method::POST, path, Some(body))
    }

    pub fn execute(&self, script: &str, arguments: &[Value]) -> Reply {
        self.post("/execute/sync", json!({ "script": script, "args": arguments }))
    }

    pub fn find(&self, locator: Locator<'_>) -> Result<Element<'_>, Value> {
        Ok(Element { session: self, reference: self.post("/element", locator.body())? })
    }

    pub fn close(&self) {
        self.send(Method::DELETE, "", None).ok();
    }

    fn send(&self, method: Method, path: &str, body: Option<Value>) -> Reply {
        let mut request = self.http.request(method, format!("{}{path}", self.address));
        if let Some(body) = body {
            request = request.json(&body);
        }
        let failed = |error: reqwest::Error| json!({ "error": error.to_string() });
        let response = request.send().map_err(failed)?;
        let is_success = response.status().is_success();
        let value = response.json::<Value>().map_err(failed)?["value"].take();
        if is_success { Ok(value) } else { Err(value) }
    }
}

impl Element<'_> {
    pub fn get(&self, what: &str) -> Reply {
        self.session.get(&self.path(what))
    }

    pub fn click(&self) -> Reply {
        self.session.post(&self.path("click"), json!({}))
    }

    pub fn clear(&self) -> Reply {
        self.session.post(&self.path("clear"), json!({}))
    }

    pub fn type_in(&self, text: &str) -> Reply {
        self.session.post(&self.path("value"), json!({ "text": text }))
    }

    fn path(&self, what: &str) -> String {
        format!("/element/{}/{what}", self.reference[ELEMENT].as_str().unwrap())
    }
}
