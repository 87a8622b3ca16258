//! Setters' checkers: their conventions, what they may say to whom, and their failures.

use crate::support::programs::{differences, start_round, sums};
use crate::support::{Site, assert_has};

/// Succeeds if the two files hold the same words.
const SAME: &str = r#"same() { [ "$(echo $(cat "$1"))" = "$(echo $(cat "$2"))" ]; }"#;
/// It judges each case, quotes the answer to the contestant, and has a word for the jury.
const BY_CASE: &str = r#"
echo for the jury >&2
exec 3<"$2"
while read expected; do
  read found <&3
  [ "$found" = "$expected" ] && echo ok || echo "wrong <b>$expected</b> was due"
done <"$3"
"#;

#[test]
fn each_convention_is_called_and_understood() {
    let terry = r#"read count <"$1"; tail -n +2 "$1" | while read a b; do echo $((a + b)); done >due
        same due "$2" && echo '{"score": 1}' ||
        echo '{"score": 0, "feedback": {"cases": [{"correct": false, "message": "no good"}]}}'"#;
    let table = [
        ("outjudge", r#"same "$2" "$3" && echo ok || echo wrong no good"#),
        ("icpc", r#"cat >got; same got "$2" && exit 42; echo no good >"$3/teammessage.txt"; exit 43"#),
        ("testlib", r#"same "$2" "$3" && exit 0; echo wrong answer no good >&2; exit 1"#),
        ("cms", r#"same "$2" "$3" && [ -s "$2" ] && echo 1 && exit; echo 0; echo no good >&2"#),
        ("terry", terry),
    ];
    let site = Site::with("--no-rate-limit");
    for (convention, script) in table {
        let key = format!("checker = {{ program = 'check.sh', convention = '{convention}' }}");
        site.folder.sum_problem(&key, "", &[("check.sh", &format!("{SAME}\n{script}"))]);
        site.run(&format!("import sum --slug {convention} --shown"));
        let input = site.input(convention, "main");
        let as_windows_saves_it = format!("\u{feff}{}", sums(&input).replace('\n', "\r\n"));
        assert_eq!(site.submit(convention, "main", as_windows_saves_it)["verdict"], "accepted", "{convention}");
        let wrong = site.submit(convention, "main", differences(&input));
        assert_eq!(wrong["verdict"], "wrong_answer", "{convention}");
        assert_has(wrong["message"].as_str().unwrap(), "no good");
    }
}

#[test]
fn what_a_checker_says_obeys_the_feedback_rule_and_stays_text() {
    for (feedback, is_told) in [("full", true), ("cases", false), ("verdict", false), ("none", false)] {
        let site = Site::new();
        site.folder.sum_problem("checker = 'check.sh'", "", &[("check.sh", BY_CASE)]);
        let [ada] = start_round(&site, &format!("feedback = '{feedback}'"), ["ada"]);
        let attempt = ada.take("sum", "main");
        let reply = ada.send(&attempt, differences(&attempt.input)).is(201);
        let url = reply.json()["url"].as_str().unwrap().to_owned();
        for seen in [reply.text(), ada.page(&url)] {
            assert_eq!(seen.contains("was due"), is_told, "{feedback}: {seen}");
            assert!(!seen.contains("for the jury"));
        }
        let for_staff = site.account("sam", "setter").page(&url);
        assert!(for_staff.contains("for the jury") && for_staff.contains("was due") && !for_staff.contains("</b> was"));
    }
}

#[test]
fn an_upload_that_the_checker_fails_on_costs_nothing_and_counts_at_its_own_time() {
    let site = Site::with("--no-rate-limit");
    // It crashes on an upload with a blank line in it.
    let fragile = format!("grep -qx '' \"$2\" && echo lost my marbles >&2 && exit 9\n{BY_CASE}");
    site.folder.sum_problem("checker = 'check.sh'", "", &[("check.sh", &fragile)]);
    let [ada] = start_round(&site, "ranking = 'icpc'", ["ada"]);
    let attempt = ada.take("sum", "main");
    site.set_clock("10:03:00");
    let reply = ada.send(&attempt, sums(&attempt.input) + "\n").is(201);
    assert_eq!(reply.json()["verdict"], "unjudged");
    let url = reply.json()["url"].as_str().unwrap().to_owned();
    assert!(!reply.text().contains("marbles") && !ada.page(&url).contains("marbles"));
    assert_eq!(ada.ask_for_input("sum", "main").is(200).json()["id"], attempt.id.as_str());
    assert_eq!(site.board(), ["1 ada 0 0 0"]);
    let staff = site.account("sam", "admin");
    assert_has(&staff.page("/staff/contests/round"), "lost my marbles");

    site.set_clock("11:00:00");
    site.folder.write("sum/check.sh", BY_CASE);
    site.run("import sum --shown");
    assert_has(&site.run("rejudge sum"), "unjudged -> accepted");
    assert_eq!(site.board(), ["1 ada 100 1 3"]);
    assert!(!staff.page("/staff/contests/round").contains("marbles"));
}

#[test]
fn a_crash_a_time_out_and_nonsense_are_all_the_judges_fault() {
    let site = Site::with("--no-rate-limit");
    let moods = r#"read first <"$2"
        case $first in
          101) kill -SEGV $$ ;;
          102) sleep 60 ;;
          103) echo fine; exit ;;
          104) echo ok; echo ok; exit ;;
          105) echo score 1.5; exit ;;
          106) exit ;;
        esac"#;
    site.folder.sum_problem(
        "checker = 'check.sh'",
        "[limits]\ntime = '2s'",
        &[("check.sh", &format!("{moods}{BY_CASE}"))],
    );
    site.run("import sum --shown");
    let staff = site.account("sam", "setter");
    let causes =
        ["segmentation fault", "had not ended", "does not start with", "judged 2 cases", "between 0 and 1", "nothing"];
    for (number, cause) in (101..).zip(causes) {
        let report = staff.submit("sum", "main", format!("{number}\n").repeat(12));
        assert_eq!(report["verdict"], "unjudged", "{cause}");
        assert_has(&staff.page(report["url"].as_str().unwrap()), cause);
    }
}

