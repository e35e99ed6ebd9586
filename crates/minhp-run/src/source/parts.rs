//! What a function can do without, when its file does not build as it stands.
//!
//! A part is left out only if the compiler complains of it, and only if a judge would not get it:
//! it is outside the markers, or a test, or another attempt. So what builds is never touched.

use std::collections::BTreeSet;
use std::ops::Range;

use super::definitions::CLASS;
use super::text::SourceCode;
use super::{EntryPoint, has_known_stem, kept_twin, regex, words};

/// How compilers say that a name or a module is not there.
const UNKNOWN: &str = concat!(
    r"(?i)not (?:been )?declared|undeclared|unknown type|not name a type|can(?:no|')t find",
    r"|undefined|does not exist|not (?:be )?found|no such file|unresolved|failed to resolve",
    r"|is not in|no required module",
);
/// How they say that a name is there twice.
const TWICE: &str =
    r"(?i)redefin|redeclar|duplicate|already (?:defin|contains)|be overloaded|multiple times";
const READS_INPUT: &str = r"\bcin\b|(?i:scan)|System\.in\b|Console\.Read|[sS]tdin";

/// A compiler's error.
pub struct Complaint {
    pub line: usize,
    pub text: String,
}

impl Complaint {
    pub fn is_of_unknown_name(&self) -> bool {
        regex(UNKNOWN).is_match(&self.text)
    }
}

/// An import or a declaration, at the top level or in a class around the function.
#[derive(Clone)]
pub struct FilePart {
    pub span: Range<usize>,
    pub lines: Range<usize>,
    pub is_import: bool,
    /// What it brings in or declares. A namespace has none, nor has an import of many names.
    pub name: Option<String>,
    /// Two parts with the same name and the same key are twins, which the compiler refuses.
    key: TwinKey,
    /// Whether the parts inside it are listed too.
    is_open: bool,
}

#[derive(Clone, Default, PartialEq)]
struct TwinKey {
    /// The start of the class that it is in.
    parent: Option<usize>,
    commas: usize,
    has_body: bool,
}

/// The parts to leave out next. `has_cut` says that some are out already, which may upset others.
pub fn spare_parts(
    source: &SourceCode,
    entry: &EntryPoint,
    complaints: &[Complaint],
    has_cut: bool,
) -> Vec<FilePart> {
    let mut parts = Vec::new();
    list(source, 0..source.code.len(), None, entry.place, &mut parts);
    let region = source.lexed().marked_regions().into_iter().find(|it| it.contains(&entry.place));
    let is_marked =
        |part: &FilePart| region.as_ref().is_some_and(|it| it.contains(&part.span.start));
    let is_own = |part: &FilePart| part.span.contains(&entry.place);
    let needs = needs(source, &parts, |part| is_own(part) || is_marked(part));
    let is_needed = |part: &FilePart| {
        let is_named =
            part.name.as_deref().is_some_and(|it| it != entry.name && needs.contains(it));
        part.is_open || is_own(part) || is_marked(part) || is_named
    };
    let words_of = |part: &FilePart| words(&source.code[part.span.clone()]);
    let is_driver = |part: &FilePart| {
        let is_sign = |word: &str| word == entry.name || word.eq_ignore_ascii_case("main");
        !is_needed(part) && words_of(part).any(is_sign)
    };
    let is_attempt = |part: &FilePart| {
        let attempts = source.functions().into_iter().filter(|it| has_known_stem(&it.name));
        !is_own(part) && attempts.into_iter().any(|it| part.span.contains(&it.place))
    };

    let mut spare = Vec::new();
    for complaint in complaints {
        for part in parts.iter().filter(|part| part.lines.contains(&complaint.line)) {
            // A main that reads input is no mere example, and answers for its own slips.
            let reads = regex(READS_INPUT).is_match(&source.code[part.span.clone()]);
            let is_lack = has_cut || (complaint.is_of_unknown_name() && !reads);
            if regex(TWICE).is_match(&complaint.text) && part.name.is_some() {
                if region.is_some() || parts.iter().any(is_attempt) {
                    spare.extend(rivals(&parts, part, entry.place));
                }
            } else if !is_needed(part) {
                let serves_driver =
                    is_driver(part) || (part.is_import && (has_cut || parts.iter().any(is_driver)));
                let is_spare = region.is_some() || is_attempt(part) || (is_lack && serves_driver);
                spare.extend(is_spare.then_some(part));
            }
        }
    }
    spare.sort_by_key(|part| part.span.start);
    spare.dedup_by_key(|part| part.span.start);
    spare.into_iter().cloned().collect()
}

