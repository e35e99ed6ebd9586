//! A story in sentences.

use minhp::Move;

use super::finding::{Finding, Story};
use super::over_cap::OverCap;
use super::puzzle::{Cell, Puzzle};
use super::reach::Reach;
use super::trial::{Obstacle, Parting, Trial};
use super::walk::{Step, Walk};
use crate::Show;
use crate::words::{self, COUNTING, direction, non_breaking, place, sentences, source, step};

/// The finding as a picture's title.
pub fn headline(story: &Story<'_>) -> String {
    match (&story.finding, story.options.start) {
        (Finding::Unsolved, _) => "What is the least starting health?".into(),
        (Finding::Best { walk, .. }, _) => format!("Least starting health: {}", walk.start),
        (Finding::Enough { least, walk }, _) => {
            format!("Starting with {}: {} to spare", walk.start, walk.start - least)
        }
        (Finding::TooLittle { reach, .. }, _) => {
            format!("Starting with {}: every route fails", reach.start)
        }
        (Finding::Tried(Trial { need: None, .. }), _) => "This route is impossible".into(),
        (Finding::Tried(Trial { need: Some(need), .. }), None) => {
            format!("This route needs {need}")
        }
        (Finding::Tried(Trial { need: Some(need), .. }), Some(start)) => {
            match start.checked_sub(*need) {
                Some(spare) => format!("Starting with {start}: this route has {spare} to spare"),
                None => format!("Starting with {start}: this route fails"),
            }
        }
        (Finding::Played(walk), _) => format!("Health: {}", walk.latest().health),
        (Finding::WalledOff(_) | Finding::OverCap(_), _) => {
            "Least starting health: impossible".into()
        }
    }
}

