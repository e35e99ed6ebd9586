//! What C and C++ share: their signatures, their compilers and the way to run them.

use std::env::consts::EXE_SUFFIX;

use super::{BuildJob, COPY, Recipe, absolute, command, is_installed, sanitizer, support};
use crate::source::{
    C_BEFORE_BODY, EntryPoint, FunctionSyntax, Holds, Parameter, Signature, SourceCode, Syntax,
    lexicons, regex, words,
};

/// Keeps a function's own example from being the program.
pub const RENAME_MAIN: &str = "#define main minhp_unused_main\n";

pub const SYNTAX: Syntax = Syntax {
    lexicon: &lexicons::C,
    directives: Some(r"#\s*define\b(?:\\\n|.)*|(?s:#\s*if\s+0\b.*?#\s*(?:else|endif))"),
    import: r"#\s*include\b.*",
    main: Some(r"\bmain\s*\("),
    functions: Some(FunctionSyntax {
        start: r"\b(?<path>(?:\w+\s*::\s*)*)(?<name>\w+)\s*\(",
        signature,
        before_body: C_BEFORE_BODY,
    }),
};

/// Each header in quotes, and the file that goes with it.
pub fn imported_files(source: &SourceCode, extensions: &[&str]) -> Vec<String> {
    let with_bodies = |header: String| {
        let stem = regex(r"\.h(?:h|pp)?$").replace(&header, "").into_owned();
        [header].into_iter().chain(extensions.iter().map(move |it| format!("{stem}.{it}")))
    };
    source.imported(r#""([^"]+)""#).into_iter().flat_map(with_bodies).collect()
}

/// Our own code, to follow the user's. None of its words is a macro of theirs any longer.
pub fn shielded(code: &str) -> String {
    let names = words(code).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    let names: std::collections::BTreeSet<_> = names.collect();
    let undefined: String = names.iter().map(|name| format!("#undef {name}\n")).collect();
    format!("{undefined}#line 1 \"(the judge's call)\"\n{code}")
}

/// The height and the width that an array parameter declares, where they are fixed.
pub fn declared_sides(entry: &EntryPoint) -> [Option<&str>; 2] {
    let sides = regex(r"(?:\[([^\]]*)\]|\))\s*\[([^\]]+)\]$").captures(entry.board_type());
    let is_parameter = |word| entry.signature.parameters.iter().any(|it| it.name == word);
    [1, 2].map(|side| {
        let side = sides.as_ref()?.get(side)?.as_str();
        (words(side).next().is_some() && !words(side).any(is_parameter)).then_some(side)
    })
}

fn signature(list: &str) -> Signature {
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
pub fn with_and_without(imports: &'static str, job: &BuildJob<'_>) -> Vec<&'static str> {
    match (!job.source.import_spans().is_empty(), job.entry.is_some()) {
        (false, _) => vec![imports],
        (true, true) => vec![imports, ""],
        (true, false) => vec!["", imports],
    }
}

/// The common part of a recipe. Each of `variants` is the flags for one try.
pub fn recipe(job: &BuildJob<'_>, extension: &str, variants: &[String]) -> Recipe {
    let (file, program) = (format!("{COPY}.{extension}"), format!("./program{EXE_SUFFIX}"));
    let runtime = format!("minhp_runtime.{extension}");
    let leniency = job.leniency;
    let sources = || job.siblings.iter().map(|&(_, source)| source).chain([job.source]);
    let included: Vec<_> = sources().flat_map(|source| source.imported(r#""([^"]+)""#)).collect();
    let linked = job.siblings.iter().filter(|(path, source)| {
        !source.can_start() && !included.iter().any(|included| path.ends_with(included))
    });
    let own_files = ["-iquote".into(), absolute(job.folder)].into_iter();
    let own_files: Vec<_> = own_files.chain(linked.map(|(path, _)| absolute(path))).collect();
    // The solution comes after the runtime, or GCC's sanitizer loses the lines of its methods.
    // With -O2, GCC merges failing checks, and a crash may then name the wrong line.
    let build = |flags| {
        let flags = format!("-O1 -w -DONLINE_JUDGE {flags} {leniency} minhp_runtime.o {file}");
        let output = command(&format!("-o {program} -lm"));
        [job.toolchain.command(&flags), own_files.clone(), output].concat()
    };
    Recipe {
        // Apart, or the headers that are forced on the solution would be read for it too. The
        // sanitizer pads only after a global, so the runtime's padding guards the solution's first.
        prepare: job.toolchain.command(&format!("-O1 {leniency} -c {runtime}")),
        builds: variants.iter().map(build).collect(),
        text: job.source.text.clone(),
        support: vec![support(&runtime, include_str!("../harness/runtime.c"))],
        run: command(&program),
        environment: sanitizer::ENVIRONMENT,
        is_sanitized: true,
        file,
        ..Recipe::default()
    }
}
