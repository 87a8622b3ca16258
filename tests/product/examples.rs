//! The problems that we hand to teachers, in `examples/` and from `new`, are verified, imported and played.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::contest::FILE;
use crate::support::{Client, Folder, Ran, Site, assert_has, data, generate, monocycle, solve, wait_until};

/// A site with one problem folder imported, and a pupil who practises on it.
struct Classroom {
    site: Site,
    pupil: Client,
    slug: String,
    source: PathBuf,
}

impl Classroom {
    fn with_example(slug: &str) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(slug);
        let classroom = Self::new(Site::with("--no-rate-limit"), source);
        for (language, heading) in [("en", "Input"), ("zh-Hant", "輸入"), ("zh-Hans", "输入")] {
            let statement = classroom.pupil.page(&format!("/problems/{slug}?lang={language}"));
            assert_has(&statement, &format!("{heading}</h"));
            assert_has(&statement, ".svg\" alt=");
        }
        classroom
    }

    /// What we ship must pass without a warning.
    fn new(site: Site, source: PathBuf) -> Self {
        for command in ["verify", "import --shown"] {
            let ran = Ran::from(site.folder.command(command).arg(&source).output().unwrap());
            assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{command} {}", source.display());
        }
        let slug = source.file_name().unwrap().to_str().unwrap().to_owned();
        let pupil = site.account("pupil", "contestant");
        Self { site, pupil, slug, source }
    }

    /// Runs one of the folder's programs as a pupil would, without the judge.
    fn output_of(&self, program: &str, input: &str) -> String {
        let folder = &self.site.folder;
        let source = self.source.join(program);
        let binary = folder.path(&program.replace(['/', '.'], "-"));
        let mut command = Command::new(&binary);
        if program.ends_with(".py") {
            command = Command::new("python3");
            command.arg("-B").arg(source);
        } else if !binary.exists() {
            Ran::from(Command::new("g++").arg("-std=c++20").arg(source).arg("-o").arg(&binary).output().unwrap()).ok();
        }
        folder.write("taken.in", input);
        Ran::from(command.stdin(std::fs::File::open(folder.path("taken.in")).unwrap()).output().unwrap()).ok()
    }

    fn input(&self, test: &str) -> String {
        self.pupil.input(&self.slug, test)
    }

    fn submit(&self, test: &str, upload: impl AsRef<[u8]>) -> Value {
        self.pupil.submit(&self.slug, test, upload)
    }

    fn play(&self, test: &str, program: &str) -> Value {
        self.submit(test, self.output_of(program, &self.input(test)))
    }

    /// Plays every program under `wrong/`, each of which is named after its mistake.
    fn assert_mistakes_are_named(&self, test: &str, count: usize) {
        let programs: Vec<_> = self.source.join("wrong").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        assert_eq!(programs.len(), count);
        for program in programs {
            let mut report = self.play(test, &format!("wrong/{}", program.file_name().unwrap().display()));
            assert_eq!(report["verdict"], "wrong_answer", "{}", program.display());
            // On a busy machine the hint comes after the verdict.
            wait_until(|| {
                report = self.pupil.get(&format!("/api/v1{}", report["url"].as_str().unwrap())).is(200).json();
                !report["diagnosis"].is_null()
            });
            assert_eq!(report["diagnosis"]["id"], program.file_stem().unwrap().to_str().unwrap());
        }
    }

    #[track_caller]
    fn assert_is_drawn(&self, report: &Value) {
        assert_has(&self.pupil.page(report["url"].as_str().unwrap()), "data:image/svg+xml");
    }
}

#[test]
#[ignore = "needs python3 and the sandbox"]
fn green_wave_names_each_mistake() {
    let classroom = Classroom::with_example("green-wave");
    assert_eq!(classroom.submit("sample", "33 9\n16 0\n23 3\n")["verdict"], "accepted");
    let report = classroom.submit("sample", "33 9\n12 0\n23 3\n");
    assert_eq!([&report["cases_right"], &report["cases_total"], &report["first_wrong_case"]], [2, 3, 2]);
    classroom.assert_is_drawn(&report);

    classroom.assert_mistakes_are_named("small", 6);
    for test in ["small", "large"] {
        assert_eq!(classroom.play(test, "solve.py")["verdict"], "accepted");
    }
}

