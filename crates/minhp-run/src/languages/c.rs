//! C.

use super::c_family::{self, BEFORE_CALL, RENAME_MAIN};
use super::{Language, Recipe, Toolchain, sanitizer};
use crate::source::{Blocks, C_BEFORE_BODY, C_NOISE, Entry, Source, Syntax, regex};
use crate::{Error, Interrupt};

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\b(?<name>\w+)\s*\(",
        signature: c_family::signature,
        blocks: Blocks::Braces { before_body: C_BEFORE_BODY },
        main: Some(r"\bmain\s*\("),
    },
    toolchain,
    install: "gcc or clang",
    sample: "int minHealth(int **board, int rows, int cols) { return 1; }",
    recipe,
};

/// LeetCode's standard, with the habits of older judges that newer compilers refuse.
const FLAGS: &str = "-std=gnu11 -fgnu89-inline -Wno-implicit-int \
    -Wno-implicit-function-declaration -Wno-incompatible-pointer-types";
const HEADERS: [&str; 9] =
    ["assert", "ctype", "float", "limits", "math", "stdbool", "stdint", "stdlib", "string"];

fn toolchain(_: &Source, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let Some(program) = c_family::compilers(["gcc", "clang"]).next() else { return Ok(None) };
    let flags = sanitizer::flags(&program, "c", interrupt)?;
    Ok(Some(Toolchain { flags, ..Toolchain::of(&program) }))
}

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    let harness = if entry.is_some() { "-include harness.h" } else { "" };
    let variants = c_family::with_and_without("-include imports.h", source, entry.is_some());
    let variants: Vec<_> = variants.iter().map(|own| format!("{FLAGS} {own} {harness}")).collect();
    let mut recipe = c_family::recipe(source, toolchain, "c", &variants);
    recipe.support.extend([
        ("imports.h", HEADERS.map(|header| format!("#include <{header}.h>\n")).concat()),
        ("harness.h", include_str!("../harness/harness.h").to_owned() + RENAME_MAIN),
    ]);
    recipe.call = entry.map(call).unwrap_or_default();
    recipe
}

/// C cannot be asked for a parameter's type, so the board is laid out as the signature reads.
fn call(entry: &Entry) -> String {
    let declared = &entry.board().declared_type;
    let cell =
        regex(r"\[[^\]]*\]|[*()]|\b(?:const|restrict|register)\b").replace_all(declared, " ");
    let cell = if cell.trim().is_empty() { "int" } else { cell.trim() };
    let width = regex(r"[\])]\s*\[([^\]]+)\]$").captures(declared).map(|found| found[1].to_owned());
    let is_parameter =
        |width: &str| entry.signature.parameters.iter().any(|p| p.name == width.trim());
    let lay_out = match width {
        None => "MINHP_AS_POINTERS(minhp_board, minhp_cell)".into(),
        Some(width) => {
            let width = if is_parameter(&width) { "minhp_cols" } else { &width };
            format!("MINHP_AS_BLOCK(minhp_board, minhp_cell, ({width}))")
        }
    };
    format!(
        r#"typedef {cell} minhp_cell;
{BEFORE_CALL}int main(void) {{
    minhp_reply_ready();
    while (minhp_read_size()) {{
        void *minhp_board;
        {lay_out};
        minhp_reply({}({}));
    }}
}}
"#,
        entry.name,
        entry.argument_list("minhp_", ", ")
    )
}
