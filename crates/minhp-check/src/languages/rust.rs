//! Rust.

use std::env::consts::EXE_SUFFIX;

use super::{Language, Recipe, Toolchain, command};
use crate::source::{Blocks, C_NOISE, Entry, Source, Syntax};

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\bfn\s+(?<name>\w+)\s*(?:<[^(]*>\s*)?\(",
        blocks: Blocks::Braces,
        reads_input: r"\bstdin\s*\(",
    },
    toolchains: &[Toolchain::of(&["rustc"])],
    install: "Rust (rustc)",
    sample: "fn min_health(board: Vec<Vec<i32>>) -> i32 { 1 }",
    recipe,
};

fn recipe(source: &Source, entry: Option<&Entry>, _: &Toolchain) -> Recipe {
    let text = match entry {
        Some(_) => source.replacing(r"\bfn\s+main\b", |main| main.replace("main", "mai_")),
        None => source.text.clone(),
    };
    let program = format!("./program{EXE_SUFFIX}");
    Recipe {
        solution: ("solution.rs".into(), text),
        support: vec![("minhp_harness.rs", include_str!("../harness/harness.rs").into())],
        build: command(&format!(
            "rustc --edition 2021 -O --cap-lints allow solution.rs -o {program}"
        )),
        run: vec![program],
        call: entry.map(call).unwrap_or_default(),
        ..Recipe::default()
    }
}

fn call(entry: &Entry) -> String {
    let argument = |(name, parameter): (&&str, &String)| match *name {
        "board" if !parameter.contains('&') => "given.board()".into(),
        // This also coerces to a shared reference and to a slice.
        "board" => "&mut given.board()".into(),
        size => format!("given.{size} as _"),
    };
    let arguments: Vec<_> = entry.arguments.iter().zip(&entry.parameters).map(argument).collect();
    let owner = if entry.scopes.is_empty() { "crate".into() } else { entry.path("::") };
    let call = format!("{owner}{}{}", if entry.has_receiver { " {}." } else { "::" }, entry.name);
    // The file's own names win over those of a glob import.
    format!(
        "mod minhp_harness;\nuse minhp_harness::imports::*;\n\
         fn main() {{ minhp_harness::serve(|given| {call}({})) }}\n",
        arguments.join(", ")
    )
}
