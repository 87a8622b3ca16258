//! Groups, and what their teachers may and may not do.

use crate::support::programs::{differences, sums};
use crate::support::school::School;
use crate::support::{Client, Reply, Site, assert_has, contest, wait_until};

fn import_roster(teacher: &Client, group: &str, roster: &str) -> Reply {
    teacher.multipart("/staff/roster/import", &[("group", group)], &[("roster", "class.csv", roster.as_bytes())])
}

#[test]
fn a_rosters_columns_make_groups_however_they_are_typed() {
    let site = Site::new();
    let roster = "學號,姓名,班級,Group\n1,甲,9A,\n2,乙,９ａ,\"Chess, Go\"\n3,丙,七年 1 班,\n4,丁,,\n";
    let imported = site.folder.pipe("user import -", roster);
    assert_has(&imported.err, "Groups: 9A (2), Chess (1), Go (1), 七年 1 班 (1). Rows that name no group: 1.");
    site.folder.pipe("user import - --group Year9", roster).ok();
    assert_eq!(site.run("group marks 9a"), "login,name,total\n1,甲,0\n2,乙,0\n");
    assert_eq!(site.run("group marks Year9").lines().count(), 5);

    site.folder.run("group rename Go chess").fails(2, "There is a group “Chess” already");
    site.folder.run("group join 9C 1").fails(2, "The groups are: 9A, Chess");
    site.run("group archive 9A");
    site.folder.pipe("user import -", roster).fails(2, "9A is archived");
    site.run("group rename 9A 9A-2026");
    site.folder.pipe("user import -", roster).ok();
    assert_eq!(site.run("group marks 9A"), site.run("group marks 9A-2026"));
}

#[test]
fn a_teacher_gains_no_power_over_an_account_that_exists() {
    let School { site, lin, .. } = School::new();
    site.run("user add sam --role setter");
    site.run("group join 9A wu sam");
    for login in ["cy", "wu", "sam"] {
        let refused = import_roster(&lin, "9A", &format!("login,name\nnew,New\n{login},Mine\n")).is(200);
        assert_has(&refused.text(), "is not one of your pupils");
        assert!(!refused.text().contains("Cy Young"));
        for path in ["/staff/users/password", "/staff/users/unlock", "/staff/users/rename"] {
            lin.form(path, &[("login", login), ("name", "Mine")]).is(403);
        }
        lin.form("/staff/groups/1/people", &[("action", "join"), ("logins", login)]).is(403);
    }
    assert_has(&import_roster(&lin, "9A", "login,name,class\nnew,New,9B\n").text(), "You do not teach");
    lin.form("/staff/groups/1/people", &[("action", "teach"), ("login", "ada")]).is(403);
    lin.form("/staff/users/password", &[]).is(403);

    assert_has(&import_roster(&lin, "9A", "login,name\nnew,New\nada,Ada Byron\n").is(200).text(), "1 new");
    import_roster(&site.account("root", "admin"), "9B", "login\nother\n").is(200);
    let slips = lin.form("/staff/users/password", &[("group", "1")]).is(200).text();
    assert!(slips.contains("<dd>new</dd>") && !slips.contains("other"), "{slips}");
    assert_has(&slips, &format!("{}<wbr>/login", site.origin));

    lin.form("/staff/groups/1/people", &[("action", "archive")]).is(303);
    lin.form("/staff/users/password", &[("login", "ada")]).is(403);
    lin.form("/staff/groups/1/people", &[("action", "restore")]).is(403);
    assert_has(&lin.page("/staff/groups/1/marks"), "Ada Byron");
}

