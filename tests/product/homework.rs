//! Homework and the gradebook.

use calamine::{Reader, Xlsx};

use crate::support::browser::Browser;
use crate::support::form_trial::{FormTrial, Mistake};
use crate::support::programs::sums;
use crate::support::school::School;
use crate::support::{Client, Site, assert_has, contest};

#[test]
fn late_work_earns_its_share_wherever_points_are_shown() {
    let school = School::new();
    let School { site, lin, ada, bob, .. } = &school;
    school
        .set("a", "sum", "groups = ['9A']\nlate = '48h'\nlate_credit = 0.5\ndescription = 'Use $n$ <script>x</script>'")
        .ok();
    assert_eq!(ada.hand_in("a", "more", true)["points"], 50);
    site.set_clock("12:00:00");
    assert_eq!(ada.hand_in("a", "main", true)["points"], 50);
    assert_eq!(bob.hand_in("a", "main", true)["points"], 50);
    assert_eq!(site.run("group marks 9A"), "login,name,a,total\nada,Ada King,100,100\nbob,Bob Ross,50,50\n");
    assert_has(&ada.page("/"), "100 / 150");
    assert_has(&bob.page("/contests/a/problems/sum"), "You have 50");
    let page = ada.page("/contests/a");
    assert!(page.contains("You have 100") && page.contains("<mi>n</mi>") && !page.contains("<script>x"), "{page}");

    let move_due_date = |due| lin.form("/staff/groups/1/marks/1/2/due", &[("due", due)]).status;
    assert_eq!(["2027-01-09T11:00", "2027-01-09T13:00"].map(move_due_date), [400, 303]);
    assert_has(&site.run("group marks 9A"), "bob,Bob Ross,100,100");
    assert_eq!(lin.page("/staff/groups/1/marks").matches("<td class=\"late\"").count(), 1);

    site.set_clock("2027-01-11T12:00:00Z");
    let take = "/api/v1/contests/a/problems/sum/tests/more/attempts";
    assert_eq!([ada, bob].map(|pupil| pupil.post(take, "").status), [403, 201]);
}

#[test]
fn homework_is_for_its_groups_and_leaves_practice_open() {
    let school = School::new();
    let School { site, ada, cy, .. } = &school;
    site.folder.package("parity", &[]);
    site.run("import parity --shown");
    school.set("a", "sum", "groups = ['9A']").ok();
    assert_eq!([site.get("/contests/a"), cy.get("/contests/a")].map(|reply| reply.status), [401, 404]);
    assert!(!cy.page("/").contains("Sheet a"));
    ada.get("/api/v1/contests/a/scoreboard").is(403);
    assert_eq!(ada.hand_in("a", "main", false)["first_wrong_case"], 1);
    assert_eq!(ada.submit("sum", "main", sums(&ada.input("sum", "main")))["verdict"], "accepted");
    let (_, input) = ada.take_sum("a", "main");
    site.post("/api/v1/problems/sum/solve", input.replace('\n', "\r\n")).is(403);
    site.post("/api/v1/problems/sum/solve", "1\n2 3\n").is(403);

    school.set("a", "parity, sum", "groups = ['9A']\nattempts = 5").ok();
    ada.post("/api/v1/contests/a/problems/parity/tests/01/attempts", "").is(201);
    school.set("a", "parity", "groups = ['9A']").fails(2, "none that has opened can be taken away");

    site.run("group join 9A cy");
    cy.hand_in("a", "more", true);
    site.run("group leave 9A cy");
    cy.get("/contests/a").is(404);
    assert_has(&cy.page("/account"), "Sheet a: Sum / more");
    site.run("group join 9A cy");
    site.run("user disable cy");
    assert_has(&site.run("group marks 9A"), "cy,Cy Young,50,50");

    site.folder.pipe("contest apply -", contest::FILE.replace("monocycle", "sum")).ok();
    site.set_clock("10:00:00");
    assert_eq!(ada.hand_in("a", "main", true)["verdict"], "accepted", "a personal input is in no other round");
}

