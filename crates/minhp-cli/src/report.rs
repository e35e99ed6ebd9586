//! A verdict in words, as JSON, and as a saved board.

use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use minhp::{Board, Format};
use serde_json::{Value, json};

use minhp_check::wording::{counted, ending, quote};
use minhp_check::{Certainty, Fault, Limits, Reply, Solution, Verdict, write};

use crate::failure::Failure;
use crate::output::{self, name_of, printable};
use minhp_draw::terminal;

/// The most cells that are printed.
const PRINTED_CELLS: usize = 150;
/// The most rows or columns that are drawn with their route.
const DRAWN_SIDE: usize = 12;

pub struct Report<'a> {
    pub verdict: &'a Verdict,
    pub solution: &'a Solution,
    pub limits: Limits,
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let fault = match self.verdict {
            Verdict::Accepted { .. } => return json!({ "verdict": "accepted" }),
            Verdict::CompileError(messages) => {
                return json!({ "verdict": "compile_error", "message": messages });
            }
            Verdict::Failed(fault) => fault,
        };
        let rows = |board: &Board<'_>| json!(board.iter_rows().collect::<Vec<_>>());
        let (verdict, detail) = match &fault.attempt.reply {
            Reply::Number(number) => ("wrong_answer", Some(("actual", json!(number)))),
            Reply::Other(text) => ("wrong_answer", Some(("actual", json!(text)))),
            Reply::Timeout(_) => ("timeout", None),
            Reply::Crash(status, log) => {
                ("crash", Some(("message", json!(format!("{}\n{log}", ending(*status))))))
            }
        };
        let route = fault.board.route();
        let fields = [
            Some(("verdict", json!(verdict))),
            Some(("board", rows(&fault.board))),
            Some(("expected", json!(route.min_health()))),
            detail,
            Some(("route", json!(route.to_string()))),
            fault.mistake.map(|mistake| ("mistake", json!(mistake.id))),
            (!fault.earlier.is_empty())
                .then(|| ("earlier", fault.earlier.iter().map(rows).collect())),
        ];
        fields.into_iter().flatten().collect()
    }

    /// Saves a failing board at `path`. With no path and `if_large`, one that is too large to print
    /// goes to a new file in the current folder.
    pub fn save(&self, path: Option<&Path>, if_large: bool) -> Result<Option<PathBuf>, Failure> {
        let Verdict::Failed(fault) = self.verdict else { return Ok(None) };
        let path = match path {
            Some(path) => path.to_owned(),
            None if if_large && !is_printable(fault) => unused_name(),
            None => return Ok(None),
        };
        output::save(&path, &self.input(fault))?;
        Ok(Some(path))
    }

    /// The failing input, as the judge's own test box takes it.
    fn input(&self, fault: &Fault) -> Vec<u8> {
        let in_brackets = self.limits == Limits::LEETCODE && !self.solution.is_program();
        let layout = if in_brackets { Format::Brackets } else { Format::Judge };
        write::bytes(layout, &[&fault.earlier[..], std::slice::from_ref(&fault.board)].concat())
    }

    pub fn text(&self, saved: Option<&Path>) -> String {
        let parts = match self.verdict {
            Verdict::Accepted { boards } => {
                let side = self.limits.longest_side;
                let title = styled("Accepted", AnsiColor::Green);
                return format!("{title}: right on all {boards} boards, up to {side}×{side}.\n");
            }
            Verdict::CompileError(messages) => {
                vec![styled("Compile error", AnsiColor::Red) + ":\n", quote(messages)]
            }
            Verdict::Failed(fault) => self.explain(fault, saved),
        };
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn explain(&self, fault: &Fault, saved: Option<&Path>) -> Vec<String> {
        let Fault { board, attempt: run, .. } = fault;
        let route = board.route();
        let mut parts = vec![headline(fault)];
        parts.push(if is_printable(fault) {
            String::from_utf8_lossy(&self.input(fault)).into_owned()
        } else {
            let cells = board.cells().iter();
            let (low, high) = (cells.clone().min().unwrap_or(&0), cells.max().unwrap_or(&0));
            let values = if low == high {
                format!("are all {low}")
            } else {
                format!("run from {low} to {high}")
            };
            paragraph(&format!("That is too large to print. The board's cells {values}."))
        });
        let actual = match &run.reply {
            Reply::Number(number) => number.to_string(),
            Reply::Other(text) if text.is_empty() => "no output".into(),
            Reply::Other(text) => printable(&text.replace('\n', "\\n")),
            Reply::Crash(status, _) => ending(*status),
            Reply::Timeout(limit) => {
                format!(
                    "no answer within {} s (--timeout changes that)",
                    limit.as_millis() as f64 / 1e3
                )
            }
        };
        parts.push(format!("Expected: {}\nActual:   {actual}\n", route.min_health()));
        match &run.reply {
            Reply::Crash(_, log) => parts.push(quote(log)),
            Reply::Timeout(_) => {}
            _ => {
                if !run.printed.trim().is_empty() {
                    parts.push(format!("The solution printed:\n{}", quote(&run.printed)));
                }
                if board.rows().max(board.cols()) <= DRAWN_SIDE && board.cells().len() > 1 {
                    let drawn = terminal::board_with_route(board, &route, output::width());
                    parts.push(format!("The right route is {route}:\n\n{drawn}"));
                }
            }
        }
        if let Some(mistake) = fault.mistake {
            parts.push(
                paragraph(&format!("Known mistake: {}.", mistake.name)) + &paragraph(mistake.why),
            );
        }
        parts.extend(self.remarks(fault).map(|remark| paragraph(&remark)));
        parts.extend(saved.map(|path| format!("Saved in {}.\n", name_of(path))));
        parts
    }

    fn remarks(&self, fault: &Fault) -> impl Iterator<Item = String> {
        let standing = match fault.certainty {
            Certainty::Settled => None,
            Certainty::PartlyShrunk => {
                Some("Shrinking ran out of time, so a smaller board may fail too.")
            }
            Certainty::Unrepeatable => Some(
                "This failure does not show every time. Look for random numbers, the clock, \
                 threads or uninitialised memory.",
            ),
        };
        // Failing at once suggests a main that was written for some other input.
        let format = (self.solution.is_program() && fault.passed < 3 && fault.mistake.is_none())
            .then(|| {
                let alone = self
                    .solution
                    .function()
                    .map(|name| format!(" To check only the function, add --function {name}."));
                format!(
                    "A whole program reads the number of boards, then each board's size and rows, \
                 and prints one answer a line and nothing else.{}",
                    alone.unwrap_or_default()
                )
            });
        let is_fraction = matches!(&fault.attempt.reply, Reply::Other(text) if text.parse().is_ok_and(f64::is_finite) && text.contains('.'));
        let division = (is_fraction && self.solution.is_python()).then_some(
            "The code is run as Python 3, where / gives a fraction. To divide whole numbers as \
             Python 2 does, write //.",
        );
        division.into_iter().chain(standing).map(String::from).chain(format)
    }
}

