//! Small problems that give more than a yes or a no.

use serde_json::Value;

use super::{Client, Folder, Site};

/// An answer is its own objective, so a test can say what the checker prints.
const ECHO_CHECKER: &str = r#"read -r answer < "$2"
case "$answer" in
  valid) echo ok ;;
  'is '*) echo "score ${answer#is }" ;;
  *) echo 'wrong not a route' ;;
esac
"#;

const DRAWER: &str =
    r#"echo "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='40'><text y='25'>$(cat "$2")</text></svg>""#;

/// The tests `a` and `b` are for the lowest objective, and `b` has a best known one.
pub const ROUTES: &str = r#"
[[tests]]
name = "sample"
file = "1.in"
[[tests]]
name = "a"
points = 60
file = "2.in"
scoring = "lowest"
[[tests]]
name = "b"
points = 40
file = "3.in"
scoring = "lowest"
best_known = 10
"#;

impl Folder {
    /// Writes the problem `route`, whose answers read `is 12`, with these tests.
    pub fn route_problem(&self, tests: &str) {
        self.write("route/problem.toml", format!("title = 'Route'\nchecker = 'check.sh'\ndrawer = 'draw.sh'\n{tests}"));
        self.write("route/statement.en.md", "Find a short route.");
        self.write("route/check.sh", ECHO_CHECKER);
        self.write("route/draw.sh", DRAWER);
        for number in 1..=3 {
            self.write(&format!("route/{number}.in"), format!("town {number}\n"));
        }
    }

    /// Writes the problem `copy`, each of whose tests has the four answers 11, 12, 13 and 14.
    pub fn copy_problem(&self, tests: &str) {
        self.write("copy/problem.toml", format!("title = 'Copy'\nanswers = 'lines'\n{tests}"));
        self.write("copy/statement.en.md", "Add ten.");
        self.write("copy/1.in", "1\n2\n3\n4\n");
        self.write("copy/1.ans", "11\n12\n13\n14\n");
    }
}

impl Site {
    /// Imports the folder `problem`, and starts the contest `round` on it for all contestants, from 10:00 to 12:00.
    pub fn start_round_of(&self, problem: &str, rules: &str) {
        self.set_clock("09:00:00");
        self.run(&format!("import {problem} --shown"));
        let file =
            "slug = 'round'\ntitle = 'Round'\nstart = '2027-01-09T10:00:00Z'\nduration = '2h'\nscoreboard = 'public'";
        self.folder.pipe("contest apply -", format!("{file}\nproblems = ['{problem}']\n{rules}")).ok();
        self.run("contest enroll round --all");
        self.set_clock("10:00:00");
    }
}

impl Client {
    #[track_caller]
    pub fn answer(&self, problem: &str, test: &str, answer: &str) -> Value {
        self.send(&self.take(problem, test), answer).is(201).json()
    }
}
