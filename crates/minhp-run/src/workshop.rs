//! Building and running the variants of a solution, confined as the solution is.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use minhp::Format;
use minhp_check::fix::{Screen, Workshop};
use minhp_check::{Role, Subject, Trial, Variant, changed};

use crate::build::{Build, Builder, Target};
use crate::languages::{Batch, Recipe, VARIANT};
use crate::runner::{self, FunctionRunner, Launch, ProgramRunner};
use crate::source::regex;
use crate::{Error, Interrupt};

/// What a whole program is allowed for its start, on top of the time for a board.
const START: Duration = Duration::from_millis(300);
/// A compiler finds its errors in stages, and each stage takes a build.
const MOST_BUILDS: usize = 6;
/// The errors of hundreds of variants are all wanted.
const LOG_END: usize = 4 << 20;

/// Runs the whole suite on a build.
pub type RunSuite<'a> = dyn Fn(Launch) -> Result<Trial, Error> + 'a;

/// The workshop that builds variants in batches, one for each core.
pub struct BatchWorkshop<'a> {
    pub screener: Screener<'a>,
    pub run_suite: &'a RunSuite<'a>,
}

/// What the threads share.
pub struct Screener<'a> {
    pub builder: &'a Builder<'a>,
    pub build: &'a Build<'a>,
    pub target: Target<'a>,
    pub subject: &'a Subject,
    pub is_crash: bool,
    pub interrupt: &'a Interrupt,
}

impl Workshop for BatchWorkshop<'_> {
    type Error = Error;

    fn now(&self) -> Duration {
        runner::now()
    }

    fn screen(
        &mut self,
        variants: &[Variant],
        screen: &Screen,
        deadline: Duration,
    ) -> Result<Vec<usize>, Error> {
        let (screener, recipe) = (&self.screener, &self.screener.build.recipe);
        let (whole, shares) = (recipe.whole_text(), screener.interrupt.conditions.cores());
        let text = |(number, variant): (usize, &Variant)| {
            Some((number, changed(&whole, variant, recipe.added_lines)?))
        };
        let end = AtomicUsize::new(variants.len());
        let share = |first: usize| {
            let own = variants.iter().enumerate().skip(first).step_by(shares).filter_map(text);
            screener.screen(own.collect(), screen, deadline, &end)
        };
        let mut scores = vec![0; variants.len()];
        thread::scope(|scope| {
            let threads: Vec<_> =
                (0..shares).map(|first| scope.spawn(move || share(first))).collect();
            for thread in threads {
                let own = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                own.into_iter().for_each(|(number, score)| scores[number] = score);
            }
            Ok::<_, Error>(())
        })?;
        scores.truncate(end.into_inner());
        Ok(scores)
    }

    fn try_whole(&mut self, text: &str) -> Result<Trial, Error> {
        let Screener { builder, target, .. } = self.screener;
        let files = builder.files.with_text(text);
        match unless_over_limit(builder.for_files(&files).build(target))? {
            Some(Ok(build)) => (self.run_suite)(build.launch()),
            _ => Ok(Trial::Failed(None)),
        }
    }
}

