//! Boards as judges write them, which lie whole in a block and so are handed over with no copy.

use fearless_simd::{Level, prelude::*, u32x8};

use crate::model::Member;
use crate::read::chunks::{Block, Cursor};
use crate::vectors::with_vectors;

/// Enough to fill the lanes with boards of one width, and few enough to stay in cache.
const MAX_BOARDS: u64 = 4096;
/// The lines that are checked together. A loop over each would be mispredicted at the end of every board.
const AT_ONCE: usize = 8;

/// Takes up to `most` boards. Each has a line for its sizes and one for each row, after any blank
/// lines. Those on the block's last few lines are left to the caller.
pub fn whole_boards(block: &Block, cursor: &mut Cursor, most: u64) -> Vec<Member> {
    let (mut members, most) = (Vec::new(), most.min(MAX_BOARDS) as usize);
    with_vectors!(Level::new(), |simd| {
        let mut rest = *cursor;
        while members.len() < most
            && let Some(member) = next_board(simd, block, &mut rest)
        {
            members.push(member);
        }
        *cursor = rest;
    });
    members
}

#[inline(always)]
fn next_board<S: Simd>(simd: S, block: &Block, cursor: &mut Cursor) -> Option<Member> {
    let Cursor { mut line, value } = *cursor;
    let (values, breaks) = (block.values(), block.breaks());
    let &[rows @ 1..=i32::MAX, cols @ 1..=i32::MAX] = values.get(value..)?.first_chunk()? else {
        return None;
    };
    let member = Member { start: value as u32 + 2, rows: rows as u32, cols: cols as u32 };
    let end = u64::from(member.start) + u64::from(member.rows) * u64::from(member.cols);
    let end = usize::try_from(end).ok().filter(|&end| end <= values.len())?;
    while breaks.get(line)?.values_before() == value {
        line += 1;
    }
    let after = line + 1 + rows as usize;
    let mut expected = u32x8::from_fn(simd, |lane| lane as u32) * member.cols + member.start;
    loop {
        let ends: &[_; AT_ONCE] = breaks.get(line..)?.first_chunk()?;
        let found = u32x8::from_fn(simd, |lane| ends[lane].values_before() as u32);
        let as_expected = found.simd_eq(expected).to_bitmask().trailing_ones() as usize;
        if line + as_expected >= after {
            *cursor = Cursor { line: after, value: end };
            return Some(member);
        } else if as_expected < AT_ONCE {
            return None;
        }
        (line, expected) = (line + AT_ONCE, expected + member.cols.wrapping_mul(AT_ONCE as u32));
    }
}
