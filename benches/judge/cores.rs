//! How many cores the long commands keep busy.

use std::time::Instant;

use crate::server::{Server, cpu_time};
use crate::{OUTJUDGE, programs};

const PROBLEMS: usize = 8;
const TESTS: usize = 200;
const PEOPLE: usize = 200;

pub fn run() {
    let server = Server::start(&[]);
    let tests =
        (0..TESTS).map(|test| format!("[[tests]]\nname = 't{test}'\npoints = 1\ngenerator = 'gen.cpp {{seed}}'\n"));
    let keys = format!("checker = 'check.cpp'\n{}", String::from_iter(tests));
    programs::write(&server, "wide", "cpp", &keys, "");
    for number in 0..PROBLEMS {
        programs::write(&server, &format!("shelf/sum{number}"), "py", "checker = 'check.py'", "");
    }
    let roster = String::from_iter((0..PEOPLE).map(|number| format!("c{number},password {number}\n")));
    std::fs::write(server.folder.path().join("roster.csv"), format!("login,password\n{roster}")).unwrap();

    println!("| Command | Takes | Cores |");
    println!("|---|--:|--:|");
    let stress = format!("stress monocycle --rounds 200 -- {OUTJUDGE} solve monocycle -");
    for (name, command) in [
        (format!("`verify` of {TESTS} tests in C++"), "verify ./wide"),
        ("`import` of the same".into(), "import ./wide"),
        (format!("`import` of {PROBLEMS} problems in Python"), "import ./shelf"),
        ("`stress`".into(), &stress),
        (format!("`user import` of {PEOPLE} with their own passwords"), "user import roster.csv"),
    ] {
        let cpu_before = cpu_time(std::process::id());
        let began = Instant::now();
        server.run(command, "");
        let took = began.elapsed();
        let cores = (cpu_time(std::process::id()) - cpu_before).div_duration_f64(took);
        println!("| {name} | {took:.1?} | {cores:.1} |");
    }
}
