//! The settings that an error offers. Each is tried first, so that the help works when followed.

use std::fmt;

use super::{Format, Kind, Options, ReadError, Result, Shape};

/// A setting of the [`Reader`](crate::Reader) under which an input would be read another way.
///
/// ```
/// let error = minhp::read("1,-2\n#,4").unwrap_err();
/// assert_eq!(error.hint(), Some(&minhp::Hint::Wall("#".to_owned())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// This value for [`Reader::header`](crate::Reader::header).
    Header(bool),
    /// This value for [`Reader::index`](crate::Reader::index).
    Index(bool),
    /// Cells that hold this may be walls: a word for [`Reader::wall_word`](crate::Reader::wall_word),
    /// or a number for [`Rules::wall`](crate::Rules::wall).
    Wall(String),
    /// This value for [`Reader::format`](crate::Reader::format).
    Format(Format),
}

/// One way to read an input that was refused. It displays as what it gives, such as `3×4`.
///
/// ```
/// use minhp::{Hint, ReadErrorKind};
///
/// let error = minhp::read("0,1,2\n-5,7,-9\n4,-3,8").unwrap_err();
/// assert_eq!(error.kind(), ReadErrorKind::Ambiguous);
/// let [with, without] = error.choices() else { panic!() };
/// assert_eq!((&with.hints[..], with.sides), (&[Hint::Header(true)][..], Some((2, 3))));
/// assert_eq!((&without.hints[..], without.to_string()), (&[Hint::Header(false)][..], "3×3".into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The settings, which are needed together.
    pub hints: Vec<Hint>,
    /// The rows and columns of the last board. `None` if the input was too long to be tried.
    pub sides: Option<(usize, usize)>,
    /// How many boards there are, if it was tried.
    pub boards: u64,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.boards, self.sides) {
            (1, Some((rows, cols))) => write!(f, "{rows}×{cols}"),
            (boards, Some(_)) => write!(f, "{boards} boards"),
            (_, None) => f.write_str("another reading"),
        }
    }
}

impl From<Hint> for Choice {
    fn from(hint: Hint) -> Self {
        Self { hints: vec![hint], sides: None, boards: 0 }
    }
}

impl Hint {
    /// The options with this setting, unless the caller has made that one already.
    pub(super) fn added_to<'a>(&'a self, options: Options<'a>) -> Option<Options<'a>> {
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