#[test]
fn a_teacher_sees_a_shared_pupils_work_only_in_their_own_rounds() {
    let school = School::new();
    let School { site, lin, wu, ada, cy, .. } = &school;
    site.run("group join 9B ada");
    school.set("a", "sum", "groups = ['9A']").ok();
    school.set("both", "sum", "groups = ['9A', '9B']").ok();
    let url = |report: serde_json::Value| report["url"].as_str().unwrap().to_owned();
    for (upload, statuses) in [
        (url(ada.hand_in("a", "main", false)), [200, 403]),
        (url(ada.hand_in("both", "main", false)), [200, 200]),
        (url(cy.hand_in("both", "main", false)), [403, 200]),
        (url(ada.submit("sum", "main", "1")), [200, 200]),
        (url(cy.submit("sum", "main", "1")), [403, 200]),
    ] {
        assert_eq!([lin, wu].map(|teacher| teacher.get(&upload).status), statuses, "{upload}");
        let is_listed = [lin, wu].map(|teacher| teacher.page("/staff/submissions").contains(&upload));
        assert_eq!(is_listed, statuses.map(|status| status == 200), "{upload}");
    }
    assert_has(&lin.page("/staff/submissions?login=da+ki"), "Ada King");
    lin.get("/staff/submissions?login=cy").is(404);
    wu.get("/contests/a").is(404);
    assert!(!wu.get("/contests/typo").text().contains("both"));
    for page in ["/staff/contests/both", "/staff/contests/both/results.csv", "/contests/both/scoreboard"] {
        lin.get(page).is(403);
    }
    let extend =
        |login| lin.form("/staff/contests/both", &[("action", "extend"), ("time", "1h"), ("login", login)]).status;
    assert_eq!(["bob", "cy", ""].map(extend), [303, 403, 403]);
}

#[test]
fn a_hidden_problem_is_a_teachers_only_once_their_group_has_it() {
    let school = School::new();
    let School { site, lin, wu, ada, cy, .. } = &school;
    site.run("problem hide sum");
    let set = |teacher: &Client, group: &str| {
        let when = [("timezone", "UTC"), ("end", "2027-01-10T09:00")];
        teacher.form(
            "/staff/round",
            &[&when[..], &[("kind", "homework"), ("title", "T"), ("problems", "sum"), ("groups", group)]].concat(),
        )
    };
    assert_has(&set(lin, "9A").is(400).text(), "There is no problem");
    school.set("a", "sum", "groups = ['9A']").ok();
    assert_has(&lin.page("/contests/a/problems/sum"), "Add");
    ada.hand_in("a", "main", true);
    assert_eq!([set(lin, "9A"), set(lin, "9B"), set(wu, "9B")].map(|reply| reply.status), [303, 403, 400]);

    site.set_clock("2027-01-20T09:00:00Z");
    cy.get("/problems/sum").is(404);
    site.run("problem show sum");
    site.run("problem hide sum");
    lin.form("/staff/contests/a", &[("action", "extend"), ("time", "30d"), ("login", "")]).is(403);
}

#[test]
fn a_teachers_contest_is_for_her_group_and_closes_practice_for_all() {
    let School { site, lin, wu, ada, cy, .. } = School::new();
    let quiz = |teacher: &Client, slug: &str, group: &str| {
        let when = [("start", "2027-01-09T09:00Z"), ("duration", "1h"), ("problems", "sum")];
        teacher.form("/staff/round", &[&when[..], &[("slug", slug), ("title", "Quiz"), ("groups", group)]].concat())
    };
    site.folder.pipe("contest apply -", format!("{}groups = ['9A']", contest::FILE)).ok();
    assert_eq!(
        [quiz(&lin, "quiz", ""), quiz(&lin, "quiz", "9A"), quiz(&wu, "quiz", "9B"), quiz(&lin, "round", "9A")]
            .map(|reply| reply.status),
        [400, 303, 409, 409]
    );
    assert_eq!([&ada, &cy].map(|pupil| pupil.get("/problems/sum/tests/main/input").status), [403, 403]);
    assert_eq!([&ada, &cy].map(|pupil| pupil.page("/").contains("Quiz")), [true, false]);
    ada.hand_in("quiz", "more", true);
    assert_eq!(site.run("group marks 9A"), "login,name,quiz,round,total\nada,Ada King,50,,50\nbob,Bob Ross,0,,0\n");

    site.folder.pipe("contest apply -", contest::FILE.replace("round", "quiz")).fails(2, "a teacher has set");
    lin.get("/staff/contests/round").is(200);
    lin.form("/staff/contests/round", &[("action", "extend"), ("time", "300d"), ("login", "")]).is(403);
    site.run("contest enroll round cy");
    lin.get("/staff/contests/round").is(403);
}

