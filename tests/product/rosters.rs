//! Class lists as schools save them.

use crate::support::{Folder, assert_has};

/// The new accounts, without their passwords.
fn imported(folder: &Folder, flags: &str, roster: impl AsRef<[u8]>) -> Vec<String> {
    let csv = folder.pipe(&format!("user import - {flags}"), roster).ok();
    assert!(csv.starts_with("login,name,password\n"));
    csv.lines().skip(1).map(|line| line.rsplit_once(',').unwrap().0.to_owned()).collect()
}

#[test]
fn zeros_and_quotes_survive_and_a_repeat_changes_nothing() {
    let folder = Folder::new();
    let roster = "\u{feff}login;name\r\n007;\"Test; \"\"Zoë\"\"\"\r\n008;王小明\r\n";
    assert_eq!(imported(&folder, "", roster), ["007,\"Test; \"\"Zoë\"\"\"", "008,王小明"]);
    let accounts = folder.run("user list").ok();
    assert!(imported(&folder, "", roster).is_empty());
    folder
        .pipe("user import -", "login;name\n009;New\n007;A\n\n007;B\n")
        .fails(2, "line 5: the login \"007\" is also on line 3");
    assert_eq!(folder.run("user list").ok(), accounts);
    assert_has(
        &folder.pipe("user import -", "login,name\n008,王大明\n").err,
        "renamed: 008 from \"王小明\" to \"王大明\"",
    );
}

#[test]
fn every_way_of_saving_gives_the_same_people() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Class 3B").unwrap().write_row(2, 1, ["Name", "Student ID"]).unwrap();
    sheet.write_with_format(3, 2, 7, &rust_xlsxwriter::Format::new().set_num_format("000")).unwrap();
    sheet.write(3, 1, "Ada King").unwrap().write(5, 1, "王小明").unwrap().write(5, 2, 1120008).unwrap();
    let utf16 =
        "\u{feff}學號\t姓名\r\n007\tAda King\r\n1120008\t王小明".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = |encoding: &'static encoding_rs::Encoding| {
        encoding.encode("login,name\n007,Ada King\n1120008,王小明\n").0.into_owned()
    };
    let folder = Folder::new();
    for (flags, roster) in [
        ("", workbook.save_to_buffer().unwrap()),
        ("", utf16),
        ("", "Class 3B, spring\n\n Full Name ,LOGIN,Seat,\n Ada  King ,007,1,\n,,,\n王小明,1120008,2,\n".into()),
        ("", "sep=;\rlogin;name\r=\"007\";Ada King\rlogin;name\r1120008;王小明\r".into()),
        ("", "Username,First name,Last name\n007,Ada,King\n1120008,,王小明\n".into()),
        ("--encoding big5", legacy(encoding_rs::BIG5)),
        ("--encoding GBK", legacy(encoding_rs::GBK)),
    ] {
        assert_eq!(
            folder.pipe(&format!("user import - --dry-run {flags}"), roster).ok(),
            "new: 007 Ada King\nnew: 1120008 王小明\n"
        );
    }
    folder
        .pipe("user import -", legacy(encoding_rs::BIG5))
        .fails(2, "line 3 is not UTF-8 text, so the file may be in a legacy encoding");
}

#[test]
fn an_ambiguous_roster_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.run("user add root --role admin").ok();
    for (roster, cause) in [
        ("007,Ada\n008,Bob\n", "no row names a login column"),
        ("login,name\n", "nobody is listed"),
        ("login,name\n007,King, Ada\n", "line 2: \"Ada\" is under no heading"),
        ("login,name\n007,\"Ada\n008,Bob\n", "line 2: the name"),
        ("login,name\n007,Ada\n,Bob\n", "line 3: the login is empty"),
        ("login,name\n1.12E+11,Ada\n", "format the column as text"),
        ("login,name\n007,Ada\nTotal,1\n", "line 3: \"Total\" has no name"),
        ("班級,座號,姓名\n701,1,王小明\n", "no row names a login column"),
        ("login,name\nada king,Ada\n", "line 2: “ada king” cannot be a login"),
        ("login,name\nROOT,Ada\n", "line 2: \"root\" is a staff account"),
        ("login,password\nada,short\n", "line 2: A password has from 8"),
        ("PK\x03\x04 and nothing more", "not an xlsx workbook"),
    ] {
        folder.pipe("user import -", roster).fails(2, cause);
    }
    assert_eq!(folder.run("user list").ok().lines().count(), 2);
}
