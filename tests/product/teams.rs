//! Teams: one entrant whose members keep their own logins.

use serde_json::json;

use crate::support::browser::Browser;
use crate::support::programs::{start_round, sums};
use crate::support::school::School;
use crate::support::{Client, Site, assert_has, scored};

fn owls_and_cy(rules: &str) -> (Site, [Client; 3]) {
    let site = Site::with("--no-rate-limit");
    site.folder.sum_problem("", "", &[]);
    let clients = start_round(&site, &format!("teams = true\n{rules}"), ["ada", "bob", "cy"]);
    site.run("contest team round Owls ada bob");
    (site, clients)
}

#[test]
fn members_share_an_attempt_its_tries_and_one_row() {
    let (site, [ada, bob, cy]) = owls_and_cy("attempts = 2");
    let [first, second] = std::thread::scope(|scope| {
        [&ada, &bob].map(|member| scope.spawn(|| member.take_sum("round", "main"))).map(|taking| taking.join().unwrap())
    });
    assert_eq!(first, second);
    cy.get(&format!("/attempts/{}/input", first.0)).is(403);
    cy.post(&format!("/api/v1/attempts/{}/submissions", first.0), sums(&first.1)).is(403);

    let wrong = ada.hand_in("round", "main", false)["url"].as_str().unwrap().to_owned();
    assert_has(&bob.page(&wrong), "sent by ada");
    cy.get(&wrong).is(403);
    assert_eq!(bob.hand_in("round", "main", true)["points"], 100);
    ada.ask_for_input("sum", "main").is(403);
    assert_has(&ada.page("/contests/round"), "sent by bob");
    assert_eq!(ada.get("/api/v1/submissions").json()["submissions"].as_array().unwrap().len(), 2);

    let rows = cy.get("/api/v1/contests/round/scoreboard").json()["rows"].take();
    let seen = |row: usize| json!([rows[row]["team"], rows[row]["members"], rows[row]["points"]]);
    assert_eq!(json!([seen(0), seen(1), rows[2]]), json!([["Owls", ["ada", "bob"], 100], [null, ["cy"], 0], null]));
    let results = site.run("contest results round");
    let ends: Vec<_> =
        results.lines().map(|line| (line.split(',').nth(1).unwrap(), line.rsplit(',').next().unwrap())).collect();
    assert_eq!(ends, [("login", "team"), ("ada", "Owls"), ("bob", "Owls"), ("cy", "")]);

    site.run("user erase bob --yes");
    assert_has(&site.run("contest results round"), "1,ada,,100");
    site.run("check");
}

#[test]
fn a_team_that_has_played_keeps_its_members() {
    let (site, [ada, _, cy]) = owls_and_cy("");
    site.run("user add dan");
    site.run("contest team round Crows bob");
    site.run("contest team round owls ada bob");
    site.folder.run("contest team round Crows").fails(2, "no team");
    ada.take_sum("round", "main");
    cy.take_sum("round", "main");
    site.folder.run("contest team round Owls ada").fails(2, "bob cannot leave");
    site.folder.run("contest team round Crows bob").fails(2, "bob has played");
    site.folder.run("contest team round Owls ada bob cy").fails(2, "cy has played");
    site.folder.run("contest unenroll round bob").fails(2, "in the team Owls");
    site.run("contest team round Owls ada bob dan");
    assert_eq!(site.token_of("dan").take_sum("round", "main"), ada.take_sum("round", "main"));
    assert!(!site.run("user list").contains("Owls"));
    site.run("contest delete round --with-uploads");
    assert_eq!(site.folder.count("SELECT count(*) FROM users WHERE team_name IS NOT NULL"), 0);
}

#[test]
fn the_board_names_members_as_it_names_anybody() {
    for (naming, team, members) in [("names", json!("Owls"), json!([])), ("neither", json!(null), json!([]))] {
        let (_site, [ada, _, cy]) = owls_and_cy(&format!("public_names = '{naming}'"));
        ada.hand_in("round", "main", true);
        let row = cy.get("/api/v1/contests/round/scoreboard").json()["rows"][0].take();
        assert_eq!((&row["team"], &row["members"], &row["login"]), (&team, &members, &json!("")));
        assert!(!cy.page("/contests/round/scoreboard").contains("bob"));
    }
}

#[test]
fn a_roster_makes_teams_and_each_member_gets_the_mark() {
    let school = School::new();
    let School { site, lin, ada, bob, .. } = &school;
    school.set("a", "sum", "groups = ['9A']\nteams = true").ok();
    let roster = "帳號,隊伍\nada,貓頭鷹\nbob,貓頭鷹\n";
    assert_has(&site.folder.pipe("user import -", roster).err, "teams is not used");
    site.folder.pipe("user import - --contest a", roster).ok();
    ada.hand_in("a", "more", true);
    bob.hand_in("a", "main", true);
    assert_has(&lin.page("/staff/groups/1/marks.csv").replace('\r', ""), "ada,Ada King,150,150\nbob,Bob Ross,150,150");
    assert_has(&lin.page("/staff/groups/1/marks/1/1"), "sent by bob");
    assert_has(&lin.page("/staff/contests/a"), "貓頭鷹");
    site.run("contest extend a 1h ada");
    assert_has(bob.get("/api/v1/contests/a").json()["ends_at"].as_str().unwrap(), "T13:00");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_team_plays_an_optimisation_round_in_the_page_and_with_submit() {
    let site = Site::new();
    site.folder.route_problem(scored::ROUTES);
    let passwords = ["ada", "bob", "cy"].map(|login| site.run(&format!("user add {login}")));
    site.start_round_of("route", "teams = true\ninputs = 'shared'");
    let director = Browser::new(&site);
    director.log_in("root", &site.run("user add root --role admin"));
    director.open("/staff/contests/round");
    director.enter("#team [name=team]", "Owls");
    director.enter("#team [name=logins]", "ada, bob");
    director.click_through("#team button");

    let ada = Browser::new(&site);
    ada.log_in("ada", &passwords[0]);
    ada.open_editor("/contests/round/problems/route");
    ada.write_program("print('is 40')");
    assert_has(&ada.outcome_of("#hand-in"), "Accepted");
    site.submit_as("bob", "route --contest round --test a -- echo is 20").ok();
    site.token_of("cy").answer("route", "a", "is 10");

    ada.open("/contests/round/scoreboard");
    let words = |css| ada.text(css).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(".by-input .best"), "Best 10 10");
    assert_eq!(words(".by-input .own"), "Owls ada, bob 20 40");
    assert_has(&words(".board .own"), "2 Owls ada, bob 40");
    ada.open("/contests/round");
    ada.sees("sent by bob");
}
