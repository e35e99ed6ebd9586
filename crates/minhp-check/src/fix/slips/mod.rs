//! The blame, tried on right solutions of many styles with one slip put into each.
//!
//! `cargo test -p minhp-check slips -- --ignored --nocapture` tries every slip, and prints the
//! figures that the manual gives.

use std::convert::Infallible;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use minhp::Board;
use serde_json::{Value, json};

use super::watching::samples;
use super::{Examiner, Fault};
use crate::{Attempt, Crash, Limits, Place, Reply, Runner, TimeLimit, WATCHER_JS, WATCHER_PY};

/// Each is made wherever it fits, in one place at a time.
const SLIPS: [(&str, &str); 27] = [
    ("min(", "max("),
    ("max(", "min("),
    ("max(1,", "max(0,"),
    ("max(0,", "max(1,"),
    (" - ", " + "),
    (" + ", " - "),
    (" -= ", " += "),
    (" + 1", ""),
    (" - 1", ""),
    (" - 1", " - 2"),
    (" - 2", " - 1"),
    ("1 - ", "-"),
    ("= 1", "= 0"),
    (" <= ", " < "),
    (" >= ", " > "),
    (" < ", " > "),
    (" > ", " < "),
    (" and ", " or "),
    (" && ", " || "),
    ("-1, -1)", "0, -1)"),
    ("reversed(", "list("),
    ("inf", "0"),
    ("Infinity", "0"),
    ("[i]", "[i + 1]"),
    ("[j]", "[j + 1]"),
    ("[i][j]", "[j][i]"),
    ("(i + 1, j", "(i + 1, j + 1"),
];

/// A language's solutions, and a program that answers `[source, is_watched, board]` on each line.
struct Language {
    styles: &'static str,
    command: [&'static str; 3],
    watcher: &'static str,
    server: &'static str,
}

const PYTHON: Language = Language {
    styles: include_str!("python.txt"),
    command: ["python3", "-u", "-c"],
    watcher: WATCHER_PY,
    server: r#"
@lru_cache(1)
def load(source):
    names = {"inf": float("inf"), "lru_cache": lru_cache}
    exec(compile(source, "a.py", "exec"), names)
    return names["solve"]
for source, is_watched, board in map(json.loads, sys.stdin):
    try:
        print(watch(load(source), board, "a.py", source) if is_watched else load(source)(board))
    except Exception:
        print("crash")
"#,
};

const JAVASCRIPT: Language = Language {
    styles: include_str!("javascript.txt"),
    command: ["node", "--input-type=module", "-e"],
    watcher: WATCHER_JS,
    server: r#"
const load = (source) => new Function(`${source}\nreturn solve`)();
for await (const line of (await import("node:readline")).createInterface(process.stdin)) {
  const [source, isWatched, board] = JSON.parse(line);
  try {
    console.log(isWatched ? watch(load(instrument(source)), board) : String(load(source)(board)));
  } catch {
    console.log("crash");
  }
}
"#,
};

struct Interpreter {
    child: Child,
    replies: BufReader<ChildStdout>,
    source: String,
}

impl Interpreter {
    fn start(
        Language { command: [program, flags @ ..], watcher, server, .. }: &Language,
    ) -> Option<Self> {
        let mut command = Command::new(program);
        command.args(flags).arg([*watcher, server].concat());
        let Ok(mut child) = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() else {
            assert!(std::env::var("CI").as_deref() != Ok("true"), "{program} is missing");
            eprintln!("skipped: {program} is missing");
            return None;
        };
        let replies = BufReader::new(child.stdout.take()?);
        Some(Self { child, replies, source: String::new() })
    }

    fn ask(&mut self, is_watched: bool, board: &Board<'_>) -> String {
        let request = json!([self.source, is_watched, Value::from_iter(board.iter_rows())]);
        self.child.stdin.as_ref().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
        let mut reply = String::new();
        assert_ne!(self.replies.read_line(&mut reply).unwrap(), 0, "the interpreter ended");
        reply.trim().into()
    }

    fn attempt(&mut self, board: &Board<'_>) -> Attempt {
        let answer = self.ask(false, board);
        let reply = if answer == "crash" {
            Reply::Crash(Crash::default())
        } else {
            Reply::from_answer(&answer)
        };
        Attempt { reply, printed: String::new(), time: Duration::ZERO }
    }

