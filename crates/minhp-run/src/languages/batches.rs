//! How each language builds many variants of a solution at once.
//!
//! Each variant has a file and a name of its own, such as `minhp_v12`, by which a compiler's error
//! points it out. A process runs the one that `MINHP_VARIANT` numbers. Where a process is slow to
//! start, its harness can also go from one variant to the next, and then serves a whole program as
//! if that were a function.

use std::collections::BTreeSet;

use super::{Recipe, c_family, command, sanitizer, support, with_input_moved, with_marks};
use crate::source::{Code, Kind, Lexicon, SourceCode, regex};

/// With a number after it, the name of a variant.
pub const VARIANT: &str = "minhp_v";

/// The variants that are to be built.
pub struct Batch<'a> {
    /// The solution's own. Its only build is the one that succeeded.
    pub recipe: Recipe,
    pub source: &'a SourceCode,
    pub is_function: bool,
    /// Whether the fault may show only under a sanitizer.
    pub is_crash: bool,
    /// The number of each, and its text as the recipe would have it, call and all.
    pub variants: &'a [(usize, String)],
}

impl Batch<'_> {
    /// Gives each variant a file, with the text that `wrap` makes of its name and its text.
    fn write(&mut self, ending: &str, wrap: impl Fn(&str, &str) -> String) {
        for (number, text) in self.variants {
            let name = format!("{VARIANT}{number}");
            self.recipe.support.push((format!("{name}{ending}"), wrap(&name, text)));
        }
    }

    /// `pattern` for each variant, with its name for `$` and its number for `#N`.
    fn each(&self, pattern: &str) -> String {
        let fill = |number: usize| {
            pattern.replace('$', &format!("{VARIANT}{number}")).replace("#N", &number.to_string())
        };
        self.variants.iter().map(|&(number, _)| fill(number)).collect()
    }

    /// Puts a text of ours in the place of the solution's, and adds to the build.
    fn with_main_file(mut self, text: String, flags: &str) -> Recipe {
        self.recipe.builds[0].extend(command(flags));
        Recipe { text, call: String::new(), ..self.recipe }
    }

    /// A whole program can be served as a function, unless its text matches `raw_io`: input, output
    /// or an exit that the harness cannot redirect.
    fn switching(self, raw_io: &str) -> Recipe {
        Recipe {
            can_switch: self.is_function || !regex(raw_io).is_match(&self.source.text),
            ..self.recipe
        }
    }

    /// Starts the variant whose `main` is `pattern`, in C or C++.
    fn c_main(mut self, includes: &str, pattern: &str) -> Recipe {
        let cases = self.each(&format!(
            "case #N: return ((int (*)(int, char **)) {pattern})(1, minhp_words);\n"
        ));
        let main = format!(
            "int main(int minhp_count, char **minhp_words) {{\nswitch (minhp_variant()) {{\n{cases}}}\n}}\n"
        );
        let main = c_family::shielded(&format!("int minhp_variant(void);\n{main}"));
        let is_clang = self.recipe.builds[0].iter().any(|word| word == "-mllvm");
        let errors = if is_clang { "-ferror-limit=0" } else { "" };
        self.recipe.environment = sanitizer::WITHOUT_TRACES;
        let checks = if self.is_crash { "" } else { "-fno-sanitize=all" };
        self.recipe.prepare.extend(command(checks));
        self.with_main_file(format!("{includes}{main}"), &format!("-O0 -g0 {checks} {errors}"))
    }
}

pub fn python(mut batch: Batch<'_>) -> Recipe {
    batch.write(".py", |_, text| text.into());
    batch.switching(r"open\(|\bos\.|fileno|[tT]hread")
}

pub fn javascript(mut batch: Batch<'_>) -> Recipe {
    batch.write(".js", |_, text| text.into());
    batch.recipe.run.retain(|word| !word.starts_with("--stack-size"));
    batch.recipe.served = with_input_moved(&batch.recipe.run);
    batch.switching(r"readline|process\.(?:stdin|exit|stdout)|\bimport\b|\bawait\b")
}

pub fn java(mut batch: Batch<'_>) -> Recipe {
    batch.write("/Solution.java", |name, text| format!("package {name}; {text}"));
    // Without these, javac reports the errors of one class at a time.
    let flags = "-XDcompilePolicy=simple -XDshould-stop.ifError=FLOW -Xmaxerrs 9999 -g:none";
    let files = batch.each(" $/Solution.java");
    batch.recipe.builds[0].extend(command(&format!("{flags}{files}")));
    // An endless recursion then ends soon.
    batch
        .recipe
        .run
        .iter_mut()
        .filter(|word| word.starts_with("-Xss"))
        .for_each(|word| *word = "-Xss1m".into());
    batch.switching(r"FileDescriptor|\bexit\b|\bThread\b")
}

