//! One page of a scoreboard as one reader may see it, for the page and for the API.

use std::collections::HashSet;

use serde::Deserialize;

use crate::app::access::Actor;
use crate::app::rounds::view::ContestView;
use crate::app::standings::{Line, Standings, group_among};
use crate::contest::Naming;
use crate::foundation::error::Result;
use crate::foundation::ids::UserId;
use crate::store::contests::Entrant;

const USUAL_PAGE: usize = 100;
const LARGEST_PAGE: usize = 1000;

#[derive(Default, Deserialize, utoipa::IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct BoardQuery {
    page: Option<usize>,
    per_page: Option<usize>,
    pub live: bool,
    group: String,
}

impl BoardQuery {
    pub fn group(&self) -> Option<&str> {
        Some(self.group.trim()).filter(|group| !group.is_empty())
    }
}

/// What a reader is told about who each entrant is. Everyone is told who they are themselves.
#[derive(Clone, Copy)]
pub struct Names {
    naming: Naming,
    reader: Option<UserId>,
}

impl Names {
    pub fn new(actor: &Actor, view: &ContestView) -> Self {
        Self { naming: view.audience.naming, reader: actor.user_id() }
    }

    /// For a screen that everybody watches.
    pub fn in_public(view: &ContestView) -> Self {
        Self { naming: view.rules().public_names, reader: None }
    }

    /// The name, or else the login, of an entrant who may be named at all.
    pub fn label<'a>(&self, entrant: &'a Entrant) -> Option<&'a str> {
        [self.name(entrant), self.login(entrant)].into_iter().find(|name| !name.is_empty())
    }

    pub fn is_own(&self, entrant: &Entrant) -> bool {
        entrant.people().iter().any(|person| self.reader == Some(person.user_id))
    }

    /// A team's name stands wherever anybody is named.
    pub fn team<'a>(&self, entrant: &'a Entrant) -> Option<&'a str> {
        entrant.team.as_deref().filter(|_| self.naming != Naming::Neither || self.is_own(entrant))
    }

    pub fn name<'a>(&self, entrant: &'a Entrant) -> &'a str {
        self.team(entrant).unwrap_or(if self.shows(Naming::Names, entrant) { &entrant.name } else { "" })
    }

    /// A team has none.
    pub fn login<'a>(&self, entrant: &'a Entrant) -> &'a str {
        if self.shows(Naming::Logins, entrant) && entrant.team.is_none() { &entrant.login } else { "" }
    }

    pub fn logins<'a>(&self, entrant: &'a Entrant) -> Vec<&'a str> {
        entrant
            .people()
            .iter()
            .filter(|_| self.shows(Naming::Logins, entrant))
            .map(|person| person.login.as_str())
            .collect()
    }

    /// Each of a team's members by name, or else by login.
    pub fn members<'a>(&self, entrant: &'a Entrant) -> Vec<&'a str> {
        let label = |member: &'a Entrant| {
            let name = Some(&member.name).filter(|name| !name.is_empty() && self.shows(Naming::Names, entrant));
            name.or(self.shows(Naming::Logins, entrant).then_some(&member.login)).map(String::as_str)
        };
        entrant.people().iter().filter(|_| entrant.team.is_some()).filter_map(label).collect()
    }

    fn shows(&self, part: Naming, entrant: &Entrant) -> bool {
        [Naming::Both, part].contains(&self.naming) || self.is_own(entrant)
    }
}

pub struct Board<'a> {
    pub lines: Vec<Line<'a>>,
    /// The reader's own line, if it is on another page.
    pub own_elsewhere: Option<Line<'a>>,
    pub names: Names,
    /// The groups that the reader may choose among, and the one that they have chosen.
    pub groups: Vec<&'a str>,
    pub group: Option<&'a str>,
    pub total: usize,
    pub page: usize,
    pub pages: usize,
    /// Awards are shown once they can no longer change hands.
    pub has_awards: bool,
}

impl<'a> Board<'a> {
    /// Those of an entrant's groups that the reader may know of.
    pub fn groups_of(&self, entrant: &'a Entrant) -> Vec<&'a str> {
        entrant.groups.iter().map(String::as_str).filter(|group| self.groups.binary_search(group).is_ok()).collect()
    }

    pub fn new(standings: &'a Standings, actor: &Actor, view: &ContestView, query: &BoardQuery) -> Result<Self> {
        let names = Names::new(actor, view);
        let mut groups: Vec<&str> = standings.groups.iter().map(String::as_str).collect();
        // The public learns only of the groups that the round is for. Without names, a small one would tell who is who.
        if !actor.sees_all_work_in(view.contest.id) {
            let own: HashSet<&str> = view.contest.groups.iter().map(|group| group.name.as_str()).collect();
            groups.retain(|group| own.contains(group) && names.naming != Naming::Neither);
        }
        let group = query.group().map(|typed| group_among(groups.iter().copied(), typed)).transpose()?;
        let page = query.page.unwrap_or(1).max(1);
        let size = query.per_page.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
        let skipped = (page - 1).saturating_mul(size);

        let (total, lines, own): (_, Vec<_>, _) = match group.map(|group| standings.lines_of(group)) {
            Some(all) => {
                let own = all.iter().find(|line| names.is_own(line.entrant)).copied();
                (all.len(), all.into_iter().skip(skipped).take(size).collect(), own)
            }
            None => {
                let own = actor.user_id().and_then(|own| standings.row_of(own)).map(|row| standings.line(row));
                let rows = standings.rows().iter().skip(skipped).take(size);
                (standings.total(), rows.map(|row| standings.line(row)).collect(), own)
            }
        };
        let is_final = view.contest.round.is_over(view.now) && standings.frozen_since(view.now).is_none();
        Ok(Self {
            own_elsewhere: own.filter(|_| !lines.iter().any(|line| names.is_own(line.entrant))),
            lines,
            names,
            groups,
            group,
            total,
            page,
            pages: total.div_ceil(size).max(1),
            has_awards: !standings.rules.awards.is_empty() && (is_final || query.live),
        })
    }
}
