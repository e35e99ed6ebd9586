//! Flags that take one of the checking crate's tables, with a line of help for each value.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use minhp::Format;
use minhp_check::{Limits, Shape, write};

pub fn limits() -> impl TypedValueParser<Value = Limits> {
    described(Limits::ALL, |limits| limits.name, Limits::summary)
}

pub fn shapes() -> impl TypedValueParser<Value = Shape> {
    described(Shape::ALL, Shape::name, |shape| shape.summary().into())
}

pub fn written_formats() -> impl TypedValueParser<Value = Format> {
    described(write::FORMATS, Format::name, |format| {
        String::from(match format {
            Format::Judge => "The number of boards, then each one's size and rows",
            Format::Sized => "One board: its size, then its rows",
            Format::Grid => "One board: a row a line",
            Format::Brackets => "JSON, a board a line",
            Format::Npy => "One board: a NumPy array of int32",
            _ => "",
        })
    })
}

fn described<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
    help: fn(T) -> String,
) -> impl TypedValueParser<Value = T> {
    let values = all.iter().map(|&one| PossibleValue::new(name(one)).help(help(one)));
    PossibleValuesParser::new(values).try_map(move |text| {
        all.iter().copied().find(|&one| name(one) == text).ok_or("no such choice")
    })
}
