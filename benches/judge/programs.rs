//! Problems that are folders of programs: what confinement costs, whole attempts, and the opening bell.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep_until};

use crate::contest::Waits;
use crate::server::{Connection, Server, cpu_time};

const CLIENTS: usize = 16;
const PARTS: [&str; 3] = ["gen", "solve", "check"];
const BELL: Duration = Duration::from_secs(10);

fn source(part: &str, ending: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/judge/programs/{part}.{ending}"))
}

pub fn import(server: &Server, slug: &str, ending: &str, keys: &str, generator_arguments: &str) {
    write(server, slug, ending, keys, generator_arguments);
    server.run(&format!("import {slug} --shown"), "");
}

/// Writes the folder of a problem which adds pairs of numbers. `keys` go into its manifest.
pub fn write(server: &Server, path: &str, ending: &str, keys: &str, generator_arguments: &str) {
    let folder = server.folder.path().join(path);
    std::fs::create_dir_all(&folder).unwrap();
    for part in PARTS {
        std::fs::copy(source(part, ending), folder.join(format!("{part}.{ending}"))).unwrap();
    }
    let test = format!("name = 'small'\npoints = 1\ngenerator = 'gen.{ending} {{seed}} {generator_arguments}'");
    let manifest = format!("title = 'Sum'\nsolver = 'solve.{ending}'\nanswers = 'lines'\n{keys}\n[[tests]]\n{test}");
    std::fs::write(folder.join("problem.toml"), manifest).unwrap();
}

pub fn sums(input: &str) -> String {
    let sum = |line: &str| line.split(' ').map(|number| number.parse::<u64>().unwrap()).sum::<u64>();
    input.lines().map(|line| format!("{}\n", sum(line))).collect()
}

/// The same programs without the judge.
struct Bare {
    folder: tempfile::TempDir,
    ending: &'static str,
}

impl Bare {
    fn new(ending: &'static str, input: &str) -> Self {
        let folder = crate::scratch();
        std::fs::write(folder.path().join("input"), input).unwrap();
        std::fs::write(folder.path().join("answer"), sums(input)).unwrap();
        for part in PARTS.iter().filter(|_| ending == "cpp") {
            let mut compiler = Command::new("g++");
            compiler.args(["-O2", "-o", part]).arg(source(part, ending)).current_dir(&folder);
            assert!(compiler.status().unwrap().success());
        }
        Self { folder, ending }
    }

    fn run(&self, part: &str) {
        let file = |name| self.folder.path().join(name);
        let mut command = match self.ending {
            "cpp" => Command::new(file(part)),
            _ => Command::new("python3"),
        };
        command.args((self.ending == "py").then(|| source(part, self.ending)));
        match part {
            "gen" => command.arg("1"),
            "solve" => command.stdin(std::fs::File::open(file("input")).unwrap()),
            _ => command.args(["input", "answer", "answer"].map(file)),
        };
        assert!(command.stderr(Stdio::inherit()).output().unwrap().status.success());
    }

    /// How often a second all cores together run the three programs of an attempt.
    fn rate(&self, attempts: usize) -> f64 {
        let threads = std::thread::available_parallelism().unwrap().get() + 1;
        let share = attempts / threads;
        let start = Instant::now();
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| PARTS.iter().cycle().take(share * PARTS.len()).for_each(|part| self.run(part)));
            }
        });
        (share * threads) as f64 / start.elapsed().as_secs_f64()
    }
}

pub async fn rates() {
    println!("| Programs | Whole attempts a second | The same programs bare | Ratio |");
    println!("|---|--:|--:|--:|");
    for (language, ending, attempts) in [("Python", "py", 300), ("C++", "cpp", 2400)] {
        let server = Server::start(&[]);
        import(&server, "sum", ending, &format!("checker = 'check.{ending}'"), "");
        let bare = Bare::new(ending, &server.run("gen sum small", "")).rate(attempts);
        let judged = attempt_rate(&server, attempts).await;
        println!("| {language} | {judged:.0} | {bare:.0} | {:.2} |", judged / bare);
    }
    confinement().await;
}

/// The clock starts before the contest exists, so every input is paid for, even if it was made ahead.
async fn attempt_rate(server: &Server, attempts: usize) -> f64 {
    server.add_contestants(attempts).await;
    let start = Instant::now();
    server.open_round(Duration::ZERO, &["sum"]);
    let next = Cell::new(0);
    let play = async || {
        while next.get() < attempts {
            let token = next.replace(next.get() + 1).to_string();
            let mut connection = Connection::open(&server.address, Some(&token)).await.unwrap();
            let attempt = connection.take("sum").await.unwrap();
            let report = connection.ask("POST", &attempt.upload_path, &sums(&attempt.input)).await.unwrap();
            assert!(report.contains("accepted"), "{report}");
        }
    };
    join_all((0..CLIENTS).map(|_| play())).await;
    attempts as f64 / start.elapsed().as_secs_f64()
}

/// An upload with a checker, less one without, less a bare run of that checker.
async fn confinement() {
    const RUNS: u32 = 1500;
    let server = Server::start(&[]);
    import(&server, "checked", "cpp", "checker = 'check.cpp'", "");
    import(&server, "compared", "cpp", "", "");
    let input = server.run("gen checked small", "");
    let mut connection = Connection::open(&server.address, None).await.unwrap();
    let mut cost_of_an_upload = async |slug: &str| {
        let path = format!("/api/v1/problems/{slug}/tests/small/submissions");
        let before = server.cpu_time();
        for _ in 0..RUNS {
            connection.ask("POST", &path, &sums(&input)).await.unwrap();
        }
        (server.cpu_time() - before) / RUNS
    };
    let confined = cost_of_an_upload("checked").await.saturating_sub(cost_of_an_upload("compared").await);
    let programs = Bare::new("cpp", &input);
    let before = cpu_time(std::process::id());
    (0..RUNS).for_each(|_| programs.run("check"));
    let bare = (cpu_time(std::process::id()) - before) / RUNS;
    println!("\nProcessor time of a C++ checker's run: {confined:.2?} confined, {bare:.2?} bare.");
}

/// Everyone takes an input within ten seconds of the start, from a generator that needs 200 ms.
pub async fn opening_bell(contestants: usize) {
    let server = Server::start(&[]);
    import(&server, "sum", "cpp", "", "200");
    server.add_contestants(contestants).await;
    let announced = Instant::now();
    server.announce_round(&["sum"], contestants).await;
    let preparation = announced.elapsed();

    server.open_round(Duration::ZERO, &["sum"]);
    let takes = Waits::default();
    let start = Instant::now();
    let mut rng = fastrand::Rng::with_seed(1);
    let take = async |number: usize, due: Instant| {
        sleep_until(due).await;
        let request = async { Connection::open(&server.address, Some(&number.to_string())).await?.take("sum").await };
        takes.time(due, request).await;
    };
    join_all((0..contestants).map(|number| take(number, start + BELL.mul_f64(rng.f64())))).await;
    println!("| Contestants | Making inputs ahead | Errors | p99 take and download | Peak memory |");
    println!("|--:|--:|--:|--:|--:|");
    let errors = takes.failed.get();
    println!("| {contestants} | {preparation:.0?} | {errors} | {} | {} |", takes.p99_text(), server.peak_memory());
}
