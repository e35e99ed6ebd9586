//! One line of the marks.

use std::path::PathBuf;

use minhp_check::Finding;
use minhp_check::report::Report;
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
