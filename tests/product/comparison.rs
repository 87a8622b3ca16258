//! `compare`, by the rules of the ICPC default output validator.

use crate::support::Folder;

#[test]
fn each_flag_has_the_default_validators_meaning() {
    let folder = Folder::new();
    for (expected, answer, flags, code) in [
        ("1 2\n3\n", "\n1\t2\r3\x0b\x0c", "", 0),
        ("1 2\n3\n", "1 2\n3\n", "space_change_sensitive", 0),
        ("1 2\n3\n", "1 2\n3", "space_change_sensitive", 1),
        ("1 2\n3\n", "1 2\r\n3\r\n", "space_change_sensitive", 1),
        ("1 2\n3\n", "1  2\n3\n", "space_change_sensitive", 1),
        ("1 2\n3\n", "\u{feff}1 2\n3\n", "space_change_sensitive", 0),
        ("", "", "", 0),
        ("", " \n", "", 0),
        ("1", "", "", 1),
        ("12345678 9", "123456789", "", 1),
        ("YES", "yes", "", 0),
        ("YES", "yes", "case_sensitive", 1),
        ("É", "é", "", 1),
        ("3", "3.0", "", 1),
        ("3 3 0 0.5 5", "03 +3 -0 .5 5.", "float_tolerance 0", 0),
        ("0.0314", "3.14e-2", "float_tolerance 1e-9", 0),
        ("0", "1e-9", "float_relative_tolerance 0.5", 1),
        ("1000000000", "1000000001", "float_tolerance 1e-6", 0),
        ("1000000000", "1000000001", "float_absolute_tolerance 1e-6", 1),
        ("1", "0.9", "float_absolute_tolerance 0.1", 0),
        ("1", "1.1", "float_absolute_tolerance 0.1", 1),
        ("0.5", "0,5", "float_tolerance 1", 1),
        ("1", "nan", "float_tolerance 1", 1),
        ("inf", "INF", "float_tolerance 1", 0),
        ("inf", "infinity", "float_tolerance 1", 1),
        ("1", "1", "float_tolerance", 2),
        ("1", "1", "float_tolerance -1", 2),
        ("1", "1", "loosely", 2),
    ] {
        folder.write("expected", expected);
        assert_eq!(
            folder.pipe(&format!("compare expected - {flags}"), answer).code,
            code,
            "{expected:?} {answer:?} {flags}"
        );
    }
}

#[test]
fn an_expected_file_that_is_not_text_is_compared_as_bytes() {
    let folder = Folder::new();
    folder.write("expected", b"a\x81\x81 2\n");
    for (answer, code) in [(&b"A\x81\x81\r\n2"[..], 0), (b"a\x81\x82 2\n", 1), (b"a\x81\x81\xa02\n", 1)] {
        folder.write("answer", answer);
        assert_eq!(folder.run("compare expected answer").code, code, "{answer:?}");
    }
}
