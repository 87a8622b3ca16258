//! Tells the rows that list nobody, such as totals, footers and more headings, from those that list someone.

use super::columns::Block;
use super::headings;
use super::table::Row;
use crate::foundation::message::{Message, msg};

/// How totals and footers begin. Canvas and Google Classroom put some of these right under the headings.
const ENGLISH_LABELS: &[&str] =
    &["total", "totals", "subtotal", "grand total", "average", "class average", "overall average", "points", "date"];
const CHINESE_LABELS: &str = "合計 合计 總計 总计 小計 小计 共計 共计 總人數 总人数 人數 人数 總分 总分 滿分 满分 配分 \
    平均 班級平均 班级平均 全班 最高分 最低分 男生 女生 備註 备注 導師 班主任 任課教師 任课教师 製表 制表 列印 打印";

/// Why a row is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    AboveHeadings,
    Hidden,
    Chosen,
    Nobody,
    Headings,
    Note,
}

impl Omission {
    pub fn reason(self) -> Message {
        match self {
            Self::AboveHeadings => msg!("roster-above-headings"),
            Self::Hidden => msg!("roster-hidden"),
            Self::Chosen => msg!("roster-chosen"),
            Self::Nobody => msg!("roster-nobody-in-row"),
            Self::Headings => msg!("roster-more-headings"),
            Self::Note => msg!("roster-note"),
        }
    }
}

/// Why this block of this row is nobody. A row that could be a person with a mistake in it is not left out.
pub fn omission(row: &Row, block: &Block, heading_row: Option<&Row>) -> Option<Omission> {
    let login = row.text(block.login);
    let name = block.name(row);
    if login.is_empty() && name.is_empty() {
        return Some(Omission::Nobody);
    }
    let repeats_headings = heading_row.is_some_and(|headings| headings.filled().eq(row.filled()));
    let is_heading_or_empty = |column| row.text(column).is_empty() || headings::meaning(row.text(column)).is_some();
    let continues_headings = !name.is_empty() && block.name_columns().chain([block.login]).all(is_heading_or_empty);
    if repeats_headings || continues_headings {
        return Some(Omission::Headings);
    }
    let first_cell = row.filled().next().map_or("", |(_, text)| text);
    is_note(login, &name, first_cell).then_some(Omission::Note)
}

fn is_note(login: &str, name: &str, first_cell: &str) -> bool {
    // Canvas lists a pupil of its own, whose login is a SHA-1 digest.
    if matches!(name, "Student, Test" | "Test Student") && matches!(login.len(), 0 | 40) {
        return true;
    }
    if login.is_empty() && is_label(name) || !login.is_ascii() && is_label(login) {
        return true;
    }
    let could_be_name = name.contains(char::is_alphabetic) && !name.contains(char::is_numeric);
    let could_be_login = login.contains(char::is_alphabetic);
    !could_be_name && (is_label(login) || !could_be_login && starts_as_total(first_cell))
}

/// A total, or a caption such as `Teacher: Ada`.
fn is_label(text: &str) -> bool {
    let caption = text.split_once([':', '：']).map(|(caption, _)| caption);
    let is_words = |caption: &str| !caption.is_empty() && caption.chars().all(|c| c.is_alphabetic() || c == ' ');
    starts_as_total(text) || caption.is_some_and(is_words)
}

fn starts_as_total(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_first_word = |label: &&str| {
        text.strip_prefix(label).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ':', '：']))
    };
    let unspaced: String = text.split_whitespace().collect();
    let is_head_count = unspaced.strip_prefix('共').is_some_and(|rest| rest.starts_with(char::is_numeric));
    ENGLISH_LABELS.iter().any(is_first_word)
        || CHINESE_LABELS.split(' ').any(|label| unspaced.starts_with(label))
        || is_head_count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_told_from_people() {
        for (login, name, first_cell, expected) in [
            ("合計：30人", "", "合計：30人", true),
            ("合 計", "三十人", "合 計", true),
            ("30", "", "合計", true),
            ("共 30 人", "", "共 30 人", true),
            ("", "導師：王老師", "導師：王老師", true),
            ("", "Points Possible", "Points Possible", true),
            ("Total", "30 students", "Total", true),
            ("Printed by: Ada", "", "Printed by: Ada", true),
            ("total", "Toni Tal", "total", false),
            ("total1", "", "total1", false),
            ("date.m", "", "date.m", false),
            ("s01", "Date Masamune", "Date Masamune", false),
            ("007", "王小明", "男生", false),
            ("", "王小明", "2027-01-09 10:30", false),
            ("007", "", "007", false),
        ] {
            assert_eq!(is_note(login, name, first_cell), expected, "{login}, {name}");
        }
    }
}
