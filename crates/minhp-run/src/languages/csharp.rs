//! C#, on .NET or Mono.

use super::{
    Language, Recipe, Toolchain, command, harness_arguments, is_installed, output_of, wrap_in_class,
};
use crate::source::{Blocks, C_BEFORE_BODY, C_NOISE, Entry, Signature, Source, Syntax};
use crate::{Error, Interrupt};

pub static CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\b(?<name>\w+)\s*\(",
        signature: Signature::type_first,
        blocks: Blocks::Braces { before_body: C_BEFORE_BODY },
        main: Some(r"\bMain\s*\(|\bConsole\b"),
    },
    toolchain,
    install: "the .NET SDK, or Mono (mono-mcs on Debian)",
    sample: "class Solution { int MinHealth(int[][] board) { return 1; } }",
    recipe,
};

const IMPORTS: &str = "using System; using System.Collections; using System.Collections.Generic; \
    using System.IO; using System.Linq; using System.Text;\n#line 1\n";

const MONO_NOTE: &str = "
Mono's compiler knows only older C#: it has no local functions, for example.
The .NET SDK is used instead when it is installed.
";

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
fn toolchain(_: &Source, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    if output_of(&command("dotnet --version"), interrupt)?.is_some() {
        return Ok(Some(Toolchain::of("dotnet")));
    }
    Ok((is_installed("mcs") && is_installed("mono")).then(|| Toolchain::of("mcs")))
}

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    let (mut text, mut support) = (source.text.clone(), vec![("program.csproj", PROJECT.into())]);
    let (mut arguments, mut mono_flags, mut dotnet_flags) = (String::new(), "", "");
    if let Some(entry) = entry {
        if entry.scopes.is_empty() {
            wrap_in_class(&mut text, source, "using");
        }
        support.push(("Harness.cs", include_str!("../harness/Harness.cs").into()));
        arguments = harness_arguments(entry.class().unwrap_or("Solution"), entry);
        (mono_flags, dotnet_flags) =
            ("-main:MinhpHarness Harness.cs", "-p:StartupObject=MinhpHarness");
    }
    let is_dotnet = toolchain.program == "dotnet";
    let (build, run) = if is_dotnet {
        let quiet = "-nologo -v:q -clp:ErrorsOnly -nodeReuse:false";
        let alone = "-p:ImportDirectoryBuildProps=false -p:ImportDirectoryBuildTargets=false";
        (format!("dotnet build -o out {quiet} {alone} {dotnet_flags}"), "dotnet out/program.dll")
    } else {
        let flags = "-debug -unsafe -warn:0 -r:System.Numerics -out:program.exe";
        (format!("mcs {flags} {mono_flags} solution.cs"), "mono --debug program.exe")
    };
    Recipe {
        file: "solution.cs".into(),
        text: format!("{IMPORTS}{text}"),
        support,
        builds: vec![command(&build)],
        compile_note: if is_dotnet { "" } else { MONO_NOTE },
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
