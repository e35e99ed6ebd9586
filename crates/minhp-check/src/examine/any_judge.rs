//! A whole program does not say which judge it is for, and may lean on that judge's promises.

use minhp::Format;

use super::examiner::Examiner;
use super::verdict::{Certainty, Fault, Verdict};
use crate::Limits;

impl<E> Examiner<'_, E> {
    /// Given a fault, tries each judge with this layout. Gives the fault that the narrowest of them
    /// could meet, with those where there is none, and keeps to those limits from here on.
    pub(super) fn compare_judges(
        &mut self,
        first: Box<Fault>,
        format: Format,
    ) -> Result<Box<Fault>, E> {
        if first.certainty == Certainty::Unrepeatable {
            return Ok(first);
        }
        let mut judges = Limits::narrowest_first();
        judges.retain(|limits| limits.format == format);
        let (own_limits, is_users) = (self.limits, self.own_boards.contains(&first.board));
        let groups = first.groups;
        let shared = judges.iter().copied().fold(own_limits, Limits::shared_with);

        let (mut faults, mut right_within) = (vec![first], Vec::new());
        for &limits in &judges {
            if self.passes_within(limits, &mut faults)? {
                right_within.push(limits);
            }
        }
        if right_within.is_empty() && !is_users {
            self.passes_within(shared, &mut faults)?;
        }
        // The user's own board is the one that they want explained.
        faults.truncate(if is_users { 1 } else { faults.len() });
        let mut candidates = [shared].into_iter().chain(judges).chain([own_limits]);
        let (limits, at) = candidates
            .find_map(|limits| {
                Some((limits, faults.iter().position(|fault| fault.is_within(limits))?))
            })
            .expect("the first fault is within the examiner's own limits");
        self.limits = limits;
        Ok(Box::new(Fault { right_within, groups, ..*faults.swap_remove(at) }))
    }

    /// Runs the suite within `limits`, unless one of `faults` lies there already. A new one is
    /// added.
    #[allow(clippy::vec_box, reason = "verdicts hold their faults so")]
    fn passes_within(&mut self, limits: Limits, faults: &mut Vec<Box<Fault>>) -> Result<bool, E> {
        if faults.iter().any(|fault| fault.is_within(limits)) {
            return Ok(false);
        }
        self.limits = limits;
        let Verdict::Failed(fault) = self.run_suite(|_| false)? else { return Ok(true) };
        faults.push(fault);
        Ok(false)
    }
}