fn headline(fault: &Fault) -> String {
    let title = match fault.attempt.reply {
        Reply::Crash(..) => "Crash",
        Reply::Timeout(_) => "Time-out",
        _ => "Wrong answer",
    };
    let size = format!("{}×{}", fault.board.rows(), fault.board.cols());
    let place = match (fault.earlier.len(), &fault.attempt.reply) {
        (0, Reply::Timeout(_)) => {
            format!("this {size} board, after {}", counted(fault.passed, "right answer"))
        }
        (0, _) => format!("this {size} board"),
        (earlier, _) => format!("the last of these {} boards, in one process", earlier + 1),
    };
    format!("{} on {place}:\n", styled(title, AnsiColor::Red))
}

fn is_printable(fault: &Fault) -> bool {
    let boards = fault.earlier.iter().chain([&fault.board]);
    boards.map(|board| board.cells().len()).sum::<usize>() <= PRINTED_CELLS
}

fn unused_name() -> PathBuf {
    (1..)
        .map(|number| PathBuf::from(format!("minhp-failure-{number}.txt")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("there are more numbers than files")
}

fn paragraph(text: &str) -> String {
    terminal::paragraph(text, output::width())
}

fn styled(title: &str, colour: AnsiColor) -> String {
    let style = colour.on_default().bold();
    format!("{style}{title}{style:#}")
}
