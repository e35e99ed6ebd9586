//! Rust.

use std::env::consts::EXE_SUFFIX;

use super::{Language, Recipe, Toolchain, command, is_installed};
use crate::source::{
    Argument, Blocks, C_BEFORE_BODY, C_NOISE, Entry, Parameter, Signature, Source, Syntax,
};

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\bfn\s+(?<name>\w+)\s*(?:<[^(]*>\s*)?\(",
        signature: |list| {
            Signature::of(list, |text| Some(Parameter::name_first(text))).with_receiver(&["self"])
        },
        blocks: Blocks::Braces { before_body: C_BEFORE_BODY },
        main: Some(MAIN),
    },
    toolchain: |_, _| Ok(is_installed("rustc").then(|| Toolchain::of("rustc"))),
    install: "Rust (rustc)",
    sample: "fn min_health(board: Vec<Vec<i32>>) -> i32 { 1 }",
    recipe,
};

const MAIN: &str = r"\bfn\s+main\b";

fn recipe(source: &Source, entry: Option<&Entry>, _: &Toolchain) -> Recipe {
    let text = match entry {
        Some(_) => source.replacing(MAIN, |main| main.replace("main", "mai_")),
        None => source.text.clone(),
    };
    let program = format!("./program{EXE_SUFFIX}");
    Recipe {
        file: "solution.rs".into(),
        text,
        support: vec![("minhp_harness.rs", include_str!("../harness/harness.rs").into())],
        builds: vec![command(&format!(
            "rustc --edition 2021 -O --cap-lints allow solution.rs -o {program}"
        ))],
        run: vec![program],
        call: entry.map(call).unwrap_or_default(),
        ..Recipe::default()
    }
}

fn call(entry: &Entry) -> String {
    let argument = |argument: &Argument| match argument {
        Argument::Board if !entry.board().declared_type.contains('&') => "given.board()".into(),
        // This also coerces to a shared reference and to a slice.
        Argument::Board => "&mut given.board()".into(),
        size => format!("given.{} as _", size.name()),
    };
    let arguments: Vec<_> = entry.arguments.iter().map(argument).collect();
    let owner = if entry.scopes.is_empty() { "crate".into() } else { entry.path("::") };
    let call = format!(
        "{owner}{}{}",
        if entry.signature.has_receiver { " {}." } else { "::" },
        entry.name
    );
    // The file's own names win over those of a glob import.
    format!(
        "mod minhp_harness;\nuse minhp_harness::imports::*;\n\
         fn main() {{ minhp_harness::serve(|given| {call}({})) }}\n",
        arguments.join(", ")
    )
}