/// What stands before the moves. Under too low a cap, they are no route that can be played.
pub fn route_label(story: &Story<'_>) -> &'static str {
    if matches!(story.finding, Finding::OverCap(_)) { "Nearest route: " } else { "Route: " }
}

/// The reply to "does this start suffice?", if that was asked.
pub fn verdict(story: &Story<'_>) -> Option<String> {
    let start = story.options.start?;
    let (need, scope) = match &story.finding {
        Finding::Enough { least, .. } | Finding::TooLittle { least, .. } => (Some(*least), ""),
        Finding::Tried(trial) => (trial.need, " on this route"),
        _ => (None, ""),
    };
    Some(match need {
        Some(need) if start >= need => {
            format!("Yes: {start} suffices{scope}, with {} to spare.", start - need)
        }
        Some(need) => format!("No: {start} falls short{scope} by {}.", need - start),
        None => format!("No: {start} fails{scope}, as any start would."),
    })
}

/// The board's answer, where the headline is about something else.
pub fn answer(story: &Story<'_>) -> Option<String> {
    let least = match &story.finding {
        Finding::Enough { least, .. } | Finding::TooLittle { least, .. } => Some(*least),
        Finding::Tried(trial) => trial.least,
        Finding::WalledOff(_) | Finding::OverCap(_) if story.options.start.is_some() => None,
        _ => return None,
    };
    Some(least_health(least))
}

pub fn least_health(least: Option<u64>) -> String {
    match least {
        Some(least) => format!("The least starting health is {least}."),
        None => "The board is impossible.".into(),
    }
}

/// What goes under a picture.
pub fn caption(story: &Story<'_>) -> String {
    match (&story.finding, story.options.show) {
        // The table is its own proof.
        (Finding::Best { walk, .. }, Show::Needs) => format!(
            "The first cell's need is the answer, and the arrows from it give the route: {}. {}",
            words::moves(&walk.moves, 40),
            lowest(story.puzzle, walk),
        ),
        _ => sentences([answer(story), Some(reasons(story))]),
    }
}

/// The floor and the cap, where they are not the usual ones.
pub fn unusual_rules(puzzle: Puzzle<'_>) -> Option<String> {
    match (puzzle.floor(), puzzle.cap()) {
        (1, None) => None,
        (floor, None) => Some(format!("Health must stay at least {floor}.")),
        (1, Some(cap)) => Some(format!("Health is capped at {cap}.")),
        (floor, Some(cap)) => {
            Some(format!("Health must stay at least {floor}, and is capped at {cap}."))
        }
    }
}

/// What goes under a picture's title: which board this is, and how to read it.
pub fn subtitle(story: &Story<'_>) -> String {
    let source = source(story.puzzle.board, story.options.title) + ".";
    sentences([Some(source), Some(non_breaking(COUNTING)), unusual_rules(story.puzzle)])
}

/// How to read a table of needs, if the picture has one filled in.
pub fn formula(story: &Story<'_>) -> Option<String> {
    let floor = story.puzzle.floor();
    let rule = format!(
        "A cell's need is the least health with which to arrive there and still finish: {}. After \
         the last cell, {floor} is needed.",
        non_breaking(&format!("need = max({floor}, min(need to the right, need below) − value)")),
    );
    (story.options.show == Show::Needs).then(|| sentences([Some(rule), dead_ends(story.puzzle)]))
}

/// Which needs are impossible, under rules that can make them so.
fn dead_ends(puzzle: Puzzle<'_>) -> Option<String> {
    let what = match (puzzle.has_walls(), puzzle.cap()) {
        (false, None) => return None,
        (true, None) => "A wall".into(),
        (false, Some(cap)) => format!("A need above the cap of {cap}"),
        (true, Some(cap)) => format!("A wall, or a need above the cap of {cap},"),
    };
    Some(format!("{what} counts as ∞."))
}

/// Why the finding holds; for a worksheet, the task.
pub fn reasons(story: &Story<'_>) -> String {
    let puzzle = story.puzzle;
    match &story.finding {
        Finding::Unsolved => task(puzzle),
        Finding::Best { walk, with_less } => {
            format!("{} {}", lowest(puzzle, walk), why_no_less(puzzle, with_less.as_ref()))
        }
        Finding::Enough { walk, .. } => lowest(puzzle, walk),
        Finding::TooLittle { reach, .. } if reach.start < puzzle.floor() => {
            format!("Every route fails, since {}.", start_rule(puzzle))
        }
        Finding::TooLittle { reach, .. } => {
            format!("Every route fails. {}", how_far(puzzle, reach))
        }
        Finding::Tried(trial) => tried(puzzle, trial, story.options.start),
        Finding::Played(walk) => latest(puzzle, walk),
        Finding::WalledOff(reach) => walled_off(puzzle, reach),
        Finding::OverCap(over) => over_cap(puzzle, over),
    }
}

/// Why no route survives, for a reader who is shown none.
pub fn why_impossible(story: &Story<'_>) -> String {
    match &story.finding {
        Finding::OverCap(OverCap { cap, least_cap, .. }) => format!(
            "{} The least cap that leaves a route is {least_cap}.",
            cap_rule(story.puzzle, *cap)
        ),
        _ => reasons(story),
    }
}

/// The rules in full: two sentences, and a third for a cap.
pub fn full_rules(puzzle: Puzzle<'_>) -> String {
    let floor = puzzle.floor();
    let walls = if puzzle.has_walls() { ", and never into a wall" } else { "" };
    sentences([
        Some(format!(
            "Go from the top-left cell to the bottom-right one, moving only right or down{walls}. \
             Every cell entered is added to your health, which must always be at least {floor}."
        )),
        puzzle
            .cap()
            .map(|cap| format!("You cannot start with more than {cap}, nor gain beyond it.")),
    ])
}

/// What a need is, and how it is found, in words alone.
pub fn need(puzzle: Puzzle<'_>) -> String {
    let rule = format!(
        "A cell's need is the least health with which to arrive there and still finish. It is the \
         smaller need of the cells to the right and below, less the cell's value, and at least {}.",
        puzzle.floor()
    );
    sentences([Some(rule), dead_ends(puzzle)])
}

fn task(puzzle: Puzzle<'_>) -> String {
    sentences([
        Some(full_rules(puzzle)),
        Some(
            "In each cell of the table, write its need: the least health with which to arrive \
             there and still finish."
                .into(),
        ),
        puzzle.has_dead_ends().then(|| "Write ∞ where no health is enough.".into()),
    ])
}

fn start_rule(puzzle: Puzzle<'_>) -> String {
    format!("health must be at least {} at the start", puzzle.floor())
}

/// Every route that enters a cell does so at the same step.
fn step_onto(puzzle: Puzzle<'_>, (row, col): Cell) -> String {
    step(row + col + 1, puzzle.steps())
}

/// What the cell that a walk has just entered did.
fn latest(puzzle: Puzzle<'_>, walk: &Walk<'_>) -> String {
    let Step { cell, value, health, is_capped, .. } = walk.latest();
    let effect = match value {
        0 => "changed nothing".into(),
        ..0 => format!("cost {}, which leaves {health}", value.unsigned_abs()),
        _ if is_capped => format!("gave {value}, but the cap holds you at {health}"),
        _ => format!("gave {value}, which makes {health}"),
    };
    format!("At {}, the cell {} {effect}.", step_onto(puzzle, cell), place(cell))
}

/// Where a walk's health is lowest.
fn lowest(puzzle: Puzzle<'_>, walk: &Walk<'_>) -> String {
    let Step { cell, number, health, .. } = walk.lowest;
    let step = format!("{}, {}", place(cell), step(number, puzzle.steps()));
    if walk.is_fatal() {
        format!("Starting with {}, the route dies at {step}, which leaves {health}.", walk.start)
    } else {
        format!(
            "The bottleneck is {step}: it leaves {health} health, and no cell on the route leaves \
             less."
        )
    }
}

fn why_no_less(puzzle: Puzzle<'_>, with_less: Option<&Reach<'_>>) -> String {
    let Some(reach) = with_less else {
        return format!("One point less fails on every route, since {}.", start_rule(puzzle));
    };
    let less = format!("With one point less it would leave {}", i128::from(puzzle.floor()) - 1);
    if puzzle.board.rows() == 1 || puzzle.board.cols() == 1 {
        return format!("{less}, and there is no other route.");
    }
    format!("{less}, and every other route fails too. {}", how_far(puzzle, reach))
}

/// How far any route gets on too little health.
fn how_far(puzzle: Puzzle<'_>, reach: &Reach<'_>) -> String {
    let start = reach.start;
    let Some(furthest) = reach.furthest else {
        let cost = puzzle.board[(0, 0)].unsigned_abs();
        return format!("Starting with {start}, none survives the first cell, which costs {cost}.");
    };
    let exits = [Move::Right, Move::Down].into_iter().filter_map(|way| {
        let obstacle = match puzzle.value(puzzle.neighbour(furthest.cell, way)?) {
            Some(value) => format!("costs {}", value.unsigned_abs()),
            None => "meets a wall".into(),
        };
        Some(format!("moving {} {obstacle}", direction(way)))
    });
    format!(
        "Starting with {start}, none gets past {}: one that gets that far leaves {} \
         with {}, and {}.",
        step_onto(puzzle, furthest.cell),
        place(furthest.cell),
        furthest.health,
        exits.collect::<Vec<_>>().join(" while "),
    )
}

fn tried(puzzle: Puzzle<'_>, trial: &Trial<'_>, start: Option<u64>) -> String {
    let need = match (trial.need, start) {
        (None, _) => Some("This route has a stretch that costs more than the cap allows.".into()),
        (Some(need), Some(start)) if start < puzzle.floor() => Some(format!(
            "This route is shown from the {need} that it needs: {}.",
            start_rule(puzzle)
        )),
        (Some(need), Some(_)) => Some(format!("This route needs {need}.")),
        (Some(_), None) => None,
    };
    let standing = trial.least.map(|least| match &trial.parting {
        Some(parting) => where_it_parts(puzzle, &trial.walk, parting, least),
        None => "It is a best route: none needs less.".into(),
    });
    sentences([need, Some(lowest(puzzle, &trial.walk)), standing])
}

pub fn where_it_parts(
    puzzle: Puzzle<'_>,
    tried: &Walk<'_>,
    parting: &Parting<'_>,
    least: u64,
) -> String {
    let from = parting.last_shared;
    let [wrong, right] = [tried, &parting.best].map(|walk| direction(walk.moves[from.number - 1]));
    let obstacle = match parting.obstacle {
        Obstacle::Need(need) => format!("needs {need}"),
        Obstacle::Walls => "is a dead end: walls cut it off from the last cell".into(),
        Obstacle::Cap => "leads nowhere under the cap".into(),
    };
    format!(
        "The route first parts from a best one on leaving {}, {}: it goes {wrong} instead of \
         {right}. Starting with {least}, it has {} health there, and the cell that it enters \
         {obstacle}.",
        place(from.cell),
        step(from.number, puzzle.steps()),
        from.health,
    )
}

fn walled_off(puzzle: Puzzle<'_>, reach: &Reach<'_>) -> String {
    let Some(furthest) = reach.furthest else {
        return "The board is walled off: its first cell is a wall.".into();
    };
    format!(
        "The last cell is walled off. Whatever the health, no route gets past {}: from \
         {}, every move meets a wall.",
        step_onto(puzzle, furthest.cell),
        place(furthest.cell),
    )
}

fn over_cap(puzzle: Puzzle<'_>, over: &OverCap<'_>) -> String {
    let OverCap { cap, least_cap, stretch_cost, .. } = over;
    let (first, last) = (over.stretch_start.cell, over.walk.lowest.cell);
    let stretch = if first == last {
        format!("the cell {} alone", place(first))
    } else {
        format!("the stretch from {} to {}", place(first), place(last))
    };
    format!(
        "{} Here {stretch} costs {stretch_cost}. The least cap that leaves a route is \
         {least_cap}, and the route shown is that one.",
        cap_rule(puzzle, *cap),
    )
}

fn cap_rule(puzzle: Puzzle<'_>, cap: u64) -> String {
    format!(
        "Every route has a stretch that costs more than the cap allows: from a full {cap}, health \
         can fall by only {}.",
        cap - puzzle.floor(),
    )
}