#[test]
fn no_edit_changes_marks_by_the_way() {
    let school = School::new();
    let School { site, wu, ada, cy, .. } = &school;
    let late = "late = '48h'\nlate_credit = 0.5";
    school.set("a", "sum", &format!("groups = ['9A', '9B']\n{late}")).ok();
    site.set_clock("12:00:00");
    ada.hand_in("a", "more", true);
    cy.hand_in("a", "more", true);
    school.set("a", "sum", "groups = ['9A', '9B']").fails(2, "would count in full");

    site.set_clock("2027-01-12T09:00:00Z");
    site.run("group archive 9B");
    for groups in ["'9A', '9B'", "'9A'"] {
        school.set("a", "sum", &format!("groups = [{groups}]\n{late}")).ok();
        assert_has(&site.run("group marks 9B"), "cy,Cy Young,25,25");
    }
    wu.get(cy.submit("sum", "main", "1")["url"].as_str().unwrap()).is(403);

    site.account("root", "admin").form("/staff/contests/a", &[("action", "strike"), ("login", "ada")]).is(303);
    site.run("group leave 9A ada");
    site.run("group join 9A ada");
    assert_has(&site.run("group marks 9A"), "ada,Ada King,,0");
}

#[test]
fn a_late_objective_lowers_nobodys_mark() {
    let school = School::new();
    let School { site, ada, bob, .. } = &school;
    let manifest =
        "title = 'Most'\nchecker = 'check.sh'\n[[tests]]\nname = 't'\npoints = 100\nfile = 't.in'\nscoring = 'highest'";
    let checker = "read n < \"$2\"; case $n in ''|*[!0-9]*) echo wrong no number;; *) echo score $n;; esac";
    site.folder.write_all("most", &[("problem.toml", manifest), ("t.in", "go\n"), ("check.sh", checker)]);
    site.run("import most --shown");
    school.set("a", "most", "groups = ['9A']\nlate = '48h'\nlate_credit = 0.5").ok();
    let send = |pupil: &Client, number: &str| {
        let attempt = pupil.post("/api/v1/contests/a/problems/most/tests/t/attempts", "").json();
        pupil.post(&format!("/api/v1/attempts/{}/submissions", attempt["id"].as_str().unwrap()), number).json()
    };
    send(ada, "10");
    site.set_clock("12:00:00");
    assert_eq!([send(bob, "100"), send(ada, "50")].map(|report| report["points"].clone()), [50, 50]);
    assert_eq!(site.run("group marks 9A"), "login,name,a,total\nada,Ada King,100,100\nbob,Bob Ross,50,50\n");
    assert_has(&ada.page("/"), "100 / 100");

    site.run("contest delete a --with-uploads");
    site.set_clock("10:00:00");
    school.set("a", "most", "groups = ['9A']").ok();
    send(ada, "10");
    site.run("contest extend a 1h bob");
    site.set_clock("12:30:00");
    send(bob, "100");
    assert_eq!(site.run("group marks 9A"), "login,name,a,total\nada,Ada King,100,100\nbob,Bob Ross,100,100\n");
}

