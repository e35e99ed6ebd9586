//! Opening the user's files, and the flags that say how to read them.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;

use minhp::{Format, Input, Note, ReadError, ReadErrorKind, Reader, Rules};
use minhp_check::wording::counted;

use crate::choices::one_of;
use crate::chosen::Chosen;
use crate::diagnostic::{self, Remedies, yes_or_no};
use crate::failure::{Failure, note};
use crate::operand::{is_program, typed_board};
use crate::output::{self, name_of};
use crate::progress::ReadProgress;
use crate::rules::RuleArgs;

// Flags shared by every command that reads boards.
#[derive(clap::Args, Debug)]
pub struct ReadArgs {
    /// Layout of the input [default: found from the input]
    #[arg(long, value_name = "F", value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,
    /// Whether the first row of a grid names its columns [default: found from the input]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(&[true, false], yes_or_no))]
    header: Option<bool>,
    /// Whether the first column of a grid names its rows [default: found from the input]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = one_of(&[true, false], yes_or_no))]
    index: Option<bool>,
    /// Most cells to hold in memory
    #[arg(long, value_name = "N", default_value_t = Reader::DEFAULT_MAX_CELLS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    max_cells: u64,
    /// Most bytes to take from a pipe, which may never end
    #[arg(long, value_name = "N", default_value_t = Reader::DEFAULT_MAX_STREAM_BYTES)]
    max_bytes: u64,
}

impl ReadArgs {
    /// Has `read` read a file, or the board that was typed in its place, and shows the progress, the
    /// notes and the error. Gives the input's name.
    pub fn read(
        &self,
        path: Option<&Path>,
        rules: Option<&RuleArgs>,
        passes: u64,
        read: impl FnOnce(Reader<'_>, Input<'_>, &ReadProgress) -> Result<Vec<Note>, ReadError>,
    ) -> Result<String, Failure> {
        let (progress, name, input) = match path.and_then(typed_board) {
            Some(text) => {
                (ReadProgress::hidden(), "command line".into(), Input::bytes(text.as_bytes()))
            }
            None => {
                let (name, file) = open(path)?;
                (ReadProgress::new(&name, &file, passes), name, Input::file(file))
            }
        };
        let tick = |len| progress.tick(len);
        let reader = Reader::new().format(self.format).header(self.header).index(self.index);
        let reader =
            reader.max_cells(self.max_cells).max_stream_bytes(self.max_bytes).progress(&tick);
        let reader = rules.map_or(reader, |rules| rules.with_walls(reader));
        let notes = read(reader, input, &progress);
        drop(progress);
        if path.is_some_and(is_program) {
            let check = "to test it as a solution, give it to `minhp check`";
            if notes.is_err() {
                return Err(Failure::new(format_args!(
                    "{name} looks like a program, not a board\nhelp: {check}"
                )));
            }
            note(format_args!(
                "{name} looks like a program, and only a board in it was read; {check}"
            ));
        }
        let remedies =
            if rules.is_none_or(RuleArgs::has_wall) { Remedies::AllButWall } else { Remedies::All };
        let refusal = |error: ReadError| {
            let mut message = diagnostic::error(&name, &error, remedies);
            if !cfg!(feature = "workbooks") && error.kind() == ReadErrorKind::Binary {
                message += "\nhelp: this minhp was built without the feature `workbooks`";
            }
            Failure::new(message)
        };
        for remark in notes.map_err(refusal)? {
            note(diagnostic::note(&name, &remark));
        }
        Ok(name)
    }

    /// Reads every board of a file, which may have at most `most`.
    pub fn all(
        &self,
        path: Option<&Path>,
        rules: Option<&RuleArgs>,
        most: usize,
    ) -> Result<Vec<Chosen>, Failure> {
        let (name, cases, boards) = self.keep(path, rules, 1..=most)?;
        if cases > most {
            return Err(Failure::new(format_args!(
                "at most {most} boards are taken, and {name} has more"
            )));
        }
        Ok(boards)
    }

    /// Reads board number `case` of a file. No path, or `-`, means standard input.
    pub fn choose(
        &self,
        path: Option<&Path>,
        rules: &RuleArgs,
        case: NonZeroUsize,
    ) -> Result<Chosen, Failure> {
        let (name, cases, mut boards) = self.keep(path, Some(rules), case.get()..=case.get())?;
        let count = counted(cases, "board");
        boards.pop().ok_or_else(|| {
            Failure::new(format!("{name} has {count}, so there is no --case {case}"))
        })
    }

    /// The file's name, how many boards it has, and those whose numbers are `wanted`.
    fn keep(
        &self,
        path: Option<&Path>,
        rules: Option<&RuleArgs>,
        wanted: RangeInclusive<usize>,
    ) -> Result<(String, usize, Vec<Chosen>), Failure> {
        rules.map(RuleArgs::rules).transpose()?;
        let (mut cases, mut kept) = (0, Vec::new());
        let name = self.read(path, rules, 1, |reader, input, _| {
            reader.for_each_walled(input, false, |board, stand_in| {
                cases += 1;
                kept.extend(wanted.contains(&cases).then_some((cases, board, stand_in)));
            })
        })?;
        let chosen = |(case, board, stand_in)| {
            let rules = rules.map_or(Rules::new(), |rules| rules.with_stand_in(stand_in));
            Chosen { name: name.clone(), board, rules, case, cases }
        };
        let boards = kept.into_iter().map(chosen).collect();
        Ok((name, cases, boards))
    }
}

/// Opens a file, and gives its name too. No path, or `-`, means standard input.
pub fn open(path: Option<&Path>) -> Result<(String, File), Failure> {
    let path = path.filter(|path| *path != Path::new("-"));
    let (name, file) = match path {
        Some(path) => (name_of(path), File::open(path)),
        None => ("standard input".to_owned(), standard_input()),
    };
    output::protect(path.unwrap_or(Path::new("/dev/stdin")));
    let file = file.map_err(|error| Failure::new(format!("{name}: cannot be opened: {error}")))?;
    // A pipe of the usual 64 KiB stalls its writer while a block is parsed. This fails, and changes
    // nothing, on anything but a pipe.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
    Ok((name, file))
}

/// As a file, so that one redirected from a file is read as fast as one that is named.
fn standard_input() -> io::Result<File> {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("type or paste a board, then press {keys} on an empty line"));
    }
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
