//! Results by group, awards, names, the reveal and the archive.

use std::collections::BTreeMap;

use crate::support::contest;
use crate::support::contest::start_parity;
use crate::support::{assert_has, package};

const ROOM: &str = "/staff/contests/round";

#[test]
fn results_have_groups_awards_and_unranked_guests() {
    let (site, admin, [ada, bob, cyd, dan, _]) =
        start_parity("awards = ['Gold 1', 'Silver 3']", ["ada", "bob", "cyd", "dan", "eve"]);
    for command in ["add North", "add South", "join North ada dan", "join South bob cyd eve"] {
        site.run(&format!("group {command}"));
    }
    admin.form(ROOM, &[("action", "unofficial"), ("login", "cyd")]).is(303);
    cyd.answer("parity", "hard-01", "NO");
    ada.answer("parity", "01", "YES");
    bob.answer("parity", "01", "YES");
    site.set_clock("10:05:00");
    dan.answer("parity", "01", "YES");
    assert_eq!(
        site.run("contest results round"),
        "rank,login,name,points,solved,penalty_minutes,parity,group,award\n\
         ,cyd,,50,0,0,50,South,\n1,ada,,25,0,0,25,North,Gold\n1,bob,,25,0,0,25,South,Gold\n\
         3,dan,,25,0,0,25,North,Silver\n4,eve,,0,0,0,0,South,\n"
    );
    assert_has(&site.run("contest results round --group north"), "3,dan,,25,0,0,25,North,2,Silver\n");
    site.folder.run("contest results round --group West").fails(2, "West");

    let south = "/contests/round/scoreboard?group=South";
    site.get(south).is(404);
    assert!(!site.page("/api/v1/contests/round/scoreboard").contains("South"));
    let file = contest::parity_file("awards = ['Gold 1']\ngroups = ['South']");
    site.folder.pipe("contest apply -", file).ok();
    assert!(!site.page(south).contains("Gold") && !site.page(south).contains(">ada<"));
    site.set_clock("12:00:00");
    assert_has(&site.page(south), "Gold");
}

#[test]
fn icpc_results_have_minutes_and_tries_after_the_old_columns() {
    let (site, _, [ada]) = start_parity("ranking = 'icpc'", ["ada"]);
    site.set_clock("10:07:00");
    for (test, answer) in [("01", "NO"), ("01", "YES"), ("02", "NO"), ("hard-01", "NO")] {
        ada.answer("parity", test, answer);
    }
    let expected =
        "rank,login,name,points,solved,penalty_minutes,parity,parity minutes,parity tries\n1,ada,,100,1,27,100,7,2\n";
    assert_eq!(site.run("contest results round"), expected);
}

#[test]
fn the_public_sees_only_what_the_director_chose() {
    for (choice, sees_name, sees_login) in
        [("both", true, true), ("names", true, false), ("logins", false, true), ("neither", false, false)]
    {
        let (site, admin, [ada, bob]) = start_parity(&format!("public_names = '{choice}'"), ["id4711", "bob"]);
        admin.form("/staff/users/rename", &[("login", "id4711"), ("name", "Lovelace")]).is(303);
        ada.answer("parity", "01", "YES");
        for path in ["/contests/round/scoreboard", "/api/v1/contests/round/scoreboard"] {
            let seen = |page: String| (page.contains("Lovelace"), page.contains("id4711"));
            assert_eq!([seen(site.page(path)), seen(bob.page(path))], [(sees_name, sees_login); 2], "{choice} {path}");
            assert_eq!([seen(ada.page(path)), seen(admin.page(path))], [(true, true); 2], "{choice} {path}");
        }
    }
}

#[test]
fn the_reveal_goes_from_the_bottom_up_to_the_true_standings() {
    let (site, admin, [ada, bob, cyd]) = start_parity("freeze = '30m'", ["ada", "bob", "cyd"]);
    ada.answer("parity", "01", "YES");
    site.set_clock("11:40:00");
    bob.answer("parity", "hard-01", "NO");
    cyd.answer("parity", "01", "NO");
    admin.get(&format!("{ROOM}/reveal")).is(409);
    site.set_clock("12:00:00");

    // Each stage is its rows in order, with a star on the cursor's.
    let stage = |query: &str| {
        let page = admin.page(&format!("{ROOM}/reveal?{query}"));
        let row = |row: &str| {
            let login = ["ada", "bob", "cyd"].into_iter().find(|login| row.contains(&format!(">{login}<"))).unwrap();
            [login, if row.contains("withheld") { "?" } else { "" }, if row.starts_with("cursor") { "*" } else { "" }]
                .concat()
        };
        page.split("<tr class=\"").skip(1).map(row).collect::<Vec<_>>().join(" ")
    };
    let stages = ["ada bob? cyd?*", "ada bob? cyd*", "ada bob?* cyd", "bob ada* cyd", "bob* ada cyd", "bob* ada cyd"];
    for (step, expected) in stages.into_iter().enumerate() {
        assert_eq!(stage(&format!("step={step}")), expected);
    }
    let caption =
        |step| dom_query::Document::from(admin.page(&format!("{ROOM}/reveal?step={step}"))).select(".caption").text();
    assert!(caption(1).contains('✗') && caption(1).contains("rank 3"), "{}", caption(1));
    assert_has(&caption(3), "50 points");
    assert_eq!(stage("top=2"), stages[2]);
    assert_eq!(site.board()[0], "1 ada 25 0 0");
}

#[test]
fn the_archive_has_all_that_an_appeal_needs() {
    let (site, admin, [ada]) = start_parity("", ["ada"]);
    ada.answer("parity", "02", "YES\r\n");
    ada.post("/api/v1/contests/round/questions", r#"{"text": "=1+1?"}"#).is(201);
    site.run("contest void round parity 02 --reason Unclear");
    site.run("contest archive round round.zip");
    site.folder.run("contest archive round round.zip").fails(2, "cannot write round.zip");
    let files: BTreeMap<_, _> =
        package::unzip(&std::fs::read(site.folder.path("round.zip")).unwrap()).into_iter().collect();

    let upload: Vec<_> = files["uploads.csv"].lines().nth(1).unwrap().rsplit(',').collect();
    assert_eq!(
        [&files[upload[2]], &files[upload[1]], &files[&upload[2].replace(".in", ".ans")]],
        ["5\n", "YES\r\n", "NO\n"]
    );
    assert_has(&files["problems/parity/statement.en.html"], "even?");
    assert_has(&files["questions.csv"], "'=1+1?");
    assert_has(&files["log.csv"], "Reason: Unclear");
    assert_has(&files["results.csv"], "1,ada");
    assert_has(&site.folder.pipe("contest apply -", &files["contest.toml"]).ok(), "updated nothing");
    assert_eq!(package::unzip(&admin.get(&format!("{ROOM}/archive.zip")).is(200).bytes).len(), files.len());
}