#[test]
fn a_large_gradebook_is_small_and_its_exports_equal_it() {
    let school = School::new();
    let School { site, lin, ada, .. } = &school;
    let pupils: String =
        (3..=40).map(|number| format!("s11200{number:02},=Pupil with a long name {number}\n")).collect();
    site.folder.pipe("user import - --group 9A", format!("login,name\n{pupils}")).ok();
    for week in 1..=30 {
        school.set(&format!("class-9a-week-{week}"), "sum", "groups = ['9A']").ok();
    }
    ada.hand_in("class-9a-week-2", "more", true);
    let assess = |points, reason| {
        lin.form("/staff/groups/1/marks/1/1", &[("points", points), ("reason", reason), ("comment", "<b>Good</b>")])
            .status
    };
    assert_eq!([assess("ten", "Ill"), assess("12.5", " "), assess("１２.５", "Was ill")], [400, 400, 303]);
    let own = ada.page("/contests/class-9a-week-1");
    assert!(
        own.contains("Your mark is 12.5")
            && own.contains("Good")
            && !own.contains("<b>Good")
            && !own.contains("Was ill")
    );

    let page = lin.page("/staff/groups/1/marks");
    assert!(page.len() < 200_000, "{} bytes", page.len());
    let number_in = |cell: &str| cell.split(['<', '>']).find(|part| part.parse::<f64>().is_ok()).unwrap().to_owned();
    let shown: Vec<Vec<String>> =
        page.split("<th scope=\"row\">").skip(1).map(|row| row.split("<td").skip(1).map(number_in).collect()).collect();
    assert_eq!((shown.len(), &shown[0][..3], &*shown[0][30]), (40, &["12.5", "50", "0"].map(String::from)[..], "62.5"));

    let csv = lin.page("/staff/groups/1/marks.csv");
    assert_eq!(csv.trim_start_matches('\u{feff}'), site.run("group marks 9A"));
    let in_csv: Vec<Vec<&str>> = csv.lines().skip(1).map(|line| line.split(',').skip(2).collect()).collect();
    assert_eq!(in_csv, shown);
    let mut workbook = Xlsx::new(std::io::Cursor::new(lin.get("/staff/groups/1/marks.xlsx").is(200).bytes)).unwrap();
    let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
    let rows: Vec<Vec<String>> =
        sheet.rows().skip(1).map(|row| row.iter().map(ToString::to_string).collect()).collect();
    assert_eq!(rows.iter().map(|row| &row[2..]).collect::<Vec<_>>(), shown);
    assert_eq!(rows[2][1], "=Pupil with a long name 3");
}

/// A browser's field for a date takes keys in the order of its own locale, so its value is set instead.
fn pick_time(browser: &Browser, field: &str, time: &str) {
    browser.run_script(&format!("document.querySelector('[name={field}]').value = '{time}'"));
}

fn save_homework(teacher: &Browser, title: &str, due: &str) {
    teacher.fill_round(&[], &[("title", title), ("timezone", "UTC")]);
    pick_time(teacher, "end", due);
    teacher.double_click("#form button:not([type=button], #summarise)");
    teacher.sees(&format!("“{title}” is saved"));
}

fn hand_in(pupil: &Browser, title: &str, test: &str) {
    pupil.open("/");
    pupil.press(title);
    pupil.press("Sum");
    pupil.click_through(&format!("[data-take={test}]"));
    pupil.answer_on_card(test, sums);
    pupil.sees("Accepted");
}

