//! A program that uses every public item as it was released. Add to it at each release, and change
//! nothing in it: it must go on compiling and passing.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::io::Cursor;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::slice::ChunksExact;
use std::sync::atomic::{AtomicU64, Ordering};

use minhp::{
    Answer, Approach, Board, BoardError, CallCount, Event, Format, Hint, Input, Move, Needs, Note,
    Outcome, Place, ReadError, ReadErrorKind, Reader, Route, Rules, SolveError, Sweep, Table, memo,
    read, recursion, sweep, table,
};

/// Compiles only if each type has the traits.
macro_rules! implement {
    ($($type:ty),+ => $($traits:tt)+) => {{
        fn has<T: $($traits)+>() {}
        $(has::<$type>();)+
    }};
}

const _: fn() = || {
    implement!(Answer, Approach, Board, BoardError, CallCount, Event, Format, Move, Note, Place,
        ReadErrorKind, Route, SolveError, Sweep, Table
        => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implement!(Approach, CallCount, Event, Format, Move, ReadErrorKind, Reader => Copy);
    implement!(CallCount, SolveError => PartialEq);
    implement!(Answer, BoardError, Event, Note, Place, Table => Eq);
    implement!(Approach, Board, Format, Move, ReadErrorKind, Route => Eq + Hash);
    implement!(Approach, CallCount, Format, Move, Route => Display);
    implement!(BoardError, ReadError, SolveError => Error + Send + Sync + 'static);
    implement!(Approach, Reader => Default + Debug + Send + Sync);
    implement!(ReadError => From<std::io::Error>);
    implement!(Input => Debug);
    implement!(Hint, Needs, Outcome, Rules
        => Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    implement!(Rules => Copy + Default + Hash);
};

fn board() -> Board<'static> {
    Board::from_rows([[0, -5], [-9, 0]]).unwrap()
}

#[test]
fn a_stack_is_solved_in_one_call() {
    let stack = [0, -5, -9, 0, -2, -3, 4, -9];
    assert_eq!(minhp::min_health_each(2, 2, &stack), Ok(vec![6u64, 8]));
    assert_eq!(
        minhp::Rules::new().cap(7).min_health_each(2, 2, &stack),
        Ok(vec![Some(6u64), None])
    );
    let uneven = minhp::BoardError::UnevenStack { rows: 3, cols: 2, found: 8 };
    assert_eq!(minhp::min_health_each(3, 2, &stack), Err(uneven));
    assert_eq!(minhp::min_health_each(0, 2, &[]), Err(minhp::BoardError::Empty));
}

#[test]
fn boards_and_routes() {
    let new: fn(usize, usize, Vec<i32>) -> Result<Board<'static>, BoardError> = Board::new;
    let cells = [0, -5, -9, 0];
    let borrowed: Board<'_> = Board::from_slice(2usize, 2usize, &cells).unwrap();
    assert_eq!(new(2, 2, cells.to_vec()).unwrap(), borrowed);
    let mut rows: ChunksExact<'_, i32> = borrowed.iter_rows();
    assert_eq!(
        (borrowed.rows(), borrowed.cols(), rows.next()),
        (2usize, 2usize, Some(&cells[..2]))
    );
    assert_eq!((borrowed.cells(), borrowed[(1usize, 0usize)]), (&cells[..], -9i32));
    assert_eq!(new(1, 1, vec![i32::MIN]).unwrap().min_health(), (1u64 << 31) + 1);

    let route: Route = board().route();
    let letter = |step: &Move| match step {
        Move::Right => 'R',
        Move::Down => 'D',
    };
    assert_eq!(route.moves().iter().map(letter).collect::<String>(), route.to_string());
    assert!(route.cells().clone().eq([(0usize, 0usize), (0, 1), (1, 1)]));
    assert_eq!((route.min_health(), route.health()), (6u64, &[6u64, 1, 1][..]));
    assert_eq!((route.bottleneck(), route.bottleneck_step()), ((0usize, 1usize), 1usize));

    assert_eq!(new(0, 1, vec![]), Err(BoardError::Empty));
    assert_eq!(new(1, 2, vec![0]), Err(BoardError::WrongCellCount { rows: 1, cols: 2, found: 1 }));
    assert_eq!(new(usize::MAX, 2, vec![]), Err(BoardError::TooLong));
    let ragged = BoardError::Ragged { row: 1, found: 1, expected: 2 };
    assert_eq!(Board::from_rows([vec![1, 2], vec![3]]), Err(ragged));
}

#[test]
fn approaches() {
    let board = board();
    let answers: [Result<u64, SolveError>; 2] = [recursion(&board), memo(&board)];
    assert_eq!((answers, sweep(&board)), ([Ok(6), Ok(6)], 6u64));
    let needs: Table = table(&board).unwrap();
    assert_eq!(
        (needs.min_health(), needs[(1, 0)], needs.needs()),
        (6u64, 10u64, &[6u64, 6, 10, 1][..])
    );

    let all = [Approach::Recursion, Approach::Memo, Approach::Table, Approach::Sweep];
    for (approach, name) in all.into_iter().zip(["recursion", "memo", "table", "sweep"]) {
        assert!(Approach::ALL.contains(&approach) && approach.name() == name);
        assert_eq!(
            (approach.min_health(&board), approach.route(&board)),
            (Ok(6u64), Ok(board.route()))
        );
    }
    let mut events = Vec::new();
    assert_eq!(Approach::Memo.trace(&board, |event: Event| events.push(event)), Ok(6u64));
    let (call, computed) =
        (Event::Call { row: 0, col: 0 }, Event::Computed { row: 0, col: 0, need: 6 });
    for event in [call, Event::OffBoard, Event::Remembered { need: 1u64 }, computed] {
        assert!(events.contains(&event), "{event:?}");
    }

    assert_eq!(CallCount::of_recursion(&board).exact(), Some(7u64));
    let large = Board::new(20, 20, vec![0; 400]).unwrap();
    assert_eq!(recursion(&large), Err(SolveError::TooManyCalls(CallCount::of_recursion(&large))));
    assert!(SolveError::OutOfMemory.to_string().contains("memory"));

    let mut rows: Sweep = Sweep::new(2usize).unwrap();
    let pushed: Result<(), BoardError> = rows.push(board.cells());
    assert_eq!((pushed, rows.finish()), (Ok(()), Ok::<u64, BoardError>(6)));
}

#[test]
fn readers() {
    let (text, bytes) = ("2 2\n0 -5\n-9 0", AtomicU64::new(0));
    let boards: Result<Vec<Board<'static>>, ReadError> = read(text);
    assert_eq!(boards.unwrap(), [board()]);
    let _: fn(File) -> Input<'static> = Input::file;

    let count = |len: u64| _ = bytes.fetch_add(len, Ordering::Relaxed);
    let reader = Reader::new().format(None).threads(None).threads(NonZeroUsize::MIN).route(true);
    let reader = reader.max_cells(Reader::DEFAULT_MAX_CELLS).progress(&count);
    let (_, notes): (Vec<Board<'static>>, Vec<Note>) =
        reader.read(Input::bytes(text.as_bytes())).unwrap();
    let Note { message, other_format, hint, .. } = notes[0].clone();
    assert_eq!(hint, Some(Hint::Format(Format::Grid)));
    assert_eq!((String::is_empty(&message), other_format), (false, Some(Format::Grid)));
    assert!(bytes.load(Ordering::Relaxed) >= text.len() as u64);

    let (reader, mut seen) = (reader.format(Format::Sized), 0);
    let each = |read: Board<'static>| seen += usize::from(read == board());
    let notes: Vec<Note> = reader.for_each(Input::stream(text.as_bytes()), each).unwrap();
    let each = |Answer { rows, cols, min_health, route, .. }| {
        seen += usize::from(
            (rows, cols, min_health, route) == (2usize, 2usize, 6u64, Some(board().route())),
        );
    };
    assert_eq!((reader.solve(Input::seekable(Cursor::new(text)), each).unwrap(), seen), (notes, 2));

    let formats = [Format::Judge, Format::Sized, Format::Grid, Format::Brackets, Format::Npy];
    assert_eq!(formats.map(Format::name), ["judge", "sized", "grid", "brackets", "npy"]);
    assert!(Format::ALL.starts_with(&formats));
}

#[test]
fn errors() {
    use ReadErrorKind::*;
    let kinds = [
        Io,
        Binary,
        NoBoard,
        NotANumber,
        Fraction,
        OutOfRange,
        EmptyCell,
        Ragged,
        TooFewValues,
        TooManyValues,
        BadSize,
        Unclosed,
        Elided,
        Malformed,
        TooDeep,
        TooManyCells,
        OutOfMemory,
    ];
    assert!(kinds.into_iter().enumerate().all(|(number, kind)| kind as usize == number));

    let error = read("1,,3").unwrap_err();
    let (cause, remedy): (&str, Option<&str>) = (error.cause(), error.remedy());
    assert!(!cause.is_empty() && remedy.is_some());
    assert_eq!((error.kind(), error.other_format()), (EmptyCell, None::<Format>));
    let Place { line, column, excerpt, mark, .. } = error.place().unwrap().clone();
    assert_eq!(
        (line, column, excerpt, mark),
        (1u64, 3u64, String::from("1,,3"), Range { start: 2usize, end: 3 })
    );
}

#[test]
fn rules() {
    const RULES: Rules = Rules::new().wall(-9i32).floor(0u32).cap(20u64);
    const PARTS: (Option<i32>, u64, Option<u64>) =
        (RULES.get_wall(), RULES.get_floor(), RULES.get_cap());
    assert_eq!(PARTS, (Some(-9), 0, Some(20)));
    assert!(RULES.is_wall(-9i32) && !RULES.allows(21u64));

    let board = board();
    let route: Option<Route> = RULES.route(&board);
    let needs: Needs = RULES.table(&board).unwrap();
    assert_eq!((RULES.min_health(&board), needs.min_health()), (Some(5u64), Some(5u64)));
    assert_eq!((needs.need(1usize, 0usize), needs.iter().len()), (None::<u64>, 4));
    assert!(needs.iter().clone().eq([Some(5u64), Some(5), None, Some(0)]));
    assert_eq!(Approach::Table.min_health_under(&board, RULES), Ok(Some(5u64)));
    assert_eq!(Approach::Table.route_under(&board, RULES), Ok(route));

    let (walled, mut events) = (Board::from_rows([[0, 0], [0, -9]]).unwrap(), Vec::new());
    let watch = |event: Event| events.push(event);
    assert_eq!(Approach::Memo.trace_under(&walled, RULES, watch), Ok(None::<u64>));
    for event in [Event::Impossible { row: 1, col: 1 }, Event::RememberedImpossible] {
        assert!(events.contains(&event), "{event:?}");
    }
}

#[test]
fn tables_and_walls() {
    let reader = Reader::new().header(None).index(None).header(true).index(true);
    let (text, mut outcomes) = (b"x,a,b\nc,0,#\nd,-4,0", Vec::new());
    let each = |outcome: &Outcome| outcomes.push(outcome.clone());
    let notes: Result<Vec<Note>, ReadError> =
        reader.wall_word("#", 7i32).solve_under(Input::bytes(text), Rules::new().wall(7), each);
    assert_eq!(notes.unwrap(), []);
    let Outcome { rows, cols, min_health, route, .. } = outcomes.remove(0);
    assert_eq!((rows, cols, min_health, route), (2usize, 2usize, Some(5u64), None::<Route>));

    let hint = |text: &[u8]| read(text).unwrap_err().hint().cloned();
    assert!(matches!(hint(b"0,1,2\n-5,7,-9\n4,-3,8"), Some(Hint::Header(true | false))));
    assert!(matches!(hint(b"0,7,-9\n1,-3,8\n2,5,-1\n3,2,2"), Some(Hint::Index(true | false))));
    assert_eq!(read("0 #\n-4 0").unwrap_err().hint(), Some(&Hint::Wall(String::from("#"))));
    assert_eq!(ReadErrorKind::Ambiguous as usize, 17);
}
