//! Class lists as schools save them.

use rust_xlsxwriter::{Format, Workbook};

use crate::support::{Folder, Reply, Site, assert_has, data};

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
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Class 3B").unwrap().write_row(2, 1, ["Name", "Student ID"]).unwrap();
    sheet.write_with_format(3, 2, 7, &Format::new().set_num_format("000")).unwrap();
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
        ("login,name\n007,\"Ada\n008,Bob\n", "line 2: a quote is opened and never closed"),
        ("login,name\n007,Ada\n,Bob\n", "line 3: the login is empty"),
        ("login,name\n1.12E+11,Ada\n", "format the column as text"),
        ("login,name\n007,Ada\n008,???\n", "line 3: \"008\" has no name"),
        ("login,name\n007,\"Ada\n008,Bob\"\n", "is a quote left open?"),
        ("login,name,note\n007,Ada,\"late\n008,Bob,\n", "line 2: a quote is opened"),
        ("login,name\n007,#N/A\n", "line 2: it shows the error #N/A"),
        ("login,name\ns1,Ada\nＳ１,Bob\n", "is also on line 2"),
        ("學號,姓名,學號,\n1,Ada,2,Bob\n", "the same number of name columns"),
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

/// Each sample workbook gives these accounts, or this refusal.
const WORKBOOKS: [(&str, Result<&str, &str>); 6] = [
    ("birthday-passwords.xlsx", Ok("s01,王小明,20100315\ns02,李大華,20101102\n")),
    ("padded-login.xlsx", Ok("\n000123,Ann,")),
    ("prefixed-login.xlsx", Ok("\nS0123,Ann,")),
    ("filtered-rows.xlsx", Ok("\na1,Ann,")),
    ("error-cells.xlsx", Err("cell B2: it shows the error #N/A")),
    ("rounded-id.xlsx", Err("cell A2: the spreadsheet has turned this into the number 110105199003071000")),
];

fn assert_workbooks_read_as_shown(source: &std::path::Path) {
    for (name, expected) in WORKBOOKS {
        let ran = Folder::new().pipe("user import -", std::fs::read(source.join(name)).unwrap());
        if name == "filtered-rows.xlsx" {
            assert_has(&ran.err, "are left out: 3.");
            assert!(!ran.out.contains("Bob"));
        }
        match expected {
            Ok(accounts) => assert_has(&ran.ok(), accounts),
            Err(cause) => ran.fails(2, cause),
        }
    }
}

#[test]
fn a_workbook_gives_what_its_cells_show_or_names_the_cell() {
    assert_workbooks_read_as_shown(&data("rosters"));
}

#[test]
#[ignore = "needs LibreOffice"]
fn workbooks_that_libreoffice_saved_read_the_same() {
    let folder = Folder::new();
    let mut soffice = std::process::Command::new("soffice");
    soffice.arg(format!("-env:UserInstallation=file://{}", folder.path("profile").display()));
    soffice.args(["--headless", "--convert-to", "xlsx", "--outdir"]).arg(folder.path("saved"));
    soffice.args(WORKBOOKS.map(|(name, _)| data("rosters").join(name)));
    assert!(soffice.output().unwrap().status.success());
    assert_workbooks_read_as_shown(&folder.path("saved"));
}

#[test]
fn sheets_are_chosen_and_a_cell_may_have_two_lines() {
    let mut workbook = Workbook::new();
    for (name, login) in [("7A", "a1"), ("7B & C", "ｂ１")] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["學號\nStudent ID", "姓名\nName", "Mark"]).unwrap();
        sheet.write_row(1, 0, [login, "King,\nAda", "#N/A"]).unwrap();
    }
    let workbook = workbook.save_to_buffer().unwrap();
    let folder = Folder::new();
    folder.pipe("user import -", &workbook).fails(2, "both list people");
    folder.pipe("user import - --sheet 7C", &workbook).fails(2, "the sheets are: 7A, 7B & C");
    assert_eq!(imported(&folder, "--sheet 7A", &workbook), ["a1,\"King, Ada\""]);

    let site = Site::new();
    let admin = site.account("root", "admin");
    let file = file_field(&admin.multipart("/staff/roster", &[], &[("roster", "7.xlsx", &workbook)]));
    let send =
        |shown| admin.form("/staff/roster/import", &[("file", &file), ("sheet", "7B & C"), ("shown_sheet", shown)]);
    assert_has(&send("7A").is(200).text(), "Nothing has been imported yet");
    assert_has(&send("7B & C").is(200).text(), "<dd>b1</dd>");
}

