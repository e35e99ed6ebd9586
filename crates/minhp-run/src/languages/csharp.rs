//! C#, on .NET or Mono.

use super::{
    BuildJob, COPY, Language, Recipe, TooOld, Toolchain, command, harness_arguments, is_installed,
    output_of, support, wrap_in_class,
};
use crate::source::{C_BEFORE_BODY, FunctionSyntax, Signature, SourceCode, Syntax};
use crate::{Error, Interrupt};

pub static CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    labels: &["csharp"],
    sign: r"\.(?:Length|GetLength)\b|\bConsole\.",
    syntax: Syntax {
        comment: "//",
        noise: concat!(
            r#"(?s:/\*.*?\*/|""".*?""")|@\$?"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*""#,
            r"|'(?:\\.[^'\n]*|[^'\\\n])'|#(?:end)?region.*",
        ),
        import: r"\busing\s+(?:static\s+|\w+\s*=\s*)?[\w.]+\s*;",
        main: Some(r"\bMain\s*\(|\bConsole\b"),
        functions: Some(FunctionSyntax {
            start: r"\b(?<name>\w+)\s*\(",
            signature: Signature::type_first,
            before_body: C_BEFORE_BODY,
        }),
    },
    imported_files: |_| Vec::new(),
    shared_name: Some(r"\b(?:class|struct|record|interface|enum)\s+(\w+)"),
    toolchain,
    install: "the .NET SDK, or Mono (mono-mcs on Debian)",
    sample: "class Solution { int MinHealth(int[][] board) { return 1; } }",
    recipe,
};

const IMPORTS: &str = "using System; using System.Collections; using System.Collections.Generic; \
    using System.IO; using System.Linq; using System.Text;\n#line 1\n";

/// To Mono's compiler, newer C# looks like any other slip of syntax.
const TOO_NEW_FOR_MONO: TooOld = TooOld {
    pattern: r"error CS(?:1519|1525|1644|0589|8\d\d\d)|`PriorityQueue",
    needs: "the .NET SDK, as Mono knows only older C#, without local functions, for example",
};

/// It needs no package, so it builds offline with whichever SDK there is.
const PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <RestoreSources>.</RestoreSources>
    <NuGetAudit>false</NuGetAudit>
    <UseAppHost>false</UseAppHost>
    <UseSharedCompilation>false</UseSharedCompilation>
    <RunAnalyzers>false</RunAnalyzers>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <InvariantGlobalization>true</InvariantGlobalization>
  </PropertyGroup>
</Project>"#;

/// Mono's compiler stops at C# 7. A `dotnet` may have come without its SDK.
fn toolchain(_: &SourceCode, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    if output_of(&command("dotnet --version"), interrupt)?.is_some() {
        return Ok(Some(Toolchain::of("dotnet")));
    }
    Ok((is_installed("mcs") && is_installed("mono")).then(|| Toolchain::of("mcs")))
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let BuildJob { source, entry, toolchain, .. } = *job;
    let mut text = source.text.clone();
    let siblings = job.siblings_within().map(|(name, it)| (name, format!("{IMPORTS}{}", it.text)));
    let mut files: Vec<_> = siblings.collect();
    let (mut arguments, mut mono_flags, mut dotnet_flags) = (String::new(), "", "");
    if let Some(entry) = entry {
        let mut class = entry.path(".");
        if class.is_empty() {
            class = "Solution".into();
            wrap_in_class(&mut text, source, &class);
        }
        files.push(support("MinhpHarness.cs", include_str!("../harness/Harness.cs")));
        arguments = harness_arguments(&class, entry);
        (mono_flags, dotnet_flags) = ("-main:MinhpHarness", "-p:StartupObject=MinhpHarness");
    }
    let is_dotnet = toolchain.program == "dotnet";
    let (build, run) = if is_dotnet {
        let quiet = "-nologo -v:q -clp:ErrorsOnly -nodeReuse:false";
        let alone = "-p:ImportDirectoryBuildProps=false -p:ImportDirectoryBuildTargets=false";
        (format!("dotnet build -o out {quiet} {alone} {dotnet_flags}"), "dotnet out/program.dll")
    } else {
        let flags = "-debug -unsafe -warn:0 -r:System.Numerics -out:program.exe";
        (format!("mcs {flags} {mono_flags} -recurse:*.cs"), "mono --debug program.exe")
    };
    files.push(support("program.csproj", PROJECT));
    Recipe {
        file: format!("{COPY}.cs"),
        text: format!("{IMPORTS}{text}"),
        support: files,
        builds: vec![command(&build)],
        too_old: (!is_dotnet).then_some(TOO_NEW_FOR_MONO),
        hidden_lines: Some(r"^Build FAILED|^\s+\d+ (?:Warning|Error)\(s\)|^Time Elapsed"),
        run: command(&format!("{run} {arguments}")),
        environment: &[
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
            ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
            ("DOTNET_NOLOGO", "1"),
            ("DOTNET_EnableDiagnostics", "0"),
            ("MONO_DISABLE_SHARED_AREA", "1"),
        ],
        ..Recipe::default()
    }
}
