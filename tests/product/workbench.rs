//! `gen`'s families, `strength`, `stress` and a setter's own tests.

use serde_json::{Value, json};

use crate::support::{Folder, Ran, Site, assert_has, contest, data_text, generate, monocycle, solve};

fn strength(folder: &Folder, arguments: &str) -> (i32, Value) {
    let ran = folder.run(&format!("strength {arguments} --json"));
    (ran.code, serde_json::from_str(&ran.out).unwrap())
}

#[test]
fn every_family_makes_valid_inputs_at_the_ends_of_its_knobs() {
    let folder = Folder::new();
    let mut tried = 0;
    for problem in ["monocycle", "icosahedron"] {
        let list = folder.run(&format!("gen {problem} --list")).ok();
        let mut family = "";
        for line in list.lines().skip_while(|line| *line != "Families").skip(1) {
            let word = line.split_whitespace().next().unwrap();
            let settings = match word.split_once('=') {
                Some((knob, _)) => line
                    .rsplit_once('(')
                    .unwrap()
                    .1
                    .trim_end_matches(')')
                    .split(" to ")
                    .map(|end| format!("{knob}={end}"))
                    .collect(),
                None => {
                    family = word;
                    vec![String::new()]
                }
            };
            for setting in settings {
                let input = generate(&format!("{problem} {family} {setting} --cases 12"));
                assert_eq!(
                    folder.pipe(&format!("validate {problem}"), input).ok(),
                    "valid: 12 cases\n",
                    "{family} {setting}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 80);
    assert!(
        monocycle::grids(&generate("monocycle unreachable size=9"))
            .iter()
            .all(|grid| grid.len() <= 9 && monocycle::least_time(grid, "none").is_none())
    );
    folder.run("gen monocycle maze size=26").fails(2, "from 3 to 25");
    folder.run("gen monocycle maze walls=5").fails(2, "size, rows, columns");
}

#[test]
fn the_samples_are_weak_and_their_survivors_are_named() {
    let folder = Folder::new();
    for (problem, survivor) in [("monocycle", "cannot_cross_start"), ("icosahedron", "stops_at_zeros")] {
        folder.write("sample.in", data_text(&format!("{problem}/sample.in")));
        let (code, report) = strength(&folder, &format!("{problem} sample.in"));
        assert!(code == 1 && report["survivors"].as_array().unwrap().contains(&json!(survivor)), "{report}");
        assert_has(folder.run(&format!("strength {problem} sample.in")).out.lines().last().unwrap(), survivor);
    }
    folder.write("twice.in", "1 0 1\n-3 2 7\n1 0 1\n");
    let profile = &strength(&folder, "icosahedron twice.in").1["inputs"][0];
    assert_eq!(
        (&profile["duplicates"], &profile["bounds"][0]["least"], &profile["answers"]["range"][0]),
        (&json!(1), &json!(-3), &json!(1))
    );
    assert!(!folder.path("outjudge.db").exists());
}

/// `OUTJUDGE_TEST_SEEDS` says how many seeds to try.
#[test]
fn stored_tests_are_strong_whatever_their_seed() {
    let folder = Folder::new();
    for seed in 0..std::env::var("OUTJUDGE_TEST_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        folder.run(&format!("reseed --force --seed {seed}")).ok();
        for problem in ["monocycle", "icosahedron"] {
            let (code, report) = strength(&folder, problem);
            assert_eq!(code, 0, "seed {seed}");
            let large = report["inputs"].as_array().unwrap().iter().position(|input| input["name"] == "large").unwrap();
            for mistake in report["mistakes"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|mistake| !mistake["id"].as_str().unwrap().starts_with("arithmetic"))
            {
                assert!(mistake["cases"][large].as_u64() >= Some(5), "seed {seed}: {mistake}");
            }
        }
    }
}

/// A shell script in which `$0` is the judge's binary.
#[cfg(unix)]
fn stress(folder: &Folder, arguments: &str, script: &str) -> Ran {
    folder
        .command(&format!("stress {arguments} --"))
        .args(["sh", "-c", script, env!("CARGO_BIN_EXE_outjudge")])
        .output()
        .unwrap()
        .into()
}

#[test]
#[cfg(unix)]
fn stress_blames_no_program_for_getting_in_its_own_way() {
    let needs_the_folder = "mkdir busy || exit 1; sleep 0.2; \"$0\" solve monocycle; rmdir busy";
    stress(&Folder::new(), "monocycle --rounds 4", needs_the_folder).fails(0, "passed 4 rounds");
}

#[test]
#[cfg(unix)]
fn stress_passes_a_right_program_and_shrinks_a_wrong_one() {
    let folder = Folder::new();
    assert_eq!(stress(&folder, "monocycle --rounds 4", "\"$0\" solve monocycle").ok(), "");
    let ran = stress(&folder, "monocycle", "\"$0\" solve monocycle | sed 's/= [0-9]*/= 1/'");
    assert_eq!(monocycle::grids(&ran.out).iter().map(|grid| grid.concat().len()).collect::<Vec<_>>(), [2]);
    ran.fails(1, "found 1");

    let ran = stress(&folder, "icosahedron", "awk '{ print -$1, $2, $3 }' | \"$0\" solve icosahedron");
    assert_eq!(ran.out.lines().count(), 1);
    assert!(crate::support::icosahedron::queries(&ran.out).iter().all(|query| query.0.abs() + query.1.abs() == 1));
    ran.fails(1, "diagnosis: net_mirrored");
    stress(&folder, "icosahedron --rounds 4", "awk '$1 > 100 { exit } 1' | \"$0\" solve icosahedron").ok();
    assert_eq!(
        stress(&folder, "icosahedron --kind far", "awk '$1 > 100 { exit } 1' | \"$0\" solve icosahedron").out,
        "101 0 0\n"
    );
}

#[test]
#[cfg(unix)]
fn stress_tells_failures_apart_and_leaves_no_child() {
    let folder = Folder::new();
    stress(&folder, "icosahedron", "echo broken >&2; exit 3").fails(1, "crash: exit status: 3\nbroken");
    stress(&folder, "icosahedron --max-output 1KiB", "yes").fails(1, "too much output");
    stress(&folder, "icosahedron --time-limit 100ms", "sleep 600 & echo $! >> children; wait").fails(1, "time-out");
    stress(&folder, "icosahedron --rounds 2", "sleep 600 & echo $! >> children; \"$0\" solve icosahedron").ok();
    for signal in ["INT", "HUP"] {
        let script = format!("sleep 600 & echo $! >> children; kill -{signal} $PPID; wait");
        stress(&folder, "icosahedron", &script).fails(2, "interrupted");
    }
    let states = std::process::Command::new("ps")
        .args(["-o", "stat=", "-p", &folder.read("children").trim().replace('\n', ",")])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&states.stdout).lines().all(|state| state.trim().starts_with('Z')));
    folder.run("stress monocycle -- ./no-such-program").fails(2, "cannot run");
}

#[test]
#[cfg(unix)]
fn a_setters_own_programs_join_the_matrix() {
    let folder = Folder::new();
    let right = format!("'{}' solve icosahedron", env!("CARGO_BIN_EXE_outjudge"));
    let run = |flag: &str, command: &str| {
        Ran::from(folder.command("strength icosahedron").args([flag, command]).output().unwrap())
    };
    assert_eq!(
        [run("--right", &right), run("--wrong", "echo 7"), run("--wrong", &right), run("--right", "echo 7")]
            .map(|ran| ran.code),
        [0, 0, 1, 1]
    );
}

#[test]
fn own_tests_are_tidied_revised_retired_and_left_alone_by_reseed() {
    let site = Site::new();
    let add = |name: &str, input: &str| site.folder.pipe(&format!("tests add monocycle {name}"), input);
    add("mine - --points 12.5", "\u{feff}1 3\r\ns.t  \r\n").ok();
    assert_eq!(site.input("monocycle", "mine"), "1 3\nS.T\n0 0\n");
    add("mine", "1 2\nST\n").ok();
    add("small", "2 1\nS\nT\n").ok();
    add("mine", "1 2\nSS\n").fails(1, "Line 2");
    add("a/b", "1 2\nST\n").fails(1, "cannot be a test's name");
    assert_has(&site.run("reseed --seed 5"), "monocycle/small: unchanged (revision 2 is a setter's own)");
    assert_eq!(site.submit("monocycle", "mine", solve("monocycle", "1 2\nST\n"))["verdict"], "accepted");

    site.run("tests rollback monocycle mine 1");
    assert_eq!(site.input("monocycle", "mine"), "1 3\nS.T\n0 0\n");
    assert_eq!(site.get("/api/v1/problems").json()["problems"][0]["tests"][4]["points"], 12.5);
    site.run("tests rollback monocycle small 1");
    site.run("tests retire monocycle edge");
    assert_has(&site.run("reseed --seed 6"), "monocycle/small: revision 3 -> 4");
    site.get("/problems/monocycle/tests/edge/input").is(404);
    site.run("tests restore monocycle edge");
    site.input("monocycle", "edge");
}

#[test]
fn a_contest_follows_its_problems_until_it_starts_and_not_after() {
    let (site, [ada]) = contest::start("", ["ada"]);
    site.set_clock("09:30:00");
    site.folder.pipe("tests add icosahedron early - --points 7", "1 0 1\n").ok();
    site.set_clock("10:00:00");
    site.folder.pipe("tests add icosahedron early - --points 9", "0 1 5\n").ok();
    site.folder.pipe("tests add icosahedron late - --points 9", "0 1 5\n").ok();
    site.run("tests retire icosahedron early");
    site.folder.pipe("contest apply -", contest::FILE).ok();
    ada.ask_for_input("icosahedron", "late").is(404);
    let attempt = ada.take("icosahedron", "early");
    assert_eq!(attempt.input, "1 0 1\n");
    ada.send(&attempt, "1").is(201);
    assert_eq!(site.board(), ["1 ada 7 0 0"]);
}

#[test]
fn a_published_draft_shows_the_command_that_reproduces_it() {
    let site = Site::new();
    let sam = site.account("sam", "setter");
    let draft = |action, cases| {
        let fields = [
            ("kind", "maze"),
            ("size", "9"),
            ("rows", "0"),
            ("seed", "4"),
            ("cases", cases),
            ("action", action),
            ("name", "mazes"),
        ];
        sam.multipart("/staff/problems/monocycle/draft", &fields, &[])
    };
    let input = generate("monocycle maze size=9 --seed 4 --cases 30");
    assert_eq!((draft("in", "30").text(), draft("ans", "30").text()), (input.clone(), solve("monocycle", &input)));
    draft("preview", "5001").is(400);
    // The same bytes, but only the recipe lets a contest deal inputs like them.
    site.folder.pipe("tests add monocycle mazes", &input).ok();
    assert_has(&sam.page(&draft("publish", "30").location()), "outjudge gen monocycle maze size=9 --seed 4 --cases 30");
    assert_eq!(site.input("monocycle", "mazes"), input);
}
