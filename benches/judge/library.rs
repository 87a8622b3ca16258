//! What a large library adds to the cost of each page.

use std::ops::Range;

use crate::server::{Connection, Server};

pub const PROBLEMS: usize = 700;
const TESTS: usize = 20;
const VIEWS: u32 = 1000;
/// Each with the token of its reader: a contestant, or an admin.
const PAGES: [(&str, &str); 7] = [
    ("/", "0"),
    ("/problems/p0", "0"),
    ("/contests/round", "0"),
    ("/staff/practice", "1"),
    ("/staff/problems", "1"),
    ("/staff/submissions", "1"),
    ("/staff/hints", "1"),
];

/// Imports problems with fixed tests `t0`, `t1` and so on, which all have this answer.
pub fn import(server: &Server, prefix: &str, numbers: Range<usize>, tests: usize, answer: &str) {
    let shelf = tempfile::tempdir_in(server.folder.path()).unwrap();
    let is_one = numbers.len() == 1;
    for number in numbers.clone() {
        let folder = shelf.path().join(format!("{prefix}{number}"));
        std::fs::create_dir(&folder).unwrap();
        let mut manifest = format!("title = 'Problem {number}'\norigin = 'Year {}'\n", 2000 + number % 20);
        for test in 0..tests {
            manifest += &format!("[[tests]]\nname = 't{test}'\npoints = 5\nfile = 't{test}.in'\n");
            std::fs::write(folder.join(format!("t{test}.in")), format!("{prefix} {number} {test}\n")).unwrap();
            std::fs::write(folder.join(format!("t{test}.ans")), answer).unwrap();
        }
        std::fs::write(folder.join("problem.toml"), manifest).unwrap();
        std::fs::write(folder.join("statement.en.md"), "Is $n \\le 10^9$? Print the answer.\n\n".repeat(30)).unwrap();
    }
    let name = shelf.path().file_name().unwrap().display();
    let within = if is_one { format!("/{prefix}{}", numbers.start) } else { String::new() };
    server.run(&format!("import ./{name}{within} --shown"), "");
}

pub fn import_all(server: &Server) {
    import(server, "p", 0..PROBLEMS, TESTS, "yes");
}

pub async fn run() {
    let server = Server::start(&[]);
    server.start_contest(100).await;
    server.run("user role c1 admin", "");
    let few = PROBLEMS / 30;
    import(&server, "p", 0..few, TESTS, "yes");
    let before = costs(&server).await;
    import(&server, "p", few..PROBLEMS, TESTS, "yes");
    let after = costs(&server).await;
    println!("| Page | With {few} problems | With {PROBLEMS} | Ratio |");
    println!("|---|--:|--:|--:|");
    for ((path, _), (before, after)) in PAGES.iter().zip(before.into_iter().zip(after)) {
        println!("| `{path}` | {before:.2} ms | {after:.2} ms | {:.1} |", after / before);
    }
}

/// The server's processor time for one view of each page, in milliseconds.
async fn costs(server: &Server) -> Vec<f64> {
    let mut costs = Vec::new();
    for (path, token) in PAGES {
        let mut reader = Connection::open(&server.address, Some(token)).await.unwrap();
        reader.browse(path).await.unwrap();
        let before = server.cpu_time();
        for _ in 0..VIEWS {
            reader.browse(path).await.unwrap();
        }
        costs.push(((server.cpu_time() - before) / VIEWS).as_secs_f64() * 1e3);
    }
    costs
}
