//! Times `solve` and `compare` as whole processes, in turn with their peers.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use wait4::Wait4;

use crate::{OUTJUDGE, Options};

const RUNS: usize = 9;
/// The default validator exits with this status when it accepts an answer.
const VALIDATOR_ACCEPTS: i32 = 42;

/// A program and its arguments.
type CommandLine = Vec<String>;

/// One row of the table. Both programs read the file `input` as their standard input.
struct Row<'a> {
    title: &'a str,
    ours: &'a str,
    peer: Option<CommandLine>,
    input: &'a str,
}

pub fn run(options: &Options) {
    let scratch = crate::scratch();
    let folder = scratch.path();
    write_inputs(folder);

    let monocycle = peer(&options.monocycle, &[]);
    let icosahedron = peer(&options.icosahedron, &[]);
    let validator = peer(&options.validator, &["empty", "expected", "./"]);
    let rows = [
        Row {
            title: "`solve monocycle`, 10,000 grids of 25×25 with 10% walls",
            ours: "solve monocycle",
            peer: monocycle.clone(),
            input: "open",
        },
        Row { title: "The same on perfect mazes", ours: "solve monocycle", peer: monocycle, input: "mazes" },
        Row {
            title: "`solve icosahedron`, all 808,020 classic queries",
            ours: "solve icosahedron",
            peer: icosahedron.clone(),
            input: "classic",
        },
        Row {
            title: "`solve icosahedron`, the sample, from a cold start",
            ours: "solve icosahedron",
            peer: icosahedron,
            input: "sample",
        },
        Row {
            title: "`compare`, 50 MB of integers, identical",
            ours: "compare expected lf",
            peer: validator.clone(),
            input: "lf",
        },
        Row { title: "The same, one file with CRLF", ours: "compare expected crlf", peer: validator, input: "crlf" },
    ];
    println!("| Work | outjudge | Peer | Times as fast |");
    println!("|---|--:|--:|--:|");
    for row in rows {
        print_row(folder, row);
    }
}

fn outjudge(arguments: &str) -> CommandLine {
    std::iter::once(OUTJUDGE).chain(arguments.split(' ')).map(String::from).collect()
}

fn peer(program: &Option<PathBuf>, arguments: &[&str]) -> Option<CommandLine> {
    let program = program.as_ref()?.canonicalize().unwrap();
    let mut command = vec![program.display().to_string()];
    command.extend(arguments.iter().map(|argument| argument.to_string()));
    Some(command)
}

fn write_inputs(folder: &Path) {
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    write("empty", "");
    for (name, arguments) in [
        ("open", "gen monocycle scattered rows=25 columns=25 walls=10 --cases 10000"),
        ("mazes", "gen monocycle maze rows=25 columns=25 --cases 10000"),
        ("sample", "gen icosahedron sample"),
    ] {
        cpu_milliseconds(folder, &outjudge(arguments), "empty", name);
    }

    let mut classic = String::new();
    for x in -100..=100 {
        for y in -100..=100 {
            classic.extend((0..20).map(|face| format!("{x} {y} {face}\n")));
        }
    }
    write("classic", &classic);

    let mut rng = fastrand::Rng::with_seed(1);
    let integers: String = (0..5_056_000).map(|_| format!("{}\n", rng.u32(..1_000_000_000))).collect();
    write("expected", &integers);
    write("lf", &integers);
    write("crlf", &integers.replace('\n', "\r\n"));
}

/// The ratio is the median of the pairs' ratios, so that it holds while the machine's speed drifts.
fn print_row(folder: &Path, Row { title, ours, peer, input }: Row<'_>) {
    let mut our_times = Vec::new();
    let mut peer_times = Vec::new();
    for _ in 0..RUNS {
        our_times.push(cpu_milliseconds(folder, &outjudge(ours), input, "ours"));
        if let Some(peer) = &peer {
            peer_times.push(cpu_milliseconds(folder, peer, input, "theirs"));
        }
    }
    if peer.is_none() {
        println!("| {title} | {:.1} ms | no peer given | |", median(our_times));
        return;
    }
    if ours.starts_with("solve") {
        let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
        assert!(read("ours") == read("theirs"), "the outputs differ");
    }
    let ratios = peer_times.iter().zip(&our_times).map(|(theirs, ours)| theirs / ours).collect();
    println!("| {title} | {:.1} ms | {:.1} ms | {:.1}× |", median(our_times), median(peer_times), median(ratios));
}

/// Runs the command once in `folder`, from one file there into another.
fn cpu_milliseconds(folder: &Path, command: &[String], input: &str, output: &str) -> f64 {
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .current_dir(folder)
        .stdin(File::open(folder.join(input)).unwrap())
        .stdout(File::create(folder.join(output)).unwrap())
        .spawn()
        .unwrap();
    let used = child.wait4().unwrap();
    assert!(matches!(used.status.code(), Some(0 | VALIDATOR_ACCEPTS)), "{command:?}: {}", used.status);
    let cpu_time = used.rusage.utime + used.rusage.stime;
    cpu_time.as_secs_f64() * 1e3
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
