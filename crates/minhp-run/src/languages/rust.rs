//! Rust.

use std::env::consts::EXE_SUFFIX;

use super::{
    BuildJob, COPY, Language, Recipe, Sources, TooOld, Toolchain, command, is_installed, output_of,
    support, with_marks,
};
use crate::source::{
    Argument, C_BEFORE_BODY, EntryPoint, FunctionSyntax, Parameter, Signature, Syntax, blank,
    lexicons, regex,
};
use crate::{Error, Interrupt};

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    labels: &[],
    sign: r"\bfn\s+\w",
    syntax: Syntax {
        lexicon: &lexicons::RUST,
        directives: None,
        import: r"\b(?:pub\s+)?(?:use|extern\s+crate)\s[^;]+;|\b(?:pub\s+)?mod\s+\w+\s*;",
        main: Some(MAIN),
        functions: Some(FunctionSyntax {
            start: r"\bfn\s+(?<name>\w+)\s*(?:<[^(]*>\s*)?\(",
            signature: |list| {
                Signature::of(list, |text| Some(Parameter::name_first(text))).with_receiver()
            },
            before_body: C_BEFORE_BODY,
        }),
    },
    imported_files: |source| {
        let modules = source.imported(r"\bmod\s+(\w+)").into_iter();
        modules.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]).collect()
    },
    packages: &[],
    shared_name: None,
    toolchain,
    install: "Rust (rustc)",
    sample: "fn min_health(board: Vec<Vec<i32>>) -> i32 { 1 }",
    recipe,
    batch: super::batches::rust,
};

const MAIN: &str = r"\bfn\s+main\b";
/// A collection of solutions has one `Solution` for them all. Here it is supplied.
const SHARED_SOLUTION: &str = r"(?m)^use\s[\w:]+::Solution;";
const EDITIONS: [u32; 2] = [2021, 2024];
const TOO_OLD: TooOld =
    TooOld { pattern: r"\[E0658\]|only allowed in Rust 2024", needs: "a newer Rust" };

/// The compiler itself, since what is on the PATH may be rustup.
fn toolchain(_: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let root = output_of(&command("rustc --print sysroot"), interrupt)?.unwrap_or_default();
    let own = format!("{}/bin/rustc", root.trim());
    let program = [&own, "rustc"].into_iter().find(|program| is_installed(program));
    Ok(program.map(|program| Toolchain { helpers: &["cc"], ..Toolchain::of(program) }))
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let BuildJob { source, entry, .. } = *job;
    let is_own_module = |found: &str| {
        source.imported(r"\bmod\s+(\w+)").iter().any(|it| found.contains(&format!("{it}::")))
    };
    let mut pattern = format!("{MAIN}|{SHARED_SOLUTION}");
    // The call is outside every module, so what leads to a function inside one is made public.
    if let Some(entry) = entry.filter(|entry| entry.scopes.iter().any(|scope| !scope.is_class)) {
        pattern += &format!(r"|\b(?:pub(?:\(\w+\))?\s+)?(?:mod|struct|fn\s+{})\b", entry.name);
    }
    let text = source.replacing(&pattern, |found| match entry {
        Some(_) if found.starts_with("use") && !is_own_module(found) => blank(found),
        Some(_) if regex(MAIN).is_match(found) => found.replace("main", "mai_"),
        Some(_) if !found.starts_with("use") && !found.starts_with("pub") => format!("pub {found}"),
        _ => found.into(),
    });
    let (file, program) = (format!("{COPY}.rs"), format!("./program{EXE_SUFFIX}"));
    let siblings = job.siblings_within().map(|(name, sibling)| (name, sibling.text.clone()));
    let harness = support("minhp_harness.rs", with_marks(include_str!("../harness/harness.rs")));
    let build = |it| {
        job.toolchain.command(&format!("--edition {it} -O --cap-lints allow {file} -o {program}"))
    };
    Recipe {
        builds: EDITIONS.map(build).into(),
        file,
        text,
        support: siblings.chain([harness]).collect(),
        too_old: Some(TOO_OLD),
        run: vec![program],
        call: entry.map(call).unwrap_or_default(),
        ..Recipe::default()
    }
}

fn call(entry: &EntryPoint) -> String {
    let argument = |argument: &Argument| match argument {
        Argument::Board if !entry.board_type().contains('&') => "given.board()".into(),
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
