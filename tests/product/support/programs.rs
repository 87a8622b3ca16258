//! A problem folder named `sum`, whose programs are shell scripts, so that they run on any machine.

use super::contest::FILE;
use super::{Client, Folder, Site};

/// Keys that a test adds go before it, and tables after it.
const MANIFEST: &str = r#"
title = "Sum"
solver = "solve.sh"
answers = "lines"
count_first = true

[[tests]]
name = "sample"
file = "sample.in"

[[tests]]
name = "main"
points = 100
generator = "gen.sh {seed}"
"#;

/// Twelve pairs of numbers. The first number is the seed.
pub const GENERATOR: &str = r#"
n=$1
for case in 1 2 3 4 5 6 7 8 9 10 11 12; do
  echo %%
  echo $n $((n % 991 + 1))
  n=$(((n * 1103515245 + 12345) % 2147483648))
done
"#;

pub const SOLVER: &str = "read count\nwhile read a b; do echo $((a + b)); done\n";
pub const SUBTRACTS: &str = "read count\nwhile read a b; do echo $((a - b)); done\n";
pub const MISTAKE: &str = "[[mistakes]]\nid = 'subtracts'\nprogram = 'wrong/minus.sh'\nhint = 'Mind the <sign>.'\n";
/// Begins a line of a generator that runs only in contests, which never get the small seeds that `verify` tries.
pub const IN_CONTESTS: &str = "[ $1 -lt 100 ] ||";

impl Folder {
    pub fn sum_problem(&self, keys: &str, tables: &str, files: &[(&str, &str)]) {
        self.write("sum/problem.toml", format!("{keys}{MANIFEST}{tables}"));
        let usual = [
            ("statement.en.md", "Add $a$ and $b$."),
            ("sample.in", "%%\n1 2\n%%\n30 4\n"),
            ("gen.sh", GENERATOR),
            ("solve.sh", SOLVER),
            ("wrong/minus.sh", SUBTRACTS),
        ];
        for (name, text) in usual.iter().chain(files) {
            self.write(&format!("sum/{name}"), text);
        }
    }
}

/// Imports `sum`, and starts a contest with it and these `rules`.
pub fn start_round<const N: usize>(site: &Site, rules: &str, logins: [&str; N]) -> [Client; N] {
    site.set_clock("09:00:00");
    site.run("import sum --shown");
    let file = FILE.replace("\"monocycle\", \"icosahedron\"", "\"sum\"");
    site.folder.pipe("contest apply -", format!("{file}{rules}")).ok();
    let clients = logins.map(|login| site.account(login, "contestant"));
    site.run("contest enroll round --all");
    site.set_clock("10:00:00");
    clients
}

/// What a program prints that combines each pair of `input` in this way.
pub fn answer(input: &str, combine: fn(i64, i64) -> i64) -> String {
    let pairs = input.lines().filter_map(|line| line.split_once(' '));
    pairs.map(|(a, b)| format!("{}\n", combine(a.parse().unwrap(), b.parse().unwrap()))).collect()
}

pub fn sums(input: &str) -> String {
    answer(input, |a, b| a + b)
}

pub fn differences(input: &str) -> String {
    answer(input, |a, b| a - b)
}
