//! The markup of a matrix or table in LaTeX.

/// No command with its arguments is longer.
pub(in crate::read) const NEAR: usize = 1024;

/// Markup within a table's body, and its length.
pub(super) enum Markup {
    RowEnd(usize),
    /// It changes the look and not the cells.
    Styling(usize),
    End,
}

/// The markup that starts `text`, if any does.
pub(super) fn markup(text: &[u8]) -> Option<Markup> {
    let name = match text {
        [b'$' | b'{' | b'}' | b'~' | b'\n' | b'\r', ..] => return Some(Markup::Styling(1)),
        [b'\\', b',' | b';' | b'!' | b' ' | b'(' | b')', ..] => return Some(Markup::Styling(2)),
        [b'\\', b'\\', rest @ ..] => return Some(Markup::RowEnd(2 + group_len(rest, b'['))),
        _ => command(text)?,
    };
    let len = 1 + name.len();
    match name {
        "end" => Some(Markup::End),
        "cr" => Some(Markup::RowEnd(len)),
        "hline" | "toprule" | "midrule" | "bottomrule" | "textbf" | "mathbf" | "text"
        | "mathrm" | "boxed" | "quad" | "endhead" => Some(Markup::Styling(len)),
        "phantom" | "hphantom" | "cline" | "color" | "textcolor" | "cellcolor" => {
            Some(Markup::Styling(len + group_len(&text[len..], b'{')))
        }
        _ => None,
    }
}

/// The name of the command that starts `text`.
pub(in crate::read) fn command(text: &[u8]) -> Option<&str> {
    let rest = text.strip_prefix(b"\\")?;
    str::from_utf8(&rest[..rest.iter().take_while(|c| c.is_ascii_alphabetic()).count()]).ok()
}

/// The length of the `\begin{…}` and its arguments that start `text`, if they open a table.
pub(in crate::read) fn opening_len(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"\\begin")?;
    let (name, rest) = rest.split_at(group_len(rest, b'{'));
    let rest = &rest[group_len(rest, b'[')..];
    let name = name.strip_suffix(b"}")?;
    let columns = match name.strip_suffix(b"*").unwrap_or(name) {
        b"{array" | b"{tabular" | b"{longtable" => group_len(rest, b'{'),
        name if name.ends_with(b"matrix") => 0,
        _ => return None,
    };
    Some(text.len() - rest.len() + columns)
}

/// The length of the argument in `opener` that starts `text`, or 0.
pub(in crate::read) fn group_len(text: &[u8], opener: u8) -> usize {
    let (closer, mut depth) = (if opener == b'[' { b']' } else { b'}' }, 0);
    let closes = |&c: &u8| {
        depth += i32::from(c == opener) - i32::from(c == closer);
        depth == 0
    };
    let text = if text.first() == Some(&opener) { &text[..text.len().min(NEAR / 2)] } else { &[] };
    text.iter().position(closes).map_or(0, |at| at + 1)
}