pub fn csharp(mut batch: Batch<'_>) -> Recipe {
    batch.write(".cs", |name, text| format!("namespace {name} {{ {text}\n}}\n"));
    if !batch.is_function {
        batch
            .recipe
            .support
            .push(support("MinhpHarness.cs", with_marks(include_str!("../harness/Harness.cs"))));
        batch.recipe.builds[0].push("-main:MinhpHarness".into());
    }
    Recipe { can_switch: batch.is_function, ..batch.recipe }
}

pub fn cpp(mut batch: Batch<'_>) -> Recipe {
    let source = batch.source;
    batch.write(".cpp", |_, text| returning_zero(text, source.syntax.lexicon));
    // A header that has been included outside is skipped within a namespace.
    let headers = source.import_spans().into_iter().map(|span| format!("{}\n", &source.text[span]));
    let headers: String =
        headers.filter(|header| !header.contains('"') || header.contains("bits/")).collect();
    let rename = if batch.is_function { c_family::RENAME_MAIN } else { "" };
    let includes =
        headers + &batch.each(&format!("namespace $ {{\n{rename}#include \"$.cpp\"\n}}\n"));
    batch.c_main(&includes, "$::main")
}

pub fn c(mut batch: Batch<'_>) -> Recipe {
    let (source, is_function) = (batch.source, batch.is_function);
    let mut names = source.declared_names();
    names.extend([
        "minhp_cell",
        "minhp_height",
        "minhp_width",
        "minhp_store",
        "minhp_call",
        "main",
    ]);
    batch.write(".c", |name, text| {
        let text = renamed(
            &returning_zero(text, source.syntax.lexicon),
            source.syntax.lexicon,
            &names,
            name,
        );
        if is_function { format!("#define main_{name} unused_{name}\n{text}") } else { text }
    });
    let includes = batch.each("#include \"$.c\"\n");
    batch.c_main(&includes, "main_$")
}

pub fn go(mut batch: Batch<'_>) -> Recipe {
    let (source, file) = (batch.source, batch.recipe.file.clone());
    let mut names = source.declared_names();
    names.extend(["main", "mai_"]);
    batch.write(".go", |name, text| {
        renamed(&text.replace(&file, &format!("{name}.go")), source.syntax.lexicon, &names, name)
    });
    let build = &mut batch.recipe.builds[0];
    // Every error is wanted, and no optimising.
    build.splice(1..1, command("-e -N -l"));
    let cases = batch.each("case \"#N\": main_$()\n");
    let main = format!(
        "package main\nimport \"os\"\nfunc main() {{\nswitch os.Getenv(\"MINHP_VARIANT\") {{\n{cases}}}\n}}\n"
    );
    let files = batch.each(" ./$.go");
    batch.with_main_file(main, &files)
}

pub fn rust(mut batch: Batch<'_>) -> Recipe {
    let own_class =
        if batch.source.has(r"\bstruct\s+Solution\b") { "" } else { "struct Solution;" };
    batch.write(".rs", |name, text| {
        let text = text
            .replace("crate::", &format!("crate::{name}::"))
            .replace("mod minhp_harness;", "use crate::minhp_harness;");
        format!("{text}\n{own_class} pub fn minhp_main() {{ main(); }}\n")
    });
    let (modules, cases) = (batch.each("mod $;\n"), batch.each("\"#N\" => $::minhp_main(),\n"));
    let main = format!(
        "mod minhp_harness;\n{modules}fn main() {{\nmatch &*std::env::var(\"MINHP_VARIANT\").unwrap() {{\n{cases}_ => {{}}\n}}\n}}\n"
    );
    batch.recipe.builds[0].retain(|word| word != "-O");
    batch
        .with_main_file(main, "-C overflow-checks=off -C debug-assertions=off --error-format=short")
}

/// Only the true `main` may end without a value.
fn returning_zero(text: &str, lexicon: &Lexicon) -> String {
    let code = Code::new(text, lexicon);
    let main =
        code.find("main").filter(|&at| code.at(at + 1) == "(" && code.before(at) != "void").last();
    let end = main.and_then(|main| code.partner(code.partner(main + 1)? + 1));
    let (body, rest) = text.split_at(end.map_or(0, |end| code.tokens[end].start));
    [body, if end.is_some() { "return 0;" } else { "" }, rest].concat()
}

/// For a language with no namespaces: the text with `suffix` after each of `names`.
fn renamed(text: &str, lexicon: &Lexicon, names: &BTreeSet<&str>, suffix: &str) -> String {
    let (mut renamed, mut copied) = (String::new(), 0);
    let code = Code::new(text, lexicon);
    for (at, token) in code.tokens.iter().enumerate() {
        if token.kind == Kind::Name && names.contains(token.text) && code.before(at) != "package" {
            renamed.extend([&text[copied..token.span().end], "_", suffix]);
            copied = token.span().end;
        }
    }
    renamed + &text[copied..]
}
