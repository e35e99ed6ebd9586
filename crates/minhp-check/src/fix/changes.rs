//! The small changes that are tried. Each row undoes a slip that people make.

use std::collections::HashSet;
use std::ops::Range;

use super::grammar::{Grammar, Usage};
use crate::change::{Change, Remedy};
use crate::source::{Kind, Lexicon, is_among, line_at, regex};

/// How far-fetched a change is. Of two that both pass, the more natural is reported.
pub type Cost = u8;

/// Tokens that are taken for each other: the cost, those that are replaced, and what replaces them.
const SWAPS: &[(Cost, &str, &str)] = &[
    (0, "< <=", "< <="),
    (0, "> >=", "> >="),
    (0, "and or", "and or"),
    (0, "&& ||", "&& ||"),
    (0, "min max", "min max"),
    (0, "Min Max", "Min Max"),
    (0, "MIN MAX", "MIN MAX"),
    (0, "fmin fmax", "fmin fmax"),
    (0, ".. ..=", ".. ..="),
    (1, "+= -=", "+= -="),
    (1, "++ --", "++ --"),
    (1, "== !=", "== != >= <= >"),
    (1, "=== !==", "=== !== >= <= >"),
    (1, "< <=", "> >="),
    (1, "> >=", "< <="),
    (1, "INT_MIN", "INT_MAX"),
    (1, "MIN_VALUE", "MAX_VALUE"),
    (1, "MinValue", "MaxValue"),
    // Too narrow for a need, or unable to count down past 0.
    (1, "short size_t unsigned", "int"),
    (2, "< <= > >=", "== !="),
    (2, "+= -= :=", "="),
    (2, "break continue", "break continue"),
    (2, "True False", "True False"),
    (2, "true false", "true false"),
    (2, "/", "//"),
    (2, "if elif", "if elif"),
    // The answers of a program run together.
    (1, "print", "println"),
    (1, "Print", "Println"),
    (1, "Write", "WriteLine"),
];
/// The largest numbers, which overflow once a loss is added.
const LARGEST: &str =
    r"^(?:INT_MAX|(?:Integer|Long)\.MAX_VALUE|math\.MaxInt\d*|MaxValue|MAX|2147483647)$";
/// Large enough for any need, while twice as much still fits 32 bits.
const LARGE: &str = "1000000000";
/// No judge's side is longer, with room for a border.
const LONG_SIDE: &str = "1005";

/// Every change to a text, the most natural first.
pub fn changes(text: &str, lexicon: &Lexicon) -> Vec<(Cost, Change)> {
    let mut table = Table { grammar: &Grammar::new(text, lexicon), found: Vec::new() };
    let rows = [
        Table::swap_token,
        Table::flip_sign,
        Table::alter_number,
        Table::swap_variable,
        Table::alter_value,
        Table::alter_result,
        Table::drop_term,
        Table::alter_call,
        Table::alter_indexes,
        Table::separate_numbers,
        Table::mend_memo,
    ];
    for at in (0..table.grammar.tokens.len()).filter(|&at| !table.grammar.is_inert[at]) {
        rows.iter().for_each(|row| _ = row(&mut table, at));
    }
    table.rewrite_lines();
    if !lexicon.has_blocks {
        table.shift_lines();
    }
    table.repeat_along_lines();
    let (mut found, mut seen) = (table.found, HashSet::new());
    found.sort_by_key(|&(cost, _)| cost);
    found.retain(|(_, it)| it.old != it.new && seen.insert((it.line, it.new.clone())));
    found
}

/// Collects the changes. Each row is a method that looks at one token, and gives `None` as soon as
/// something does not fit.
struct Table<'a> {
    grammar: &'a Grammar<'a>,
    found: Vec<(Cost, Change)>,
}