fn logged_in(site: &Site, login: &str) -> Browser {
    let browser = Browser::new(site);
    browser.log_in(login, &site.run(&format!("user password {login}")));
    browser
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn two_teachers_play_two_weeks_with_one_problem() {
    let School { site, bob, cy, .. } = School::new();
    let [lin, wu, ada] = ["lin", "wu", "ada"].map(|login| logged_in(&site, login));
    for (teacher, group, title) in [(&lin, "9A", "Week 1"), (&wu, "9B", "Sums")] {
        teacher.press("Teaching");
        teacher.press("People");
        teacher.press(group);
        teacher.press("Set homework");
        teacher.fill_round(&["sum"], &[("late", "2d"), ("late_credit", if group == "9A" { "50%" } else { "0.8" })]);
        save_homework(teacher, title, "2027-01-15T18:00");
    }
    hand_in(&ada, "Week 1", "main");
    bob.hand_in("9a-week-1", "more", true);
    cy.hand_in("9b-sums", "more", true);

    site.set_clock("2027-01-16T09:00:00Z");
    hand_in(&ada, "Week 1", "more");
    cy.hand_in("9b-sums", "main", true);
    lin.open("/staff/contests");
    lin.press("Copy");
    save_homework(&lin, "Week 2", "2027-01-22T18:00");

    // Dan joins when even late work on the first week is no longer taken, and is given time for it.
    site.set_clock("2027-01-19T09:00:00Z");
    lin.open("/staff/groups/1/people");
    lin.enter("#add [name=login]", "dan");
    lin.enter("#add [name=name]", "Dan Late");
    lin.click_through("#add button");
    let dan = site.log_in("dan", &lin.text(".password"));
    lin.open("/staff/groups/1/marks");
    lin.click_through(".gradebook tbody tr:nth-child(3) td a");
    pick_time(&lin, "due", "2027-01-21T18:00");
    lin.click_through("#due button");
    dan.hand_in("9a-week-1", "main", true);
    dan.hand_in("9a-week-2", "more", true);
    hand_in(&ada, "Week 2", "main");

    site.set_clock("2027-01-22T19:00:00Z");
    bob.hand_in("9a-week-2", "main", true);
    lin.press("Gradebook");
    lin.click_through(".gradebook tbody tr:first-child td:nth-of-type(2) a");
    FormTrial {
        form: "#assess",
        fields: &[("points", "120"), ("reason", "Showed the rest in class"), ("comment", "Well explained")],
        button: "button",
        mistake: Some(Mistake { field: "points", value: "12O", refusal: ["is not a mark", "不是分數"] }),
        success: ["are saved", "已儲存"],
        ..FormTrial::default()
    }
    .run(&lin);
    ada.open("/");
    ada.sees("Your teacher has commented");
    ada.press("Week 2");
    ada.sees("Your mark is 120.\nWell explained");

    // Ada has 100 + 50 / 2 and then 120 by hand. Bob has 50 and then 100 / 2. Dan has 100 and 50. Cy has 50 + 100 × 0.8.
    lin.press("Gradebook");
    let rows = |teacher: &Browser| teacher.text(".gradebook tbody").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(rows(&lin), "Ada King ada 125◷ 120✎❝ 245 Bob Ross bob 50 50◷ 100 Dan Late dan 100 50 150");
    wu.press("Gradebook 9B");
    assert_eq!(rows(&wu), "Cy Young cy 130◷ 130");
    wu.open("/staff/groups/1/marks");
    wu.sees("only for their own groups");
}

#[test]
fn the_form_shows_the_due_date_in_force_and_the_typed_one_holds() {
    let school = School::new();
    let School { site, lin, .. } = &school;
    school.set("a", "sum", "groups = ['9A']\ntimezone = 'UTC'").ok();
    site.run("contest extend a 2d");
    let open = || lin.open_form("/staff/round?edit=a", "#form");
    open().submit(&[("title", "Sums")]);
    assert_eq!(open().value("end"), "2027-01-11T12:00");
    assert_has(&open().submit(&[("end", "2027-01-22T12:00")]), "2027-01-22 12:00");
    assert_eq!(open().value("end"), "2027-01-22T12:00");
}

#[test]
fn a_teacher_of_shared_homework_still_opens_the_work_of_a_pupil_who_has_left() {
    let school = School::new();
    let School { site, lin, wu, ada, .. } = &school;
    school.set("a", "sum", "groups = ['9A', '9B']").ok();
    let result = ada.hand_in("a", "main", true)["url"].take();
    site.run("group leave 9A ada");
    assert_eq!([lin, wu].map(|teacher| teacher.get(result.as_str().unwrap()).status), [200, 403]);
}

#[test]
fn a_teacher_logs_in_to_her_own_pages() {
    let School { site, .. } = School::new();
    for (login, next, expected) in [("lin", "", "/staff"), ("lin", "/account", "/account"), ("ada", "", "/")] {
        let password = site.run(&format!("user password {login}"));
        let fields = [("login", login), ("password", password.trim()), ("next", next)];
        assert_eq!(site.form("/login", &fields).location(), expected);
    }
}

#[test]
fn the_form_of_a_contest_names_a_hidden_problem_that_was_homework() {
    let school = School::new();
    school.site.run("problem hide sum");
    let admin = school.site.account("root", "admin");
    let summary = || {
        let fields = [
            ("title", "T"),
            ("problems", "sum"),
            ("start", "2027-01-20T10:00"),
            ("timezone", "UTC"),
            ("duration", "1h"),
        ];
        admin.form("/staff/round/summary", &fields).is(200).text()
    };
    assert!(!summary().contains("Another round has had"));
    school.set("sheet", "sum", "groups = '9A'").ok();
    assert_has(&summary(), "Another round has had");
}
