//! Logins, ownership, and what staff can do to an account.

use crate::support::{Site, assert_has, data_text, monocycle};

#[test]
fn there_is_no_admin_until_one_is_added_and_no_secret_is_stored() {
    let site = Site::new();
    site.page("/healthz");
    assert_has(&site.folder.read("log"), "user add LOGIN --role admin");
    let (password, token) = (site.run("user add ada --role admin"), site.run("user token ada"));
    let cookie = site
        .form("/login", &[("login", "ADA "), ("password", &password.to_uppercase().replace('\n', " "))])
        .is(303)
        .header("set-cookie")
        .to_owned();
    assert!(cookie.contains("HttpOnly") && !cookie.contains("Secure"));
    let stored =
        ["outjudge.db", "outjudge.db-wal", "log"].map(|name| std::fs::read(site.folder.path(name)).unwrap()).concat();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("$argon2id$"));
    for secret in [password.trim(), token.trim(), cookie.split(['=', ';']).nth(1).unwrap()] {
        assert!(!stored.contains(secret));
    }
    site.folder.run("user add Ada").fails(2, "is taken");
}

#[test]
fn behind_https_cookies_are_secure() {
    let site = Site::with("--behind-https");
    assert_has(site.try_login("ada", &site.run("user add ada")).header("set-cookie"), "; Secure");
}

#[test]
fn a_request_from_another_site_is_refused_and_login_never_leads_to_one() {
    let site = Site::new();
    let password = site.run("user add ada");
    let ada = site.log_in("ada", &password);
    ada.with_header("origin", "http://elsewhere.example").form("/account/tokens", &[]).is(403);
    ada.with_header("sec-fetch-site", "cross-site").form("/logout", &[]).is(403);
    ada.with_header("origin", &site.origin).form("/account/tokens", &[]).is(200);
    for (next, lands) in [
        ("/account", "/account"),
        ("//elsewhere.example", "/"),
        ("/\\elsewhere.example", "/"),
        ("http://elsewhere.example", "/"),
    ] {
        assert_eq!(
            site.form("/login", &[("login", "ada"), ("password", password.trim()), ("next", next)]).location(),
            lands
        );
    }
}

#[test]
fn one_pupil_mistyping_locks_nobody_else_and_staff_can_unlock() {
    let site = Site::new();
    let roster: String = (0..30).map(|pupil| format!("p{pupil}\n")).collect();
    let accounts = site.folder.pipe("user import -", format!("login\n{roster}")).ok();
    let accounts: Vec<_> = accounts.lines().skip(1).filter_map(|line| line.split_once(",,")).collect();
    for _ in 0..10 {
        site.try_login("p0", "mistyped").is(401);
    }
    assert_has(&site.try_login("p0", accounts[0].1).is(429).text(), "Wait 5 minutes");
    std::thread::scope(|scope| {
        for (login, password) in &accounts[1..] {
            scope.spawn(|| site.log_in(login, password));
        }
    });
    site.account("sam", "setter").form("/staff/users/unlock", &[("login", "p0")]).is(303);
    site.log_in("p0", accounts[0].1);
}

#[test]
fn a_change_to_an_account_holds_from_the_next_request() {
    let site = Site::new();
    let session = site.log_in("sam", &site.run("user add sam --role setter"));
    let token = site.token_of("sam");
    session.page("/staff");
    site.run("user role sam contestant");
    session.get("/staff").is(403);
    site.run("user disable sam");
    token.get("/api/v1/problems").is(401);
    site.run("user enable sam");
    token.page("/api/v1/problems");

    let password = site.run("user password sam");
    assert_eq!(session.get("/account").location(), "/login?next=%2Faccount");
    token.get("/api/v1/problems").is(401);
    let session = site.log_in("sam", &password);
    session.form("/account/password", &[("current", password.trim()), ("password", "short")]).is(400);
    session.form("/account/password", &[("current", password.trim()), ("password", "my own choice")]).is(303);
    session.get("/account").is(303);

    let (session, token) = (site.log_in("sam", "my own choice"), site.token_of("sam"));
    let page = session.page("/account");
    let revoke = page.split(['"', '?']).find(|part| part.ends_with("/revoke")).unwrap();
    site.account("eve", "contestant").form(revoke, &[]).is(303);
    token.page("/account");
    session.form(revoke, &[]).is(303);
    token.get("/account").is(401);
    session.form("/logout", &[]).is(303);
    session.get("/account").is(303);
}

#[test]
fn an_ended_session_gets_the_login_page_in_place_of_an_input() {
    let site = Site::new();
    site.set_clock("10:00:00");
    site.run("settings --practice closed");
    let ada = site.log_in("ada", &site.run("user add ada"));
    let link = "/problems/monocycle/tests/small/input";
    ada.page(link);
    site.set_clock("2027-02-09T10:00:00Z");
    assert!(ada.get(link).location().starts_with("/login?next=%2Fproblems"));
    site.get(link).is(401);
    site.post("/api/v1/problems/monocycle/tests/small/submissions", "7").is(401);
}

#[test]
fn registration_is_a_switch() {
    let site = Site::new();
    let register = |login| {
        site.form("/register", &[("login", login), ("name", "Zoë"), ("password", "a long password"), ("role", "admin")])
    };
    register("zoe").is(403);
    site.run("settings --registration open");
    register("zoe").is(303);
    register("ZOE").is(409);
    register("=zoe").is(400);
    site.log_in("zoe", "a long password").get("/staff").is(403);
}

