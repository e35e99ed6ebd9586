//! Why a check came to no verdict.

use std::io;

/// Why a check came to no verdict. Names and messages in it are safe to show on a terminal.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error(
        "cannot tell the language of {file}: its name must end in .{}. For any other program, use \
         `minhp check -- COMMAND`",
        .extensions.join(", .")
    )]
    UnknownLanguage { file: String, extensions: Vec<&'static str> },
    #[error("{file} has no code in a language that can be checked")]
    NoCode { file: String },
    #[error("cannot read the notebook {file}: {cause}")]
    UnreadableNotebook { file: String, cause: String },
    #[error(
        "{file} does not read standard input, and has no function named {}, nor another that \
         plainly takes a board. Name yours with --function NAME",
        crate::wording::listed(.names, "or")
    )]
    NothingToCall { file: String, names: Vec<&'static str> },
    #[error(
        "{file} has several functions that could take a board: {}. Name the right one with \
         --function NAME",
        crate::wording::listed(.functions, "and")
    )]
    SeveralFunctions { file: String, functions: Vec<String> },
    #[error("{file} has no function named {function}")]
    NoSuchFunction { file: String, function: String },
    #[error(
        "{function} in {file} is not a function that a judge would call: that takes the board \
         alone, or with its two sizes before or after it, which a C array needs. Name the \
         right one with --function NAME"
    )]
    UnfitFunction { file: String, function: String },
    #[error("cannot run {program}: it is not found, or is not executable")]
    NoSuchCommand { program: String },
    #[error("found nothing on the PATH to build {language} with: install {install}")]
    NoToolchain { language: &'static str, install: &'static str },
    #[error(
        "the {language} toolchain cannot {step} even a one-line solution here, so there is no \
         verdict. Check its installation, and any cap on memory (ulimit -v).\n{messages}"
    )]
    BrokenToolchain { language: &'static str, step: &'static str, messages: String },
    #[error(
        "this solution seems to need {needs}. Nothing so new is on the PATH, so there is no \
         verdict{}", after_colon(.messages)
    )]
    OldToolchain { needs: &'static str, messages: String },
    #[error(
        "{place} has `{import}`, which this machine lacks, so there is no verdict. Put it beside \
         the solution or install it, or take the line out if the solution can do without it{}",
        after_colon(.messages)
    )]
    MissingImport { place: String, import: String, messages: String },
    #[error(
        "the code that calls {function} does not build, so there is no verdict. The function must \
         be public and give a number, and its class must need no arguments{}",
        after_colon(.messages)
    )]
    Uncallable { function: String, messages: String },
    /// A harness found that the fault is not the solution's.
    #[error("no verdict: {reason}")]
    Excused { reason: String },
    #[error("{program} was stopped after {seconds} s, so there is no verdict")]
    SlowTool { program: String, seconds: u64 },
    #[error(
        "the solution failed in a way that the cap on memory ({mebibytes} MiB, from ulimit) may \
         have caused, so there is no verdict. Try a larger cap, such as {} MiB. Do not lift it \
         altogether: code that eats all memory would take the machine down",
        2 * .mebibytes
    )]
    MemoryCap { mebibytes: u64 },
    #[error("the cap on memory ({mebibytes} MiB, from ulimit) leaves no room for these boards")]
    TooLittleMemory { mebibytes: u64 },
    #[error(
        "your board {number} is outside the {limits} limits: {cause}. {}",
        .wider.as_ref().map_or("It is too large to run".into(), |it| format!("--limits {it} allows it"))
    )]
    BoardOutsideLimits { number: usize, limits: &'static str, cause: String, wider: Option<String> },
    #[error("building it {excess}, so there is no verdict")]
    ToolOverLimit { excess: String },
    #[error("{error}\n{denial}")]
    Denied { error: Box<Error>, denial: String },
    #[error("time ran out while other checks ran beside it")]
    Crowded,
    /// The operating system refused something.
    #[error("cannot {action}: {cause}")]
    System { action: String, cause: io::Error },
    #[error("stopped by signal {signal}")]
    Interrupted { signal: u8 },
}

fn after_colon(messages: &str) -> String {
    let quoted = crate::wording::quote(messages);
    if quoted.is_empty() { quoted } else { format!(":\n{}", quoted.trim_end()) }
}

impl Error {
    /// Whether the file is no solution at all, rather than one that cannot be judged.
    pub fn is_no_solution(&self) -> bool {
        matches!(
            self,
            Self::UnknownLanguage { .. } | Self::NoCode { .. } | Self::NothingToCall { .. }
        )
    }

    /// For `map_err`. `action` follows the word "cannot".
    pub(crate) fn system(action: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::System { action: action.into(), cause }
    }
}
