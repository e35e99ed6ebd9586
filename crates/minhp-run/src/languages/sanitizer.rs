//! The checks that C and C++ run under, as on LeetCode, and their reports cut down to the cause.

use std::env::consts::EXE_SUFFIX;
use std::time::Duration;

use super::command;
use crate::runner::{Crash, Scratch};
use crate::source::regex;
use crate::{Error, Interrupt};

/// These need the compiler's runtime library, and terabytes of address space. With a section for
/// each function, GCC's sanitizer still finds their lines when several files are linked.
const FULL: &str = "-g1 -ffunction-sections \
    -fsanitize=address,bounds,signed-integer-overflow -fno-sanitize-recover=all";
/// Keeps failing checks apart, so that each names its own line. GCC refuses it at once.
const CLANG_ONLY: &str = "-mllvm -enable-tail-merge=false";
/// These need no library and no room, but a trap says nothing.
const TRAPS: &str = "-fsanitize=bounds,signed-integer-overflow -fsanitize-undefined-trap-on-error";

/// Leaks are no fault on any judge. Aborts and traps get a trace too, for the library's own checks.
pub const ENVIRONMENT: &[(&str, &str)] = &[
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:detect_stack_use_after_return=0:handle_abort=1:handle_sigill=1:\
         handle_sigtrap=1:abort_on_error=0:allow_addr2line=1:malloc_context_size=0:color=never:\
         print_legend=0:verify_asan_link_order=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1:abort_on_error=0:color=never"),
];

/// The same, where the place of a crash is not worth the time that it takes to find.
pub const WITHOUT_TRACES: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", "detect_leaks=0:symbolize=0:handle_segv=0:verify_asan_link_order=0"),
    ("UBSAN_OPTIONS", "symbolize=0"),
];

const TRAP_NOTE: &str = "\
Most likely an index was out of bounds, or a signed integer overflowed, as
INT_MAX does when a negative cell is taken from it. The line cannot be named,
as AddressSanitizer does not run here.
";
/// Flags that let `delete` for `delete[]` and the like pass, and flags that turn every check off.
const ANY_RELEASE: &str = "-DMINHP_ANY_RELEASE";
const UNCHECKED: &str = "-fno-sanitize=all -O2";
const MOST_LINES: usize = 4;
/// On some versions of macOS a sanitized program hangs before `main`.
const START_LIMIT: Duration = Duration::from_secs(3);

/// The flags for the fullest checks with which `compiler` makes a program that starts.
pub fn flags(compiler: &str, extension: &str, interrupt: &Interrupt) -> Result<String, Error> {
    // Older runtimes crash at random where newer kernels place a program that may be moved.
    let full = format!("{FULL} {}", if cfg!(target_os = "linux") { "-no-pie" } else { "" });
    let (file, program) = (format!("empty.{extension}"), format!("./empty{EXE_SUFFIX}"));
    let folder = Scratch::new([(&*file, "int main(void) { return 0; }\n")])?;
    for flags in [format!("{full} {CLANG_ONLY}"), full] {
        let build = command(&format!("{compiler} {flags} {file} -o {program}"));
        if folder.run_tool(&build, ENVIRONMENT, interrupt)?.succeeded {
            let ran = folder
                .launch(&command(&program), ENVIRONMENT)
                .run_within(START_LIMIT, interrupt)?;
            return Ok(if ran.is_some_and(|ran| ran.succeeded) { flags } else { TRAPS.into() });
        }
    }
    Ok(TRAPS.into())
}

/// If a judge might not have stopped at this crash, the flags with which to run as it would.
pub fn leniency(crash: &Crash, is_judge_unchecked: bool) -> Option<&'static str> {
    let has = |pattern| regex(pattern).is_match(&crash.log);
    let is_finding = has(r"runtime error: |AddressSanitizer: [\w-]+(?:buffer|use-after|mismatch)");
    if is_judge_unchecked && (is_finding || is_trap(crash)) {
        return Some(UNCHECKED);
    }
    has(r"AddressSanitizer: [\w-]+mismatch").then_some(ANY_RELEASE)
}

/// What to say of a crash that did not come again with `leniency`.
pub fn warning(crash: &Crash) -> String {
    let found = regex(r"(?:runtime error|AddressSanitizer): (.*)").captures(&crash.log);
    let found =
        found.as_ref().map_or("a bad index or an overflow", |it| it[1].trim_end_matches('.'));
    let place = crash.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    format!(
        "The sanitizer found a fault{place}: {}. It changed no answer here, and a judge may let it \
         pass, but mend it: the language promises nothing of such code.",
        minhp::internal::printable(found)
    )
}

/// Keeps what came before a sanitizer's report, its cause, and the solution's lines in its trace.
/// `quote` gives the place and the code of a frame that is the solution's.
pub fn explain_crash(crash: &Crash, quote: impl Fn(&str) -> Option<String>) -> String {
    let log = crash.log.as_str();
    let start = regex(r"(?m)AddressSanitizer:DEADLYSIGNAL|={20,}\n==\d+==|^==\d+==ERROR|^ +#0 0x");
    let Some(start) = start.find(log) else {
        return log.to_owned() + if is_trap(crash) { TRAP_NOTE } else { "" };
    };
    let (before, report) = log.split_at(start.start());
    // The library's assertions spell out a whole template before they come to the point.
    let assertion = regex(r"(?m)^.*: (Assertion '.*' failed\.)$");
    let mut text = assertion.replace(before, "In the standard library: $1").into_owned();
    if let Some(found) =
        regex(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)").captures(report)
    {
        text += &cause(&found[1], report);
    }
    let frame = regex(r"^ +#\d+ ");
    let trace = report.lines().skip_while(|line| !frame.is_match(line));
    let mut shown = Vec::new();
    for line in trace.take_while(|line| frame.is_match(line)).filter_map(quote) {
        let line = format!("    at {line}\n");
        if !shown.contains(&line) && shown.len() < MOST_LINES {
            shown.push(line);
        }
    }
    text + &shown.concat()
}

fn cause(kind: &str, report: &str) -> String {
    let access = if report.contains("\nWRITE of size") { "write" } else { "read" };
    let meaning = match kind {
        "ABRT" => return "The program aborted.\n".into(),
        "ILL" | "TRAP" => return "A check failed, most likely that of an index.\n".into(),
        "SEGV" | "BUS" => ", a bad index or pointer".into(),
        "FPE" => ", a division by zero".into(),
        "stack-overflow" => ", endless recursion or a vast local array".into(),
        _ if kind.ends_with("mismatch") => {
            ". Free `new[]` with `delete[]`, `new` with `delete`, and `malloc` with `free`".into()
        }
        _ if kind.contains("buffer") => format!(", a {access} outside an array"),
        _ => String::new(),
    };
    format!("AddressSanitizer: {kind}{meaning}.\n")
}

#[cfg(unix)]
fn is_trap(crash: &Crash) -> bool {
    use signal_hook::consts::{SIGILL, SIGTRAP};
    matches!(crash.signal, Some(SIGILL | SIGTRAP))
}

#[cfg(not(unix))]
fn is_trap(crash: &Crash) -> bool {
    const ILLEGAL_INSTRUCTION: u32 = 0xC000_001D;
    crash.status == Some(ILLEGAL_INSTRUCTION.cast_signed())
}
