//! Makes a library of problems with fixed tests.

use std::ops::Range;

use crate::server::Server;

const PROBLEMS: usize = 700;
const TESTS: usize = 20;

/// Imports problems with fixed tests `t0`, `t1` and so on, which all have this answer.
pub fn import(server: &Server, prefix: &str, numbers: Range<usize>, tests: usize, answer: &str) {
    let within = if numbers.len() == 1 { format!("/{prefix}{}", numbers.start) } else { String::new() };
    for number in numbers {
        let folder = server.folder.path().join(format!("{prefix}/{prefix}{number}"));
        std::fs::create_dir_all(&folder).unwrap();
        let mut manifest = format!("title = 'Problem {number}'\norigin = 'Year {}'\n", 2000 + number % 20);
        for test in 0..tests {
            manifest += &format!("[[tests]]\nname = 't{test}'\npoints = 5\nfile = 't{test}.in'\n");
            std::fs::write(folder.join(format!("t{test}.in")), format!("{prefix} {number} {test}\n")).unwrap();
            std::fs::write(folder.join(format!("t{test}.ans")), answer).unwrap();
        }
        std::fs::write(folder.join("problem.toml"), manifest).unwrap();
        std::fs::write(folder.join("statement.en.md"), "Is $n \\le 10^9$? Print the answer.\n\n".repeat(30)).unwrap();
    }
    server.run(&format!("import ./{prefix}{within} --shown"), "");
}

pub fn import_all(server: &Server) {
    import(server, "p", 0..PROBLEMS, TESTS, "yes");
}
