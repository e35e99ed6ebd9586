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

#[cfg(test)]
pub use behaviour::{EXPONENTIAL, INDEX_PAST_THE_EDGE};
pub use behaviour::{KEPT_STATE, MARK_IS_RESULT, behind_doubling, in_crash};
pub use evidence::Observation;
pub use known::KNOWN;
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
    /// Not in the answers to single boards, so following one would not help.
    Behaviour {
        /// What to do next.
        remedy: &'static str,
    },
}

impl Mistake {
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

/// The known mistake that accounts for all of `observations`.
pub fn identify(observations: &[Observation]) -> Option<&'static Mistake> {
    KNOWN.iter().find(|mistake| match mistake.sign {
        Sign::Models(models) => models.iter().any(|model| evidence::follows(observations, model)),
        Sign::Pattern(fits) => fits(observations),
        Sign::Behaviour { .. } => false,
    })
}

/// The same for a solution too slow to answer every probe. A pattern cannot be told from a part.
pub fn identify_from_part(observations: &[Observation]) -> Option<&'static Mistake> {
    const ENOUGH: usize = 150;
    let is_exact = |mistake: &&Mistake| matches!(mistake.sign, Sign::Models(_));
    identify(observations).filter(is_exact).filter(|_| observations.len() >= ENOUGH)
}

/// Every model of every known mistake.
pub fn models() -> impl Iterator<Item = Model> {
    KNOWN.iter().flat_map(Mistake::models).copied()
}

pub fn is_wrong(model: impl Fn(&Board<'_>) -> Option<i64>, board: &Board<'_>) -> bool {
    model(board).is_some_and(|answer| answer != board.min_health() as i64)
}