#[test]
#[ignore = "needs g++ and the sandbox"]
fn home_and_away_accepts_any_fair_plan() {
    let classroom = Classroom::with_example("home-and-away");
    for fair in ["1 3 2 4 5 3\nimpossible\n1 1 2\n", "\u{feff}1 3 2 4 5 3\r\n\r\nIMPOSSIBLE\r\n2 1 2"] {
        assert_eq!(classroom.submit("sample", fair)["verdict"], "accepted", "{fair:?}");
    }
    for (unfair, case, cause) in [
        ("2 3 2 4 5 3\nimpossible\n1 1 2\n", 1, "Match 1 is booked at club 1."),
        ("1 4 2 4 5 3\nimpossible\n1 1 2\n", 1, "Match 2 must be at club 1 or 3."),
        ("1 3 2 4 5 3\n1 1\n1 1 2\n", 2, "Club 1 has 2 more home matches than away."),
        ("1 3 2 4 5 3\nimpossible\nimpossible\n", 3, "There is a fair plan."),
        ("1 3 2 4 5 3\nimpossible\n2 1 2\ndone\n", 3, "There is more after the last case."),
    ] {
        let report = classroom.submit("sample", unfair);
        assert_eq!([&report["cases_right"], &report["first_wrong_case"]], [2, case], "{unfair:?}");
        assert_has(report["message"].as_str().unwrap(), cause);
        classroom.assert_is_drawn(&report);
    }

    classroom.assert_mistakes_are_named("small", 2);
    for test in ["small", "large"] {
        assert_eq!(classroom.play(test, "solve.cpp")["verdict"], "accepted");
    }

    let strength = classroom.site.run("strength home-and-away");
    assert_has(&strength, "distinct answers");
    assert!(!strength.contains("impossible") && !strength.contains("median"), "{strength}");
}

#[test]
#[ignore = "needs python3 and the sandbox"]
fn the_school_bus_pays_more_for_a_cheaper_plan() {
    let classroom = Classroom::with_example("school-bus");
    for (invalid, cause) in [("2\n5 5\n", "stops twice at home 5"), ("1\n61\n", "There is no home 61")] {
        let report = classroom.submit("village", invalid);
        assert_eq!(report["verdict"], "wrong_answer");
        assert_has(report["message"].as_str().unwrap(), cause);
    }

    let everyone_walks = classroom.submit("village", "0\n");
    assert_eq!(everyone_walks["score"].as_f64(), Some(17160.0));
    let points = everyone_walks["points"].as_f64().unwrap();
    assert!((points - 20.0 * 10343.0 / 17160.0).abs() < 0.01, "{points}");
    classroom.assert_is_drawn(&everyone_walks);

    // Each test's best known cost is the solver's.
    for (test, points) in [("village", 20.0), ("town", 30.0), ("city", 50.0)] {
        assert_eq!(classroom.play(test, "solve.py")["points"].as_f64(), Some(points), "{test}");
    }
}

#[test]
#[ignore = "needs python3, g++ and the sandbox"]
fn each_starter_plays_in_practice_and_in_a_contest() {
    for (language, solver) in [("python", "solve.py"), ("cpp", "solve.cpp")] {
        let site = Site::with("--no-rate-limit");
        site.set_clock("09:00:00");
        site.run(&format!("new lemonade --language {language}"));
        let source = site.folder.path("lemonade");
        let classroom = Classroom::new(site, source);
        assert_eq!(classroom.submit("sample", "7\n6\n")["verdict"], "accepted");
        classroom.assert_mistakes_are_named("small", 2);

        let Classroom { site, pupil, .. } = &classroom;
        site.folder.pipe("contest apply -", FILE.replace("\"monocycle\", \"icosahedron\"", "\"lemonade\"")).ok();
        site.run("contest enroll round --all");
        site.set_clock("10:00:00");
        let first = pupil.take("lemonade", "large");
        assert_eq!(pupil.send(&first, "0\n".repeat(50)).is(201).json()["verdict"], "wrong_answer");
        let second = pupil.take("lemonade", "large");
        assert_ne!(first.input, second.input);
        assert_eq!(
            pupil.send(&second, classroom.output_of(solver, &second.input)).is(201).json()["verdict"],
            "accepted"
        );
    }
}

