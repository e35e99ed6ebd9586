//! Go.

use std::env::consts::EXE_SUFFIX;

use super::{
    BuildJob, COPY, Language, Recipe, TooOld, Toolchain, command, is_installed, output_of, support,
};
use crate::source::{
    EntryPoint, FunctionSyntax, Parameter, Signature, SourceCode, Syntax, blank, regex,
};
use crate::{Error, Interrupt};

pub static GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    labels: &["golang"],
    sign: r"\bfunc\s+[\w(]",
    syntax: Syntax {
        comment: "//",
        noise: r#"(?s:/\*.*?\*/)|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#,
        import: r"\bimport\s*\([^)]*\)|\bimport\b[^;\n]*",
        main: Some(MAIN),
        functions: Some(FunctionSyntax {
            start: r"\bfunc\s*(?:\(\s*(?:\w+[\s*]+|\*)?(?<path>\w+)\s*\))?\s*\b(?<name>\w+)\s*\(",
            signature,
            before_body: r"^[^{\n]*\{",
        }),
    },
    imported_files: |_| Vec::new(),
    shared_name: Some(r"(?m)^(?:func|type|var|const)\s+(\w+)"),
    toolchain,
    install: "Go (golang-go on Debian)",
    sample: "func minHealth(board [][]int) int { return 1 }",
    recipe,
};

const MAIN: &str = r"\bfunc\s+main\b";
/// LeetCode imports whichever of these a solution uses.
const PACKAGES: [&str; 14] = [
    "bufio",
    "bytes",
    "cmp",
    "container/heap",
    "container/list",
    "fmt",
    "maps",
    "math",
    "math/bits",
    "os",
    "slices",
    "sort",
    "strconv",
    "strings",
];
/// The first minor version with `min` and `max`, and the first that can range over a number.
const WITH_MIN_AND_MAX: u32 = 21;
const WITH_RANGE_OVER_NUMBERS: u32 = 22;
const TOO_OLD: TooOld = TooOld {
    pattern: concat!(
        r"package (?:cmp|maps|slices) is not in|undefined: clear",
        r"|cannot range over .*(?:type |untyped )int\b",
    ),
    needs: "Go 1.22, for `slices`, `clear` or a range over a number",
};

/// In `m, n int, grid [][]int`, a name without a type has that of the next.
fn signature(list: &str) -> Signature {
    let mut signature = Signature::of(list, |text| {
        let name_end = text.find([' ', '\t', '[', '*']).unwrap_or(text.len());
        Some(Parameter::new(&text[..name_end], &text[name_end..]))
    });
    let mut shared = String::new();
    for parameter in signature.parameters.iter_mut().rev() {
        if parameter.declared_type.is_empty() {
            *parameter = Parameter::new(&parameter.name, &shared);
        }
        shared.clone_from(&parameter.declared_type);
    }
    signature
}

fn toolchain(_: &SourceCode, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let version = output_of(&command("go version"), interrupt)?.unwrap_or_default();
    let minor_version =
        regex(r"go1\.(\d+)").captures(&version).and_then(|found| found[1].parse().ok());
    Ok(is_installed("go").then(|| Toolchain { minor_version, ..Toolchain::of("go") }))
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let BuildJob { source, entry, toolchain, .. } = *job;
    let is_before = |version| toolchain.minor_version.is_some_and(|minor| minor < version);
    let in_main = |file: &str, source: &SourceCode| {
        let text = source.replacing(&format!(r"\bpackage\s+\w+;?|{MAIN}"), |found| match entry {
            _ if found.starts_with("package") => blank(found),
            Some(_) => found.replace("main", "mai_"),
            None => found.into(),
        });
        format!("package main; {}/*line {file}:1:1*/{text}", imports(source))
    };
    let sibling = |(name, source): (String, _)| support(&name, in_main(&name, source));
    let mut files: Vec<_> = job.siblings_within().map(sibling).collect();
    if entry.is_some() {
        files.push(support("minhp_harness.go", include_str!("../harness/harness.go")));
    }
    if is_before(WITH_MIN_AND_MAX) {
        files.push(support("minhp_builtins.go", builtins(job)));
    }
    let (file, program) = (format!("{COPY}.go"), format!("./program{EXE_SUFFIX}"));
    let mut build = toolchain.command(&format!("build -o {program} {file}"));
    build.extend(files.iter().map(|(name, _)| name.clone()));
    Recipe {
        text: in_main(&file, source),
        file,
        call: entry.map(call).unwrap_or_default(),
        // Named files in no module get the toolchain's own version of the language.
        builds: vec![build],
        support: files,
        run: vec![program],
        environment: &[
            ("CGO_ENABLED", "0"),
            ("GOFLAGS", ""),
            ("GOTOOLCHAIN", "local"),
            ("GOWORK", "off"),
        ],
        hidden_lines: Some(r"^# command-line-arguments"),
        too_old: is_before(WITH_RANGE_OVER_NUMBERS).then_some(TOO_OLD),
        ..Recipe::default()
    }
}

/// Go refuses an import that is not used, so only those that the source lacks are added.
fn imports(source: &SourceCode) -> String {
    let own = source.imported(r#"["`]([^"`]+)["`]"#);
    let lacks = |package: &&str| {
        let name = package.rsplit('/').next().unwrap_or(package);
        source.has(&format!(r"(?:^|[^.\w]){name}\.[A-Z]"))
            && !source.has(&format!(r"\b(?:var|type)\s+{name}\b"))
            && !own.iter().any(|own| own.rsplit('/').next() == Some(name))
            // `list := list.New()` uses the package, but `heap := &Heap{}` only hides its name.
            && (!source.has(&format!(r"\b{name}\s*:=")) || source.has(&format!(r"\b{name}\.New\(")))
    };
    PACKAGES.into_iter().filter(lacks).map(|package| format!("import \"{package}\"; ")).collect()
}

/// `min` and `max`, where the source calls them and has none of its own.
fn builtins(job: &BuildJob<'_>) -> String {
    let has = |it: &str| job.source.has(it) || job.siblings.iter().any(|(_, other)| other.has(it));
    let mut text = String::from("package main\n");
    for (name, beats) in [("min", '<'), ("max", '>')] {
        if has(&format!(r"\b{name}\("))
            && !has(&format!(r"(?m)^\s*func\s+{name}\b|^var\s+{name}\b"))
        {
            text += &format!(
                "func {name}[T ~int | ~int32 | ~int64 | ~float64](best T, rest ...T) T {{\n\
                 for _, one := range rest {{ if one {beats} best {{ best = one }} }}\n\
                 return best\n}}\n"
            );
        }
    }
    text
}

fn call(entry: &EntryPoint) -> String {
    let owner =
        if entry.scopes.is_empty() { String::new() } else { format!("new({}).", entry.path("")) };
    let arguments = entry.argument_list("", " ");
    let entry = format!("func() interface{{}} {{ return {owner}{} }}", entry.name);
    format!("func main() {{ minhpServe({entry}, \"{arguments}\") }}\n")
}
