//! Trying each setting that an error offers, so that the help works when followed.

use super::{Choice, Hint, Kind, Options, ReadError, Result, Shape};

impl Hint {
    /// The options with this setting, unless the caller has made that one already.
    fn added_to<'a>(&'a self, options: Options<'a>) -> Option<Options<'a>> {
        match *self {
            Self::Header(header) if options.header.is_none() => {
                Some(Options { header: Some(header), ..options })
            }
            Self::Index(index) if options.index.is_none() => {
                Some(Options { index: Some(index), ..options })
            }
            Self::Wall(ref word) if options.wall_word.is_none() => Some(options.with_wall(word)),
            Self::Format(format) if options.format != Some(format) => {
                Some(Options { format: Some(format), ..options })
            }
            _ => None,
        }
    }
}

/// Reads the input under some options, and gives how many boards it has and the shape of the last.
pub(super) type Trial<'a> = &'a dyn Fn(&Options<'_>) -> Result<(u64, Shape)>;

/// The error with only those of its choices that read the input, and with what each gives. Where a
/// choice leads to another question, that is followed up to `depth` times.
pub(super) fn tried(
    mut error: ReadError,
    options: Options<'_>,
    trial: Trial<'_>,
    depth: u8,
) -> ReadError {
    let (mut choices, mut later_fault) = (Vec::new(), None);
    for hint in error.take_choices().into_iter().flat_map(|choice| choice.hints) {
        let Some(options) = hint.added_to(options) else { continue };
        let mut found = match trial(&options) {
            Ok((boards, shape)) => {
                vec![Choice { hints: Vec::new(), sides: Some(shape.upright()), boards }]
            }
            Err(next)
                if depth > 0 && [&error, &next].iter().any(|one| one.kind() == Kind::Ambiguous) =>
            {
                let next = tried(next, options, trial, depth - 1);
                let found = next.choices().to_vec();
                later_fault.get_or_insert(next);
                found
            }
            Err(_) => Vec::new(),
        };
        found.iter_mut().for_each(|choice| choice.hints.insert(0, hint.clone()));
        choices.append(&mut found);
    }
    match later_fault {
        // No answer to the question would help, so the fault beyond it comes first.
        Some(fault) if choices.is_empty() && error.kind() == Kind::Ambiguous => fault,
        _ => error.offering(choices),
    }
}
