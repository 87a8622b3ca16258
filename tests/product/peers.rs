//! Against other people's programs. `.ci/run` installs them.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::{Folder, Site, assert_has};

fn program(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} should name the program")).into()
}

fn random_pair(rng: &mut fastrand::Rng) -> [String; 2] {
    const ALIKE: &[&[&str]] = &[
        &["1", "1.0", "01", "+1", "1.", "1.0001", "0.9", "1.1", "10e-1", "1f", "11"],
        &["0", "-0", "1e-9", ".0", "1e-999", "-", ".", "0,0"],
        &["yes", "YES", "Yes", "ye", "yess", "[es", "{es"],
        &["inf", "INF", "infinity", "nan", "NaN", "1e999", "1E999"],
        &["1000000000", "1000000001", "1e9", "-1000000000", "123456789012345678901234567890"],
    ];
    const SPACES: &[&str] = &[" ", "\n", "  ", "\r\n", "\t", "\x0b", "\x0c", " \n", ""];
    let mut pair = [String::new(), String::new()];
    for piece in 0..rng.usize(..12) {
        let choices = if piece % 2 == 0 { SPACES } else { rng.choice(ALIKE).unwrap() };
        let first = *rng.choice(choices).unwrap();
        pair[0] += first;
        pair[1] += if rng.u8(..5) == 0 { rng.choice(choices).unwrap() } else { first };
    }
    pair
}

#[test]
#[ignore = "needs problemtools"]
fn compare_agrees_with_the_default_validator() {
    let (folder, mut rng, mut accepted) = (Folder::new(), fastrand::Rng::with_seed(8), 0);
    for _ in 0..4000 {
        let [expected, answer] = random_pair(&mut rng);
        folder.write("expected", &expected);
        folder.write("answer", &answer);
        let tolerance = rng.choice([
            "",
            "float_tolerance 1e-3",
            "float_absolute_tolerance 0.1",
            "float_relative_tolerance 0.1",
            "float_absolute_tolerance 1e-8 float_relative_tolerance 1e-6",
        ]);
        let flags = [rng.choice(["", "case_sensitive"]), rng.choice(["", "", "space_change_sensitive"]), tolerance]
            .map(Option::unwrap)
            .join(" ");
        let mut validator = Command::new(program("DEFAULT_VALIDATOR"));
        validator.current_dir(folder.path("")).args(["expected", "expected", "./"]).args(flags.split_whitespace());
        let theirs = validator
            .stdin(std::fs::File::open(folder.path("answer")).unwrap())
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .code()
            .unwrap();
        let ours = folder.run(&format!("compare expected answer {flags}")).code;
        assert_eq!(ours + 42, theirs, "{expected:?} {answer:?} {flags}");
        accepted += usize::from(ours == 0);
    }
    assert!((1000..3500).contains(&accepted), "{accepted}");
}

#[test]
#[ignore = "needs problemtools and g++"]
fn verifyproblem_finds_no_error_in_the_exports() {
    let folder = Folder::new();
    for problem in ["monocycle", "icosahedron"] {
        folder.run(&format!("export {problem} {problem}")).ok();
        let parts = ["-p", "config", "data", "graders", "submissions", "validators"];
        let output = Command::new(program("VERIFYPROBLEM")).arg(folder.path(problem)).args(parts).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stdout), &format!("{problem} tested: 0 errors"));
    }
}

