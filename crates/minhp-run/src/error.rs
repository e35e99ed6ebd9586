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
    #[error("this solution needs {needs}. Nothing so new is on the PATH, so there is no verdict")]
    OldToolchain { needs: &'static str },
    #[error("{program} was stopped after {seconds} s, so there is no verdict")]
    SlowTool { program: String, seconds: u64 },
    #[error(
        "the solution failed in a way that the cap on memory ({mebibytes} MiB, from ulimit) may \
         have caused, so there is no verdict. Check it again without the cap"
    )]
    MemoryCap { mebibytes: u64 },
    #[error("the cap on memory ({mebibytes} MiB, from ulimit) leaves no room for these boards")]
    TooLittleMemory { mebibytes: u64 },
    #[error(
        "your board {number} is outside the {limits} limits: {cause}. {}",
        .wider.map_or("No judge sends it".into(), |name| format!("--limits {name} allows it"))
    )]
    BoardOutsideLimits {
        number: usize,
        limits: &'static str,
        cause: String,
        wider: Option<&'static str>,
    },
    /// The operating system refused something.
    #[error("cannot {action}: {cause}")]
    System { action: String, cause: io::Error },
    #[error("stopped by signal {signal}")]
    Interrupted { signal: u8 },
}

impl Error {
    /// For `map_err`. `action` follows the word "cannot".
    pub(crate) fn system(action: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::System { action: action.into(), cause }
    }
}
