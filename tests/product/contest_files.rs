//! `contest apply`.

use crate::support::contest::{self, FILE};
use crate::support::{Folder, assert_has};

fn starting(start: &str) -> String {
    FILE.replace("\"2027-01-09T10:00:00Z\"", start)
}

#[test]
fn one_start_can_be_written_in_many_ways() {
    let folder = Folder::new();
    for start in [
        "\"2027-01-09T18:00:00+08:00\"",
        "2027-01-09T18:00:00+08:00",
        "\"2027-01-09 18:00\"\ntimezone = \"Asia/Taipei\"",
        "2027-01-09 18:00:00\ntimezone = \"asia/taipei\"",
        "\"2027/1/9 6:00 PM\"\ntimezone = \"Asia/Taipei\"\nranking = \"ICPC\"",
    ] {
        let file = format!("\u{feff}{}", starting(start).replace("2h", "1h 60m").replace('\n', "\r\n"));
        let ran = folder.pipe("contest apply -", file);
        assert_has(&ran.err, "anyone who has the outjudge binary can solve");
        assert_has(&ran.out, "from 2027-01-09 10:00:00 UTC");
        assert_eq!(ran.out.contains("(2027-01-09 18:00 Asia/Taipei)"), start.contains("timezone"));
        assert_has(&ran.ok(), "to 2027-01-09 12:00:00 UTC");
    }
}

#[test]
fn a_doubtful_file_is_refused_with_the_cause() {
    let folder = Folder::new();
    for (file, cause) in [
        (starting("\"2027-03-28 02:30\"\ntimezone = \"Europe/Rome\""), "is skipped in Europe/Rome"),
        (starting("\"2027-10-31 02:30\"\ntimezone = \"Europe/Rome\""), "occurs twice in Europe/Rome"),
        (starting("\"2027-01-09 13:00\""), "needs a timezone"),
        (starting("\"09/01/2027 13:00\"\ntimezone = \"UTC\""), "with the year first"),
        (starting("\"09/01/27 13:00\"\ntimezone = \"UTC\""), "with the year first"),
        (starting("\"2027-01-09\"\ntimezone = \"UTC\""), "is not a date and time"),
        (FILE.replace("\"2h\"", "120"), "duration: \"120\" is not a length"),
        (FILE.replace("monocycle", "unicycle"), "The problems are: monocycle, icosahedron"),
        (FILE.replace("title", "titel"), "line 2"),
        (FILE.replace("\"round\"", "\"a/b\""), "cannot be a contest's slug"),
        (format!("{FILE}freeze = \"3h\""), "longer than the contest"),
        (format!("{FILE}feedback = \"some\""), "none of verdict, cases, full, none"),
    ] {
        folder.pipe("contest apply -", file).fails(2, cause);
    }
    folder.run("contest results round").fails(2, "There is no contest “round”.");
}

#[test]
fn what_attempts_rest_on_cannot_change() {
    let (site, [ada]) = contest::start("", ["ada"]);
    ada.take("monocycle", "small");
    site.folder
        .pipe("contest apply -", FILE.replace(", \"icosahedron\"", ""))
        .fails(2, "none that has opened can be taken away");
    site.folder
        .pipe("contest apply -", format!("{FILE}inputs = \"shared\""))
        .fails(2, "inputs: contestants have taken inputs");
    site.folder.pipe("contest apply -", FILE.replace("T10", "T11")).fails(2, "it cannot start after");
    site.folder.run("contest enroll round ada nobody").fails(2, "no account \"nobody\"");
}