impl Screener<'_> {
    /// The number and the score of each variant that builds and comes before `end`. That is lowered
    /// at a full score, and when time runs out.
    fn screen(
        &self,
        mut variants: Vec<(usize, String)>,
        screen: &Screen,
        deadline: Duration,
        end: &AtomicUsize,
    ) -> Result<Vec<(usize, usize)>, Error> {
        // A time-out here is no verdict, so it need not wait for a quiet machine.
        let interrupt = &self.interrupt.uncrowded();
        let is_crowded = self.interrupt.conditions.is_crowded;
        let screen = &Screen {
            limit: screen.limit.longer_by(if is_crowded { START } else { Duration::ZERO }),
            ..screen.clone()
        };
        let batch = self.build_together(&mut variants, deadline)?;
        let mut switching = batch
            .as_ref()
            .filter(|it| it.recipe.can_switch)
            .map(|batch| FunctionRunner::new(self.served(batch), interrupt));

        let mut scores = Vec::new();
        for (number, text) in variants {
            if runner::now() >= deadline || number >= end.load(Ordering::Relaxed) {
                end.fetch_min(number, Ordering::Relaxed);
                break;
            }
            let score = if let Some(runner) = &mut switching {
                runner.variant = Some(number);
                screen.score(runner)?
            } else if let Some(batch) = &batch {
                self.score(
                    batch.launch().with("MINHP_VARIANT", number.to_string()),
                    screen,
                    interrupt,
                )?
            } else {
                let alone =
                    self.builder.lay_out(Recipe { text, call: String::new(), ..self.recipe() })?;
                let is_built = matches!(unless_over_limit(alone.compile(interrupt))?, Some(Ok(_)));
                if is_built { self.score(alone.launch(), screen, interrupt)? } else { 0 }
            };
            if score == screen.boards.len() {
                end.fetch_min(number + 1, Ordering::Relaxed);
            }
            scores.push((number, score));
        }
        Ok(scores)
    }

    /// Drops the variants that the compiler refuses. There is no batch if it refuses something else,
    /// as where a solution's names cannot be kept apart.
    fn build_together(
        &self,
        variants: &mut Vec<(usize, String)>,
        deadline: Duration,
    ) -> Result<Option<Build<'_>>, Error> {
        let (main, is_function) = (&self.builder.files.main, self.target.entry.is_some());
        let mut sound = variants.clone();
        for _ in (0..MOST_BUILDS).take_while(|_| runner::now() < deadline) {
            let batch = Batch {
                recipe: self.recipe(),
                source: &main.source,
                is_function,
                is_crash: self.is_crash,
                variants: &sound,
            };
            let mut build = self.builder.lay_out((main.language.batch)(batch))?;
            build.folder.log_end = LOG_END;
            let Some(built) = unless_over_limit(build.compile(self.interrupt))? else { break };
            let Err(log) = built else {
                *variants = sound;
                return Ok(Some(build));
            };
            let (refused, count) = (refused(&log), sound.len());
            sound.retain(|(number, _)| !refused.contains(number));
            if sound.len() == count || (sound.is_empty() && count > MOST_BUILDS) {
                break;
            }
        }
        Ok(None)
    }

    /// The solution's recipe, with only the build that succeeded.
    fn recipe(&self) -> Recipe {
        let builds = Vec::from_iter(self.build.way.clone());
        Recipe { builds, shortcut: Vec::new(), ..self.build.recipe.clone() }
    }

    /// How to start a harness that goes from one variant to the next.
    fn served(&self, batch: &Build<'_>) -> Launch {
        let Role::Program { format, .. } = self.subject.role else { return batch.launch() };
        let mut launch = batch
            .launch()
            .with("MINHP_COUNT", if format == Format::Judge { "1\n" } else { "" }.into());
        if !batch.recipe.served.is_empty() {
            launch.words = batch.recipe.served.iter().map(Into::into).collect();
        }
        launch
    }

    fn score(
        &self,
        launch: Launch,
        screen: &Screen,
        interrupt: &Interrupt,
    ) -> Result<usize, Error> {
        match self.subject.role {
            Role::Function => screen.score(&mut FunctionRunner::new(launch, interrupt)),
            Role::Program { format, .. } => {
                let screen = Screen { limit: screen.limit.longer_by(START), ..screen.clone() };
                screen.score(&mut ProgramRunner::new(
                    launch,
                    format,
                    self.subject.limits,
                    interrupt,
                ))
            }
        }
    }
}

/// A build of variants may pass a limit that the solution's own did not, as with a large array in
/// each. That must not cost the solution its verdict.
fn unless_over_limit<T>(built: Result<T, Error>) -> Result<Option<T>, Error> {
    match built {
        Err(Error::SlowTool { .. } | Error::ToolOverLimit { .. }) => Ok(None),
        built => built.map(Some),
    }
}

/// The variants that a compiler's or a linker's errors point to.
fn refused(log: &str) -> BTreeSet<usize> {
    let place = regex(&format!(r"^\S*{VARIANT}(\d+)[./]|in function .\w*{VARIANT}(\d+)"));
    let is_aside = |line: &&str| {
        [" note: ", " warning", ": In ", ":   required "].iter().any(|words| line.contains(words))
    };
    let errors = log.lines().filter(|line| line.contains(VARIANT) && !is_aside(line));
    let number =
        |line| place.captures(line)?.iter().skip(1).flatten().next()?.as_str().parse().ok();
    errors.filter_map(number).collect()
}
