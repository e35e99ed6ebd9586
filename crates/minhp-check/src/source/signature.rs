//! A function's parameters, in terms that every language shares.

use super::pattern::{regex, words};

/// The parameters that a caller must give.
#[derive(Clone, Default)]
pub struct Signature {
    /// In their order.
    pub parameters: Vec<Parameter>,
    /// Whether it is declared with `self`.
    pub has_receiver: bool,
}

/// One parameter.
#[derive(Clone, Default)]
pub struct Parameter {
    /// Empty if it has none.
    pub name: String,
    /// As it is written, less the name.
    pub declared_type: String,
    /// What that type says.
    pub holds: Holds,
}

/// What a parameter's type says about its value.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
pub enum Holds {
    /// Text, or a truth value.
    Other,
    /// A whole number.
    Number,
    /// A list of numbers.
    Row,
    /// There is no type, or it is an alias.
    #[default]
    Unknown,
    /// A C array or pointer, which does not know its size.
    BareGrid,
    /// A list of lists.
    Grid,
}

impl Parameter {
    /// A parameter with a type, which is as it was written.
    pub fn new(name: &str, declared_type: &str) -> Self {
        let has = |pattern| regex(pattern).is_match(declared_type);
        let is_numeric =
            has(r"\b(?:u?int\d*(?:_t)?|Integer|long|Long|short|size_t|[iu](?:size|\d+)|ll)\b");
        let holds =
            match regex(r"\[\s*,").replace(declared_type, "[[").matches(['[', '<', '*']).count() {
                _ if has(r"\b(?:[sS]tring|str|char|bool|boolean)\b") => Holds::Other,
                0 if is_numeric => Holds::Number,
                1 if is_numeric => Holds::Row,
                0 | 1 => Holds::Unknown,
                _ => Holds::Grid,
            };
        Self { name: name.into(), declared_type: declared_type.trim().into(), holds }
    }

    /// Reads `int grid[][9]` or `const std::vector<Row>& grid`.
    pub fn type_first(text: &str) -> Self {
        match regex(r"(\w+)[\s)]*(?:\[[^\]]*\]\s*)*$").captures(text).and_then(|found| found.get(1))
        {
            Some(name) if name.start() > 0 => {
                Self::new(name.as_str(), &[&text[..name.start()], &text[name.end()..]].concat())
            }
            _ => Self::new("", text),
        }
    }

    /// Reads `mut grid: Vec<Vec<i32>>`.
    pub fn name_first(text: &str) -> Self {
        let (name, declared_type) = text.split_once(':').unwrap_or((text, ""));
        Self::new(words(name).next_back().unwrap_or(""), declared_type)
    }
}

impl Signature {
    /// Reads each parameter of a list that has no default value.
    pub fn of(list: &str, read: impl FnMut(&str) -> Option<Parameter>) -> Self {
        let mut depth = 0;
        let texts = list.split(|c| {
            depth += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
            c == ',' && depth <= 0
        });
        let needed = texts.map(str::trim).filter(|text| !text.is_empty() && !text.contains('='));
        Self { parameters: needed.filter_map(read).collect(), has_receiver: false }
    }

    /// The signatures of Python and JavaScript.
    pub(super) fn untyped<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let parameter = |name: &str| Parameter { name: name.into(), ..Parameter::default() };
        Self { parameters: names.into_iter().map(parameter).collect(), has_receiver: false }
    }

    /// The signatures of Java and C#.
    pub fn type_first(list: &str) -> Self {
        Self::of(list, |text| Some(Parameter::type_first(text)))
    }

    /// Takes a first parameter named `self` for the receiver.
    pub fn with_receiver(mut self) -> Self {
        self.has_receiver = self.parameters.first().is_some_and(|first| first.name == "self");
        self.parameters.drain(..usize::from(self.has_receiver));
        self
    }
}