#[test]
fn those_who_need_help_come_first() {
    let school = School::new();
    let School { site, lin, ada, bob, cy, .. } = &school;
    school.set("a", "sum", "groups = ['9A']").ok();
    site.folder.pipe("user import - --group 9A", "login,name\ndan,Dan Absent\neve,Eve Locked\n").ok();
    (0..10).for_each(|_| drop(site.try_login("eve", "a guess")));
    ada.submit("sum", "main", sums(&ada.input("sum", "main")));
    (0..3).for_each(|_| drop(ada.hand_in("a", "main", false)));
    cy.submit("sum", "main", differences(&cy.input("sum", "main")));
    bob.submit("sum", "main", bob.input("sum", "main"));
    bob.submit("sum", "main", "");
    let help = || lin.page("/staff/groups/1").split("</section>").next().unwrap().to_owned();
    wait_until(|| help().contains("Still stuck on this: 1"));
    let page = help();
    let places =
        ["Eve Locked", "2 not graded", "3 wrong", "Dan Absent", "Mind the"].map(|part| page.find(part).expect(part));
    assert!(places.is_sorted() && !page.contains("Cy Young"), "{page}");

    ada.hand_in("a", "main", true);
    lin.form("/staff/users/unlock", &[("login", "eve")]).is(303);
    assert!(["Ada King", "Too many wrong", "Mind the"].iter().all(|part| !help().contains(part)));
    let answer = sums(&ada.input("sum", "main"));
    let files = [("answer", "main.txt", answer.as_bytes()), ("answer", "mroe.txt", answer.as_bytes())];
    ada.multipart("/problems/sum/submissions", &[], &files).is(303);
    assert_has(&help(), "Files set aside: 1");
    site.folder.run("group archive 9A").fails(2, "“Sheet a” is open until 2027-01-09 12:00:00 UTC");
    assert_has(&site.page("/problems/sum"), "nothing that you upload here counts");
    assert_has(&ada.page("/problems/sum"), "/contests/a/problems/sum");
}

#[test]
fn a_board_is_for_entrants_their_teachers_and_staff_unless_it_is_made_public() {
    let School { site, lin, wu, ada, cy, .. } = School::new();
    let setter = site.account("sam", "setter");
    let file = "slug = 'cup'\ntitle = 'Cup'\nstart = '2027-01-09T09:00:00Z'\nduration = '1h'\nproblems = 'sum'\n";
    site.folder.pipe("contest apply -", file).ok();
    site.run("contest enroll cup ada");
    let statuses = || {
        [&*site, &cy, &wu, &ada, &lin, &setter].map(|reader| {
            let page = reader.get("/contests/cup/scoreboard");
            assert_eq!(reader.get("/api/v1/contests/cup/scoreboard").status, page.status);
            assert_eq!(page.text().contains("Ada King") && page.text().contains("class=\"board\""), page.status == 200);
            assert_eq!(reader.page("/contests/cup").contains("/contests/cup/scoreboard"), page.status == 200);
            page.status
        })
    };
    assert_eq!(statuses(), [401, 403, 403, 200, 200, 200]);
    site.folder.pipe("contest apply -", format!("{file}scoreboard = 'public'")).ok();
    assert_eq!(statuses(), [200; 6]);
}

#[test]
fn a_pupil_who_changes_class_keeps_her_marks_and_owes_nothing_that_had_closed() {
    let school = School::new();
    school.set("a", "sum", "groups = '9A'").ok();
    school.set("b", "sum", "groups = '9B'").ok();
    let School { site, lin, wu, ada, .. } = school;
    let marks = |group: &str| site.run(&format!("group marks {group}")).lines().collect::<Vec<_>>().join(" ");
    let result = ada.hand_in("a", "main", true)["url"].as_str().unwrap().to_owned();
    site.set_clock("13:00:00");
    site.run("group leave 9A ada");
    site.run("group join 9B ada");
    assert_eq!(marks("9A"), "login,name,a,total,left bob,Bob Ross,0,0, ada,Ada King,100,100,2027-01-09 13:00:00 UTC");
    assert_eq!(marks("9B"), "login,name,b,total ada,Ada King,,0 cy,Cy Young,0,0");
    assert_has(&lin.page("/staff/groups/1/marks"), "Has left");
    assert_has(&lin.page("/staff/groups/1/marks/1/1"), &result);
    assert!(!ada.page("/").contains("Sheet"));
    ada.get("/contests/a").is(404);

    // With a due date of her own, the old work is hers after all.
    wu.form("/staff/groups/2/marks/2/1/due", &[("due", "2027-01-10 12:00")]).is(303);
    assert_has(&marks("9B"), "ada,Ada King,0,0");
    site.run("group join 9A ada");
    assert_eq!(marks("9A"), "login,name,a,total ada,Ada King,100,100 bob,Bob Ross,0,0");
    ada.get("/contests/a").is(200);
}
