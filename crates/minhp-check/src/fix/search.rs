//! Trying the changes in order, alone and then in pairs.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::Screen;
use super::changes::{Cost, changes};
use crate::change::{Change, FixOutcome, Remedy, Step, Variant, changed};
use crate::source::{Lexicon, words};
use crate::{Certainty, Fault, Limits, Listing, Reply, Trial};

/// The budget for somebody who is waiting.
pub const BUDGET: Duration = Duration::from_secs(20);
/// The variants that are built at once. The first are fewer, as the fix is mostly among them.
const FIRST_BATCH: usize = 80;
const LATER_BATCH: usize = 300;
/// Only a long file has more, and those are far-fetched.
const MOST_VARIANTS: usize = 1200;
/// How many variants that get further than the solution are given a second change.
const STARTS: usize = 3;
/// Only the more natural changes are tried as a second.
const HIGHEST_SECOND_COST: Cost = 3;
/// A larger board would slow the screen more than it spares runs of the suite.
const MOST_SCREENED_CELLS: usize = 2500;

/// Builds and runs variants of one solution.
pub trait Workshop {
    /// Why the search cannot go on, such as an interrupt.
    type Error;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// The [score](Screen::score) of each variant, which is 0 if it does not build. They end
    /// with the first full score, or when `deadline` has passed.
    fn screen(
        &mut self,
        variants: &[Variant],
        screen: &Screen,
        deadline: Duration,
    ) -> Result<Vec<usize>, Self::Error>;

    /// Builds a text just as the user's was, and runs the whole suite.
    fn try_whole(&mut self, text: &str) -> Result<Trial, Self::Error>;
}

/// The search for one solution's fix.
pub struct Search<'a, E> {
    /// Runs its variants.
    pub workshop: &'a mut dyn Workshop<Error = E>,
    /// Its source.
    pub text: &'a str,
    /// The lexicon of its language.
    pub lexicon: &'a Lexicon,
    /// Its lines. No other is changed.
    pub listing: &'a Listing,
    /// Those of its lines that it does not run.
    pub idle_lines: &'a [RangeInclusive<usize>],
    /// What the boards keep to.
    pub limits: Limits,
    /// After this long, no more is begun.
    pub budget: Duration,
    /// Is told, in a few words, how far the search has got.
    pub progress: &'a dyn Fn(&str),
}

/// What the search has seen so far.
struct Record {
    deadline: Duration,
    tried: usize,
    /// Each variant that was screened, with its score.
    scores: Vec<(usize, Variant)>,
}

