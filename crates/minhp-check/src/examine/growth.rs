//! After a time-out: how the time grows with the board, and what that says about the cause.
//!
//! One more row or column about doubles the number of routes. So on a ladder of boards that grow by
//! one line, a solution that walks every route doubles its time at each rung, while any table soon
//! gains only a tenth.

use std::ops::RangeInclusive;
use std::slice;
use std::time::Duration;

use minhp::Board;

use super::examiner::Examiner;
use super::verdict::{Fault, TINY, Timing};
use crate::mistakes::{self, MARK_IS_RESULT};
use crate::runner::{Reply, TimeLimit};
use crate::shapes::{SMALL_LOSSES, Size, plateau};

/// No solution that walks every route gets through a board with such sides.
const HOPELESS_SIDE: usize = 24;
/// A ladder ends at a rung that takes this long, which stands well clear of noise.
const MEASURABLE: Duration = Duration::from_millis(400);
const LADDER_TIME: Duration = Duration::from_secs(30);
/// Growth is judged over each of these numbers of steps, since a busy machine can spoil any one.
const SPANS: RangeInclusive<usize> = 4..=7;
/// The factor for each step: routes nearly double, while even the square of the cells gains a
/// quarter.
const GROWTH_OF_ROUTES: f64 = 1.9;
const LEAST_GROWTH: f64 = 1.5;
/// A step this steep is a hang on some size, and no growth.
const CLIFF: f64 = 30.0;
/// A loss that nobody uses as a mark.
const LARGE_LOSS: i32 = 777;

/// Boards of one kind, in any size up to the failing one's.
#[derive(Clone, Copy)]
enum Series<'a> {
    Plateau {
        loss: i32,
    },
    /// Its bottom-right corners, whose cells keep their needs.
    CornersOf(&'a Board<'static>),
}

