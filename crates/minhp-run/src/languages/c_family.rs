//! What C and C++ share: their signatures, their compilers and the way to run them.

use std::env::consts::EXE_SUFFIX;

use super::{Recipe, Toolchain, command, is_installed, sanitizer};
use crate::source::{Holds, Parameter, Signature, Source};

/// Undoes `RENAME_MAIN`, and the contest habit of `#define int long long`.
pub const BEFORE_CALL: &str = "#undef main\n#undef int\n#line 1 \"(the judge's call)\"\n";
/// Keeps a function's own example from being the program.
pub const RENAME_MAIN: &str = "#define main minhp_unused_main\n";

pub fn signature(list: &str) -> Signature {
    Signature::of(list, |text| {
        let mut parameter = Parameter::type_first(text);
        let is_bare = parameter.declared_type.rsplit('>').next()?.contains(['*', '[']);
        if is_bare && parameter.holds >= Holds::Unknown {
            parameter.holds = Holds::BareGrid;
        }
        Some(parameter)
    })
}

/// The installed compilers with these names, and then those such as `clang++-19`, the newest first.
pub fn compilers(names: [&'static str; 2]) -> impl Iterator<Item = String> {
    let numbered =
        (9..=30).rev().flat_map(move |version| names.map(|name| format!("{name}-{version}")));
    names.map(String::from).into_iter().chain(numbered).filter(|name| is_installed(name))
}

/// The judges' headers are forced in, but they also take names such as `size` and `y1`, which are
/// free to a file that brings its own few. Gives the flags to try, the likelier first.
pub fn with_and_without(
    imports: &'static str,
    source: &Source,
    is_function: bool,
) -> Vec<&'static str> {
    match (source.has(r"#\s*include"), is_function) {
        (false, _) => vec![imports],
        (true, true) => vec![imports, ""],
        (true, false) => vec!["", imports],
    }
}

/// The common part of a recipe. Each of `variants` is the flags for one try.
pub fn recipe(
    source: &Source,
    toolchain: &Toolchain,
    extension: &str,
    variants: &[String],
) -> Recipe {
    let (file, program) = (format!("solution.{extension}"), format!("./program{EXE_SUFFIX}"));
    let unbuffer = if extension == "c" { "unbuffer.c" } else { "unbuffer.cpp" };
    // With -O2, GCC merges failing checks, and a crash may then name the wrong line.
    let build = |flags| {
        toolchain
            .command(&format!("-O1 -w -DONLINE_JUDGE {flags} {file} {unbuffer} -o {program} -lm"))
    };
    Recipe {
        builds: variants.iter().map(build).collect(),
        text: source.text.clone(),
        support: vec![(unbuffer, include_str!("../harness/unbuffer.c").into())],
        run: command(&program),
        environment: sanitizer::ENVIRONMENT,
        explain_crash: Some(sanitizer::explain_crash),
        file,
        ..Recipe::default()
    }
}