#[test]
#[ignore = "needs problemtools, g++ and Python"]
fn an_exported_checker_works_as_an_output_validator() {
    let folder = Folder::new();
    let manifest = "title = 'Split'\nsolver = 'solve.cpp'\nchecker = 'check.py'\nvalidator = 'valid.py'\n\
        [[tests]]\nname = 'sample'\nfile = 'sample.in'\n\
        [[tests]]\nname = 'main'\npoints = 1\ngenerator = 'gen.py {seed}'\n\
        [[mistakes]]\nid = 'ones'\nprogram = 'ones.cpp'\nhint = 'Add them up.'";
    let checker = "import sys\nwords = open(sys.argv[2], errors='replace').read().split()\n\
        fits = len(words) == 2 and all(word.isascii() and word.isdigit() for word in words)\n\
        print('ok' if fits and sum(map(int, words)) == int(open(sys.argv[1]).read()) else 'wrong')";
    for (name, text) in [
        ("problem.toml", manifest),
        ("statement.en.md", "Write $n$ as a sum of two numbers."),
        ("sample.in", "7\n"),
        // The solver's answer differs from this one, so only the checker can accept it.
        ("sample.ans", "3 4\n"),
        ("gen.py", "import sys\nprint(int(sys.argv[1]) + 10)"),
        // Submissions are in C++, since problemtools wants PyPy for Python.
        (
            "solve.cpp",
            "#include <iostream>\nint main() { long n; std::cin >> n; std::cout << \"1 \" << n - 1 << '\\n'; }",
        ),
        ("ones.cpp", "#include <iostream>\nint main() { std::cout << \"1 1\\n\"; }"),
        ("valid.py", "import re, sys\nassert re.fullmatch('[1-9][0-9]{0,10}\\n', sys.stdin.read())"),
        ("check.py", checker),
    ] {
        folder.write(&format!("source/{name}"), text);
    }
    folder.run("import source --slug split --shown").ok();
    folder.run("export split split").ok();
    let parts = ["-p", "config", "data", "submissions", "validators"];
    let output = Command::new(program("VERIFYPROBLEM")).arg(folder.path("split")).args(parts).output().unwrap();
    let findings = String::from_utf8_lossy(&output.stdout);
    assert_has(&findings, "split tested: 0 errors");
    assert_has(&findings, "ones.cpp");
}

#[test]
#[ignore = "needs pandoc"]
fn pandoc_renders_latex_and_reads_no_other_file() {
    let site = Site::new();
    site.folder.write("private.tex", "classified");
    let statement = format!(
        "\\problemname{{Par}}\\begin{{Input}} Is $n^2$ even? \\end{{Input}} For 30\\%: \\input{{more}} \\illustration{{0.3}}{{even}}{{A pair}} \\input{{{}}}",
        site.folder.path("private.tex").display()
    );
    site.folder.package("parity", &[("statement/problem.sv.tex", &statement), ("statement/even.png", "picture")]);
    site.folder.write("parity/statement/more.tex", "At most nine.");
    site.folder.write("parity/statement/problem.de.tex", "\\begin{tikzpicture}\\end{tikzpicture} \\input{absent}");
    let warnings = site.folder.run("import parity --shown").err;
    for lost in ["tikzpicture", "absent"] {
        assert_has(&warnings, lost);
    }
    let page = site.page("/problems/parity?statement=sv");
    for shown in ["At most", ">Input</h2>", "<msup>", "src=\"/problems/parity/files/even.png\""] {
        assert_has(&page, shown);
    }
    assert!(!page.contains("classified"));
}

#[test]
#[ignore = "needs poppler"]
fn poppler_draws_a_pdf_figure() {
    const SQUARE: &str = "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
        2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
        3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 40 30]/Contents 4 0 R>> endobj\n\
        4 0 obj <</Length 15>> stream\n5 5 20 20 re f\nendstream endobj\ntrailer <</Root 1 0 R>>\n";
    let site = Site::new();
    let page = ("statement/problem.en.md", "# Task\n![A square](square.pdf) ![Torn](torn.pdf)");
    site.folder.package("parity", &[page, ("statement/square.pdf", SQUARE), ("statement/torn.pdf", "%PDF")]);
    assert_has(&site.folder.run("import parity --shown").err, "torn.pdf is not a PDF");
    let drawn = site.get("/problems/parity/files/square.pdf.svg").is(200).text();
    assert!(drawn.contains("viewBox=\"0 0 40 30\"") && drawn.contains("<path"), "{drawn}");
}
