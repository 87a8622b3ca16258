//! Writing, running and handing in Python in the page, over plain HTTP under a school's own name.

use serde_json::{Value, json};

use crate::support::browser::Browser;
use crate::support::greeting::RUNS;
use crate::support::{Client, Site, assert_has, wait_until};

const STARTER: &str = "name = input()\n";
const RIGHT: &str = "name = input('Your name? ')\nn = int(input())\nprint('Hello,', name)\nprint(2 * n)\n";
const ALWAYS_SIX: &str = "print('Hello,', input())\nprint(6)\n";
const HOMEWORK: &str = "/contests/round/problems/greeting";

const TAB: &str = "\u{e004}";
const ENTER: &str = "\u{e007}";
const ESCAPE: &str = "\u{e00c}";
const CONTROL_END: &str = "\u{e009}\u{e010}";
const CONTROL_SHIFT_ENTER: &str = "\u{e009}\u{e008}\u{e007}";

type Launch = fn(&Site) -> Browser;

/// With `ada` and `bob` of the class 9A in a round with these rules. Their passwords are `password`.
fn lesson(rules: &str) -> Site {
    let site = Site::with("--no-rate-limit");
    site.set_clock("09:00:00");
    site.folder.greeting_problem("starter = 'starter.py'\n", &format!("runs = {RUNS}\n"));
    site.folder.write("greeting/starter.py", STARTER);
    site.run("import greeting --shown");
    site.folder.pipe("user import -", "login,class,password\nada,9A,password\nbob,9A,password\n").ok();
    site.start_greeting_round(rules);
    site
}

fn pupil_at(site: &Site, launch: Launch, login: &str) -> Browser {
    let browser = launch(site).on_a_school_network();
    browser.log_in(login, "password");
    browser
}

fn run(browser: &Browser, source: &str) -> String {
    browser.write_program(source);
    browser.outcome_of("#run")
}

fn hand_in(browser: &Browser, source: &str) -> String {
    browser.write_program(source);
    browser.outcome_of("#hand-in")
}

fn main_test(pupil: &Client) -> Value {
    pupil.get("/api/v1/contests/round/problems/greeting").json()["tests"][1].take()
}

fn a_weak_pupils_lesson(launch: Launch) {
    let site = lesson("kind = 'homework'\ngroups = ['9A']\n");
    let ada = pupil_at(&site, launch, "ada");
    ada.open_editor(HOMEWORK);
    wait_until(|| ada.program() == STARTER);
    for (source, words) in [
        ("x = 1\nif x > 0\n    print(x)", "must end in a colon"),
        ("print（1）", "full-width bracket"),
        ("input()\nprint(input() + 1)", "Error in line 2"),
        ("input()\ninput()\ninput()", "more lines than the input has"),
        ("import numpy", "standard library"),
        ("name = input()", "printed nothing"),
        (
            "def f(n):\n    return max(f(n - 1) for _ in [0])\nimport sys\nsys.setrecursionlimit(10**6)\nf(1)",
            "too deep",
        ),
        ("while True:\n    print('Hello')", "cut off"),
        ("print('hello,', input())\nprint(6)", "Differs at line 1"),
    ] {
        assert_has(&run(&ada, source), words);
    }
    ada.write_program("print('so far')\nwhile True:\n    pass");
    ada.click("#run");
    ada.sees("Running");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_has(&ada.outcome_of("#stop"), "so far");
    assert_eq!(site.folder.count("SELECT count(*) FROM attempts"), 0);

    assert_has(&hand_in(&ada, "print('hello,', input())\nprint(6)"), "Stopped at the sample");
    assert_has(&run(&ada, ALWAYS_SIX), "Same as expected");
    let wrong = ada.outcome_of("#hand-in");
    assert!(wrong.contains("Wrong answer") && wrong.contains("Expected"), "{wrong}");
    assert_has(&ada.outcome_of(".explanation > button"), "Differs at line 2");
    assert_has(&ada.property("#typed textarea", "value"), "Bo");

    // The draft outlasts a reload and the end of a login, and is nobody else's.
    ada.write_program(RIGHT);
    ada.open_editor(HOMEWORK);
    assert_eq!(ada.program(), RIGHT);
    site.folder.sql("DELETE FROM credentials");
    assert_has(&ada.outcome_of("#hand-in"), "Your login has ended");
    ada.log_in("bob", "password");
    ada.open_editor(HOMEWORK);
    wait_until(|| ada.program() == STARTER);
    let stored = ada.run_script("return JSON.stringify(localStorage)").to_string();
    assert!(!stored.contains("Hello") && !stored.contains(&hex::encode("Hello")));
    ada.log_in("ada", "password");
    ada.open_editor(HOMEWORK);
    assert_has(&ada.outcome_of("#hand-in"), "10 points");
    ada.sees("You have 10");

    let at_home = pupil_at(&site, launch, "ada");
    at_home.open_editor(&format!("{HOMEWORK}?lang=zh-Hant"));
    wait_until(|| at_home.program() == RIGHT);
    assert_has(&run(&at_home, "print(nme)"), "這個名稱還沒有值");
}