#[test]
fn a_right_upload_wins_over_an_earlier_unjudged_one_even_if_the_input_was_replaced() {
    let site = Site::with("--no-rate-limit");
    let fixed = "[[tests]]\nname = 'fixed'\npoints = 7\nfile = 'fixed.in'\n";
    let fragile = format!("[ $(wc -l <\"$2\") = 3 ] && grep -qx '' \"$2\" && exit 9\n{BY_CASE}");
    let files = [("check.sh", &*fragile), ("fixed.in", "%%\n5 1\n%%\n6 1\n")];
    site.folder.sum_problem("checker = 'check.sh'", fixed, &files);
    let [ada] = start_round(&site, "", ["ada"]);
    let attempt = ada.take("sum", "fixed");
    for upload in ["4\n5\n\n", "6\n7\n\n"] {
        assert_eq!(ada.send(&attempt, upload).json()["verdict"], "unjudged");
    }
    site.folder.write("sum/check.sh", BY_CASE);
    site.folder.write("sum/fixed.in", "%%\n8 1\n%%\n9 1\n");
    site.run("import sum --shown");
    site.run("rejudge sum");
    assert!(site.board()[0].starts_with("1 ada 7 "), "{:?}", site.board());
}

#[test]
fn a_checker_that_is_down_gives_no_free_guesses_where_tries_are_limited() {
    let site = Site::with("--no-rate-limit");
    let fragile = format!("grep -qx '' \"$2\" && exit 9\n{BY_CASE}");
    site.folder.sum_problem("checker = 'check.sh'", "", &[("check.sh", &fragile)]);
    let [ada] = start_round(&site, "attempts = 1", ["ada"]);
    let attempt = ada.take("sum", "main");
    for answer in [differences(&attempt.input), sums(&attempt.input)] {
        assert_eq!(ada.send(&attempt, answer + "\n").is(201).json()["verdict"], "unjudged");
    }
    site.folder.write("sum/check.sh", BY_CASE);
    site.run("import sum");
    site.run("rejudge sum");
    assert_eq!(site.board(), ["1 ada 0 0 0"]);
}
