//! C++.

use super::c_family::{self, RENAME_MAIN};
use super::cpp_headers::few_headers;
use super::{
    BuildJob, Language, Recipe, Sources, TooOld, Toolchain, command, sanitizer, support, with_marks,
};
use crate::runner::Scratch;
use crate::source::{EntryPoint, SourceCode, Syntax, lexicons};
use crate::{Error, Interrupt};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "hpp"],
    labels: &[],
    sign: r"\bvector\s*<|\bstd\b|\bpublic:",
    syntax: Syntax { lexicon: &lexicons::CPP, ..c_family::SYNTAX },
    imported_files: |source| c_family::imported_files(source, &["cpp", "cc"]),
    packages: &[],
    shared_name: None,
    toolchain,
    install: "g++ or clang++",
    sample: "int minHealth(std::vector<std::vector<int>> &board) { return 1; }",
    recipe,
    batch: super::batches::cpp,
};

/// C++26, 23, 20 and 17, as the most compilers spell them.
const STANDARDS: [&str; 4] = ["gnu++2c", "gnu++2b", "gnu++2a", "gnu++17"];
/// The assertions of either library stop an index past a vector's end. `fallback` has a
/// `<bits/stdc++.h>` for libc++. Clang refuses the last two habits, which GCC lets pass.
const FLAGS: &str = "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST \
    -idirafter fallback -Wno-register -Wno-narrowing";
const TOO_OLD: TooOld = TooOld {
    pattern: r"(?:not a member of|in namespace) .std::(?:ranges::)?(?:ranges|views).",
    needs: "a newer library of C++, for its ranges",
};

/// The first compiler that knows what the source uses, with its newest standard.
fn toolchain(sources: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let has_explicit_this = sources.main.has(r"\(\s*this\s+\w");
    let test = if has_explicit_this { "auto f = [](this auto &&) {};\n" } else { "int f;\n" };
    let folder = Scratch::new([("test.cpp", test)])?;
    let compilers = || c_family::compilers(["g++", "clang++"]);
    for program in compilers() {
        for standard in STANDARDS {
            let words = command(&format!("{program} -std={standard} -fsyntax-only test.cpp"));
            if folder.run_tool(&words, &[], interrupt)?.succeeded {
                let flags =
                    format!("-std={standard} {}", sanitizer::flags(&program, "cpp", interrupt)?);
                return Ok(Some(Toolchain { flags, ..Toolchain::of(&program) }));
            }
        }
    }
    match compilers().next() {
        Some(_) if has_explicit_this => Err(Error::OldToolchain {
            messages: String::new(),
            needs: "g++ 14 or clang++ 18, for the explicit `this` parameter of C++23",
        }),
        // Building the sample will show what is wrong with it.
        broken => Ok(broken.as_deref().map(Toolchain::of)),
    }
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let mut variants = c_family::with_and_without("-include minhp_imports.hpp", job);
    // Each standard takes names that older solutions use: `print`, `data`, `next`.
    variants.extend(match job.entry {
        Some(_) => &["-std=gnu++17 -include minhp_imports.hpp"][..],
        None => &["-std=gnu++14", "-std=gnu++98"],
    });
    let classes = |entry: &EntryPoint| entry.scopes.iter().filter(|scope| scope.is_class).count();
    let harness = match job.entry.map(classes) {
        None => "",
        Some(0 | 1) => "-include minhp_harness.hpp",
        // A class inside another is private unless it is said not to be.
        Some(_) => "-include minhp_harness.hpp -fno-access-control",
    };
    let variants: Vec<_> = variants.iter().map(|own| format!("{FLAGS} {own} {harness}")).collect();

    let mut recipe = c_family::recipe(job, "cpp", &variants);
    if let Some(headers) = few_headers(job.source).filter(|_| job.siblings.is_empty()) {
        recipe.shortcut = [recipe.builds[0].clone(), command("-std=gnu++17 -I few")].concat();
        recipe.support.push(support("few/bits/stdc++.h", headers));
    }
    recipe.too_old = Some(TOO_OLD);
    recipe.support.extend([
        support("fallback/bits/stdc++.h", include_str!("../harness/stdc++.h")),
        support("minhp_imports.hpp", "#include <bits/stdc++.h>\nusing namespace std;\n"),
    ]);
    if let Some(entry) = job.entry {
        let harness = with_marks(include_str!("../harness/harness.hpp"));
        let declared = declaration(job.source, entry).unwrap_or_default();
        recipe
            .support
            .push(support("minhp_harness.hpp", [&harness, &*declared, RENAME_MAIN].concat()));
        recipe.call = call(entry);
    }
    recipe
}

/// InterviewBit declares the class, and its users define only the method.
pub fn declaration(source: &SourceCode, entry: &EntryPoint) -> Option<String> {
    let class = entry.class().filter(|class| {
        !source.has(&format!(r"\b(?:class|struct)\s+{class}\b"))
            && source.imported("(\")").is_empty()
    })?;
    let types: Vec<_> = entry.signature.parameters.iter().map(|p| &*p.declared_type).collect();
    Some(format!("struct {class} {{ int {}({}); }};\n", entry.name, types.join(", ")))
}

fn call(entry: &EntryPoint) -> String {
    let link = entry.scopes.last().map_or("", |scope| if scope.is_class { "()." } else { "::" });
    let owner = entry.path("::") + link;
    let call = format!("{owner}{}({})", entry.name, entry.argument_list("minhp_", ", "));
    let height = c_family::declared_sides(entry)[0].unwrap_or("0");
    // The height may be a macro of the solution's, or a constant of its class.
    let parent = entry.class().map(|_| format!(": {}", entry.path("::"))).filter(|_| height != "0");
    let layout = format!(
        "#line 1 \"(the judge's call)\"\nstruct minhp_array {} {{ enum {{ minhp_height = {height} }}; }};\n",
        parent.unwrap_or_default()
    );
    layout
        + &c_family::shielded(&format!(
            r"int main() {{
    minhp_harness::serve(minhp_array::minhp_height,
        [](auto &minhp_board, int &minhp_rows, int &minhp_cols, int *&minhp_widths)
            -> decltype({call}) {{ return {call}; }});
}}
"
        ))
}
