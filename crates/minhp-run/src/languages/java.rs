//! Java.

use super::{
    BuildJob, COPY, Language, Recipe, Sources, TooOld, Toolchain, absolute, command,
    harness_arguments, is_installed, output_of, support, with_marks, wrap_in_class,
};
use crate::source::{
    C_BEFORE_BODY, FunctionSyntax, Signature, SourceCode, Syntax, blank, lexicons, regex,
};
use crate::{Error, Interrupt};

pub static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    labels: &[],
    sign: r"\bint\s*\[\]|\bSystem\.out\b|\bList<",
    syntax: Syntax {
        lexicon: &lexicons::JAVA,
        directives: None,
        import: r"\bimport\s[\w\s.*]+;",
        main: Some(r"\bmain\s*\("),
        functions: Some(FunctionSyntax {
            start: r"\b(?<name>\w+)\s*\(",
            signature: Signature::type_first,
            before_body: C_BEFORE_BODY,
        }),
    },
    imported_files,
    packages: &[],
    shared_name: Some(r"\b(?:class|record|interface|enum)\s+(\w+)"),
    toolchain,
    install: "a JDK (javac and java)",
    sample: "class Solution { int minHealth(int[][] board) { return 1; } }",
    recipe,
    batch: super::batches::java,
};

const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.nio.file.*; import java.util.concurrent.*; import java.util.regex.*; \
    import java.util.function.*; import java.util.stream.*; import minhp.Harness.*; ";
const TOO_OLD: TooOld = TooOld {
    pattern: concat!(
        r"preview feature|not supported in -source|'_' is a keyword",
        r"|symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed|clamp)\(",
    ),
    needs: "a newer JDK",
};

/// A class of another package, under the root from which this one's package starts.
fn imported_files(source: &SourceCode) -> Vec<String> {
    let package = regex(r"\bpackage\s+[\w.]+").find(&source.code);
    let root = "../".repeat(package.map_or(0, |package| package.as_str().split('.').count()));
    let classes = source.imported(r"((?:[a-z]\w*\.)+[A-Z]\w*)");
    classes.iter().map(|class| format!("{root}{}.java", class.replace('.', "/"))).collect()
}

/// The text in no package, with a judge's imports. Those have the `Pair` that JDKs once had, and
/// what is likely to be wanted of Java 25's modules.
fn unpackaged(source: &SourceCode) -> String {
    source.replacing(r"\bpackage\s[\w\s.]+;|\bimport (?:javafx\.util\.|module )\S+;", blank)
}

fn toolchain(_: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    // macOS has a stub in the compiler's place.
    let is_stub =
        cfg!(target_os = "macos") && output_of(&command("javac -version"), interrupt)?.is_none();
    Ok((is_installed("javac") && is_installed("java") && !is_stub)
        .then(|| Toolchain { helpers: &["java"], ..Toolchain::of("javac") }))
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let BuildJob { source, entry, .. } = *job;
    let mut text = unpackaged(source);
    // A public class would have to be in a file of its name.
    let public = regex(r"\b(public)\s+(?:final\s+|abstract\s+)*(?:class|interface|record|enum)\b");
    for word in public.captures_iter(&source.code).filter_map(|class| class.get(1)) {
        text.replace_range(word.range(), &blank(word.as_str()));
    }
    let main = || source.functions().into_iter().rfind(|function| function.name == "main");
    let scopes = entry.map(|entry| entry.scopes.clone()).or_else(|| Some(main()?.scopes));
    let mut classes: Vec<_> = scopes.iter().flatten().map(|scope| &*scope.name).collect();
    // Methods stand bare in a paste, and in Java 25's compact files. Their classes are then inner.
    if classes.is_empty() || main().is_some_and(|main| main.scopes.is_empty()) {
        let has_own = source.has(r"\bclass\s+Solution\b");
        classes.insert(0, if has_own { "Main" } else { "Solution" });
        wrap_in_class(&mut text, source, classes[0]);
    }
    let class = classes.join("$");
    let arguments = entry.map_or_else(|| class.clone(), |entry| harness_arguments(&class, entry));

    let mut files =
        vec![support("minhp/Harness.java", with_marks(include_str!("../harness/Harness.java")))];
    if source.has(r"\bIO\.(?:print|readln)") && !source.has(r"\b(?:class|import)\b.*\bIO\b") {
        files.push(support("IO.java", include_str!("../harness/IO.java")));
    }
    let mut packaged = Vec::new();
    for &(path, sibling) in job.siblings {
        match path.file_name().filter(|_| path.parent() == Some(job.folder)) {
            Some(name) => {
                files.push(support(
                    &name.to_string_lossy(),
                    IMPORTS.to_owned() + &unpackaged(sibling),
                ));
            }
            None => packaged.push(absolute(path)),
        }
    }
    let file = format!("{COPY}.java");
    let mut build = command(&format!(
        "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 \
         -nowarn -proc:none -d . {file}"
    ));
    build.extend(files.iter().map(|(name, _)| name.clone()).chain(packaged));
    Recipe {
        builds: vec![build],
        run: command(&format!(
            "java -XX:-UsePerfData -XX:+UseSerialGC -Xss64m -DONLINE_JUDGE=true -cp . \
             minhp.Harness {arguments}"
        )),
        file,
        text: format!("{IMPORTS}{text}"),
        prefix: IMPORTS,
        support: files,
        // A class's name may be in any script, and names its file.
        environment: &[("LC_ALL", "C.UTF-8")],
        too_old: Some(TOO_OLD),
        ..Recipe::default()
    }
}
