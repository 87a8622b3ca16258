//! A problem's page in a round has the input and the form for its answer.

use crate::support::contest::start_parity;
use crate::support::programs::{start_round, sums};
use crate::support::{Site, action_in, assert_has};

const PARITY: &str = "/contests/round/problems/parity";

#[test]
fn a_shared_input_needs_no_taking_and_a_double_click_spends_one_try() {
    let (site, _, [ada]) = start_parity("attempts = 2\n", ["ada"]);
    let page = ada.page(PARITY);
    let input = ada.page(&format!("{PARITY}/tests/01/input"));
    assert_has(&page, &format!("<pre tabindex=\"0\">\n{input}</pre>"));
    assert_has(&page, "python -X utf8 solve.py");
    assert!(!page.contains("data-take"));
    assert_eq!(site.folder.count("SELECT count(*) FROM attempts"), 0);

    let action = action_in(&page, &format!("{PARITY}/tests/01/submissions"));
    let send = |text| ada.multipart(&action, &[("text", text)], &[]).location();
    let first = send("maybe");
    assert_eq!(send("maybe"), first);
    assert_has(&ada.page(&first), "Try again");
    assert_ne!(send("perhaps"), first);
    assert_has(&ada.page(&send("third")), "used all the attempts");
    assert_eq!(site.folder.count("SELECT count(*) FROM submissions"), 2);

    let batch = ada.multipart(&format!("/api/v1{PARITY}/submissions"), &[], &[("answer", "02.out", b"maybe")]);
    assert_eq!(batch.json()["files"][0]["report"]["verdict"], "wrong_answer");

    site.set_clock("12:00:00");
    ada.get(&format!("{PARITY}/tests/02/input")).is(403);
    let late = ada.multipart(&format!("{PARITY}/tests/hard-01/submissions"), &[("text", "odd")], &[]);
    assert_has(&ada.follow(late), "verdict late");
}

#[test]
fn an_input_with_a_timer_or_of_ones_own_is_not_shown_before_it_is_taken() {
    let (_site, _, [ada]) = start_parity("timer = '5m'\n", ["ada"]);
    assert_has(&ada.page(PARITY), "data-take=\"01\"");
    ada.get(&format!("{PARITY}/tests/01/input")).is(403);
    ada.multipart(&format!("{PARITY}/tests/01/submissions"), &[("text", "odd")], &[]).is(403);

    let site = Site::new();
    site.folder.sum_problem("", "", &[]);
    let [bob] = start_round(&site, "", ["bob"]);
    let sum = "/contests/round/problems/sum";
    bob.get(&format!("{sum}/tests/main/input")).is(403);
    assert!(!bob.page(sum).contains("inputs.zip"));
    let page = bob.follow(bob.form(&format!("{sum}/tests/main/attempts"), &[]));
    let (id, input) = bob.take_sum("round", "main");
    assert_has(&page, &input);
    let action = action_in(&page, &format!("/attempts/{id}/submissions"));
    assert_has(&bob.follow(bob.multipart(&action, &[("text", &sums(&input))], &[])), "Accepted");
}