fn a_timed_contest(launch: Launch) {
    let site = lesson("timer = '5m'\nattempts = 2\nsource = 'required'\n");
    let (ada, api) = (pupil_at(&site, launch, "ada"), site.token_of("ada"));
    ada.open_editor(HOMEWORK);
    ada.sees("Tries left: 2");
    assert_has(&hand_in(&ada, "print(1)"), "Stopped at the sample");
    assert_eq!(main_test(&api)["is_open"], false);

    let crash = hand_in(&ada, "name = input()\nassert name == 'Amy'\nprint('Hello,', name)\nprint(6)");
    assert_has(&crash, "has a timer");
    assert_eq!((&main_test(&api)["is_open"], &main_test(&api)["tries_left"]), (&json!(true), &json!(2)));

    // The reply to the first upload is lost on its way back.
    ada.run_script(
        "const send = fetch;
         window.lost = 0;
         window.fetch = async (address, options) => {
           const response = await send(address, options);
           if (String(address).endsWith('greeting/submissions') && window.lost++ === 0) throw new TypeError('lost');
           return response;
         }",
    );
    let wrong = hand_in(&ada, ALWAYS_SIX);
    assert!(wrong.contains("Wrong answer") && !wrong.contains("Expected"), "{wrong}");
    assert_eq!(ada.run_script("return window.lost"), 2);
    assert_has(&ada.outcome_of("#hand-in"), "no try was used");
    ada.sees("Tries left: 1");

    assert_has(&hand_in(&ada, RIGHT), "10 points");
    assert_eq!(api.get("/api/v1/contests/round/scoreboard").json()["rows"][0]["points"], 10);
}

fn a_program_reaches_nothing(launch: Launch) {
    let site = lesson("");
    let ada = pupil_at(&site, launch, "ada");
    ada.open_editor(HOMEWORK);
    // A program can get at the worker's own objects, so only the worker's policy stands in its way.
    let reach = "from pyodide.ffi import to_js\nimport pyodide_js\n\
        try:\n    pyodide_js.runPython.constructor('return 1')()\n    print('evaluated')\n\
        except Exception:\n    print('no evaluation')\n\
        import js\nprint([name for name in ('fetch', 'XMLHttpRequest', 'WebSocket') if hasattr(js, name)])";
    assert_has(&run(&ada, reach), "no evaluation\n[]");
    let script = ada.property("script[src$='editor.js']", "src").replace("editor.js", "worker.js");
    let worker = site.get(&script[script.find("/editor/").unwrap()..]).is(200);
    assert_eq!(worker.header("content-security-policy"), "default-src 'none'; script-src 'wasm-unsafe-eval'");
}

#[test]
#[ignore = "needs Chromium, chromedriver and a build with Node.js"]
fn a_lesson_and_a_contest_in_chromium() {
    a_weak_pupils_lesson(Browser::new);
    a_timed_contest(Browser::new);
    a_program_reaches_nothing(Browser::new);
}

#[test]
#[ignore = "needs Firefox, geckodriver and a build with Node.js"]
fn a_lesson_and_a_contest_in_firefox() {
    a_weak_pupils_lesson(Browser::firefox);
    a_timed_contest(Browser::firefox);
    a_program_reaches_nothing(Browser::firefox);
}

#[test]
#[ignore = "needs Chromium, chromedriver and a build with Node.js"]
fn the_keyboard_alone_leads_to_a_verdict_and_the_page_follows_the_last_choice() {
    let site = lesson("");
    let ada = pupil_at(&site, Browser::new, "ada");
    ada.open_editor(HOMEWORK);
    wait_until(|| ada.program() == STARTER);
    let focus = || ada.run_script("return document.activeElement.id");
    let tabs = (0..30).take_while(|_| focus() != "editor").inspect(|_| ada.press_keys([TAB])).count();
    assert!(tabs < 30);
    ada.press_keys([CONTROL_END]);
    for line in ["print('Hello,', name)", "print(2 * int(input()))"] {
        ada.press_keys(line.split_inclusive(|_| true).chain([ENTER]));
    }
    ada.press_keys([CONTROL_SHIFT_ENTER]);
    assert_has(&ada.outcome(), "10 points");
    ada.press_keys([ESCAPE, TAB]);
    assert_ne!(focus(), "editor");

    ada.click("[data-lead=files]");
    ada.open(HOMEWORK);
    assert_eq!(ada.property("#leads + *", "id"), "files");
    let fetched = "return performance.getEntriesByType('resource').filter((one) => one.name.endsWith('.wasm')).length";
    assert_eq!(ada.run_script(fetched), 0);
}

#[test]
fn the_starter_is_a_file_of_its_own_and_mending_it_changes_no_test() {
    let site = lesson("");
    site.folder.write("greeting/starter.py", "name = input()\r\n# Go on here.\r\n");
    assert_has(&site.run("import greeting"), "0 revised");
    assert_has(&site.token_of("ada").page("/problems/greeting/files/editor-starter.py"), "# Go on here.");
    site.folder.greeting_problem("starter = 'solve.sh'\n", "");
    site.folder.run("import greeting").fails(2, "Everyone is shown the starter code");
}
