//! Naming a mistake from a solution's answers, and only where they leave no doubt.
//!
//! [`probes`] gives boards to put to a solution, and each answer is an [`Observation`].
//! [`identify`] looks in `known` for the [`Mistake`] that accounts for them all, by running its
//! `models` or by finding its pattern in the `evidence`.

mod behaviour;
mod evidence;
mod known;
pub mod models;
mod probes;

use minhp::Board;

use crate::change::{Change, Remedy};
use crate::source::words;

#[cfg(test)]
pub use behaviour::{EXPONENTIAL, INDEX_PAST_THE_EDGE};
pub use behaviour::{KEPT_STATE, MARK_IS_RESULT, behind_doubling, in_crash};
pub use evidence::Observation;
pub use known::{KNOWN, NO_ROUTE_SURVIVES, ROUTE_TOO_EARLY};
pub use probes::{few_probes, probes};

/// A mistake that people make.
pub struct Mistake {
    /// Its name in JSON, which never changes.
    pub id: &'static str,
    /// A phrase for it.
    pub name: &'static str,
    /// Why it fails, and the remedy.
    pub why: &'static str,
    pub(crate) sign: Sign,
}

/// A wrong solution's answer, or `None` where those who make the mistake would differ.
pub type Model = fn(&Board<'_>) -> Option<i64>;

/// How a mistake shows.
pub enum Sign {
    /// The answers are those of one of these, which differ in details such as ties.
    Models(&'static [Model]),
    /// The answers fit a rule, for a mistake with too many forms to list.
    Pattern(fn(&[Observation]) -> bool),
    /// In a few answers, which the report quotes.
    Family,
    /// Not in the answers to single boards, so following one would not help.
    Behaviour {
        /// What to do next.
        remedy: &'static str,
    },
}

/// Other slips give the same answers as these do. So each is named only if a fix undoes it.
const PROOFS: [(&str, Proof); 5] = [
    ("abs_misplaced", |change| change.old.to_lowercase().contains("abs")),
    ("off_board_is_zero", |change| change.remedy == Remedy::Infinity),
    ("edge_never_filled", is_to_loop),
    ("loop_one_short", is_to_loop),
    ("rows_are_one_list", |change| change.remedy == Remedy::OwnRows),
];

type Proof = fn(&Change) -> bool;

fn is_to_loop(change: &Change) -> bool {
    let (before, marked) = change.old.split_at(change.marked.start);
    let is_in_head = before.matches('(').count() > before.matches(')').count()
        || marked.trim_end().ends_with([':', '{']);
    is_in_head
        && words(before).any(|word| word == "for" || word == "while")
        && change.remedy == Remedy::Other
}

impl Mistake {
    pub(crate) fn needs_fix(&self) -> bool {
        PROOFS.iter().any(|&(id, _)| id == self.id)
    }

    pub(crate) fn is_undone_by(&self, change: &Change) -> bool {
        PROOFS.iter().any(|&(id, undoes)| id == self.id && undoes(change))
    }

    /// Whether it lies in the method, which no pair of small changes would mend.
    pub(crate) fn is_of_method(&self) -> bool {
        self.id.starts_with("forward_")
            || [ROUTE_TOO_EARLY.id, "largest_sum_route", "greedy_step", "four_directions"]
                .contains(&self.id)
    }

    pub(crate) fn remedy(&self) -> Option<&'static str> {
        if let Sign::Behaviour { remedy } = self.sign { Some(remedy) } else { None }
    }

    pub(crate) fn models(&self) -> &'static [Model] {
        match self.sign {
            Sign::Models(models) => models,
            _ => &[],
        }
    }

    /// Whether it gives a wrong answer to `board`, in any of its forms that have a model.
    pub(crate) fn shows_on(&self, board: &Board<'_>) -> bool {
        self.models().iter().any(|model| is_wrong(model, board))
    }

    /// Whether this alone explains a wrong answer. A pattern that fits explains them all.
    pub(crate) fn explains(&self, Observation { board, actual, expected }: &Observation) -> bool {
        actual.is_some_and(|actual| actual != *expected)
            && match self.sign {
                Sign::Models(models) => models.iter().any(|model| model(board) == *actual),
                _ => true,
            }
    }
}

/// The known mistakes that account for all of `observations`. Unless those are whole, because the
/// solution was too slow for some probes, no pattern can be told from them.
pub fn identify(
    observations: &[Observation],
    is_whole: bool,
) -> impl Iterator<Item = &'static Mistake> {
    const ENOUGH: usize = 150;
    // One number for every board is what many slips give, and so tells of none.
    let is_telling = observations.iter().any(|seen| seen.actual != observations[0].actual)
        && (is_whole || observations.len() >= ENOUGH);
    KNOWN.iter().filter(move |mistake| match mistake.sign {
        Sign::Models(models) => {
            is_telling && models.iter().any(|model| evidence::follows(observations, model))
        }
        Sign::Pattern(fits) => is_telling && is_whole && fits(observations),
        Sign::Family | Sign::Behaviour { .. } => false,
    })
}

/// Every model of every known mistake.
pub fn models() -> impl Iterator<Item = Model> {
    KNOWN.iter().flat_map(Mistake::models).copied()
}

pub fn is_wrong(model: impl Fn(&Board<'_>) -> Option<i64>, board: &Board<'_>) -> bool {
    model(board).is_some_and(|answer| answer != board.min_health() as i64)
}
