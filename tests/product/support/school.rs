//! Two classes with a teacher each, and the problem `sum`, on Saturday 9 January 2027.

use serde_json::Value;

use super::programs::{MISTAKE, differences, sums};
use super::{Client, Ran, Reply, Site};

/// `sum` has two tests, `main` for 100 points and `more` for 50.
const MORE: &str = "[[tests]]\nname = 'more'\npoints = 50\ngenerator = 'gen.sh {seed}'\n";

pub struct School {
    pub site: Site,
    /// They teach 9A, which is group 1, and 9B, which is group 2.
    pub lin: Client,
    pub wu: Client,
    /// They are accounts 1 to 3. The first two are in 9A, and the last is in 9B.
    pub ada: Client,
    pub bob: Client,
    pub cy: Client,
}

impl School {
    pub fn new() -> Self {
        let site = Site::with("--no-rate-limit");
        site.set_clock("09:00:00");
        site.folder.sum_problem("", &format!("{MORE}{MISTAKE}"), &[]);
        site.run("import sum --shown");
        site.folder.pipe("user import -", "login,name,class\nada,Ada King,9A\nbob,Bob Ross,9A\ncy,Cy Young,9B\n").ok();
        let [lin, wu] = ["lin", "wu"].map(|login| site.account(login, "contestant"));
        site.run("group teach 9A lin");
        site.run("group teach 9B wu");
        let [ada, bob, cy] = ["ada", "bob", "cy"].map(|login| site.token_of(login));
        Self { site, lin, wu, ada, bob, cy }
    }

    /// Sets homework from 09:00 to 12:00, with these further keys.
    pub fn set(&self, slug: &str, problems: &str, keys: &str) -> Ran {
        let times = "start = '2027-01-09T09:00:00Z'\nduration = '3h'";
        let file = format!(
            "kind = 'homework'\nslug = '{slug}'\ntitle = 'Sheet {slug}'\nproblems = '{problems}'\n{times}\n{keys}"
        );
        self.site.folder.pipe("contest apply -", file)
    }
}

impl Client {
    /// Takes an input of `sum` in this round, and returns the attempt's id with the input.
    #[track_caller]
    pub fn take_sum(&self, round: &str, test: &str) -> (String, String) {
        let taken = self.post(&format!("/api/v1/contests/{round}/problems/sum/tests/{test}/attempts"), "");
        assert!(taken.status < 300, "{}", taken.text());
        let taken = taken.json();
        (taken["id"].as_str().unwrap().to_owned(), self.page(taken["input_url"].as_str().unwrap()))
    }

    #[track_caller]
    pub fn hand_in(&self, round: &str, test: &str, is_right: bool) -> Value {
        let (id, input) = self.take_sum(round, test);
        let answer = if is_right { sums(&input) } else { differences(&input) };
        self.post(&format!("/api/v1/attempts/{id}/submissions"), answer).is(201).json()
    }
}

/// Problems are written through the forms that a browser without scripts has.
impl Client {
    /// Types into the form of a new problem, and saves it. Returns the page that this leads to.
    #[track_caller]
    pub fn write_problem(&self, typed: &[(&str, &str)]) -> String {
        let draft = self.form("/staff/writing", &[]).location();
        self.after_any_job(self.open_form(&draft, "#writing").send(&[typed, &[("action", "save")]].concat()))
    }

    /// Types into the form of a stored problem. Returns the address of the page that shows the difference.
    #[track_caller]
    pub fn draft_change(&self, slug: &str, typed: &[(&str, &str)]) -> String {
        let draft = self.form(&format!("/staff/problems/{slug}/edit"), &[]).location();
        self.open_form(&draft, "#writing").send(&[typed, &[("action", "save")]].concat()).location()
    }

    #[track_caller]
    pub fn confirm_change(&self, review: &str) -> String {
        self.after_any_job(self.open_form(review, ".save-bar").send(&[]))
    }

    #[track_caller]
    fn after_any_job(&self, reply: Reply) -> String {
        if reply.header("location").starts_with("/results/") { self.after_job(reply) } else { self.follow(reply) }
    }
}
