//! `verify`.

use std::path::PathBuf;
use std::time::Duration;

use super::files::{note, print_lines, step_bar};
use super::{Exit, Installation};
use crate::formats::{self, Bundle};
use crate::foundation::error::{Error, Result};
use crate::verification::cost::{self, AttemptCost};
use crate::verification::{self, Verified};

#[derive(clap::Args)]
pub struct Verify {
    /// A problem folder or package, or a .zip of one
    #[arg(value_name = "DIR")]
    path: PathBuf,
}

impl Verify {
    pub fn run(self, installation: &Installation) -> Result<Exit> {
        let place = self.path.display();
        if !self.path.exists() {
            return Err(Error::not_found(format!("there is no folder {place}")));
        }
        let (Verified { passed, warnings, .. }, costs) = match self.verify(installation) {
            Ok(verified) => verified,
            Err(error) => return Exit::no_if_invalid(error.at(&place)),
        };
        for warning in &warnings {
            note(format!("warning: {warning}"));
        }
        let checks = passed.iter().map(|check| format!("ok: {}", check.title()));
        print_lines(checks.chain(describe(&costs)).chain([format!("{place} is ready to import")]))
    }

    fn verify(&self, installation: &Installation) -> Result<(Verified, Vec<AttemptCost>)> {
        let mut tree = Bundle::open(&self.path)?.only_problem()?;
        let sandbox = || installation.sandbox().get();
        // The slug matters only to `import`, which can be given another, so a folder may have any name here.
        let mut description = formats::describe(&mut tree, "problem", &sandbox)?;
        let (bar, progress) = step_bar();
        let verified = verification::verify(&mut description, &tree, &sandbox, &progress);
        let verified = verified.and_then(|mut verified| {
            verification::solutions::check(&mut verified, &description, &tree, &sandbox, &progress)?;
            Ok(verified)
        });
        bar.finish_and_clear();
        let mut verified = verified.map_err(|error| tree.with_likely_cause(error))?;
        let costs = cost::of_attempts(&verified.problem, &description, &tree)?;
        verified.warnings.splice(..0, description.warnings);
        Ok((verified, costs))
    }
}

fn describe(costs: &[AttemptCost]) -> Option<String> {
    let milliseconds = |time: Duration| match time.as_millis() {
        0 => "under 1 ms".to_owned(),
        whole => format!("{whole} ms"),
    };
    let costliest = costs.iter().max_by_key(|cost| cost.total())?;
    let mean = costs.iter().map(AttemptCost::total).sum::<Duration>().div_f64(costs.len() as f64);
    Some(format!(
        "cost: an attempt takes {} of one core on average; most on the test {}, with {} for an input and {} for a verdict",
        milliseconds(mean),
        costliest.test,
        milliseconds(costliest.making),
        milliseconds(costliest.checking),
    ))
}
