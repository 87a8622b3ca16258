//! Programs in many styles print the same in the page as under CPython.

use std::path::Path;
use std::process::Command;

use crate::support::browser::Browser;
use crate::support::{Folder, Site, data_text};

/// Each program follows a line `#### PROBLEM: STYLE`.
fn programs(all: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    all.split("#### ").skip(1).map(|part| {
        let (heading, source) = part.split_once('\n').unwrap();
        let (problem, style) = heading.split_once(": ").unwrap();
        (problem, style, source)
    })
}

/// The page drops the prompts of `input()`, so they are dropped here too.
fn under_cpython(source: &str, input: &[u8]) -> Vec<u8> {
    const START: &str = "import builtins, runpy\nask = input\nbuiltins.input = lambda prompt='': ask()\n\
        runpy.run_path('main.py', run_name='__main__')";
    let folder = Folder::new();
    folder.write("main.py", source);
    folder.write("input", input);
    let mut python = Command::new("python3");
    python.args(["-X", "utf8", "-c", START]).current_dir(folder.path(""));
    let ran = python.stdin(std::fs::File::open(folder.path("input")).unwrap()).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    ran.stdout
}

/// Plain folders, each answered by its first program.
fn import_plain_folders(site: &Site, all: &str) {
    let mut rng = fastrand::Rng::with_seed(26);
    let heights: Vec<_> = (0..5000).map(|_| rng.u64(..1_000_000_000).to_string()).collect();
    let inputs = [
        ("frog", "5\n10 30 40 20 3000000000\n".to_owned()),
        ("frog", format!("{}\n{}\n", heights.len(), heights.join(" "))),
        ("words", "3\nthe cat 和 the dog\n小明 和 小華\nÉcole école THE\n".to_owned()),
        ("numbers", "30 7\n".to_owned()),
        ("numbers", "200 97\n".to_owned()),
    ];
    for (index, (problem, input)) in inputs.iter().enumerate() {
        let (.., source) = programs(all).find(|program| program.0 == *problem).unwrap();
        site.folder.write(&format!("course/{problem}/{index}.in"), input);
        site.folder.write(&format!("course/{problem}/{index}.ans"), under_cpython(source, input.as_bytes()));
    }
    site.run("import course --shown");
}

#[test]
#[ignore = "needs Chromium, chromedriver, Python and a build with Node.js"]
fn thirty_programs_print_what_they_do_under_cpython() {
    let all = data_text("python-programs.txt");
    let site = Site::with("--no-rate-limit");
    import_plain_folders(&site, &all);
    for example in ["star-badge", "green-wave", "school-bus"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(example);
        assert!(site.folder.command("import --shown").arg(folder).output().unwrap().status.success());
    }
    for slow in ["monocycle large", "icosahedron large", "icosahedron far"] {
        site.run(&format!("tests retire {slow}"));
    }
    let browser = Browser::new(&site).on_a_school_network();
    let mut open = "";
    let mut compared = 0;
    for (problem, style, source) in programs(&all) {
        // One interpreter runs all programs of a problem, so what one leaves behind would show in the next.
        if std::mem::replace(&mut open, problem) != problem {
            browser.open_editor(&format!("/problems/{problem}"));
        }
        browser.write_program(source);
        let outcome = browser.outcome_of("#hand-in");
        let others =
            browser.run_script("return document.querySelectorAll('#outcomes .head .badge:not(.accepted)').length");
        assert_eq!(others, 0, "{style}: {outcome}");
        let last = browser.property(".outcome:last-child .aside a", "pathname");
        let result = site.page(&last);
        let link = result.split('"').find(|part| part.starts_with("/submissions/"));
        let upload = if last.starts_with("/batches/") { link.unwrap() } else { &last };
        let expected = under_cpython(source, &site.get(&format!("{upload}/input")).bytes);
        assert_eq!(site.page(&format!("{upload}/answer")), String::from_utf8(expected).unwrap(), "{style}");
        compared += 1;
    }
    assert!(compared >= 30);
}