#[test]
fn new_writes_only_into_an_empty_folder_and_names_the_next_commands() {
    let folder = Folder::new();
    assert_has(&folder.run("new term/first").ok(), "outjudge verify ./term/first ");
    assert_has(&folder.read("term/first/problem.toml"), "solver = \"solve.py\"");

    std::fs::create_dir(folder.path("my problem")).unwrap();
    let ran = Ran::from(folder.command("new --language cpp").arg("my problem").output().unwrap());
    assert_has(&ran.ok(), "outjudge verify './my problem' ");
    assert_has(&folder.read("my problem/problem.toml"), "solver = \"solve.cpp\"");

    folder.write("mine/solve.py", "mine");
    folder.run("new mine").fails(2, "mine is not empty");
    folder.run("new mine/solve.py").fails(2, "cannot use mine/solve.py as a folder");
    assert_eq!(folder.read("mine/solve.py"), "mine");
    assert_eq!(folder.path("mine").read_dir().unwrap().count(), 1);
    assert!(!folder.path("outjudge.db").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn new_leaves_nothing_half_written() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("empty")).unwrap();
    for place in ["empty", "term/first"] {
        // The statement fits in two blocks, and problem.toml does not.
        Ran::from(folder.command_within("-f 2", &format!("new {place}")).output().unwrap()).fails(2, "cannot write");
    }
    assert_eq!(folder.path("empty").read_dir().unwrap().count(), 0);
    assert!(!folder.path("term").exists());
}

#[test]
#[ignore = "needs g++ and the sandbox"]
fn the_monocycle_as_a_folder_grades_like_the_built_in_one() {
    let classroom = Classroom::new(Site::new(), data("monocycle-folder"));
    let folder = &classroom.site.folder;
    let graded_alike = |input: &str, upload: &str| {
        let built_in = folder.grade("monocycle", input, upload);
        let from_folder = folder.grade("monocycle-folder", input, upload);
        for field in ["verdict", "reason", "cases_right", "cases_total", "first_wrong_case"] {
            assert_eq!(from_folder[field], built_in[field], "{field} of {from_folder} and {built_in}");
        }
        // The folder runs the very program. The search for it may find several that fit, or none, but names no other bug.
        let (exact, searched) = (&from_folder["diagnosis"]["id"], &built_in["diagnosis"]["id"]);
        let is_its_topic = searched == "visited_lacks_state" && exact.to_string().contains("visited_lacks");
        let depends_on_style =
            ["visited_lacks", "swapped", "not_cleared"].iter().any(|part| exact.to_string().contains(part));
        assert!(
            searched == exact || is_its_topic || (depends_on_style && searched.is_null()),
            "{searched} for {exact}"
        );
        from_folder
    };
    for input in [classroom.input("small"), generate("monocycle edge --seed 5")] {
        let right = solve("monocycle", &input);
        assert_eq!(graded_alike(&input, &right)["verdict"], "accepted");
        assert_eq!(graded_alike(&input, &right.to_uppercase().replace('\n', "\r\n"))["verdict"], "accepted");
        assert_eq!(graded_alike(&input, &right.replacen("= ", "= 1", 1))["verdict"], "wrong_answer");
        assert_eq!(graded_alike(&input, &right[..right.find("Case #9").unwrap()])["cases_right"], 8);
        assert_eq!(graded_alike(&input, &input)["verdict"], "rejected");

        // The tests have a third implementation, which makes the first eight mistakes.
        let grids = monocycle::grids(&input);
        for mistake in [
            "colour_ignored",
            "turn_changes_colour",
            "ends_facing_north",
            "starts_facing_east",
            "u_turn_in_one_second",
            "cannot_cross_start",
            "stops_at_first_arrival",
            "cases_numbered_from_zero",
        ] {
            assert_eq!(graded_alike(&input, &monocycle::output(&grids, mistake))["diagnosis"]["id"], mistake);
        }
        for mistake in [
            "turns_one_way",
            "visited_lacks_heading",
            "visited_lacks_colour",
            "rows_and_columns_swapped",
            "state_not_cleared",
        ] {
            let upload = classroom.output_of(&format!("wrong/{mistake}.cpp"), &input);
            assert_eq!(graded_alike(&input, &upload)["diagnosis"]["id"], mistake);
        }
    }
}