impl<E> Search<'_, E> {
    /// Adds the outcome to a fault, and lets it settle which known mistake is named.
    pub fn mend(&mut self, fault: &mut Fault) -> Result<(), E> {
        if fault.certainty == Certainty::Unrepeatable
            || self.listing.is_empty()
            || self.text.is_empty()
        {
            return Ok(());
        }
        let deadline = self.workshop.now() + self.budget;
        let mut record = Record { deadline, tried: 0, scores: Vec::new() };
        let step = |change: Change| Step {
            place: self.listing[&change.line].clone(),
            change,
            ending: "\n",
        };
        fault.fix = match self.find(fault, &mut record)? {
            Some(fix) if fix.is_empty() => FixOutcome::NotTried,
            Some(fix) => FixOutcome::Found(fix.into_iter().map(step).collect()),
            None => FixOutcome::NotFound {
                tried: record.tried,
                is_complete: self.workshop.now() < deadline,
            },
        };
        fault.reconcile_with_fix();
        Ok(())
    }

    /// The fix is empty if the solution passes as it is, since then a variant's passing proves nothing.
    fn find(&mut self, fault: &Fault, record: &mut Record) -> Result<Option<Variant>, E> {
        let mut screen = Screen::new(fault, self.limits);
        let mut singles = self.changes_to(self.text);
        singles.sort_by_key(|(cost, change)| cost + penalty(change, fault, self.text));
        let singles = singles.into_iter().map(|(_, change)| vec![change]);
        let variants: Vec<_> = [Variant::new()].into_iter().chain(singles).collect();
        if let Some(fix) = self.try_each(&variants, &mut screen, record)? {
            return Ok(Some(fix));
        }
        if fault.mistake.is_some_and(|mistake| mistake.is_of_method()) {
            return Ok(None);
        }

        let mut starts = std::mem::take(&mut record.scores);
        let own =
            starts.iter().find(|(_, variant)| variant.is_empty()).map_or(0, |&(score, _)| score);
        starts.retain(|(score, variant)| {
            *score > own && variant.iter().all(|it| !it.new.contains('\n'))
        });
        starts.sort_by_key(|&(score, _)| Reverse(score));
        // Changes that get equally far on one line are mostly the same change in other words.
        starts.dedup_by_key(|(score, variant)| (*score, variant[0].line));
        for (score, start) in starts.into_iter().take(STARTS) {
            let text = changed(self.text, &start, 0).unwrap_or_default();
            let seconds =
                self.changes_to(&text).into_iter().filter(|&(cost, _)| cost <= HIGHEST_SECOND_COST);
            let pairs: Vec<_> = seconds.map(|(_, second)| vec![start[0].clone(), second]).collect();
            if let Some(fix) = self.try_each(&pairs, &mut screen.after(score), record)? {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }

    fn changes_to(&self, text: &str) -> Vec<(Cost, Change)> {
        let is_run = |line: usize| {
            self.listing.contains_key(&line) && !self.idle_lines.iter().any(|it| it.contains(&line))
        };
        changes(text, self.lexicon).into_iter().filter(|(_, change)| is_run(change.line)).collect()
    }

    /// The first variant that passes the whole suite.
    fn try_each(
        &mut self,
        variants: &[Variant],
        screen: &mut Screen,
        record: &mut Record,
    ) -> Result<Option<Variant>, E> {
        let (mut done, count) = (0, variants.len().min(MOST_VARIANTS));
        while done < count && self.workshop.now() < record.deadline {
            (self.progress)(&format!(
                "looking for a small change that mends it; {} tried",
                record.tried
            ));
            let batch = &variants
                [done..count.min(done + if done == 0 { FIRST_BATCH } else { LATER_BATCH })];
            let scores = self.workshop.screen(batch, screen, record.deadline)?;
            done += scores.len();
            record.tried += batch[..scores.len()].iter().filter(|it| !it.is_empty()).count();
            let survivor = scores.iter().position(|&score| score == screen.boards.len());
            record.scores.extend(scores.into_iter().zip(batch.iter().cloned()));

            let Some(survivor) = survivor.map(|at| &batch[at]) else { continue };
            (self.progress)("running the whole suite on a changed solution");
            match self.workshop.try_whole(&changed(self.text, survivor, 0).unwrap_or_default())? {
                Trial::Passed => return Ok(Some(survivor.clone())),
                // It may weed out the others of its kind.
                Trial::Failed(board) => {
                    screen.boards.extend(board.filter(|it| it.cells().len() <= MOST_SCREENED_CELLS))
                }
            }
        }
        Ok(None)
    }
}

/// What to add to the cost of a change that is unlikely to bear on this kind of fault. After a
/// time-out that matters, as each such change costs another.
fn penalty(change: &Change, fault: &Fault, text: &str) -> Cost {
    let is_likely = match &fault.attempt.reply {
        Reply::Timeout(_) | Reply::MemoryLimit(_) if fault.is_endless() => {
            let conditions = text
                .lines()
                .filter(|line| words(line).any(|word| word == "while" || word == "for"));
            let in_conditions: Vec<_> =
                conditions.filter(|line| !line.contains(';')).flat_map(words).collect();
            let set = change.old.split(" = ").next().and_then(|target| words(target).next_back());
            words(&change.old).any(|word| word == "while" || word == "for")
                || set.is_some_and(|name| in_conditions.contains(&name))
        }
        Reply::Timeout(_) => change.remedy == Remedy::Memo,
        _ => change.remedy != Remedy::Memo,
    };
    if is_likely { 0 } else { 4 }
}
