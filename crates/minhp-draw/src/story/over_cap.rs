//! Why a cap leaves no route.
//!
//! A player who starts at the cap has, after any cell, the cap less the costliest stretch that ends
//! there. So a route fails exactly if some stretch of it costs more than the cap less the floor.

use super::puzzle::Puzzle;
use super::walk::{Step, Walk};
use crate::Error;

pub struct OverCap<'a> {
    pub cap: u64,
    /// The lowest cap under which some route survives.
    pub least_cap: u64,
    /// That route, played from the real cap to its fatal cell.
    pub walk: Walk<'a>,
    /// The first step of the stretch that ends at the fatal cell, and what the stretch costs.
    pub stretch_start: Step,
    pub stretch_cost: i128,
}

impl<'a> OverCap<'a> {
    /// For a puzzle with no route. There is nothing to find if no cap would leave one.
    pub fn find(puzzle: Puzzle<'a>) -> Result<Option<Self>, Error> {
        let Some(cap) = puzzle.cap() else { return Ok(None) };
        let Some(least_cap) = least_cap(puzzle, cap)? else { return Ok(None) };
        let Some((_, moves)) = puzzle.with_cap(least_cap).best_route()? else { return Ok(None) };
        let walk = Walk::new(puzzle, moves, cap);
        debug_assert!(walk.is_fatal());

        let (mut stretch_start, mut is_full) = (walk.lowest, true);
        for step in walk.steps() {
            if is_full {
                stretch_start = step;
            }
            is_full = step.health == cap.into();
        }
        let stretch_cost = i128::from(cap) - walk.lowest.health;
        Ok(Some(Self { cap, least_cap, walk, stretch_start, stretch_cost }))
    }
}

fn least_cap(puzzle: Puzzle<'_>, mut too_low: u64) -> Result<Option<u64>, Error> {
    let Some((least, moves)) = puzzle.with_cap(u64::MAX).best_route()? else { return Ok(None) };
    // A cap that this route never meets is enough for it.
    let walk = Walk::new(puzzle.with_cap(u64::MAX), moves, least);
    let highest = walk.steps().filter_map(|step| u64::try_from(step.health).ok());
    let mut enough = highest.fold(least, u64::max);
    drop(walk);
    while enough - too_low > 1 {
        let middle = too_low.midpoint(enough);
        match puzzle.with_cap(middle).least_health()? {
            Some(_) => enough = middle,
            None => too_low = middle,
        }
    }
    Ok(Some(enough))
}