impl Table<'_> {
    fn add(&mut self, cost: Cost, tokens: Range<usize>, with: impl AsRef<str>) {
        self.add_bytes(cost, self.grammar.bytes(tokens), with.as_ref(), Remedy::Other);
    }

    fn add_bytes(&mut self, cost: Cost, bytes: Range<usize>, with: &str, remedy: Remedy) {
        let text = self.grammar.text;
        let start = text[..bytes.start].rfind('\n').map_or(0, |newline| newline + 1);
        let old = text[start..].split('\n').next().unwrap_or_default();
        let marked = bytes.start - start..bytes.end - start;
        if let Some(after) = old.get(marked.end..) {
            let new = [&old[..marked.start], with, after].concat();
            let line = line_at(text, start);
            self.found.push((cost, Change { line, old: old.into(), new, marked, remedy }));
        }
    }

    fn swap_token(&mut self, at: usize) -> Option<()> {
        let (code, token) = (self.grammar, self.grammar.at(at));
        for (cost, _, others) in SWAPS.iter().filter(|(_, these, _)| is_among(these, token)) {
            others.split(' ').for_each(|other| self.add(*cost, at..at + 1, other));
        }
        // An assignment in a condition, and a comparison that was meant to store.
        let is_condition =
            |at: usize| is_among("( && ||", code.before(at)) && code.before(at.max(1) - 1) != "for";
        match token {
            "=" if is_condition(at.checked_sub(1)?) => self.add(1, at..at + 1, "=="),
            "==" if code.before(at) == "]" => self.add(3, at..at + 1, "="),
            "!" | "not" if code.value(at + 1).is_some() || code.is(at + 1, Kind::Name) => {
                self.add(2, at..at + 2, code.at(at + 1))
            }
            _ => {}
        }
        Some(())
    }

    fn flip_sign(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        match (code.at(at), code.ends_value(at.wrapping_sub(1))) {
            ("+", true) => self.add(1, at..at + 1, "-"),
            ("-", true) => self.add(1, at..at + 1, "+"),
            ("*", true) => self.add(3, at..at + 1, "+"),
            ("-", false) => {
                self.add(2, at..at + 1, "");
                if !code.is(at + 1, Kind::Number) {
                    self.add(1, at..at + 1, "1 - ");
                }
            }
            _ => {}
        }
        Some(())
    }

    fn alter_number(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let is_negative = code.at(at) == "-" && !code.ends_value(at.wrapping_sub(1));
        let is_after_minus = code.before(at) == "-" && !code.ends_value(at.wrapping_sub(2));
        let digits = Some(at + usize::from(is_negative))
            .filter(|&it| code.is(it, Kind::Number) && !is_after_minus)?;
        let tokens = at..digits + 1;
        let size: f64 =
            code.at(digits).replace(['_', '\''], "").trim_end_matches(['L', 'l']).parse().ok()?;
        let number = if is_negative { -size } else { size } as i64;
        // What is added to a value, or is an index, is a small step.
        let is_index = code.before(at) == "[" && code.is_subscript(at - 1);
        let is_step = is_index || is_among("+ - * / // >> %", code.before(at));
        let is_added = is_among("+ -", code.before(at));
        if size < 1e4 {
            for other in
                [number - 1, number + 1].into_iter().filter(|&other| other > 0 || !is_added)
            {
                self.add(Cost::from(number + other != 1), tokens.clone(), other.to_string());
            }
        }
        if number == -1 && !is_step {
            self.add(2, tokens.clone(), "1");
        }
        if (10.0..1005.0).contains(&size) {
            self.add(2, tokens.clone(), LONG_SIDE);
        }
        if size >= 10.0 && !is_index {
            self.add_bytes(1, code.bytes(digits..digits + 1), LARGE, Remedy::Infinity);
        } else if !is_step && is_among("= := return ( [ , else ? :", code.before(at)) {
            self.add_bytes(2, code.bytes(tokens.clone()), code.lexicon.infinity, Remedy::Infinity);
            for name in code.in_scope(at, Usage::Number) {
                self.add(5, tokens.clone(), name);
            }
        }
        Some(())
    }

    /// Names that were introduced together, such as `i` and `j`, are the likeliest to be mixed up.
    fn swap_variable(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let usage = code.usage(at).filter(|&usage| usage != Usage::Other)?;
        let names = code.in_scope(at, usage);
        let own = names.iter().position(|&name| name == code.at(at));
        for (place, name) in names.iter().enumerate() {
            let is_partner = own.is_some_and(|own| own.abs_diff(place) == 1);
            self.add(if is_partner { 2 } else { 4 }, at..at + 1, name);
        }
        // The number of rows for that of columns, and the other way round.
        if usage.is_table() && code.reads(at + 1, &["[", "0", "]"]) && code.at(at + 4) != "[" {
            self.add(2, at..at + 4, code.at(at));
        } else if usage.is_table()
            && (code.at(at + 1) == "." || code.reads(at.checked_sub(2)?, &["len", "("]))
        {
            self.add(2, at..at + 1, format!("{}[0]", code.at(at)));
        }
        Some(())
    }

    fn alter_value(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let value = code.value(at)?;
        let text = code.slice(value.clone());
        if text.contains(['M', '2']) && regex(LARGEST).is_match(text) {
            self.add_bytes(1, code.bytes(value.clone()), LARGE, Remedy::Infinity);
        }
        let is_whole_table = value.len() == 1 && code.usage(at) != Some(Usage::Number);
        let has_step = is_among("+ -", code.at(value.end)) && code.is(value.end + 1, Kind::Number);
        let may_be_off_by_one = !is_whole_table && !has_step && !code.is(at + 1, Kind::Number);
        if may_be_off_by_one {
            let is_factor = code.at(value.end) == "*" || code.before(at) == "*";
            for sum in [format!("{text} + 1"), format!("{text} - 1")] {
                self.add(3, value.clone(), if is_factor { format!("({sum})") } else { sum });
            }
        }
        // A range that should run the other way.
        if code.before(at) == "in" && (may_be_off_by_one || value.len() == 1) {
            self.add(2, value.clone(), code.lexicon.reversed.replace('$', text));
        }
        if value.len() == 1 && !is_whole_table && is_among("[ ( , =", code.before(at)) {
            self.add(5, value, "0");
        }
        Some(())
    }

    /// A need that is not held at 1, and a debt that is not turned into a need.
    fn alter_result(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let result =
            code.result(at).filter(|it| !code.is(it.end - 1, Kind::Number) || it.len() > 2)?;
        let text = code.slice(result.clone());
        for (cost, bound, pick) in [(2, "1", "ax"), (4, "0", "ax"), (4, "0", "in")] {
            let held =
                code.lexicon.larger.replace("ax", pick).replace('#', bound).replace('$', text);
            self.add(cost, result.clone(), held);
        }
        let first = at..code.operand_end(at)?;
        if code.at(at) != "-" {
            self.add(2, first.clone(), format!("-{}", code.slice(first.clone())));
            self.add(3, first.clone(), format!("1 - {}", code.slice(first)));
        }
        Some(())
    }

    /// A term too many, two terms in the wrong order, and a cell that was never taken off.
    fn drop_term(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let left = code.value(at)?;
        let right = left.end + 1
            ..code.operand_end(left.end + 1).filter(|_| is_among("+ -", code.at(left.end)))?;
        let (first, second) = (code.slice(left.clone()), code.slice(right.clone()));
        let tail = code.bytes(left.clone()).end..code.bytes(right.clone()).end;
        self.add_bytes(if second == "1" { 1 } else { 3 }, tail, "", Remedy::Other);
        if code.at(left.end) == "-" && !code.is(right.start, Kind::Number) {
            self.add(2, at..right.end, format!("{second} - {first}"));
            self.add(2, at..right.start + 1, format!("-{}", code.at(right.start)));
        }
        Some(())
    }

    /// A call that should not be there, arguments in the wrong order, a bracket in the wrong place.
    fn alter_call(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let call = code.value(at).filter(|call| code.at(call.end - 1) == ")")?;
        let open = code.partner(call.end - 1)?;
        let (name, arguments) = (code.before(open).to_lowercase(), code.arguments(open));
        let last = arguments.last()?.clone();
        let is_pick = name.ends_with("min") || name.ends_with("max");
        if is_pick || is_among("abs fabs reversed", &name) {
            arguments.iter().for_each(|kept| self.add(3, call.clone(), code.slice(kept.clone())));
        }
        if name.ends_with("abs") {
            let (inner, larger) = (code.slice(last.clone()), code.lexicon.larger);
            let negated = format!("-({inner})");
            self.add(3, call.clone(), &negated);
            self.add(3, call.clone(), larger.replace('#', "1").replace('$', inner));
            self.add(3, call.clone(), larger.replace('#', "0").replace('$', &negated));
        }
        for pair in arguments.windows(2).filter(|_| !is_pick) {
            let (first, second) = (code.slice(pair[0].clone()), code.slice(pair[1].clone()));
            self.add(2, pair[0].start..pair[1].end, format!("{second}, {first}"));
        }
        if is_pick && arguments.len() > 2 {
            for pair in arguments.windows(2) {
                self.add(1, pair[0].start..pair[1].end, code.slice(pair[0].clone()));
                self.add(1, pair[0].start..pair[1].end, code.slice(pair[1].clone()));
            }
        }
        // Out of the brackets goes their last term, or into them the one that follows.
        let gap =
            |sign: usize| &code.text[code.tokens[sign - 1].span().end..code.tokens[sign].start];
        let head = code.operand_end(last.start)?;
        if head < last.end && is_among("+ -", code.at(head)) {
            let moved = code.bytes(head - 1..head).end..code.bytes(call.clone()).end;
            self.add_bytes(
                2,
                moved,
                &format!("){}{}", gap(head), code.slice(head..last.end)),
                Remedy::Other,
            );
        }
        let next = code.operand_end(call.end + 1).filter(|_| is_among("+ -", code.at(call.end)))?;
        self.add(
            2,
            call.end - 1..next,
            format!("{}{})", gap(call.end), code.slice(call.end..next)),
        );
        Some(())
    }

    /// The row for the column, and an answer from the wrong corner.
    fn alter_indexes(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let middle = code.partner(at).filter(|&close| code.at(at) == "[" && close > at + 1)?;
        if let [row, col] = &code.arguments(at)[..] {
            self.add(
                2,
                row.start..col.end,
                format!("{}, {}", code.slice(col.clone()), code.slice(row.clone())),
            );
        }
        let end = code
            .partner(middle + 1)
            .filter(|&end| code.at(middle + 1) == "[" && end > middle + 2)?;
        let (row, col) = (code.slice(at + 1..middle), code.slice(middle + 2..end));
        self.add(2, at..end + 1, format!("[{col}][{row}]"));
        if code.before(at.checked_sub(1)?) == "return" {
            self.add(3, at..end + 1, "[0][0]");
        }
        Some(())
    }

    /// Numbers that run together: in what is printed, or in a memo's key, as 1 and 11 with 11 and 1.
    fn separate_numbers(&mut self, at: usize) -> Option<()> {
        let (code, token) = (self.grammar, self.grammar.at(at));
        if code.is(at, Kind::Text) {
            let parted = token
                .replacen("}{", "},{", 1)
                .replacen("}${", "},${", 1)
                .replacen("%d%d", "%d,%d", 1)
                .replacen("d\"", "d\\n\"", token.contains('%').into());
            self.add(
                1,
                at..at + 1,
                if token.len() == 2 { format!("{0},{0}", &token[..1]) } else { parted },
            );
        } else if token == "+"
            && code.ends_value(at.checked_sub(1)?)
            && !code.is(at + 1, Kind::Number)
        {
            self.add(3, at..at + 1, "+ \",\" +");
            self.add(4, at..at + 1, format!("* {LONG_SIDE} +"));
        }
        Some(())
    }

    /// A memo that is copied for each call, that is never stored in, or that is not there.
    fn mend_memo(&mut self, at: usize) -> Option<()> {
        let code = self.grammar;
        let mut add =
            |tokens, with: String| self.add_bytes(0, code.bytes(tokens), &with, Remedy::Memo);
        let is_parameter = code.is(at, Kind::Name) && is_among(", )", code.at(at + 1));
        if is_parameter
            && code.before(at).ends_with('>')
            && code.is_inert[at - 1]
            && code.lexicon.has_references
        {
            add(at..at + 1, format!("&{}", code.at(at)));
        } else if code.at(at) == "def" && code.find(code.at(at + 1)).count() > 2 {
            let indent = code.text[..code.tokens[at].start].rsplit('\n').next()?;
            add(at..at + 1, format!("@cache\n{indent}def"));
        } else if code.at(at) == "return" {
            let is_lookup = |&it: &usize| {
                code.at(it + 2) == "[" && code.usage(it + 1).is_some_and(Usage::is_table)
            };
            let lookup = code.find("return").take_while(|&it| it < at).filter(is_lookup).last()?;
            let entry = code.slice(lookup + 1..code.operand_end(lookup + 1)?);
            let end =
                (at..code.line_end(at)).find(|&it| code.at(it) == ";").unwrap_or(code.line_end(at));
            let value = code.slice(Some(at + 1..end).filter(|value| !value.is_empty())?);
            add(at..end, format!("return {entry} = {value}"));
            add(at..end, format!("{entry} = {value}; return {entry}"));
        }
        Some(())
    }

    /// Phrases of one language each.
    fn rewrite_lines(&mut self) {
        let rows = [
            (
                r"\[(\[.*\] ?\* ?(?:\w+|\([^()]*\)))\] ?\* ?(\w+|\([^()]*\))",
                "[$1 for _ in range($2)]",
                Remedy::OwnRows,
            ),
            (r"\.fill\(((?:new )?Array\(.*\))\)", ".fill().map(() => $1)", Remedy::OwnRows),
            (r"\.rev\(\)", "", Remedy::Other),
            (r"\bin (\w+\.\.=?[^{\n]*\S) \{", "in ($1).rev() {", Remedy::Other),
            (
                r"\b(?:int\.MaxValue|i32::MAX|(?:std::)?numeric_limits<int>::max\(\))",
                LARGE,
                Remedy::Infinity,
            ),
            // The sizes, taken in the wrong order.
            (r"(\w+), ?(\w+) (:?=) ", "$2, $1 $3 ", Remedy::Other),
            (r">> ?(\w+) ?>> ?(\w+)", ">> $2 >> $1", Remedy::Other),
            // JavaScript takes a misspelt property for `undefined`.
            (r"\.(?:le[ngth]{3,4}|Length|len|size)\b([^(])", ".length$1", Remedy::Other),
            // A macro that binds less tightly than a call.
            (r"(#define \w+\([^()]*\) +)([^\r\n]+)", "$1($2)", Remedy::Other),
            // A table that outlives the call.
            (r"\bstatic ", "", Remedy::Other),
            // A local variable that hides a shared one.
            (r"(?m)^([ \t]+)(?:int|let|var) (\w+ = \w+(?:\[0\])?\.)", "$1$2", Remedy::Other),
            // `memset` repeats one byte.
            (r"(memset\(\w+, ?)[^,\n]+", "${1}0x3f", Remedy::Infinity),
            // A midpoint with a fraction.
            (r"\) ?/ ?2\b", ") >> 1", Remedy::Other),
            (r"(cout ?<<[^;\n]*);", "$1 << std::endl;", Remedy::Other),
        ];
        for (pattern, with, remedy) in rows {
            for found in regex(pattern).captures_iter(&self.grammar.blanked()) {
                let (mut new, bytes) = (String::new(), found.get(0).map_or(0..0, |it| it.range()));
                if let Some(own) = regex(pattern).captures(&self.grammar.text[bytes.clone()]) {
                    own.expand(with, &mut new);
                    self.add_bytes(
                        if remedy == Remedy::Other { 3 } else { 1 },
                        bytes,
                        &new,
                        remedy,
                    );
                }
            }
        }
    }

    /// The last statement of a block that belongs after it, and the other way round.
    fn shift_lines(&mut self) {
        let code = self.grammar;
        let indent = |at: usize| {
            let end = code.tokens[at].start;
            code.text[..end].rfind('\n').map_or(0, |newline| newline + 1)..end
        };
        let starts: Vec<_> =
            (0..code.tokens.len()).filter(|&at| code.tokens[at].opens_line).collect();
        for (place, &at) in starts.iter().enumerate() {
            let mut nearest =
                starts[..place].iter().rev().take(8).map(|&it| &code.text[indent(it)]);
            let own = &code.text[indent(at)];
            let others = [nearest.clone().next(), nearest.find(|it| it.len() < own.len())];
            for other in others.into_iter().flatten() {
                self.add_bytes(3, indent(at), other, Remedy::Other);
            }
        }
    }

    /// A slip is often made for the rows and for the columns alike, on one line.
    fn repeat_along_lines(&mut self) {
        let put = |it: &Change| {
            it.new[it.marked.start..it.new.len() + it.marked.end - it.old.len()].to_owned()
        };
        let mut repeated = Vec::new();
        for (at, (cost, first)) in self.found.iter().enumerate().filter(|(_, it)| it.0 <= 3) {
            let taken = &first.old[first.marked.clone()];
            // What is added to an operand counts, whatever the operand.
            let edit = |it: &Change| match put(it).strip_prefix(&it.old[it.marked.clone()]) {
                Some(added) if added.starts_with(' ') => (String::new(), added.to_owned()),
                _ => (it.old[it.marked.clone()].to_owned(), put(it)),
            };
            let later = self.found[at + 1..]
                .iter()
                .map(|(_, it)| it)
                .take_while(|it| it.line == first.line);
            let mut alike =
                later.filter(|it| it.marked.start >= first.marked.end && edit(it) == edit(first));
            if let Some(second) = alike.next().filter(|_| !taken.is_empty()) {
                let new = [
                    &first.old[..first.marked.start],
                    &put(first),
                    &second.new[first.marked.end..],
                ]
                .concat();
                let marked = first.marked.start..second.marked.end;
                repeated.push((cost + 2, Change { new, marked, ..first.clone() }));
            }
        }
        self.found.extend(repeated);
    }
}
