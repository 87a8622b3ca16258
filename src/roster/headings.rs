//! Finds the row of headings, and knows what the common ones mean.

use super::columns::Field;
use super::table::{Column, Row};
use crate::foundation::names;

/// The headings are looked for among this many rows from the top.
pub const ROWS_SEARCHED: usize = 100;

/// Headings without spaces, punctuation or capitals. Where a file has several for a field, the earliest wins.
/// A seat number is no login: every class has the same ones.
const KNOWN: [(Field, &str); 7] = [
    (
        Field::Login,
        "login loginname loginid sisloginid username user userid account 帳號 账号 帐号 用户名 使用者名稱 \
         studentid studentnumber studentno 學號 学号 學生學號 学生学号 學籍號 学籍号 學籍號碼 学籍号码 全国学籍号 \
         學生編號 学生编号 學工號 学工号 学号工号 sisuserid id email emailaddress idnumber \
         電子郵件 電子郵件地址 電子郵件信箱 電子信箱 电子邮件 电子邮件地址 电子邮箱 邮箱",
    ),
    (
        Field::Name,
        "name fullname studentname displayname 姓名 學生姓名 学生姓名 真實姓名 真实姓名 中文姓名 chinesename \
         firstname givenname 名字 名 student 學生 学生 英文姓名 englishname",
    ),
    (Field::Surname, "lastname surname familyname 姓氏 姓"),
    (Field::Password, "password 密碼 密码 初始密碼 初始密码 預設密碼 默认密码"),
    (Field::Group, "class group 班級 班级 班別 班别"),
    (Field::Year, "grade gradelevel yeargroup 年級 年级"),
    (Field::Team, "team teamname 隊伍 队伍 隊名 队名"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub field: Field,
    /// Among headings for one field, the lowest rank is the best.
    pub rank: usize,
}

pub fn meaning(heading: &str) -> Option<Meaning> {
    let heading = names::plain_login(heading).to_lowercase();
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let whole = letters(&heading);
    // A title such as `學號：1120008` has digits, and is no heading.
    if whole.contains(char::is_numeric) {
        return None;
    }
    let before_remark = letters(heading.split('(').next().unwrap_or_default());
    // In `學號 Student ID` the Chinese half decides, since the other may be as vague as `No.`.
    let chinese_half = before_remark.chars().filter(|c| !c.is_ascii()).collect();
    [whole, before_remark, chinese_half].iter().find_map(|spelling| look_up(spelling))
}

fn look_up(spelling: &str) -> Option<Meaning> {
    let all = KNOWN.iter().flat_map(|(field, words)| words.split(' ').map(move |word| (*field, word)));
    all.enumerate().find_map(|(rank, (field, word))| (word == spelling).then_some(Meaning { field, rank }))
}

fn has(row: &Row, field: Field) -> bool {
    row.filled().any(|(_, text)| meaning(text).is_some_and(|meaning| meaning.field == field))
}

/// The index of the first row that names a login column.
pub fn known_row(rows: &[Row]) -> Option<usize> {
    rows.iter().take(ROWS_SEARCHED).position(|row| has(row, Field::Login))
}

/// The index of the headings, known or not. Titles are narrower than the table, and people's rows have digits.
pub fn likely_row(rows: &[Row]) -> Option<usize> {
    let top = &rows[..rows.len().min(ROWS_SEARCHED)];
    let by_shape = || {
        let width = top.iter().map(|row| row.filled().count()).max()?;
        let index = top.iter().position(|row| row.filled().count() == width)?;
        let has_digits = top[index].filled().any(|(_, text)| text.contains(char::is_numeric));
        (!has_digits).then_some(index)
    };
    known_row(top).or_else(|| top.iter().position(|row| has(row, Field::Name))).or_else(by_shape)
}

/// A column's heading. Where headings take two rows, with merged cells, it may be in the row above or below.
pub fn of_column(rows: &[Row], heading_index: usize, column: Column) -> &str {
    let row = &rows[heading_index];
    let own = row.text(column);
    let is_login = |text: &str| meaning(text).is_some_and(|meaning| meaning.field == Field::Login);
    let has_no_login = |below: &&Row| row.filled().all(|(at, text)| !is_login(text) || below.text(at).is_empty());
    let below = rows.get(heading_index + 1).filter(has_no_login);
    let above = rows[..heading_index].last().filter(|_| own.is_empty());
    let candidates = [Some(row), below, above].into_iter().flatten();
    candidates.map(|row| row.text(column)).find(|text| meaning(text).is_some()).unwrap_or(own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_known_however_they_are_laid_out() {
        for (heading, field) in [
            ("學號\nStudent ID", Some(Field::Login)),
            ("Student\nID", Some(Field::Login)),
            ("No. 学籍号", Some(Field::Login)),
            ("*学号（必填）", Some(Field::Login)),
            ("ＩＤ", Some(Field::Login)),
            ("姓\u{3000}名", Some(Field::Name)),
            ("中文姓名 (Name)", Some(Field::Name)),
            ("Last\nName", Some(Field::Surname)),
            ("家長姓名\nName", None),
            ("Parent\nName", None),
            ("课程ID", None),
            ("座號", None),
            ("學號：1120008", None),
            ("", None),
        ] {
            assert_eq!(meaning(heading).map(|meaning| meaning.field), field, "{heading}");
        }
    }
}
