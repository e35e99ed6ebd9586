//! Go.

use std::env::consts::EXE_SUFFIX;

use super::{
    BuildJob, COPY, Language, Recipe, Sources, TooOld, Toolchain, command, output_of, support,
    with_marks,
};
use crate::runner::Scratch;
use crate::source::{
    EntryPoint, FunctionSyntax, Parameter, Signature, SourceCode, Syntax, blank, lexicons, regex,
};
use crate::{Error, Interrupt};

pub static GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    labels: &["golang"],
    sign: r"\bfunc\s+[\w(]",
    syntax: Syntax {
        lexicon: &lexicons::GO,
        directives: None,
        import: r"\bimport\s*\([^)]*\)|\bimport\b[^;\n]*",
        main: Some(MAIN),
        functions: Some(FunctionSyntax {
            start: r"\bfunc\s*(?:\(\s*(?:\w+[\s*]+|\*)?(?<path>\w+)\s*\))?\s*\b(?<name>\w+)\s*\(",
            signature,
            before_body: r"^[^{\n]*\{",
        }),
    },
    imported_files: |_| Vec::new(),
    packages: &[],
    shared_name: Some(r"(?m)^(?:func|type|var|const)\s+(\w+)"),
    toolchain,
    install: "Go (golang-go on Debian)",
    sample: "func minHealth(board [][]int) int { return 1 }",
    recipe,
    batch: super::batches::go,
};

const MAIN: &str = r"\bfunc\s+main\b";
const IMPORTED: &str = r#"["`]([^"`]+)["`]"#;
const HARNESS_PACKAGES: &str = "bufio fmt os reflect runtime/debug strconv strings";
const ENVIRONMENT: &[(&str, &str)] = &[
    ("CGO_ENABLED", "0"),
    ("GOFLAGS", ""),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    ("GOWORK", "off"),
];
/// LeetCode imports whichever of these a solution uses.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list fmt maps math math/bits os \
    slices sort strconv strings";
/// The first minor version with `min` and `max`, and the first that can range over a number.
const WITH_MIN_AND_MAX: u32 = 21;
const WITH_RANGE_OVER_NUMBERS: u32 = 22;
const TOO_OLD: TooOld = TooOld {
    pattern: concat!(
        r"could not import (?:cmp|maps|slices)\b|undefined: clear",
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

/// `go build` would need a cache to write in. So the library's packages are made ready here, in the
/// user's own cache, and the confined compiler and linker only read them.
fn toolchain(sources: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let Some(about) = output_of(&command("go env GOVERSION GOTOOLDIR"), interrupt)? else {
        return Ok(None);
    };
    let minor_version =
        regex(r"go1\.(\d+)").captures(&about).and_then(|found| found[1].parse().ok());
    let tools = about.lines().next_back().unwrap_or_default();

    let sources = (sources.siblings)().into_iter().chain([sources.main]);
    let imported =
        sources.flat_map(|source| [source.imported(IMPORTED), imports(source)]).flatten();
    let mut list = command(&format!(
        "go list -e -export -deps -f {{{{.ImportPath}}}}={{{{.Export}}}} {HARNESS_PACKAGES}"
    ));
    list.extend(imported.filter(|package| regex(r"^[a-z][a-z0-9/]*$").is_match(package)));
    let listed = Scratch::new([])?.run_tool(&list, ENVIRONMENT, interrupt)?.log;
    let packages: Vec<_> = listed
        .lines()
        .filter_map(|line| line.split_once('='))
        .filter(|(_, file)| !file.is_empty())
        .collect();
    Ok(Some(Toolchain {
        minor_version,
        settings: packages
            .iter()
            .map(|(package, file)| format!("packagefile {package}={file}\n"))
            .collect(),
        parts: packages.iter().map(|(_, file)| file.into()).chain([tools.into()]).collect(),
        ..Toolchain::of(&format!("{tools}/compile"))
    }))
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
        let imports: String =
            imports(source).iter().map(|package| format!("import \"{package}\"; ")).collect();
        format!("package main; {imports}/*line {file}:1:1*/{text}")
    };
    let sibling = |(name, source): (String, _)| support(&name, in_main(&name, source));
    let mut files: Vec<_> = job.siblings_within().map(sibling).collect();
    if entry.is_some() {
        files.push(support("minhp_harness.go", with_marks(include_str!("../harness/harness.go"))));
    }
    if is_before(WITH_MIN_AND_MAX) {
        files.push(support("minhp_builtins.go", builtins(job)));
    }
    let (file, program) = (format!("{COPY}.go"), format!("./program{EXE_SUFFIX}"));
    let mut build =
        toolchain.command(&format!("-p main -complete -pack -importcfg packages -o main.a {file}"));
    build.extend(files.iter().map(|(name, _)| format!("./{name}")));
    let linker =
        Toolchain::of(&(toolchain.program.trim_end_matches("compile").to_owned() + "link"));
    files.push(support("packages", &toolchain.settings));
    Recipe {
        text: in_main(&file, source),
        file,
        call: entry.map(call).unwrap_or_default(),
        builds: vec![build],
        link: linker.command(&format!("-w -buildmode=exe -importcfg packages -o {program} main.a")),
        support: files,
        run: vec![program],
        environment: ENVIRONMENT,
        too_old: is_before(WITH_RANGE_OVER_NUMBERS).then_some(TOO_OLD),
        ..Recipe::default()
    }
}

/// Go refuses an import that is not used, so only those that the source lacks are added.
fn imports(source: &SourceCode) -> Vec<String> {
    let own = source.imported(IMPORTED);
    let lacks = |package: &&str| {
        let name = package.rsplit('/').next().unwrap_or(package);
        source.has(&format!(r"(?:^|[^.\w]){name}\.[A-Z]"))
            && !source.has(&format!(r"\b(?:var|type)\s+{name}\b"))
            && !own.iter().any(|own| own.rsplit('/').next() == Some(name))
            // `list := list.New()` uses the package, but `heap := &Heap{}` only hides its name.
            && (!source.has(&format!(r"\b{name}\s*:=")) || source.has(&format!(r"\b{name}\.New\(")))
    };
    PACKAGES.split(' ').filter(lacks).map(String::from).collect()
}

/// `min` and `max`, where the source has none of its own.
fn builtins(job: &BuildJob<'_>) -> String {
    let has = |it: &str| job.source.has(it) || job.siblings.iter().any(|(_, other)| other.has(it));
    let mut text = String::from("package main\n");
    for (name, beats) in [("min", '<'), ("max", '>')] {
        if !has(&format!(r"(?m)^\s*func\s+{name}\b|^(?:var|const|type)\s+{name}\b|^\t{name}\s*=")) {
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
