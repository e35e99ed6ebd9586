//! The mistakes that people publish.

use minhp::Move;

use super::evidence::{capped, infinity_too_small, one_size_only};
use super::models::{
    backward, better, clamped_on_edges, digits_joined, fill, forward, four_directions,
    from_first_cell, greedy, keep_both_ends, keyed_by_column, larger_need,
    last_column_from_last_row, need, one_row_for_all, pruned, shared_key, small_infinity, unfilled,
    with_diagonal,
};
use super::{Mistake, Sign};
use crate::walk::Walk;

/// Of those that fit, the first is named, so exact models come before patterns.
pub static KNOWN: &[Mistake] = &[
    Mistake {
        id: "forward_least_need",
        name: "going forwards, and keeping the route that needs least so far",
        why: "A route that has needed more so far may arrive with more health, and so survive a \
              later loss that the kept one cannot. Fill the table backwards from the last cell, \
              where one number says it all: the health needed from here on.",
        sign: Sign::Models(&[
            |b| Some(forward(b, |u, l, c| better(u.enter(c), l.enter(c), |w| w)).need()),
            |b| Some(forward(b, |u, l, c| better(u.enter(c), l.enter(c), |w| w.low)).need()),
            |b| Some(forward(b, |u, l, c| better(l.enter(c), u.enter(c), |w| w.low)).need()),
            |b| Some(forward(b, |u, l, c| better(u, l, |w| w).enter(c)).need()),
            |b| Some(forward(b, |u, l, c| better(u, l, |w| w.low).enter(c)).need()),
            |b| Some(forward(b, |u, l, c| better(l, u, |w| w.low).enter(c)).need()),
            |b| Some(from_first_cell(b, |u, l, c| better(u.enter(c), l.enter(c), |w| w))),
            |b| Some(from_first_cell(b, |u, l, c| better(u.enter(c), l.enter(c), |w| w.low))),
            |b| Some(from_first_cell(b, |u, l, c| better(l.enter(c), u.enter(c), |w| w.low))),
            |b| Some(from_first_cell(b, |u, l, c| better(u, l, |w| w).enter(c))),
            |b| Some(from_first_cell(b, |u, l, c| better(u, l, |w| w.low).enter(c))),
            |b| Some(from_first_cell(b, |u, l, c| better(l, u, |w| w.low).enter(c))),
        ]),
    },
    Mistake {
        id: "forward_most_health",
        name: "going forwards, and keeping the route that arrives with the most health",
        why: "A route may arrive with more health only because it had to start with more, so no \
              one route is the best to keep. Fill the table backwards from the last cell, with the \
              health needed from each cell on.",
        sign: Sign::Models(&[
            |b| Some(forward(b, |u, l, c| better(u, l, |w| w.sum - w.low).enter(c)).need()),
            |b| Some(forward(b, |u, l, c| better(l, u, |w| w.sum - w.low).enter(c)).need()),
            |b| {
                Some(forward(b, |u, l, c| better(u, l, |w| (w.sum - w.low, w.low)).enter(c)).need())
            },
        ]),
    },
    Mistake {
        id: "forward_mixed_routes",
        name: "going forwards, and mixing the best sum and the best low point of different routes",
        why: "The best sum and the best low point in a cell may belong to two routes, and no \
              player can walk both. Fill the table backwards from the last cell, with the health \
              needed from each cell on.",
        sign: Sign::Models(&[
            |b| Some(forward(b, |u, l, c| best_of_both(u, l).enter(c)).need()),
            |b| Some(forward(b, |u, l, c| best_of_both(u.enter(c), l.enter(c))).need()),
        ]),
    },
    Mistake {
        id: "forward_pruned_states",
        name: "a forward list of states that is pruned too hard",
        why: "Any route that no other beats in both low point and health can turn out best, and \
              a cell can have many. Going backwards from the last cell, each cell needs only one \
              number.",
        sign: Sign::Models(&[
            |b| Some(pruned(b, keep_both_ends)),
            |b| Some(pruned(b, |walks| walks.truncate(2))),
            |b| Some(pruned(b, |walks| walks.truncate(3))),
        ]),
    },
    Mistake {
        id: "largest_sum_route",
        name: "following the route with the largest sum",
        why: "The richest route may pass through a deep loss before it reaches its gains. What \
              counts is a route's lowest point, not its total.",
        sign: Sign::Models(&[
            |b| Some(forward(b, |u, l, c| better(u, l, |w| w.sum).enter(c)).need()),
            |b| Some(forward(b, |u, l, c| better(l, u, |w| w.sum).enter(c)).need()),
            |b| Some(forward(b, |u, l, c| better(u, l, |w| (w.sum, w.low)).enter(c)).need()),
        ]),
    },
    Mistake {
        id: "final_sum_only",
        name: "looking only at the final sum",
        why: "Health must be at least 1 after every cell, not only after the last. A gain that \
              comes later cannot pay for a loss that has already killed the player.",
        sign: Sign::Models(&[
            |b| Some(backward(b, |c| 1 - c, |after, c| after - c).max(1)),
            |b| Some(backward(b, |c| 1 - c, |after, c| after - c)),
        ]),
    },
    Mistake {
        id: "last_cell_unclamped",
        name: "not holding the last cell's need at 1 or more",
        why: "A gain in the last cell cannot be spent before the player arrives there alive. Its \
              need is max(1, 1 - cell), like that of any other cell.",
        sign: Sign::Models(&[
            |b| Some(backward(b, |c| 1 - c, need)),
            |b| Some(backward(b, |c| 1 - c, need).max(1)),
            |b| Some(backward(b, |c| (1 - c).max(0), need)),
        ]),
    },
    Mistake {
        id: "last_cell_ignored",
        name: "ignoring the last cell",
        why: "The last cell changes the player's health too, and it must still be 1 or more \
              afterwards. Its need is max(1, 1 - cell), not 1.",
        sign: Sign::Models(&[|b| Some(backward(b, |_| 1, need))]),
    },
    Mistake {
        id: "abs_misplaced",
        name: "abs(cell + 1) in place of abs(cell) + 1",
        why: "For a loss, adding 1 inside the brackets takes 1 off its size instead of adding to \
              it. Surviving -4 takes 5, but abs(-4 + 1) is 3.",
        sign: Sign::Models(&[
            |b| Some(backward(b, |c| if c < 0 { (c + 1).abs() } else { 1 }, need)),
            |b| Some(backward(b, |c| if c < 0 { (c + 1).abs().max(1) } else { 1 }, need)),
            |b| match *b.cells() {
                [cell] if cell < 0 => Some(i64::from(cell + 1).abs()),
                _ => Some(b.min_health() as i64),
            },
        ]),
    },
    Mistake {
        id: "zero_health",
        name: "letting health reach 0",
        why: "A player with 0 health is dead, at the start as after any cell. Every need must be \
              at least 1, so a loss of 4 takes 5.",
        sign: Sign::Models(&[
            |b| Some(b.min_health() as i64 - 1),
            |b| Some((b.min_health() as i64 - 1).max(1)),
            |b| Some(backward(b, |c| (1 - c).max(0), |after, c| (after - c).max(0))),
            |b| Some(backward(b, |c| need(1, c), |after, c| (after - c).max(0))),
            |b| Some(backward(b, |c| one_if_negative(1 - c), |a, c| one_if_negative(a - c))),
            |b| Some(backward(b, |c| need(1, c), |after, c| one_if_negative(after - c))),
        ]),
    },
    Mistake {
        id: "cell_added",
        name: "adding the cell instead of subtracting it",
        why: "The table holds health that is needed, so a gain lowers it and a loss raises it. \
              The step is max(1, after - cell).",
        sign: Sign::Models(&[
            |b| Some(backward(b, |c| need(1, c), |after, c| need(after, -c))),
            |b| Some(backward(b, |c| need(1, -c), |after, c| need(after, -c))),
        ]),
    },
    Mistake {
        id: "last_column_from_last_row",
        name: "filling the last column from cells of the last row",
        why: "The loop over the last column reads board[last][i] where it means board[i][last]. \
              That goes unseen only while the last row and the last column hold the same values.",
        sign: Sign::Models(&[last_column_from_last_row]),
    },
    Mistake {
        id: "four_directions",
        name: "moving up or left too",
        why: "The player may only move right or down. A detour up or left finds cheap ways that \
              the rules do not allow.",
        sign: Sign::Models(&[four_directions]),
    },
    Mistake {
        id: "memo_key_shared",
        name: "a memo key that two cells share",
        why: "A key such as row * rows + col, or the two numbers written side by side, is the \
              same for different cells, so one gets the other's need. Use row * columns + col, \
              or the pair itself.",
        // Where such a key is unique it is also too large for an array, so there is no answer.
        sign: Sign::Models(&[
            |b| (b.rows() <= b.cols()).then(|| shared_key(b, Move::Down, |r, c| r * b.rows() + c)),
            |b| (b.rows() <= b.cols()).then(|| shared_key(b, Move::Right, |r, c| r * b.rows() + c)),
            |b| (b.cols() <= b.rows()).then(|| shared_key(b, Move::Down, |r, c| c * b.cols() + r)),
            |b| (b.cols() <= b.rows()).then(|| shared_key(b, Move::Right, |r, c| c * b.cols() + r)),
            |b| Some(shared_key(b, Move::Down, digits_joined)),
            |b| Some(shared_key(b, Move::Right, digits_joined)),
        ]),
    },
    Mistake {
        id: "greedy_step",
        name: "stepping to the better neighbouring cell",
        why: "The kinder next cell may lead only to worse ones. Compare the neighbours' needs, \
              which take in the whole way to the end, and not their own values.",
        sign: Sign::Models(&[|b| Some(greedy(b, Move::Right)), |b| Some(greedy(b, Move::Down))]),
    },
    Mistake {
        id: "larger_need",
        name: "taking the larger of the two neighbouring needs",
        why: "That gives the health which survives every route, but the player chooses the route. \
              Take the smaller need: max(1, min(right, below) - cell).",
        sign: Sign::Models(&[|b| Some(larger_need(b))]),
    },
    Mistake {
        id: "inner_cells_unclamped",
        name: "holding needs at 1 only on the last row and column",
        why: "A gain in an inner cell then makes its need 0 or less, and pays for losses that \
              come before it. Every cell's need is max(1, after - cell).",
        sign: Sign::Models(&[|b| Some(clamped_on_edges(b)), |b| Some(clamped_on_edges(b).max(1))]),
    },
    Mistake {
        id: "off_board_is_zero",
        name: "a step off the board that costs nothing",
        why: "Leaving the board then looks like the cheapest way on, and every cell on the last \
              row or column takes it. Such a step must count as infinity, and only the last cell \
              is followed by a need of 1.",
        sign: Sign::Models(&[
            |b| Some(small_infinity(b, 0, false)),
            |b| Some(small_infinity(b, 1, false)),
            |b| Some(small_infinity(b, -1, false)),
            |b| {
                Some(fill(b, |c, _, right, below| {
                    need(right.unwrap_or(0).min(below.unwrap_or(0)), c)
                }))
            },
        ]),
    },
    Mistake {
        id: "edge_never_filled",
        name: "a last row or column that is never filled",
        why: "Its cells keep the 0 that the table started with, and look free. They have only one \
              way on, and need a step of their own: max(1, next - cell).",
        sign: Sign::Models(&[
            |b| Some(unfilled(b, |_, right, below| right && !below)),
            |b| Some(unfilled(b, |_, right, below| below && !right)),
            |b| Some(unfilled(b, |_, right, below| right != below)),
        ]),
    },
    Mistake {
        id: "loop_one_short",
        name: "a loop that stops one short of the first row or column",
        why: "The cells there keep the 0 that the table started with. A loop that counts down \
              must include 0: range(n - 2, -1, -1) in Python, and i >= 0 elsewhere.",
        // The inner loops, each edge's loop, both loops of one direction, and all of them.
        sign: Sign::Models(&[
            |b| Some(unfilled(b, |(row, _), right, below| row == 0 && right && below)),
            |b| Some(unfilled(b, |(row, _), right, below| row == 0 && below && !right)),
            |b| Some(unfilled(b, |(_, col), right, below| col == 0 && right && !below)),
            |b| Some(unfilled(b, |(row, _), _, below| row == 0 && below)),
            |b| Some(unfilled(b, |(_, col), right, _| col == 0 && right)),
            |b| Some(unfilled(b, |at, right, below| at == (0, 0) && (right || below))),
        ]),
    },
    Mistake {
        id: "diagonal_neighbour",
        name: "looking at the diagonal neighbour",
        why: "The player moves right or down, never both at once. A cell's need comes from \
              [row][col + 1] and [row + 1][col], and from no other.",
        sign: Sign::Models(&[
            |b| Some(with_diagonal(b, |_, below, diagonal| below.min(diagonal))),
            |b| Some(with_diagonal(b, |right, _, diagonal| right.min(diagonal))),
            |b| Some(with_diagonal(b, |right, below, diagonal| right.min(below).min(diagonal))),
        ]),
    },
    Mistake {
        id: "rows_are_one_list",
        name: "a table whose rows are all one list",
        why: "[[0]*m]*n in Python, and Array(n).fill(Array(m)) in JavaScript, repeat a single row, \
              so what is stored in one row shows in all. Make a new list for each row, in a loop.",
        sign: Sign::Models(&[
            |b| Some(keyed_by_column(b, Move::Down)),
            |b| Some(keyed_by_column(b, Move::Right)),
            |b| Some(one_row_for_all(b)),
        ]),
    },
    Mistake {
        id: "infinity_too_small",
        name: "an \"infinity\" that is too small",
        why: "Real needs grow past the value that stands for \"no way through\", and then a step \
              off the board looks cheapest. It must exceed the largest loss times the number of \
              cells on a route.",
        sign: Sign::Pattern(infinity_too_small),
    },
    Mistake {
        id: "upper_bound_too_low",
        name: "an upper bound on the answer that is too low",
        why: "The answers are right up to a ceiling and stuck beyond it, as when a binary search \
              starts from too small a range. The answer can reach 1 plus the largest loss times \
              (rows + columns - 1).",
        sign: Sign::Pattern(capped),
    },
    Mistake {
        id: "one_shape_only",
        name: "a fault on boards of this one shape",
        why: "Many boards with these numbers of rows and columns go wrong, and none of any other \
              shape that was tried. Look for a special case on the size, as the recurrence needs \
              none.",
        sign: Sign::Pattern(one_size_only),
    },
];

pub static ROUTE_TOO_EARLY: Mistake = Mistake {
    id: "route_chosen_too_early",
    name: "choosing a route before seeing where it leads",
    why: "Which of two routes to a cell is better depends on the cells that come after it. Work \
          backwards from the last cell, where one number says it all: the health needed from here on.",
    sign: Sign::Family,
};

pub static NO_ROUTE_SURVIVES: Mistake = Mistake {
    id: "no_route_survives",
    name: "an answer on which no route survives",
    why: "The answer is too low only where there is a choice of route. A player walks one route \
          from start to end, so the answer is always what one of them needs.",
    sign: Sign::Family,
};

fn best_of_both(first: Walk, second: Walk) -> Walk {
    Walk { low: first.low.max(second.low), sum: first.sum.max(second.sum) }
}

fn one_if_negative(need: i64) -> i64 {
    if need < 0 { 1 } else { need }
}
