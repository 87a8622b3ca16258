//! The first course, and the folders that the project ships.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::browser::Browser;
use crate::support::{Site, assert_has, wait_until};

fn problems_in(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut folders: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

fn files_of(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|file| (file.path().strip_prefix(folder).unwrap().to_owned(), std::fs::read(file.path()).unwrap()))
        .collect()
}

/// One wait has a limit that a slow machine could pass with all twenty.
fn wait_for_course(site: &Site) {
    for number in 1..=20 {
        wait_until(|| site.page("/api/v1/problems").contains(&format!("course-{number:02}")));
    }
}

#[test]
fn each_problem_has_all_its_parts_in_every_language() {
    let problems = problems_in("course");
    assert_eq!(problems.len(), 20);
    for problem in problems {
        let manifest: toml::Table = std::fs::read_to_string(problem.join("problem.toml")).unwrap().parse().unwrap();
        let mistakes = manifest["mistakes"].as_array().unwrap();
        assert!(mistakes.len() >= 2 && manifest.contains_key("starter"), "{problem:?}");
        for language in ["en", "zh-Hant", "zh-Hans"] {
            let mut texts = mistakes.iter().map(|mistake| &mistake["hint"]).chain([&manifest["title"]]);
            assert!(texts.all(|text| text.get(language).is_some()), "{problem:?} {language}");
            let has_page = |kind| problem.join(format!("{kind}.{language}.md")).exists();
            assert!(has_page("statement") && has_page("editorial"), "{problem:?} {language}");
        }
    }
}

#[test]
#[ignore = "needs g++, Python and the sandbox"]
fn every_example_and_course_problem_survives_a_download_and_a_new_import() {
    let (site, other) = (Site::new(), Site::new());
    let sam = site.account("sam", "setter");
    sam.form("/staff/course", &[]).is(303);
    wait_for_course(&site);
    for example in problems_in("examples") {
        assert!(site.folder.command("import --shown").arg(example).output().unwrap().status.success());
    }
    for original in [problems_in("course"), problems_in("examples")].concat() {
        let slug = original.file_name().unwrap().to_str().unwrap();
        other
            .folder
            .write(&format!("{slug}.zip"), sam.get(&format!("/staff/problems/{slug}/folder.zip")).is(200).bytes);
        other.run(&format!("import {slug}.zip --shown"));
        other.run(&format!("export {slug} {slug} --folder"));
        assert!(files_of(&other.folder.path(slug)) == files_of(&original), "{slug}");
        let described = |site: &Site| site.page(&format!("/api/v1/problems/{slug}")).replace(&site.origin, "");
        assert_eq!(described(&other), described(&site));
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_course_is_added_with_one_button_and_solved_in_the_page() {
    let site = Site::with("--no-rate-limit");
    let browser = Browser::new(&site);
    browser.log_in("root", &site.run("user add root --role admin"));
    browser.open("/staff");
    browser.press("Add the first course");
    wait_for_course(&site);
    browser.sees("The course is added");
    browser.press("Log out");
    browser.log_in("ada", &site.run("user add ada"));
    for problem in problems_in("course") {
        browser.open_editor(&format!("/problems/{}", problem.file_name().unwrap().display()));
        browser.write_program(&std::fs::read_to_string(problem.join("solve.py")).unwrap());
        assert_has(&browser.outcome_of("#hand-in"), "10 points");
    }
}
