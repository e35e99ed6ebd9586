//! Flags that take one of a list of names.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use minhp::Format;
use minhp_check::{Limits, Shape, write};

/// Takes ranges too, and still offers the judges' names to the help and to shells.
#[derive(Clone)]
pub struct LimitsParser;

impl TypedValueParser for LimitsParser {
    type Value = Limits;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Limits, clap::Error> {
        str::parse::<Limits>.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Limits::ALL.iter().map(|it| PossibleValue::new(it.name).help(it.summary()))))
    }
}

/// What `gen --shape` asks for.
#[derive(Clone, Copy)]
pub enum ShapeChoice {
    Shaped(Shape),
    /// These are searched for, and differ from each other.
    Exercises,
}

pub fn shapes() -> impl TypedValueParser<Value = ShapeChoice> {
    let shapes = Shape::ALL.iter().map(|one| PossibleValue::new(one.name()).help(one.summary()));
    let exercise = PossibleValue::new("exercise")
        .help("To be worked by hand: all different, one best route, and a forward table fails");
    PossibleValuesParser::new(shapes.chain([exercise])).map(|name| {
        let shape = Shape::ALL.iter().find(|shape| shape.name() == name);
        shape.map_or(ShapeChoice::Exercises, |&shape| ShapeChoice::Shaped(shape))
    })
}

pub fn written_formats() -> impl TypedValueParser<Value = Format> {
    described(write::FORMATS, Format::name, |format| match format {
        Format::Judge => Some("The number of boards, then each one's size and rows"),
        Format::Sized => Some("One board: its size, then its rows"),
        Format::Grid => Some("One board: a row a line"),
        Format::Brackets => Some("JSON, a board a line"),
        Format::Npy => Some("One board: a NumPy array of int32"),
        _ => None,
    })
}

/// One of some choices by name, with no help for each.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    described(all, name, |_| None)
}

fn described<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
    help: fn(T) -> Option<&'static str>,
) -> impl TypedValueParser<Value = T> {
    let values = all.iter().map(|&one| PossibleValue::new(name(one)).help(help(one)));
    PossibleValuesParser::new(values).try_map(move |text| {
        all.iter().copied().find(|&one| name(one) == text).ok_or("no such choice")
    })
}
