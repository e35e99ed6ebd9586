//! The settings that an error or a note offers.

use std::fmt;

use super::Format;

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
