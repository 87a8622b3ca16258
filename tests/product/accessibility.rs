//! The pages pass axe's checks.

use crate::support::browser::Browser;
use crate::support::programs::sums;
use crate::support::school::School;

const TEACHERS_PAGES: &str = "/ /staff /staff/groups /staff/groups/1 /staff/groups/1/people /staff/groups/1/marks \
    /staff/groups/1/marks/1/1 /staff/roster /staff/submissions /staff/practice /staff/users /staff/problems \
    /staff/problems/sum /staff/hints /staff/contests /staff/round /staff/round?purpose=test /staff/round?edit=a \
    /staff/contests/a /staff/contests/q /staff/contests/q/questions /staff/contests/q/repairs /staff/contests/q/results \
    /staff/contests/a/sources /staff/contests/a/entrants/ada /contests/a/problems/sum /staff/site";
const PUPILS_PAGES: &str = "/ /account /problems/monocycle /contests/a /contests/a/problems/sum /contests/q/scoreboard \
    /contests/q/questions /nowhere";

fn violations(browser: &Browser, axe: &str, page: &str) -> Vec<String> {
    const RUN: &str = "
        for (const fold of document.querySelectorAll('details')) fold.open = true;
        return axe.run({ preload: false }).then(({ violations }) =>
            violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.target).join(' | ')}`));";
    browser.open(page);
    let found = browser.run_script(&format!("{axe};{RUN}"));
    found.as_array().unwrap().iter().map(|one| format!("{page}: {}", one.as_str().unwrap())).collect()
}

#[test]
#[ignore = "needs Chromium, chromedriver, and `npm ci` in editor/"]
fn axe_finds_nothing_on_the_pages_of_teachers_and_pupils() {
    let axe = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/editor/node_modules/axe-core/axe.min.js"))
        .unwrap();
    let school = School::new();
    let School { site, ada, bob, .. } = &school;
    school.set("a", "sum", "groups = ['9A']\none_device = true").ok();
    let quiz = "slug = 'q'\ntitle = 'Quiz'\nstart = '2027-01-09T09:00Z'\nduration = '1h'\nproblems = 'icosahedron'\ngroups = '9A, 9B'";
    site.folder.pipe("contest apply -", quiz).ok();
    ada.post("/api/v1/contests/q/questions", r#"{"text": "When?"}"#).is(201);
    let (id, input) = ada.take_sum("a", "main");
    let answer = sums(&input);
    let files = [("answer", "out", answer.as_bytes()), ("source", "a.py", b"print('one', 1) # sum".as_slice())];
    ada.multipart(&format!("/api/v1/attempts/{id}/submissions"), &[], &files).is(201);
    site.token_of("ada").get("/contests/a/problems/sum").is(403);
    let wrong = bob.submit("sum", "main", answer)["url"].as_str().unwrap().to_owned();

    let browser = Browser::new(site);
    let mut found = violations(&browser, &axe, "/login");
    browser.log_in("root", &site.run("user add root --role admin"));
    found.extend(TEACHERS_PAGES.split(' ').flat_map(|page| violations(&browser, &axe, page)));
    browser.log_in("bob", &site.run("user password bob"));
    found.extend(PUPILS_PAGES.split(' ').chain([&*wrong]).flat_map(|page| violations(&browser, &axe, page)));
    assert!(found.is_empty(), "{}", found.join("\n"));
}
