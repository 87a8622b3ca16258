//! A beginner's problem named `greeting`: it has one case to an input, and `main` is tried on eight of them.

use super::contest::FILE;
use super::{Client, Folder, Reply, Site};

const MANIFEST: &str = r#"
title = "Greeting"
solver = "solve.sh"

[[tests]]
name = "sample"
file = "sample.in"

[[tests]]
name = "main"
points = 10
generator = "gen.sh {seed}"
"#;
pub const RUNS: usize = 8;

impl Folder {
    /// `keys` go before the manifest, and `tables` after its test `main`.
    pub fn greeting_problem(&self, keys: &str, tables: &str) {
        self.write("greeting/problem.toml", format!("{keys}{MANIFEST}{tables}"));
        self.write("greeting/statement.en.md", "Read a name and a number. Greet the name, and double the number.");
        self.write("greeting/sample.in", "Amy\n3\n");
        self.write("greeting/gen.sh", "echo Bo$1\necho $1\n");
        self.write("greeting/solve.sh", "read name\nread n\necho \"Hello, $name\"\necho $((n * 2))\n");
    }
}

impl Site {
    /// At 09:00, with `greeting` shown.
    pub fn with_greeting(keys: &str) -> Self {
        let site = Self::with("--no-rate-limit");
        site.set_clock("09:00:00");
        site.folder.greeting_problem(keys, &format!("runs = {RUNS}\n"));
        site.run("import greeting --shown");
        site
    }

    /// Starts `round`: homework for the groups that `rules` name, or else a contest for all accounts.
    pub fn start_greeting_round(&self, rules: &str) {
        let file = FILE.replace("\"monocycle\", \"icosahedron\"", "\"greeting\"");
        if rules.contains("homework") {
            self.folder.pipe("contest apply -", file.replace("scoreboard = \"public\"", rules)).ok();
        } else {
            self.folder.pipe("contest apply -", format!("{file}{rules}")).ok();
            self.run("contest enroll round --all");
        }
        self.set_clock("10:00:00");
    }
}

pub fn answer(input: &str) -> String {
    let (name, number) = input.trim().split_once('\n').unwrap();
    format!("Hello, {name}\n{}\n", 2 * number.parse::<i64>().unwrap())
}

impl Client {
    /// Sends `main-1.out` and so on. The run `wrong`, counted from 1, gets a wrong answer.
    pub fn send_runs(&self, path: &str, inputs: &[String], wrong: Option<usize>) -> Reply {
        let file = |(number, input): (usize, &String)| {
            (format!("main-{number}.out"), if Some(number) == wrong { "Hello\n0\n".to_owned() } else { answer(input) })
        };
        let files: Vec<_> = (1..).zip(inputs).map(file).collect();
        let parts: Vec<_> = files.iter().map(|(name, text)| ("answer", name.as_str(), text.as_bytes())).collect();
        self.multipart(path, &[], &parts)
    }
}