#[test]
fn a_contestant_has_a_history_and_the_same_bytes_are_one_submission() {
    let site = Site::new();
    let ada = site.account("ada", "contestant");
    let answer = format!("\u{feff}{}", ada.right_answer("monocycle", "small"));
    let first = ada.submit("monocycle", "small", &answer);
    assert_eq!(ada.post("/api/v1/problems/monocycle/tests/small/submissions", &answer).is(200).json(), first);
    let url = first["url"].as_str().unwrap();
    assert_eq!(ada.page(&format!("{url}/answer")), answer);
    assert_eq!(ada.page("/account").matches(&format!("href=\"{url}\"")).count(), 1);
    assert_has(&ada.page("/"), "You have 20");
    assert_ne!(site.account("bob", "contestant").submit("monocycle", "small", &answer)["id"], first["id"]);
}

#[test]
fn upload_limits_go_by_account() {
    let site = Site::new();
    let (ada, bob) = (site.account("ada", "contestant"), site.account("bob", "contestant"));
    let path = "/api/v1/problems/monocycle/tests/sample/submissions";
    let taken = (0..3000).position(|_| ada.post(path, "7").status == 429);
    assert!(taken >= Some(2000), "{taken:?}");
    bob.post(path, "7").is(201);
    site.post(path, "7").is(201);
}

#[test]
fn staff_see_who_needs_help() {
    let site = Site::new();
    site.folder.pipe("user import -", "login,name\nada,=1+1\nbob,王小明\ncy,\"Cy; @home\"\n").ok();
    let (ada, bob, sam) = (site.token_of("ada"), site.token_of("bob"), site.account("sam", "setter"));
    let mistaken = monocycle::output(&monocycle::grids(&site.input("monocycle", "small")), "colour_ignored");
    let wrong = [&ada, &bob].map(|pupil| pupil.submit("monocycle", "small", &mistaken));
    ada.submit("monocycle", "small", site.right_answer("monocycle", "small"));
    let class = sam.page("/staff/practice");
    for shown in ["✓ solved", "✗ 1 wrong", "never logged in", "The Monocycle: colour ignored", "total\">2<"] {
        assert_has(&class, shown);
    }
    let csv = sam.page("/staff/grid.csv");
    assert!(csv.starts_with("\u{feff}login,name,last login,monocycle/sample,monocycle/small,"));
    assert_eq!(
        csv.lines().skip(1).collect::<Vec<_>>(),
        ["ada,'=1+1,never,,solved,,,,,,", "bob,王小明,never,,wrong,,,,,,", "cy,\"Cy; @home\",never,,,,,,,,"]
    );
    let listed = |filter: &str| sam.page(&format!("/staff/submissions?{filter}")).matches("class=\"badge ").count();
    assert_eq!(
        ["", "login=ada", "verdict=accepted", "diagnosis=colour_ignored&login=bob", "test=monocycle/large"].map(listed),
        [3, 2, 1, 1, 0]
    );
    assert_has(&sam.page(wrong[0]["url"].as_str().unwrap()), &site.input("monocycle", "small"));
}

#[test]
fn erasing_a_person_leaves_no_trace_and_harms_nobody_else() {
    let site = Site::new();
    site.run("user add zebedee --name Quixote");
    let (zebedee, bob, admin) =
        (site.token_of("zebedee"), site.account("bob", "contestant"), site.account("root", "admin"));
    let gone = zebedee.upload("monocycle", "sample", "quixotic.txt", "Case #1 xylophone").location();
    let shared = [&zebedee, &bob]
        .map(|pupil| pupil.upload("monocycle", "sample", "out", data_text("answers/crlf.txt")).location());
    admin.form("/staff/users/change", &[("action", "erase"), ("login", "root")]).is(409);
    site.run("user erase zebedee --yes");
    site.run("reseed --seed 2");
    admin.get(&gone).is(404);
    assert_eq!(bob.page(&format!("{}/answer", shared[1])), data_text("answers/crlf.txt"));
    let stored = ["outjudge.db", "outjudge.db-wal"].map(|name| std::fs::read(site.folder.path(name)).unwrap()).concat();
    assert!(
        ["zebedee", "Quixote", "quixotic", "xylophone"]
            .iter()
            .all(|trace| !String::from_utf8_lossy(&stored).contains(trace))
    );
    let audit = admin.page("/staff/site");
    assert_has(&audit, "erased the account and its data</td>\n        <td>(erased)");
    assert_has(&audit, "reseeded with seed 2");
}

#[test]
fn a_login_ends_with_the_browser_and_after_twelve_idle_hours_unless_it_is_remembered() {
    let site = Site::new();
    site.set_clock("00:00:00");
    let password = site.run("user add lin");
    let log_in = |more: &[(&str, &str)]| {
        let reply = site.form("/login", &[&[("login", "lin"), ("password", password.trim())], more].concat());
        let cookie = reply.header("set-cookie");
        (site.with_header("cookie", cookie.split(';').next().unwrap()), cookie.contains("Max-Age"))
    };
    let ((in_use, outlives_browser), (left_open, _)) = (log_in(&[]), log_in(&[]));
    let (remembered, is_kept) = log_in(&[("remember", "on")]);
    assert!(!outlives_browser && is_kept);
    let is_in = |client: &crate::support::Client| client.get("/api/v1/me").status == 200;

    site.set_clock("11:59:00");
    assert!(is_in(&in_use) && is_in(&left_open.with_header("x-refresh", "1")));
    crate::support::wait_until(|| site.folder.count("SELECT count(DISTINCT expires_at) FROM credentials") == 3);
    // Another change empties the server's cache, so the renewal must have been stored.
    site.run("user add ada");
    site.set_clock("23:58:00");
    assert_eq!([&in_use, &left_open, &remembered].map(is_in), [true, false, true]);
    site.set_clock("2027-01-10T11:58:00Z");
    assert_eq!([&in_use, &remembered].map(is_in), [false, true]);
    site.set_clock("2027-01-23T00:00:00Z");
    assert!(!is_in(&remembered));
}
