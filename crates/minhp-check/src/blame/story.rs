//! A cause in words.

use super::cause::Cause;
use super::meaning::{Position, Sheet};
use super::trace::{Action, EventId};
use super::working::Working;
use crate::Listing;
use crate::wording::listed;

struct Teller<'a> {
    sheet: &'a Sheet<'a>,
    listing: &'a Listing,
}

/// What happened at the wrong `cell`, or to the answer if there is none.
pub fn tell(
    sheet: &Sheet<'_>,
    cell: Option<Position>,
    cause: &Cause,
    has_line: bool,
    listing: &Listing,
) -> String {
    let teller = Teller { sheet, listing };
    let form = sheet.meaning.form;
    let opening = form.words.map(|words| format!("Your {} holds {words}.", sheet.name()));
    let sentences = match cell.and_then(|cell| Working::of(sheet, cell)) {
        Some(working) => [
            opening,
            Some(teller.what(&working)),
            teller.why(&working, cause),
            (!has_line).then(|| teller.doubt(&working, cause)).flatten(),
        ],
        None => {
            let all = "Read so, every cell is right, and only the step from the first cell to the answer goes wrong.";
            let plain = "Every cell is right, but the answer is not the first cell's need.";
            [opening, Some(form.words.map_or(plain, |_| all).into()), None, None]
        }
    };
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

impl Teller<'_> {
    fn line(&self, line: Option<usize>) -> String {
        let place = line.and_then(|line| self.listing.get(&line));
        place.map_or("the solution".into(), |place| place.within_file())
    }

    /// `line 12 set dp[0][0] to 3`.
    fn deed(&self, id: EventId) -> String {
        let event = &self.sheet.trace.events[id];
        let (line, label, value) = (self.line(event.line), event.label(), &event.text);
        match event.action {
            Action::Return => format!("{line} returned {value} for {label}"),
            Action::Start => format!(
                "{label} was never written, and kept the {value} that {line} started it with"
            ),
            _ => format!("{line} set {label} to {value}"),
        }
    }

    fn what(&self, working: &Working<'_>) -> String {
        let Working { sheet, cell: cell @ (row, col), result, .. } = *working;
        let needs: Vec<_> =
            sheet.neighbours(cell).iter().map(|&next| sheet.right_need(next)).collect();
        let after = match needs[..] {
            [right, below] => format!("the neighbours need {right} and {below}"),
            [only] => format!("the only neighbour needs {only}"),
            _ => "1 must be left at the end".into(),
        };
        format!(
            "On this board, {}; {after} and the cell is {}, so it should be {}.",
            self.deed(result),
            sheet.trace.board[(row as usize, col as usize)],
            sheet.meaning.form.value_for(sheet.right_need(cell)),
        )
    }

    fn why(&self, working: &Working<'_>, cause: &Cause) -> Option<String> {
        let events = &self.sheet.trace.events;
        let place = |(row, col): Position| format!("({row}, {col})");
        let taken = |input: EventId| {
            format!("It took {} from {}", events[input].text, events[input].label())
        };
        Some(match *cause {
            Cause::NeverWritten { .. } => {
                "Look for a loop that stops short of it, or a store to the wrong index.".into()
            }
            Cause::Misplaced { store, .. } => {
                format!("Its number went elsewhere: {}.", self.deed(store))
            }
            Cause::SharedRow { input, line } => format!(
                "It got the {} that was stored as {}, because {} makes every row the very same \
                 list. Make a new list for each row.",
                events[input].text,
                events[input].label(),
                self.line(Some(line)),
            ),
            Cause::TooEarly { input } => format!(
                "{} before that was worked out, so look at the order of the loops.",
                taken(input)
            ),
            Cause::Overwritten { right } => format!(
                "It had been right, when {}, so look at why it is written again.",
                self.deed(right)
            ),
            Cause::Step { step, .. }
                if step == working.result && events[step].chosen_at.is_none() =>
            {
                return None;
            }
            Cause::Step { step, line } => {
                let given = events[step]
                    .sources
                    .iter()
                    .map(|&id| format!("{} = {}", events[id].label(), events[id].text));
                let given = listed(&Vec::from_iter(given), "and");
                if line == events[step].line {
                    format!("It went wrong where {}, given {given}.", self.deed(step))
                } else {
                    format!("The condition on {} chose that, given {given}.", self.line(line))
                }
            }
            Cause::Misread { input, .. } => {
                match (events[input].cell(), self.sheet.positions[input]) {
                    (Some(read), _) => format!(
                        "It read the board at {}, and not at {}.",
                        place(read),
                        place(working.cell)
                    ),
                    (None, Some(owner)) if self.sheet.neighbours(working.cell).contains(&owner) => {
                        format!("{}, which was stored for {}.", taken(input), place(owner))
                    }
                    (None, _) => {
                        format!("{}, which is neither to the right nor below.", taken(input))
                    }
                }
            }
            Cause::Constant { input, line } => {
                let rule = if self.sheet.neighbours(working.cell).is_empty() {
                    "the last cell must be followed by a need of 1"
                } else {
                    "a step off the board must never look like the best way on"
                };
                let origin = line.map(|line| format!(", as {} made it", self.line(Some(line))));
                format!("{}{}, but {rule}.", taken(input), origin.unwrap_or_default())
            }
            Cause::BelowOne { .. } => "Nothing raised the need to 1.".into(),
            Cause::LeftOut { what, .. } if what == working.cell => {
                "The cell's own value was not used.".into()
            }
            Cause::LeftOut { what, .. } => {
                format!("The neighbour at {} was not looked at.", place(what))
            }
            Cause::Answer { .. } | Cause::Unclear => return None,
        })
    }

    /// Keeps the line that stored the number from being taken for the one at fault.
    fn doubt(&self, working: &Working<'_>, cause: &Cause) -> Option<String> {
        let is_said = matches!(
            cause,
            Cause::NeverWritten { .. }
                | Cause::Misplaced { .. }
                | Cause::TooEarly { .. }
                | Cause::Overwritten { .. }
        );
        (!is_said).then(|| {
            format!(
                "The fault may lie on {}, in what it is given, or in a condition or loop that leads there.",
                self.line(working.event(working.result).line)
            )
        })
    }
}
