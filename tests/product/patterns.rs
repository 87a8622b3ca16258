//! What is true of the wrong cases is said, for any problem with cases, unless chance could have made it true.

use serde_json::Value;

use crate::support::programs::{answer, start_round};
use crate::support::{Folder, Site, assert_has, generate, icosahedron, monocycle, solve};

/// Sixty pairs. Every third is tagged `negative`, and each has its place as `n`.
const TAGGED: &str = r#"
for n in $(seq 60); do
  a=$(((n * 7919 + $1) % 1009 + 1))
  if [ $((n % 3)) = 0 ]; then echo "%% negative n=$n"; echo "-$a 2000"; else echo "%% n=$n"; echo "$a $n"; fi
done
"#;

fn patterns(report: &Value) -> Vec<&str> {
    report["patterns"].as_array().unwrap().iter().map(|pattern| pattern.as_str().unwrap()).collect()
}

fn with_numbers(output: &str, mut change: impl FnMut(i64) -> i64) -> String {
    let mut word = |word: &str| word.parse().map_or(word.to_owned(), |number| change(number).to_string());
    output.lines().map(|line| line.split(' ').map(&mut word).collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn the_way_in_which_answers_err_is_said() {
    let folder = Folder::new();
    let input = generate("monocycle large");
    let right = solve("monocycle", &input);
    let mut rng = fastrand::Rng::with_seed(1);
    for (output, said) in [
        (right.replace(" sec", " secs"), "Every number is right"),
        (right.replace(" sec", "sec"), "Every number is right"),
        (right.replace("not reachable", "unreachable"), "the answer is “destination not reachable” and you print"),
        (with_numbers(&right, |time| time * 3), "the right one times 3"),
        (with_numbers(&right, |time| time / 2), "divided by 2"),
        (with_numbers(&right, |time| if time % 3 == 0 { time + 7 } else { time }), "too high by exactly 7"),
        (with_numbers(&right, |time| time + rng.i64(0..4)), "too high, by 1 to 3"),
        (with_numbers(&right, |time| time.min(40)), "you print “minimum time = 40 sec”"),
    ] {
        let report = folder.grade("monocycle", &input, output);
        assert_has(patterns(&report).first().unwrap_or(&""), said);
    }
    for (output, untrue) in
        [(right.replace("= ", "= 0"), "wrapped"), (right.replace("= ", "= -").replace(" sec", "sec"), "is right")]
    {
        let report = folder.grade("monocycle", &input, output);
        assert!(!patterns(&report).concat().contains(untrue), "{report}");
    }
    let input = generate("icosahedron far");
    let wrapped = with_numbers(&solve("icosahedron", &input), |rolls| i64::from(rolls as i32));
    assert_has(patterns(&folder.grade("icosahedron", &input, wrapped))[0], "wrapped round to 32 bits");
}

#[test]
fn what_the_wrong_cases_share_is_said() {
    let folder = Folder::new();
    let input = generate("icosahedron large");
    let right = solve("icosahedron", &input);
    let spoilt_where = |is_spoilt: fn(icosahedron::Query) -> bool| {
        let mut queries = icosahedron::queries(&input).into_iter();
        let output = with_numbers(&right, |rolls| if is_spoilt(queries.next().unwrap()) { rolls ^ 1 } else { rolls });
        patterns(&folder.grade("icosahedron", &input, output)).join(" ")
    };
    assert_has(&spoilt_where(|(x, ..)| x < 0), "wrong cases are exactly those where x is negative.");
    assert_has(&spoilt_where(|(.., face)| face == 7), "exactly those where the face z is 7.");
    assert_has(&spoilt_where(|(x, y, _)| x < 0 && y < 0), "wrong cases y is negative. That is true of only");
}

#[test]
fn a_setters_tags_are_used_and_the_feedback_rule_is_obeyed() {
    for (feedback, is_told) in [("full", true), ("cases", false), ("none", false)] {
        let site = Site::new();
        site.folder.sum_problem("", "", &[("gen.sh", TAGGED)]);
        let [ada] = start_round(&site, &format!("feedback = '{feedback}'"), ["ada"]);
        let attempt = ada.take("sum", "main");
        let report = ada.send(&attempt, answer(&attempt.input, |a, b| a.abs() + b)).json();
        let said = "The 20 wrong cases are exactly those where the setter's tag is “negative”.";
        assert_eq!(patterns(&report).contains(&said), is_told, "{report}");
        assert_eq!(patterns(&report).is_empty(), !is_told);
        let page = format!("{}?lang=zh-Hans", report["url"].as_str().unwrap());
        assert_eq!(ada.page(&page).contains("出题者标记了“negative”"), is_told);
        assert_has(&site.account("root", "admin").page(&page), "出题者标记了“negative”");
    }
}

#[test]
fn a_repeated_case_with_two_answers_proves_that_something_is_kept() {
    let usual = monocycle::grids(&generate("monocycle large --seed 3"));
    let input = generate("monocycle large --seed 3 --repeats 2");
    let grids = monocycle::grids(&input);
    let fresh = grids.len() - 2;
    assert_eq!((&grids[..fresh], &grids[fresh..]), (&usual[..fresh], &usual[..2]));

    let mut earlier = 0;
    let drifting = with_numbers(&solve("monocycle", &input), |time| {
        earlier += 1;
        time + earlier / 50
    });
    let report = Folder::new().grade("monocycle", &input, drifting);
    assert_has(patterns(&report)[0], "are the same case, yet you answer them differently");
    Folder::new().run("gen monocycle large --cases 9 --repeats 5").fails(2, "At most 4 of 9 cases");
}

#[test]
fn errors_at_random_places_rarely_share_anything() {
    let (site, mut rng) = (Site::with("--no-rate-limit"), fastrand::Rng::with_seed(9));
    let right = site.right_answer("icosahedron", "small");
    let mut told = 0;
    for _ in 0..200 {
        let share = rng.f64();
        let error = |rolls: i64| if rng.f64() < share { (rolls + rng.i64(-9..10)).abs() } else { rolls };
        let report = site.submit("icosahedron", "small", with_numbers(&right, error));
        told += usize::from(patterns(&report).iter().any(|pattern| pattern.contains("cases")));
    }
    assert!(told <= 3, "{told}");
}
