//! C#, on .NET or Mono.

use std::fs;
use std::path::PathBuf;

use super::{
    BuildJob, COPY, Language, Recipe, Sources, TooOld, Toolchain, command, harness_arguments,
    is_installed, output_of, support, with_marks, wrap_in_class,
};
use crate::source::{C_BEFORE_BODY, FunctionSyntax, Signature, Syntax, lexicons, regex};
use crate::{Error, Interrupt};

pub static CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    labels: &["csharp"],
    sign: r"\.(?:Length|GetLength)\b|\bConsole\.",
    syntax: Syntax {
        lexicon: &lexicons::CSHARP,
        directives: Some("#(?:end)?region.*"),
        import: r"\busing\s+(?:static\s+|\w+\s*=\s*)?[\w.]+\s*;",
        main: Some(r"\bMain\s*\(|\bConsole\b"),
        functions: Some(FunctionSyntax {
            start: r"\b(?<name>\w+)\s*\(",
            signature: Signature::type_first,
            before_body: C_BEFORE_BODY,
        }),
    },
    imported_files: |_| Vec::new(),
    packages: &[],
    shared_name: Some(r"\b(?:class|struct|record|interface|enum)\s+(\w+)"),
    toolchain,
    install: "the .NET SDK, or Mono (mono-mcs on Debian)",
    sample: "class Solution { int MinHealth(int[][] board) { return 1; } }",
    recipe,
    batch: super::batches::csharp,
};

const IMPORTS: &str = "using System; using System.Collections; using System.Collections.Generic; \
    using System.IO; using System.Linq; using System.Text;\n#line 1\n";

/// To Mono's compiler, newer C# looks like any other slip of syntax.
const TOO_NEW_FOR_MONO: TooOld = TooOld {
    pattern: r"error CS(?:1519|1525|1644|0589|8\d\d\d)|`PriorityQueue",
    needs: "the .NET SDK, as Mono knows only older C#, without local functions, for example",
};

/// Asks for the newest runtime, whose libraries the program is built with.
const RUNTIME: &str = r#"{"runtimeOptions": {
    "rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "3.0.0"}
}}"#;

/// Mono's compiler stops at C# 7. A `dotnet` may have come without its SDK.
fn toolchain(_: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let newest = |list, pattern| {
        let listed = output_of(&command(list), interrupt)?.unwrap_or_default();
        let last = regex(pattern).captures_iter(&listed).last();
        Ok::<_, Error>(last.map(|found| (found[1].to_owned(), PathBuf::from(&found[2]))))
    };
    let sdk = newest("dotnet --list-sdks", r"(\S+) \[(.*)\]")?;
    let runtime = newest("dotnet --list-runtimes", r"NETCore\.App (\S+) \[(.*)\]")?;
    let Some(((sdk_version, sdks), (version, runtimes))) = sdk.zip(runtime) else {
        let mono = Toolchain { helpers: &["mono"], ..Toolchain::of("mcs") };
        return Ok((is_installed("mcs") && is_installed("mono")).then_some(mono));
    };
    // The compiler is called directly. `dotnet build` is slow, and writes outside its folder.
    let libraries = fs::read_dir(runtimes.join(&version)).into_iter().flatten().flatten();
    let libraries = libraries.map(|entry| entry.path().display().to_string());
    let is_managed =
        |path: &String| regex(r"System[\w.]*\.dll$").is_match(path) && !path.contains(".Native.");
    Ok(Some(Toolchain {
        settings: libraries.filter(is_managed).map(|path| format!("-r:\"{path}\"\n")).collect(),
        parts: [sdks.join(sdk_version).join("Roslyn/bincore/csc.dll"), sdks.join("..")].into(),
        ..Toolchain::of("dotnet")
    }))
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let BuildJob { source, entry, toolchain, .. } = *job;
    let mut text = source.text.clone();
    let siblings = job.siblings_within().map(|(name, it)| (name, format!("{IMPORTS}{}", it.text)));
    let mut files: Vec<_> = siblings.collect();
    let (mut arguments, mut main) = (String::new(), "");
    if let Some(entry) = entry {
        let mut class = entry.path(".");
        if class.is_empty() {
            class = "Solution".into();
            wrap_in_class(&mut text, source, &class);
        }
        files.push(support("MinhpHarness.cs", with_marks(include_str!("../harness/Harness.cs"))));
        arguments = harness_arguments(&class, entry);
        main = "-main:MinhpHarness";
    }
    let is_dotnet = toolchain.program == "dotnet";
    let flags = format!("-unsafe -warn:0 -out:program.exe {main} -recurse:*.cs");
    let (build, run) = if is_dotnet {
        files.extend([
            support("libraries", &toolchain.settings),
            support("program.runtimeconfig.json", RUNTIME),
        ]);
        let compiler = vec!["dotnet".into(), toolchain.parts[0].display().to_string()];
        (
            [
                compiler,
                command(&format!("-nologo -preferreduilang:en -debug:portable @libraries {flags}")),
            ]
            .concat(),
            "dotnet",
        )
    } else {
        (command(&format!("mcs -debug -r:System.Numerics {flags}")), "mono --debug")
    };
    Recipe {
        file: format!("{COPY}.cs"),
        text: format!("{IMPORTS}{text}"),
        added_lines: IMPORTS.lines().count(),
        support: files,
        builds: vec![build],
        too_old: (!is_dotnet).then_some(TOO_NEW_FOR_MONO),
        run: command(&format!("{run} program.exe {arguments}")),
        environment: &[
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("DOTNET_EnableDiagnostics", "0"),
            // It would map a file that is larger than the sandbox allows.
            ("DOTNET_EnableWriteXorExecute", "0"),
            ("MONO_DISABLE_SHARED_AREA", "1"),
        ],
        ..Recipe::default()
    }
}
