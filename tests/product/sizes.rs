//! What the judge does at many times the usual size.

use crate::support::{Folder, Site, assert_has};

/// Imports the problems `p0`, `p1` and so on. The answer to each of their tests is `yes`.
fn import_library(site: &Site, problems: usize, tests: usize) {
    for problem in 0..problems {
        for test in 0..tests {
            site.folder.write(&format!("library/p{problem}/t{test}.in"), format!("{problem} {test}\n"));
            site.folder.write(&format!("library/p{problem}/t{test}.ans"), "yes\n");
        }
        site.run(&format!("import library/p{problem} --shown"));
    }
}

#[test]
fn a_grid_has_a_bounded_number_of_columns() {
    let site = Site::with("--no-rate-limit");
    import_library(&site, 62, 9);
    let (ada, root) = (site.account("ada", "contestant"), site.account("root", "admin"));
    for problem in 0..62 {
        ada.submit(&format!("p{problem}"), "t0", "yes");
    }
    ada.submit("p0", "t1", "yes");
    let page = root.page("/staff/practice");
    assert_eq!(page.matches("<td class=\"cell\">").count(), 60);
    assert_has(&page, ">2/9<");
    assert_has(&page, "are not shown: 2.");
    assert_has(&root.page("/staff/grid.csv"), "p61/t8");
    assert!(!root.page("/staff/submissions").contains("p61/t8"));
    assert_has(&root.get("/staff/submissions?test=p61").is(404).text(), "t0, t1");
}

#[test]
fn a_large_roster_is_a_job_whose_slips_wait_for_a_closed_tab() {
    let site = Site::new();
    let root = site.log_in("root", &site.run("user add root --role admin"));
    let roster: String = (0..150).map(|number| format!("pupil{number}\n")).collect();
    let action = root.action("/staff/roster", "/staff/roster").replacen("/roster", "/roster/import", 1);
    let started = root.multipart(&action, &[], &[("roster", "all.csv", format!("login\n{roster}").as_bytes())]);
    crate::support::wait_until(|| site.folder.count("SELECT count(*) FROM users") == 151);

    let link = format!("href=\"{}\"", started.header("location"));
    assert_has(&root.page("/staff/users"), &link);
    assert!(!site.account("other", "admin").page("/staff/users").contains(&link));
    assert_eq!(root.after_job(started).matches("class=\"slip\"").count(), 150);
    assert!(!root.page("/staff/users").contains(&link));
}

#[cfg(target_os = "linux")]
#[test]
fn slow_readers_of_one_input_share_one_copy() {
    use std::io::{Read, Write};

    let site = Site::new();
    let input = "0123456789abcde\n".repeat(1_000_000);
    site.folder.write("big/1.in", &input);
    site.folder.write("big/1.ans", "yes\n");
    site.run("import big --shown");
    let ada = site.account("ada", "contestant");
    let token = site.run("user token ada");
    let stall = |_| {
        let mut stream = site.connect();
        let head = format!("Host: x\r\nAuthorization: Bearer {}\r\n\r\n", token.trim());
        write!(stream, "GET /problems/big/tests/1/input HTTP/1.1\r\n{head}").unwrap();
        stream.read_exact(&mut [0; 12]).map(|()| stream).unwrap()
    };
    let _readers: Vec<_> = (0..10).map(stall).collect();
    let open_files = std::fs::read_dir(format!("/proc/{}/fd", site.server.id())).unwrap().flatten();
    let sizes = open_files.filter_map(|file| Some(std::fs::metadata(file.path()).ok()?.len()));
    assert_eq!(sizes.filter(|&size| size == input.len() as u64).count(), 1);
    assert!(ada.input("big", "1") == input);
}

#[test]
fn what_is_deleted_gives_its_space_back() {
    let (site, [ada]) = crate::support::contest::start("", ["ada"]);
    let datasets = || site.folder.count("SELECT count(*) FROM datasets");
    let before = datasets();
    ada.play("monocycle", "small", true);
    site.run("user erase ada --yes");
    assert_eq!(datasets(), before);

    let mut rng = fastrand::Rng::with_seed(1);
    site.folder.write("big/1.in", std::iter::repeat_with(|| rng.alphanumeric()).take(4_000_000).collect::<String>());
    site.folder.write("big/1.ans", "yes\n");
    site.run("import big --shown");
    site.run("problem delete big");
    // An earlier release left inputs behind like this.
    site.account("bob", "contestant");
    site.run("contest enroll round bob");
    site.token_of("bob").take("monocycle", "small");
    site.folder.sql("DELETE FROM attempts; PRAGMA wal_checkpoint(TRUNCATE)");
    let size = || site.folder.path("outjudge.db").metadata().unwrap().len();
    assert!(size() > 3_000_000 && datasets() > before);
    site.run("compact");
    assert!(size() < 2_000_000 && datasets() == before);
    site.run("check");
}