#[test]
fn exports_of_course_systems_work_as_they_are_and_say_what_is_left_out() {
    let folder = Folder::new();
    for (roster, rows_left_out) in [
        // Moodle, Blackboard, Canvas and Google Classroom.
        ("名字,姓氏,學號,科系,電子郵件信箱\nAda,King,s1,,a@x.example\n小明,王,s2,,w@x.example\n", vec![]),
        ("Last Name\tFirst Name\tUsername\tStudent ID\nKing\tAda\ts1\t9\n王\t小明\ts2\t8\n", vec![]),
        (
            "Student,ID,SIS User ID,SIS Login ID,Quiz (7)\n,,,,Manual Posting\n    Points Possible,,,,10\n\
             Ada King,71,,s1,9\n王小明,72,,s2,8\n\"Student, Test\",73,,0123456789012345678901234567890123456789,\n",
            vec![2, 3, 6],
        ),
        (
            "Last Name,First Name,Email Address,Quiz\nDate,,,9 Jan\nPoints,,,100\nClass average,,,85\n\
             King,Ada,s1,90\n王,小明,s2,80\n",
            vec![2, 3, 4],
        ),
        // Schools' own systems.
        (
            "七年一班名冊\n座號,學生編號,中文姓名\n1,s1,Ada King\n2,s2,王小明\n合計：2人,,\n,導師：林老師,\n",
            vec![1, 5, 6],
        ),
        ("学籍号,姓名,,学籍号,姓名\ns1,Ada King,,s2,王小明\n合计,2人,,,\n", vec![3]),
        ("學號,姓名\nStudent ID,Name\ns1,Ada King\ns2,王小明\n", vec![2]),
        ("学号,基本信息,\n,性别,姓名\ns1,女,Ada King\ns2,男,王小明\n", vec![2]),
        ("login,Full name,Surname,Username\ns1,Ada King,King,\ns2,王小明,王,\n", vec![]),
    ] {
        let ran = folder.pipe("user import - --dry-run", roster);
        let reported = ran.err.lines().filter_map(|line| line.strip_prefix("left out: row ")?.split(' ').next());
        assert_eq!(reported.map(|row| row.parse().unwrap()).collect::<Vec<u64>>(), rows_left_out, "{ran:?}");
        assert_eq!(ran.ok(), "new: s1 Ada King\nnew: s2 王小明\n", "{roster}");
    }
}

const UNKNOWN_HEADINGS: &str = "Klasse 7\nPlatz;Kennung;Person\n1;s1;Ada\n2;s2;Bob\n3;;Gast\n";

#[test]
fn flags_say_which_column_is_which() {
    let folder = Folder::new();
    for (flags, roster) in [
        ("--login-column B --name-column c --leave-out 5-9", UNKNOWN_HEADINGS),
        ("--login-column A,C --name-column B,D", "s1,Ada,s2,Bob\n"),
        ("--login-column A --name-column B --heading-row 0", "s1,Ada\ns2,Bob\n"),
        ("--login-column C", "id,name,code\n1,Ada,s1\n2,Bob,s2\n"),
        ("--ignore-column C", "login,name,password\ns1,Ada,x\ns2,Bob,y\n"),
    ] {
        let ran = folder.pipe(&format!("user import - --dry-run {flags}"), roster);
        assert_eq!(ran.ok(), "new: s1 Ada\nnew: s2 Bob\n", "{flags}");
    }
    folder.pipe("user import - --login-column ID", UNKNOWN_HEADINGS).fails(2, "column ID is empty");
    folder.pipe("user import - --login-column B --name-column B", UNKNOWN_HEADINGS).fails(2, "named twice");
}

/// The file, as the preview's form sends it back.
fn file_field(preview: &Reply) -> String {
    preview.text().split_once("name=\"file\" value=\"").unwrap().1.split('"').next().unwrap().to_owned()
}

#[test]
fn the_preview_lets_the_teacher_choose_columns_and_leave_rows_out() {
    let site = Site::new();
    let admin = site.account("root", "admin");
    let first = admin.multipart("/staff/roster", &[], &[("roster", "7.csv", UNKNOWN_HEADINGS.as_bytes())]);
    assert_has(&first.text(), "say which column has the logins");
    assert_has(&first.text(), "name=\"column_C\"");

    let file = file_field(&first);
    let mut fields = vec![("file", &*file), ("heading_row", "2"), ("column_B", "login"), ("column_C", "name")];
    let refused = admin.with_header("accept-language", "zh-TW").form("/staff/roster/import", &fields);
    assert_has(&refused.text(), "第 5 列：帳號是空的");

    fields.push(("leave_out", "5"));
    let preview = admin.form("/staff/roster", &fields).is(200).text();
    assert_has(&preview, "2 new, 0 renamed, 0 unchanged; rows left out: 1, 5");
    assert_has(&preview, "value=\"5\" checked");
    assert!(!site.run("user list").contains("Ada"));
    assert_has(&admin.form("/staff/roster/import", &fields).is(200).text(), "<h2>Bob</h2>");
    assert_eq!(site.run("user list").lines().count(), 4);
}

#[test]
fn logins_that_belong_to_another_class_are_not_renamed_unasked() {
    let site = Site::new();
    let admin = site.account("root", "admin");
    site.folder.pipe("user import -", "login,name,class\n01,Ada King,9A\n02,Bob Ross,9A\n").ok();
    let other_class = "login,name,class\n01,Cy Young,9B\n02,Di Fox,9B\n";
    site.folder.pipe("user import -", other_class).fails(2, "2 logins belong to pupils of 9A");

    let upload = admin.action("/staff/roster", "/staff/roster");
    let preview = admin.multipart(&upload, &[], &[("roster", "9b.csv", other_class.as_bytes())]).location();
    let file = admin.open_form(&preview, "form.roster").value("file").to_owned();
    let import = admin.action(&preview, "/staff/roster/import");
    let question = admin.form(&import, &[("file", &file)]).location();
    assert_has(&admin.page(&question), "01 is Ada King of 9A, and would become Cy Young");
    assert_has(&site.run("user list"), "Ada King");

    // The yes is about the names that were shown.
    site.run("user rename 01 Ada");
    assert_has(&admin.open_form(&question, "form.question").submit(&[]), "Nothing was imported yet");
    site.folder.pipe("user import -", "login,name,class\n01,Ada Byron,9A\n").ok();
    site.folder.pipe("user import - --rename", other_class).ok();
    assert_has(&site.run("user list"), "Cy Young");
}
