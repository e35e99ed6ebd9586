//! C.

use super::c_family::{self, RENAME_MAIN};
use super::{BuildJob, Language, Recipe, Sources, Toolchain, sanitizer, support, with_marks};
use crate::source::{EntryPoint, regex};
use crate::{Error, Interrupt};

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    labels: &[],
    sign: r"#\s*include|\bint\s*\*\*",
    syntax: c_family::SYNTAX,
    imported_files: |source| c_family::imported_files(source, &["c"]),
    packages: &[],
    shared_name: None,
    toolchain,
    install: "gcc or clang",
    sample: "int minHealth(int **board, int rows, int cols) { return 1; }",
    recipe,
    batch: super::batches::c,
};

/// LeetCode's standard, with the habits of older judges that newer compilers refuse.
const FLAGS: &str = "-std=gnu11 -fgnu89-inline -Wno-implicit-int \
    -Wno-implicit-function-declaration -Wno-incompatible-pointer-types";
const HEADERS: [&str; 10] = [
    "assert", "ctype", "float", "limits", "math", "stdbool", "stdint", "stdio", "stdlib", "string",
];

fn toolchain(_: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let Some(program) = c_family::compilers(["gcc", "clang"]).next() else { return Ok(None) };
    let flags = sanitizer::flags(&program, "c", interrupt)?;
    Ok(Some(Toolchain { flags, ..Toolchain::of(&program) }))
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let harness = if job.entry.is_some() { "-include minhp_main.h minhp_harness.c" } else { "" };
    let variants = c_family::with_and_without("-include minhp_imports.h", job);
    let variants: Vec<_> = variants.iter().map(|own| format!("{FLAGS} {own} {harness}")).collect();
    let mut recipe = c_family::recipe(job, "c", &variants);
    recipe.support.extend([
        support("minhp_imports.h", HEADERS.map(|it| format!("#include <{it}.h>\n")).concat()),
        support("minhp_main.h", RENAME_MAIN),
        support("minhp_harness.c", with_marks(include_str!("../harness/harness.c"))),
    ]);
    recipe.call = job.entry.map(call).unwrap_or_default();
    recipe
}

/// C cannot be asked for a parameter's type, so the board is laid out as the signature reads.
fn call(entry: &EntryPoint) -> String {
    let declared = entry.board_type();
    let cell =
        regex(r"\[[^\]]*\]|[*()]|\b(?:const|restrict|register)\b").replace_all(declared, " ");
    let cell = if cell.trim().is_empty() { "int" } else { cell.trim() };
    let by_pointers = u8::from(!regex(r"[\])]\s*\[[^\]]+\]$").is_match(declared));
    let [height, width] = c_family::declared_sides(entry).map(|side| side.unwrap_or("0"));
    let call = format!("{}({})", entry.name, entry.argument_list("minhp_", ", "));
    let is_void = format!("__builtin_types_compatible_p(__typeof__({call}), void)");
    // These may use the solution's macros.
    let layout = format!(
        "#line 1 \"(the judge's call)\"\ntypedef {cell} minhp_cell;\n\
         enum {{ minhp_height = {height}, minhp_width = {width} }};\n"
    );
    layout
        + &c_family::shielded(&format!(
            r"void minhp_serve(double (*)(void *, int, int, int *), void (*)(void *, int), int, int, int, int, int);
static void minhp_store(void *at, int cell) {{ *(minhp_cell *)at = cell; }}
static double minhp_call(void *minhp_board, int minhp_rows, int minhp_cols, int *minhp_widths) {{
    return __builtin_choose_expr({is_void}, ({call}, 0), {call});
}}
int main(void) {{
    void *minhp_board;
    int minhp_rows, minhp_cols, *minhp_widths;
    minhp_serve(minhp_call, minhp_store, sizeof(minhp_cell), {by_pointers}, minhp_height, minhp_width,
        {is_void});
}}
"
        ))
}