/// The words of the `wanted` parts, and of those that they name, at any remove.
fn needs<'a>(
    source: &'a SourceCode,
    parts: &[FilePart],
    wanted: impl Fn(&FilePart) -> bool,
) -> BTreeSet<&'a str> {
    let mut rest: Vec<_> = parts.iter().filter(|part| !part.is_open && !part.is_import).collect();
    let mut needs = BTreeSet::new();
    let is_named = |part: &FilePart, needs: &BTreeSet<&str>| {
        part.name.as_deref().is_some_and(|name| needs.contains(name) && !has_known_stem(name))
    };
    while let Some(at) = rest.iter().position(|part| wanted(part) || is_named(part, &needs)) {
        needs.extend(words(&source.code[rest.swap_remove(at).span.clone()]));
    }
    needs
}

/// The twins of a part, itself among them, less the one that goes with the function at `place`.
fn rivals<'a>(parts: &'a [FilePart], part: &FilePart, place: usize) -> Vec<&'a FilePart> {
    let twins = |one: &FilePart| -> Vec<&FilePart> {
        parts.iter().filter(|other| other.name == one.name && other.key == one.key).collect()
    };
    let own = parts.iter().filter(|own| own.name.is_some() && own.span.contains(&place));
    let attempts = own.map(twins).find(|attempts| attempts.len() > 1).unwrap_or_default();
    let mut rivals = twins(part);
    let are_own =
        |parts: &[&FilePart]| Vec::from_iter(parts.iter().map(|it| it.span.contains(&place)));
    rivals.remove(kept_twin(&are_own(&rivals), &are_own(&attempts)));
    rivals
}

/// Lists the parts within `range`, and within those of them that hold `place` or are namespaces.
fn list(
    source: &SourceCode,
    range: Range<usize>,
    parent: Option<usize>,
    place: usize,
    parts: &mut Vec<FilePart>,
) {
    let gap = regex(r"^(?:\s|;|(?:public|private|protected)\s*:)*");
    let (class, directive) = (regex(CLASS), regex(r"^#\s*\w.*"));
    let namespace = regex(r"^(?:\w+\s+)?(?:namespace|mod\s+\w+|impl)\b[^(=]*$");
    let name_first = regex(r"(?:^|[^@\w])(\w+)\s*(?:[(\[=;]|$)");
    let imports = source.import_spans();
    let mut start = range.start;
    loop {
        start += gap.find(&source.code[start..range.end]).map_or(0, |gap| gap.end());
        let rest = &source.code[start..range.end];
        if rest.is_empty() {
            return;
        }
        if let Some(import) = imports.iter().find(|import| import.contains(&start)) {
            list_imports(source, start..import.end, parts);
            start = import.end.min(range.end);
            continue;
        }
        if let Some(line) = directive.find(rest) {
            start += line.end();
            continue;
        }
        let (length, body) = extent(rest);
        let (span, header) = (start..start + length, &rest[..body.unwrap_or(length)]);
        let is_namespace = body.is_some() && namespace.is_match(header);
        let name = class.captures(header).or_else(|| name_first.captures(header));
        let inside = body.map(|body| start + body + 1..span.end - 1).filter(|it| !it.is_empty());
        let inside = inside.filter(|inside| is_namespace || inside.contains(&place));
        parts.push(FilePart {
            name: name.filter(|_| !is_namespace).map(|found| found[1].into()),
            key: TwinKey { parent, commas: header.matches(',').count(), has_body: body.is_some() },
            is_open: inside.is_some(),
            ..FilePart::at(source, span.clone())
        });
        if let Some(inside) = inside {
            list(source, inside, if is_namespace { parent } else { Some(start) }, place, parts);
        }
        start = span.end;
    }
}

/// Go has a bracket with an import on each line.
fn list_imports(source: &SourceCode, span: Range<usize>, parts: &mut Vec<FilePart>) {
    let text = &source.text[span.clone()];
    let each = regex(if text.contains('(') { r#"[\w.]* *"[^"]*""# } else { "(?s).+" });
    for found in each.find_iter(text) {
        let is_opaque = regex(r"^(?:#|using\b)|[*{]").is_match(found.as_str());
        parts.push(FilePart {
            is_import: true,
            name: words(found.as_str()).next_back().filter(|_| !is_opaque).map(String::from),
            ..FilePart::at(source, span.start + found.start()..span.start + found.end())
        });
    }
}

/// The length of the first declaration in `code`, and the place of the brace that opens its body.
fn extent(code: &str) -> (usize, Option<usize>) {
    // Go ends a declaration with its line.
    let next = regex(r"^\n(?:func|var|type|const|import)\b");
    let (mut depth, mut body) = (0, None);
    for (at, byte) in code.bytes().enumerate() {
        body = body.or((byte == b'{' && depth == 0).then_some(at));
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        let is_end = b";}".contains(&byte) || (byte == b'\n' && next.is_match(&code[at..]));
        if depth <= 0 && is_end {
            return (at + 1, body);
        }
    }
    (code.len(), None)
}

impl FilePart {
    fn at(source: &SourceCode, span: Range<usize>) -> Self {
        Self {
            lines: source.line_at(span.start)..source.line_at(span.end - 1) + 1,
            span,
            is_import: false,
            name: None,
            key: TwinKey::default(),
            is_open: false,
        }
    }
}
