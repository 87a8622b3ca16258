//! Reads a class list as schools save it: CSV, TSV or xlsx, under any title rows.

mod cells;

use std::collections::HashMap;

use crate::foundation::error::{Error, Result};
use crate::foundation::text::quote;
use crate::foundation::{names, spreadsheet};
use cells::Row;

pub const LARGEST_FILE: u64 = 10 << 20;
const MOST_PEOPLE: usize = 50_000;

/// Headings, without spaces, punctuation or capitals. Where a file has several, the earliest here wins.
/// A seat number is no login: every class has the same ones.
const LOGIN: &[&str] = &[
    "login",
    "loginname",
    "loginid",
    "username",
    "user",
    "userid",
    "account",
    "帳號",
    "账号",
    "帐号",
    "用户名",
    "使用者名稱",
    "studentid",
    "studentnumber",
    "studentno",
    "學號",
    "学号",
    "id",
    "email",
    "emailaddress",
];
const NAME: &[&str] = &["name", "fullname", "studentname", "displayname", "姓名", "學生姓名", "学生姓名", "名字"];
const GIVEN_NAME: &[&str] = &["firstname", "givenname"];
const FAMILY_NAME: &[&str] = &["lastname", "surname", "familyname"];
const PASSWORD: &[&str] = &["password", "密碼", "密码"];

pub struct Roster {
    pub people: Vec<Person>,
    /// Which column was read as what, and which were not read.
    pub reading: String,
}

#[derive(Clone)]
pub struct Person {
    pub line: u64,
    pub login: String,
    /// Empty if the file has no names.
    pub name: String,
    pub password: Option<String>,
}

struct Columns {
    login: usize,
    names: Vec<usize>,
    password: Option<usize>,
}

/// `encoding` is a label such as `big5`, for text that is not Unicode.
pub fn read(bytes: &[u8], encoding: Option<&str>) -> Result<Roster> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Error::invalid(format!("a roster may have {} MiB at most", LARGEST_FILE >> 20)));
    }
    let rows = cells::read(bytes, encoding, |row| Columns::find(row).is_some())?;
    let Some((header, rows)) = rows.split_first() else {
        return Err(Error::invalid(
            "no row names a login column. Put a row of headings above the people, such as: login,name \
             (username, student id, 帳號 and 学号 also mean login)",
        ));
    };
    let columns = Columns::find(header).ok_or_else(|| Error::internal("the heading row was lost"))?;
    if rows.len() > MOST_PEOPLE {
        return Err(Error::invalid(format!("a roster may have {MOST_PEOPLE} people at most; split the file")));
    }
    let (mut people, mut lines_by_login) = (Vec::new(), HashMap::new());
    // A long list may repeat its headings on each page.
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        let at_line = |error: Error| error.at(format!("line {}", row.line));
        let person = columns.person(row, header.cells.len()).map_err(at_line)?;
        if let Some(first) = lines_by_login.insert(person.login.to_ascii_lowercase(), row.line) {
            return Err(at_line(Error::invalid(format!(
                "the login \"{}\" is also on line {first}; each person needs their own",
                person.login
            ))));
        }
        people.push(person);
    }
    if people.is_empty() {
        return Err(Error::invalid(format!("nobody is listed below the headings on line {}", header.line)));
    }
    Ok(Roster { people, reading: columns.describe(header) })
}

impl Roster {
    /// A plain file that reads back as the same people.
    pub fn to_csv(&self) -> String {
        let has_names = self.people.iter().any(|person| !person.name.is_empty());
        let row = |login: &str, password: &str, name: &str| {
            [login, password, name][..2 + usize::from(has_names)].iter().map(|cell| cell.to_string()).collect()
        };
        let people = self
            .people
            .iter()
            .map(|person| row(&person.login, person.password.as_deref().unwrap_or_default(), &person.name));
        spreadsheet::csv(std::iter::once(row("login", "password", "name")).chain(people))
    }
}

impl Columns {
    fn find(header: &Row) -> Option<Self> {
        let plain = |cell: &String| cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        let headings: Vec<_> = header.cells.iter().map(plain).collect();
        let find =
            |wanted: &[&str]| wanted.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted));
        let names = match (find(NAME), find(GIVEN_NAME), find(FAMILY_NAME)) {
            (Some(given), None, Some(family)) | (None, Some(given), Some(family)) => vec![given, family],
            (name, given, family) => Vec::from_iter(name.or(given).or(family)),
        };
        Some(Self { login: find(LOGIN)?, names, password: find(PASSWORD) })
    }

    fn person(&self, row: &Row, width: usize) -> Result<Person> {
        let cell = |column: usize| row.cells.get(column).map_or("", String::as_str);
        let refuse = |cause: String| Err(Error::invalid(cause));
        let name = self.names.iter().map(|&column| cell(column)).collect::<Vec<_>>().join(" ");
        let login = cell(self.login);
        if let Some(extra) = row.cells.get(width..).and_then(|beyond| beyond.iter().find(|cell| !cell.is_empty())) {
            return refuse(format!(
                "\"{}\" is under no heading; put quotes round a name that has a comma",
                quote(extra)
            ));
        }
        if name.contains(['\n', '\r']) {
            return refuse(format!("the name \"{}\" runs over several lines; is a quote left open?", quote(&name)));
        }
        if login.is_empty() {
            return refuse("the login is empty; fill it in or delete the row".into());
        }
        if (login.contains(['+', '.']) && login.parse::<f64>().is_ok())
            && (login.contains('+') || login.ends_with(".0"))
        {
            return refuse(format!(
                "the spreadsheet has turned a login into the number {login}; format the column as text"
            ));
        }
        if !self.names.is_empty()
            && !name.contains(char::is_alphabetic)
            && name.chars().all(|c| c.is_numeric() || " .,?".contains(c))
        {
            return refuse(format!(
                "\"{}\" has no name. Fill it in, or delete the row if it is a total or a note",
                quote(login)
            ));
        }
        let password = self.password.map(cell).filter(|password| !password.is_empty()).map(str::to_owned);
        Ok(Person { line: row.line, login: names::login(login)?, name: names::person(&name)?, password })
    }

    fn describe(&self, header: &Row) -> String {
        let role = |column: usize| match column {
            _ if column == self.login => "is the login",
            _ if self.names.contains(&column) => "is the name",
            _ if self.password == Some(column) => "is the password",
            _ => "is not read",
        };
        let named = header.cells.iter().enumerate().filter(|(_, heading)| !heading.is_empty());
        named.map(|(column, heading)| format!("\"{}\" {}", quote(heading), role(column))).collect::<Vec<_>>().join("; ")
    }
}