impl<E> Examiner<'_, E> {
    pub(super) fn explain_timeout(&mut self, fault: &mut Fault) -> Result<(), E> {
        let failed = fault.board.clone();
        if failed.cells().len() > TINY {
            (self.progress)("timed out; measuring smaller boards");
            let within = |side| (failed.rows().min(side), failed.cols().min(side));
            let top = self.limits.nearest_size(within(HOPELESS_SIDE));
            let plateaus = SMALL_LOSSES.map(|loss| Series::Plateau { loss });
            let mut slow = None;
            for series in plateaus.into_iter().chain([Series::CornersOf(&failed)]) {
                if slow.is_none() && self.is_slow(series, top)? {
                    slow = Some(series);
                }
            }
            match slow {
                Some(series) => self.look_for_doubling(fault, series, top)?,
                None => {
                    let sides = std::iter::successors(Some(4), |side| Some(side * 3 / 2));
                    let sizes = sides
                        .map(within)
                        .take_while(|&size| size != (failed.rows(), failed.cols()));
                    let sizes = self.limits.nearest_sizes(sizes);
                    fault.timings = self.climb(Series::CornersOf(&failed), &sizes)?;
                }
            }
        }
        let printed =
            self.runner.prints_within(&fault.board, self.short_limit(Duration::ZERO).least())?;
        if !printed.is_empty() {
            fault.attempt.printed = printed;
        }
        Ok(())
    }

    /// Names exponential growth, if a ladder shows it and the board that it predicts times out.
    fn look_for_doubling(
        &mut self,
        fault: &mut Fault,
        series: Series<'_>,
        top: Size,
    ) -> Result<(), E> {
        let rungs = (3..=HOPELESS_SIDE).flat_map(|side| [(side - 1, side), (side, side)]);
        let sizes =
            self.limits.nearest_sizes(rungs.map(|(rows, cols)| (rows.min(top.0), cols.min(top.1))));
        fault.timings = self.climb(series, &sizes)?;
        // A busy machine only ever adds time, so the lesser of two readings is the truer.
        for timing in fault.timings.iter_mut().rev().take(SPANS.end() + 1) {
            timing.time = timing.time.min(self.time(series, timing.size)?.unwrap_or(timing.time));
        }
        let Some(work) = exponential_work(&fault.timings, self.measurable()) else { return Ok(()) };

        // Four times the limit leaves no doubt on a faster machine.
        let short_by = 4.0 * self.time_limit.of(&fault.board).div_duration_f64(work);
        let rung = fault.timings.len() + short_by.log(GROWTH_OF_ROUTES) as usize;
        for rung in [rung, rung + SPANS.start()] {
            let board = self.draw(series, *sizes.get(rung).unwrap_or(&top));
            let attempt = self.fails(&[], &board)?;
            if let Some(attempt) =
                attempt.filter(|attempt| matches!(attempt.reply, Reply::Timeout(_)))
            {
                let is_marked = matches!(series, Series::Plateau { .. })
                    && !self.is_slow(Series::Plateau { loss: LARGE_LOSS }, top)?;
                fault.mistake = Some(if is_marked {
                    &MARK_IS_RESULT
                } else {
                    mistakes::behind_doubling(self.listing)
                });
                (fault.board, fault.attempt) = (board, attempt);
                break;
            }
        }
        Ok(())
    }

    /// Times each size in turn, up to the first that takes a measurable time more than the
    /// quickest.
    fn climb(&mut self, series: Series<'_>, sizes: &[Size]) -> Result<Vec<Timing>, E> {
        let (mut timings, deadline) = (Vec::new(), self.runner.now() + LADDER_TIME);
        let measurable = self.measurable();
        let enough = |timings: &[Timing], time| {
            time >= start_up(timings) + measurable.max(2 * start_up(timings))
        };
        for &size in sizes {
            let Some(mut time) = self.time(series, size)? else { break };
            if enough(&timings, time) {
                time = time.min(self.time(series, size)?.unwrap_or(time));
            }
            timings.push(Timing { size, time });
            if enough(&timings, time) || self.runner.now() > deadline {
                break;
            }
        }
        Ok(timings)
    }

    /// Whether a board takes far longer than a table could, even on a busy machine.
    fn is_slow(&mut self, series: Series<'_>, size: Size) -> Result<bool, E> {
        self.times_out(&self.draw(series, size), self.short_limit(MEASURABLE / 8))
    }

    /// `None` if there is no answer in a time that suits a ladder.
    fn time(&mut self, series: Series<'_>, size: Size) -> Result<Option<Duration>, E> {
        let (board, limit) = (self.draw(series, size), TimeLimit::fixed(MEASURABLE * 10));
        let attempt = self.runner.reply_quickly(slice::from_ref(&board), limit)?.remove(0);
        Ok(attempt.reply.is_answer().then_some(attempt.time))
    }

    fn measurable(&self) -> Duration {
        MEASURABLE.min(self.time_limit.least() / 2)
    }

    fn draw(&self, series: Series<'_>, (rows, cols): Size) -> Board<'static> {
        let board = match series {
            Series::Plateau { loss } => plateau((rows, cols), loss),
            Series::CornersOf(board) => {
                let corner = board.iter_rows().skip(board.rows() - rows);
                Board::from_rows(corner.map(|row| &row[row.len() - cols..]))
                    .expect("a corner is a board")
            }
        };
        self.limits.fit(board).expect("the size is within the limits")
    }
}

/// What it takes to start the program, or to call the function.
fn start_up(timings: &[Timing]) -> Duration {
    timings.iter().map(|timing| timing.time).min().unwrap_or_default()
}

/// The time that the last rung took beyond starting, if the ladder shows exponential growth.
fn exponential_work(timings: &[Timing], measurable: Duration) -> Option<Duration> {
    let start_up = start_up(timings);
    let works: Vec<_> = timings.iter().rev().map(|timing| timing.time - start_up).collect();
    let last = *works.first().filter(|&&last| last >= start_up.max(measurable / 4))?;
    let grew = |steps: usize, factor: f64| {
        works.get(steps).is_some_and(|work| last > work.mul_f64(factor))
    };
    let is_exponential =
        SPANS.into_iter().any(|steps| grew(steps, LEAST_GROWTH.powi(steps as i32)));
    (is_exponential && !grew(1, CLIFF)).then_some(last)
}