    /// The fault, if the first small board that fails gets a wrong answer.
    fn examine(&mut self, source: &str) -> Option<Fault> {
        self.source = source.into();
        let mut boards = samples(Limits::LEETCODE);
        boards.extend([Board::from_rows([[5]]).unwrap(), Board::from_rows([[2, -1]]).unwrap()]);
        boards.sort_by_key(|board| board.cells().len());
        let mut attempts = boards.into_iter().map(|board| (self.attempt(&board), board));
        let (attempt, board) =
            attempts.find(|(attempt, board)| !attempt.reply.is_right_for(board))?;
        let mut fault = attempt.reply.is_answer().then(|| Fault::new(board, attempt, 0))?;
        let mut examiner = Examiner {
            runner: self,
            limits: Limits::LEETCODE,
            seed: 1,
            time_limit: TimeLimit::DEFAULT,
            own_boards: &[],
            every_group: false,
            listing: &Place::listing("a", source),
            progress: &|_| (),
        };
        let Ok(()) =
            examiner.shrink_alone(&mut fault).and_then(|()| examiner.find_line(&mut fault));
        Some(fault)
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

impl Runner for Interpreter {
    type Error = Infallible;

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn reply_quickly(
        &mut self,
        boards: &[Board<'_>],
        _: TimeLimit,
    ) -> Result<Vec<Attempt>, Infallible> {
        Ok(vec![self.attempt(&boards[0])])
    }

    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        _: TimeLimit,
    ) -> Result<Option<Attempt>, Infallible> {
        Ok(boards.last().map(|board| self.attempt(board)))
    }

    fn watch(&mut self, board: &Board<'_>, _: TimeLimit) -> Result<Option<String>, Infallible> {
        Ok(Some(self.ask(true, board)))
    }
}

/// Each solution with one slip, and the line of the statement that has it.
fn slipped(style: &str) -> impl Iterator<Item = (String, usize)> {
    SLIPS.iter().flat_map(move |&(right, wrong)| {
        style.match_indices(right).map(move |(at, _)| {
            let (before, after) = (&style[..at], &style[at + right.len()..]);
            // A statement that goes on is known by its first line.
            let goes_on =
                before.rsplit_once('\n').is_some_and(|(earlier, _)| earlier.ends_with(','));
            let line = before.matches('\n').count() + usize::from(!goes_on);
            ([before, wrong, after].concat(), line)
        })
    })
}

/// Tries one slip in `stride`.
fn count_blame(language: &Language, stride: usize) {
    let Some(mut interpreter) = Interpreter::start(language) else { return };
    let (mut wrong, mut shown, mut changed, mut unwritten, mut sound) = (0, 0, 0, 0, Vec::new());
    for (source, line) in language.styles.split("\n\n").flat_map(slipped).step_by(stride) {
        let Some(fault) = interpreter.examine(&source) else { continue };
        wrong += 1;
        let Some(blame) = fault.blame else { continue };
        shown += 1;
        match blame.line {
            None => {}
            Some(place) if place.line == line => changed += 1,
            Some(_) if blame.story.contains("was never written") => unwritten += 1,
            Some(place) => sound.push(format!("{source}\n{place} for {line}: {}", blame.story)),
        }
    }
    println!(
        "{}: {wrong} wrong answers; values shown for {shown}; the changed line for {changed}; the \
         start of an unwritten cell for {unwritten}; another line for {}",
        language.command[0],
        sound.len()
    );
    assert!(sound.is_empty(), "{}", sound.join("\n\n"));
    assert!(changed * 4 > wrong, "too few lines are found");
}

#[test]
fn no_sound_line_is_blamed_in_python() {
    count_blame(&PYTHON, 11);
}

#[test]
fn no_sound_line_is_blamed_in_javascript() {
    count_blame(&JAVASCRIPT, 5);
}

#[test]
#[ignore = "it takes about a minute"]
fn no_sound_line_is_blamed_for_any_slip() {
    std::thread::scope(|scope| {
        scope.spawn(|| count_blame(&JAVASCRIPT, 1));
        count_blame(&PYTHON, 1);
    });
}
