//! Java.

use super::{
    Language, Recipe, Toolchain, command, harness_arguments, is_installed, output_of, wrap_in_class,
};
use crate::source::{
    Blocks, C_BEFORE_BODY, C_NOISE, Entry, Signature, Source, Syntax, blank, regex,
};
use crate::{Error, Interrupt};

pub static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\b(?<name>\w+)\s*\(",
        signature: Signature::type_first,
        blocks: Blocks::Braces { before_body: C_BEFORE_BODY },
        main: Some(r"\bmain\s*\("),
    },
    toolchain,
    install: "a JDK (javac and java)",
    sample: "class Solution { int minHealth(int[][] board) { return 1; } }",
    recipe,
};

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.function.*; import java.util.stream.*; import minhp.Harness.*; ";

fn toolchain(_: &Source, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    // macOS has a stub in the compiler's place.
    let is_stub =
        cfg!(target_os = "macos") && output_of(&command("javac -version"), interrupt)?.is_none();
    Ok((is_installed("javac") && is_installed("java") && !is_stub).then(|| Toolchain::of("javac")))
}

fn recipe(source: &Source, entry: Option<&Entry>, _: &Toolchain) -> Recipe {
    // The harness has the `Pair` that JDKs once had.
    let mut text = source.replacing(r"\bpackage\s[\w\s.]+;|\bimport javafx\.util\.\S+;", blank);
    let arguments = match entry {
        Some(entry) if entry.scopes.is_empty() => {
            wrap_in_class(&mut text, source, "import");
            harness_arguments("Solution", entry)
        }
        Some(entry) => harness_arguments(&entry.path("$"), entry),
        None => {
            let main = source.functions(|name| name == "main").pop();
            let classes = main.into_iter().flat_map(|main| main.scopes).map(|scope| scope.name);
            classes.reduce(|outer, inner| outer + "$" + &inner).unwrap_or("Main".into())
        }
    };
    // A public class must have the file's name.
    let public = regex(r"\bpublic\s+(?:final\s+|abstract\s+)*(?:class|interface)\s+(\w+)");
    let outermost = (public.captures_iter(&source.code).filter_map(|class| class.get(1)))
        .find(|class| source.scopes(class.start()).is_some_and(|scopes| scopes.is_empty()));
    let file = format!("{}.java", outermost.map_or("Solution", |class| class.as_str()));
    Recipe {
        builds: vec![command(&format!(
            "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -d . \
             {file} minhp/Harness.java"
        ))],
        run: command(&format!(
            "java -XX:-UsePerfData -XX:+UseSerialGC -Xss64m -DONLINE_JUDGE=true -cp . \
             minhp.Harness {arguments}"
        )),
        file,
        text: format!("{IMPORTS}{text}"),
        prefix: IMPORTS,
        support: vec![("minhp/Harness.java", include_str!("../harness/Harness.java").into())],
        ..Recipe::default()
    }
}
