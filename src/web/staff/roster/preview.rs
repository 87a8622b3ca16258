//! Shows the sheet as it was read, with what would become of each row.

use std::collections::HashMap;

use askama::Template;
use axum::response::Response;

use super::form::RosterForm;
use crate::app::accounts::rosters::{RosterChange, RosterPlan};
use crate::foundation::error::Result;
use crate::foundation::message::Message;
use crate::roster::{Column, Fault, Field, Omission, Person, Roster, Row};
use crate::web::forms::Done;
use crate::web::reply;
use crate::web::viewer::Viewer;

/// Beyond these, a row is listed only if it needs attention.
const ROWS_IN_FULL: usize = 1000;
const MOST_FAULTS_ON_TOP: usize = 5;
/// A wrong choice of column puts every row at fault, and the page must stay small enough to correct it.
const MOST_FAULTS_IN_ROWS: usize = 1000;
/// Roughly what a row takes in memory, with its cells and its person.
const BYTES_PER_ROW: usize = 512;

#[derive(Template)]
#[template(path = "staff/roster_preview.html")]
struct PreviewPage<'a> {
    v: &'a Viewer,
    form: &'a RosterForm,
    roster: &'a Roster,
    summary: String,
    about_groups: Vec<Message>,
    rows: Vec<PreviewRow<'a>>,
    is_shortened: bool,
    renames: [(&'static str, String); 1],
}

struct PreviewRow<'a> {
    row: &'a Row,
    people: Vec<(&'a Person, &'a RosterChange)>,
    faults: Vec<&'a Fault>,
    omission: Option<Omission>,
}

pub fn show(form: RosterForm, plan: RosterPlan) -> Done {
    let unseen_bytes = plan.roster.table.rows.len() * BYTES_PER_ROW;
    let about_namesakes = plan.about_namesakes();
    Done::page(move |v| page(v, &form, &plan)).holding(unseen_bytes).with_warnings(about_namesakes)
}

fn page(v: &Viewer, form: &RosterForm, plan: &RosterPlan) -> Result<Response> {
    let mut rows = visible_rows(plan);
    let row_count = rows.len();
    let later_rows = rows.split_off(row_count.min(ROWS_IN_FULL));
    rows.extend(later_rows.into_iter().filter(PreviewRow::needs_attention));
    let is_shortened = rows.len() < row_count;
    let summary = v.say(&super::summary(plan));
    let about_groups = plan.about_groups();
    reply::page(&PreviewPage {
        v,
        form,
        roster: &plan.roster,
        summary,
        about_groups,
        rows,
        is_shortened,
        renames: renames(plan),
    })
}

/// All that the import would overwrite.
pub fn renames(plan: &RosterPlan) -> [(&'static str, String); 1] {
    [("renames", plan.renames().map(|(_, user)| user.mention()).collect())]
}

fn visible_rows(plan: &RosterPlan) -> Vec<PreviewRow<'_>> {
    let mut people = HashMap::<_, Vec<_>>::new();
    for (person, change) in plan.rows() {
        people.entry(person.place.row).or_default().push((person, change));
    }
    let mut faults = HashMap::<_, Vec<_>>::new();
    for fault in plan.roster.faults.iter().take(MOST_FAULTS_IN_ROWS) {
        faults.entry(fault.place.map(|place| place.row)).or_default().push(fault);
    }
    let rows = plan.roster.table.rows.iter().map(|row| PreviewRow {
        row,
        people: people.remove(&row.number).unwrap_or_default(),
        faults: faults.remove(&Some(row.number)).unwrap_or_default(),
        omission: plan.roster.omissions.get(&row.number).copied(),
    });
    rows.filter(|row| row.omission != Some(Omission::Hidden)).collect()
}

impl PreviewRow<'_> {
    fn needs_attention(&self) -> bool {
        let renames = self.people.iter().any(|(_, change)| matches!(change, RosterChange::Renamed(_)));
        renames || self.omission.is_some() || !self.faults.is_empty()
    }

    fn is_ticked(&self) -> bool {
        self.omission == Some(Omission::Chosen)
    }

    /// A row that lists nobody is left out already.
    fn can_be_ticked(&self) -> bool {
        self.omission.is_none() || self.is_ticked() || !self.people.is_empty() || !self.faults.is_empty()
    }

    fn cell_class(&self, column: Column, field: Field) -> &'static str {
        if self.faults.iter().any(|fault| fault.place.is_some_and(|place| place.column == column)) {
            "at-fault"
        } else if field == Field::Ignored || self.people.is_empty() && self.faults.is_empty() {
            "muted"
        } else {
            "read"
        }
    }
}
