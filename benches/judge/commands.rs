//! `solve` and `compare`, as whole processes, in turn with their peers.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use wait4::Wait4;

use crate::{OUTJUDGE, Options};

/// Runs in `folder`, from one file there into another. Returns the CPU seconds.
fn run_once(folder: &Path, command: &[&str], input: &str, output: &str) -> f64 {
    let (input, output) = (File::open(folder.join(input)).unwrap(), File::create(folder.join(output)).unwrap());

    let mut child =
        Command::new(command[0]).args(&command[1..]).current_dir(folder).stdin(input).stdout(output).spawn().unwrap();
    let used = child.wait4().unwrap();
    // 42 is the default validator's "accepted".
    assert!(matches!(used.status.code(), Some(0 | 42)), "{command:?}: {}", used.status);
    (used.rusage.utime + used.rusage.stime).as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The ratio is the median of the pairs', so that it holds while the machine's speed drifts.
fn row(folder: &Path, work: &str, ours: &str, peer: Option<Vec<&str>>, input: &str) {
    const RUNS: usize = 9;
    let ours: Vec<_> = [OUTJUDGE].into_iter().chain(ours.split(' ')).collect();
    let pair =
        |_| (run_once(folder, &ours, input, "ours"), peer.as_ref().map(|peer| run_once(folder, peer, input, "theirs")));
    let times: Vec<_> = (0..RUNS).map(pair).collect();
    print!("| {work} | {:.1} ms |", 1e3 * median(times.iter().map(|pair| pair.0).collect()));
    if peer.is_none() {
        return println!(" no peer given | |");
    }
    if ours[1] == "solve" {
        assert!(
            std::fs::read(folder.join("ours")).unwrap() == std::fs::read(folder.join("theirs")).unwrap(),
            "the outputs differ"
        );
    }
    let ratio = median(times.iter().filter_map(|&(ours, theirs)| Some(theirs? / ours)).collect());
    println!(" {:.1} ms | {ratio:.1}× |", 1e3 * median(times.iter().filter_map(|pair| pair.1).collect()));
}

pub fn run(options: &Options) {
    let scratch = crate::scratch();
    let folder = scratch.path();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    write("empty", "");
    for (name, arguments) in [
        ("open", "gen monocycle scattered rows=25 columns=25 walls=10 --cases 10000"),
        ("mazes", "gen monocycle maze rows=25 columns=25 --cases 10000"),
        ("sample", "gen icosahedron sample"),
    ] {
        run_once(folder, &[OUTJUDGE].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), "empty", name);
    }
    let cells = (-100..=100).flat_map(|x| (-100..=100).map(move |y| (x, y)));
    write(
        "classic",
        &cells.flat_map(|(x, y)| (0..20).map(move |face| format!("{x} {y} {face}\n"))).collect::<String>(),
    );
    let mut rng = fastrand::Rng::with_seed(1);
    let integers: String = (0..5_056_000).map(|_| format!("{}\n", rng.u32(..1_000_000_000))).collect();
    write("expected", &integers);
    write("lf", &integers);
    write("crlf", &integers.replace('\n', "\r\n"));

    let paths = [&options.monocycle, &options.icosahedron, &options.validator]
        .map(|path| path.as_ref().map(|path| path.canonicalize().unwrap()));
    let [monocycle, icosahedron, validator] = paths.each_ref().map(|path| Some(vec![path.as_ref()?.to_str()?]));
    let validator = validator.map(|program| [program, vec!["empty", "expected", "./"]].concat());
    println!("| Work | outjudge | Peer | Times as fast |\n|---|--:|--:|--:|");
    row(
        folder,
        "`solve monocycle`, 10,000 grids of 25×25 with 10% walls",
        "solve monocycle",
        monocycle.clone(),
        "open",
    );
    row(folder, "The same on perfect mazes", "solve monocycle", monocycle, "mazes");
    row(
        folder,
        "`solve icosahedron`, all 808,020 classic queries",
        "solve icosahedron",
        icosahedron.clone(),
        "classic",
    );
    row(folder, "`solve icosahedron`, the sample, from a cold start", "solve icosahedron", icosahedron, "sample");
    row(folder, "`compare`, 50 MB of integers with LF", "compare expected lf", validator.clone(), "lf");
    row(folder, "The same with CRLF", "compare expected crlf", validator, "crlf");
    row(
        folder,
        "`compare` on identical files, beside `cmp`",
        "compare expected lf",
        Some(vec!["cmp", "expected", "lf"]),
        "empty",
    );
}