#[test]
fn earlier_revisions_that_nothing_uses_can_be_given_back() {
    let site = Site::new();
    let mut rng = fastrand::Rng::with_seed(2);
    let mut import_another = || {
        site.folder
            .write("big/1.in", std::iter::repeat_with(|| rng.alphanumeric()).take(2_000_000).collect::<String>());
        site.folder.write("big/1.ans", "yes\n");
        site.run("import big --shown --slug big");
    };
    import_another();
    let on_the_first = site.submit("big", "1", "no");
    site.folder.write("big/1.ans", "no\n");
    site.run("import big --shown");
    (0..3).for_each(|_| import_another());
    let size = || site.folder.path("outjudge.db").metadata().unwrap().len();

    site.folder.run("compact").fails(0, "kept 2 earlier revisions");
    let before = size();
    site.folder.run("compact --old-revisions").fails(0, "deleted 2 earlier revisions");
    assert!(size() < before - 2_500_000);
    site.page(on_the_first["url"].as_str().unwrap());
    assert_eq!(site.folder.run("tests rollback big 1 3").code, 2);
    assert_has(&site.run("rejudge big"), "wrong_answer -> accepted");
    site.run("tests rollback big 1 1");
    site.run("check");
}

#[test]
fn the_practice_form_takes_as_many_files_as_it_says() {
    let site = Site::with("--no-rate-limit");
    let names: Vec<_> =
        (0..=200).map(|number| if number == 0 { "small.out".into() } else { format!("x{number}") }).collect();
    let files: Vec<_> = names.iter().map(|name: &String| ("answer", name.as_str(), &b"7"[..])).collect();
    let send = |files| site.multipart("/problems/monocycle/submissions", &[("test", ""), ("text", "")], files);
    send(&files[..200]).is(303);
    assert_has(&send(&files).is(400).text(), "at most 200 files");
}

#[test]
fn a_statement_past_its_limits_is_refused_by_name() {
    let site = Site::new();
    site.folder.write("deep/1.in", "1\n");
    site.folder.write("deep/1.ans", "2\n");
    for statement in [">".repeat(40_000) + " a", "$a$ ".repeat(200_000)] {
        site.folder.write("deep/statement.md", statement);
        site.folder.run("import deep").fails(2, "statement.md: a page may have");
    }
}

#[test]
fn compacting_succeeds_beside_uploads() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    // A server starts a checkpoint of its own only once the log has some megabytes.
    site.folder.sql("CREATE TABLE ballast AS SELECT randomblob(40000000)");
    std::thread::scope(|threads| {
        let compacting = threads.spawn(|| (0..3).for_each(|_| assert_has(&site.run("compact"), "and now has")));
        for answer in (0..).take_while(|_| !compacting.is_finished()) {
            ada.submit("icosahedron", "sample", answer.to_string());
        }
    });
}

#[test]
fn what_the_front_page_lists_of_a_problem_is_short() {
    let folder = Folder::new();
    for (key, most) in [("name", 200), ("source", 1000)] {
        folder.package("parity", &[("problem.yaml", &format!("{key}: {}\n", "x".repeat(most + 1)))]);
        assert_has(&folder.run("import parity --shown").err, "characters at most");
        folder.package("parity", &[("problem.yaml", &format!("{key}: {}\n", "x".repeat(most)))]);
        folder.run("import parity --slug parity").ok();
    }
}

/// Deleting a row looks for those that point to it. Without an index, that reads a table once for each deleted row.
#[test]
fn the_tables_that_grow_with_play_have_an_index_for_all_that_they_point_to() {
    let folder = Folder::new();
    folder.run("settings").ok();
    let unindexed = "SELECT count(*) FROM sqlite_schema m, pragma_foreign_key_list(m.name) f
                     WHERE m.name IN ('submissions', 'attempts', 'past_verdicts', 'spare_inputs', 'fixed_tests', 'tests')
                         AND f.seq = 0 AND f.\"from\" NOT IN (
                             SELECT i.name FROM pragma_index_list(m.name) l, pragma_index_info(l.name) i WHERE i.seqno = 0)";
    assert_eq!(folder.count(unindexed), 0);
}
