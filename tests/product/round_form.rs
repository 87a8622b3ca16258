//! The one form for homework and contests.

use dom_query::Document;

use crate::support::assert_has;
use crate::support::school::School;

#[test]
fn a_class_test_needs_only_a_title_and_a_problem() {
    let School { site, lin, ada, cy, .. } = School::new();
    site.run("problem hide sum");
    let root = site.account("root", "admin");
    let form = root.open_form("/staff/round?purpose=test&group=9A&problem=sum", "#form");
    assert_has(&form.submit(&[("title", "First test")]), "“First test” is saved");

    let rules = lin.open_form("/staff/round?edit=9a-first-test", "#form");
    let values = ["duration", "one_device", "source", "scoreboard"].map(|name| rules.value(name));
    assert_eq!(values, ["45m", "true", "required", "hidden"]);
    assert_has(&ada.page("/contests/9a-first-test/problems/sum"), "Add");
    // An admin's test is as private as a teacher's.
    cy.get("/contests/9a-first-test").is(404);
    cy.get("/problems/sum").is(404);
}

#[test]
fn all_refusals_stand_beside_their_fields_and_name_no_key() {
    let School { site: _site, lin, .. } = School::new();
    let typed = [("groups", ""), ("late", "2d"), ("late_credit", "lots"), ("timer", "soon"), ("timezone", "UTC")];
    let page = Document::from(lin.open_form("/staff/round", "#form").submit(&typed));
    let ids: Vec<_> = page.select("#form .refusal").iter().map(|one| one.attr("id").unwrap().to_string()).collect();
    assert_eq!(
        ids,
        ["refusal", "refusal-problems", "refusal-groups", "refusal-end", "refusal-late_credit", "refusal-timer"]
    );
    assert!(!page.select("#form").text().contains("late_credit"));
    assert_eq!(page.select(".folds details[open]").length(), 2);
}

#[test]
fn the_summary_says_what_saving_would_do_and_saves_nothing() {
    let School { site, lin, .. } = School::new();
    let fields = [
        ("kind", "homework"),
        ("title", "Week 1"),
        ("problems", "sum"),
        ("problems", "monocycle"),
        ("groups", "9A"),
        ("timezone", "UTC"),
        ("end", "2027-01-16T21:00"),
        ("late", "2d"),
        ("late_credit", "50%"),
    ];
    let summary = lin.form("/staff/round/summary", &fields).is(200).text();
    for sentence in ["9A will get Sum, The Monocycle.", "as soon as you save", "late work earns 50%", "is built in"] {
        assert_has(&summary, sentence);
    }
    assert_eq!(site.folder.count("SELECT count(*) FROM contests"), 0);
}

#[test]
fn a_typed_slug_does_not_draw_a_hidden_title_out_of_the_form() {
    let School { site, lin, .. } = School::new();
    site.run("problem hide sum");
    let page = lin.open_form("/staff/round?problem=sum", "#form").submit(&[("problems", "sum")]);
    assert_has(&page, "There is no problem");
    assert!(!page.contains("Sum"));
}

#[test]
fn a_teacher_sees_a_round_as_a_pupil_will_and_plays_nothing() {
    let school = School::new();
    school.site.set_clock("08:00:00");
    school.set("a", "sum", "groups = ['9A']").ok();
    let page = Document::from(school.lin.page("/contests/a/problems/sum"));
    assert!(page.select("#preview").exists() && page.select("#files[inert] [data-take=main]").exists());
    let refusal = school.lin.post("/api/v1/contests/a/problems/sum/tests/main/attempts", "").is(403);
    assert_has(&refusal.text(), "You teach this round");
    school.ada.get("/contests/a/problems/sum").is(403);
}
