//! A finding as one JSON object.

use minhp::Board;
use serde_json::{Value, json};

use super::Report;
use crate::{Fault, Reply, Verdict};

impl Report<'_> {
    /// The object that `check --json` prints.
    pub fn json(&self) -> Value {
        let mut object = match self.verdict {
            Verdict::Accepted { time, .. } => {
                json!({ "verdict": "accepted", "seconds": time.as_micros() as f64 / 1e6 })
            }
            Verdict::CompileError(messages) => {
                json!({ "verdict": "compile_error", "message": messages })
            }
            Verdict::Failed(fault) => self.fault_as_json(fault),
        };
        let groups = self.verdict.groups().iter();
        object["groups"] = groups.map(|(group, standing)| (group.key(), standing.word())).collect();
        if !self.subject.notes.is_empty() {
            object["notes"] = json!(self.subject.notes);
        }
        object
    }

    fn fault_as_json(&self, fault: &Fault) -> Value {
        let (verdict, detail) = match &fault.attempt.reply {
            Reply::Number(number) => ("wrong_answer", Some(("actual", json!(number)))),
            Reply::Other(text) => ("wrong_answer", Some(("actual", json!(text)))),
            Reply::Timeout(_) => {
                let printed = Some(&fault.attempt.printed).filter(|text| !text.trim().is_empty());
                ("timeout", printed.map(|printed| ("message", json!(printed))))
            }
            reply @ Reply::MemoryLimit(_) => {
                ("memory_limit", Some(("message", json!(super::actual(reply)))))
            }
            Reply::Crash(crash) => {
                ("crash", Some(("message", json!(format!("{}\n{}", crash.cause, crash.log)))))
            }
        };
        let route = fault.board.route();
        let place = self.line().filter(|place| !place.is_sibling);
        let fields = [
            Some(("verdict", json!(verdict))),
            Some(("board", rows(&fault.board))),
            Some(("expected", json!(route.min_health()))),
            detail,
            self.miscount(fault).map(|remark| ("message", json!(remark))),
            Some(("route", json!(route.to_string()))),
            fault.mistake.map(|mistake| ("mistake", json!(mistake.id))),
            place.map(|place| ("line", json!(place.line))),
            place.and_then(|place| place.cell).map(|cell| ("cell", json!(cell))),
            (!self.fix().is_empty()).then(|| ("fix", self.fix_as_json())),
            (!fault.earlier.is_empty())
                .then(|| ("earlier", fault.earlier.iter().map(rows).collect())),
            (!fault.right_within.is_empty()).then(|| {
                ("right_within", fault.right_within.iter().map(|limits| limits.name).collect())
            }),
        ];
        fields.into_iter().flatten().collect()
    }
}

pub fn rows(board: &Board<'_>) -> Value {
    json!(board.iter_rows().collect::<Vec<_>>())
}
