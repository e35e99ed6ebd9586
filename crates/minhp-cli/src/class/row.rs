//! One line of the marks.

use std::path::PathBuf;

use minhp_check::report::Report;
use minhp_check::{Finding, Standing, Verdict};
use serde_json::{Value, json};

pub struct MarkRow {
    /// The solution's file, or the folder or file of a student who has none. It is the path as it
    /// was given, or from the class's folder on.
    pub name: PathBuf,
    /// The finding, or why there is none.
    pub result: Result<Finding, String>,
}

impl MarkRow {
    pub fn report(&self) -> Option<Report<'_>> {
        self.result.as_ref().ok().map(Report::new)
    }

    /// The share of the points that it earns. With no verdict, the fault may be ours.
    pub fn share(&self) -> Option<f64> {
        let report = self.report()?;
        let count = |wanted| report.verdict.groups().iter().filter(|&(_, it)| it == wanted).count();
        // A class is run on every group, so those that are skipped are not the judge's.
        let (passed, failed) = (count(Standing::Passed), count(Standing::Failed));
        Some(match report.fix().len() {
            _ if matches!(report.verdict, Verdict::Accepted { .. }) => 1.0,
            1 => 0.75,
            2 => 0.5,
            _ => 0.5 * passed as f64 / (passed + failed).max(1) as f64,
        })
    }

    pub fn json(&self) -> Value {
        let mut object = match &self.result {
            Ok(finding) => Report::new(finding).json(),
            Err(message) => json!({ "verdict": "error", "message": message }),
        };
        if let Some(fields) = object.as_object_mut() {
            fields.shift_insert(0, "file".into(), self.name.to_string_lossy().into());
        }
        object
    }
}

/// A share of the points, to two decimals.
pub fn score(share: f64, points: f64) -> f64 {
    (share * points * 100.0).round() / 100.0
}
