//! The labels of a problem's page, such as `Sample Input 1:`, and the parts between them.

use std::ops::Range;

use super::list;
use crate::read::number::is_number;
use crate::read::table::Origin;
use crate::read::text::{is_digit, leading, range_in};
use crate::read::{Kind, Result, Text};

const INPUTS: &str = "input 输入 輸入 入力";
const OUTPUTS: &str = "output expected stdout 输出 輸出 出力";
/// These end a part, but only on a page that labels its inputs.
const OTHERS: &str = "explanation example constraints note 解释 示例 提示 说明 説明 制約 例";
/// What may stand beside the word.
const FILLERS: &str = "sample example expected 样例 示例 例 copy 复制";

pub struct Label {
    pub span: Range<usize>,
    pub is_input: bool,
    is_output: bool,
}

pub fn find(text: &str) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    for line in text.lines() {
        let mut rest =
            line.trim_start_matches(|c: char| !c.is_alphanumeric() && !"\"'[{,;|".contains(c));
        let mut starts_line = true;
        // Only an example that has begun on this line goes on in it.
        while let Some((label, after)) =
            if starts_line { label_at(text, rest, true) } else { label_within(text, rest) }
        {
            let start = if starts_line { range_in(text, line).start } else { label.span.start };
            labels.push(Label { span: start..label.span.end, ..label });
            (rest, starts_line) = (after, false);
        }
    }
    if !labels.iter().any(|label| label.is_input) {
        labels.retain(|label| label.is_output);
    }
    labels
}

fn label_within<'t>(text: &str, line: &'t str) -> Option<(Label, &'t str)> {
    let starts = line[..line.rfind(':')?].match_indices(char::is_alphabetic).map(|(at, _)| at);
    let mut words = starts.filter(|&at| !line[..at].ends_with(|c: char| c.is_ascii_alphabetic()));
    words.find_map(|at| label_at(text, &line[at..], false))
}

fn label_at<'t>(text: &str, line: &'t str, starts_line: bool) -> Option<(Label, &'t str)> {
    let past = |words: &str, text: &'t str| {
        let word = words.split_ascii_whitespace().find(|word| {
            text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        })?;
        Some(text[word.len()..].trim_start_matches(' '))
    };
    let word = |words| {
        past(FILLERS, line).and_then(|rest| past(words, rest)).or_else(|| past(words, line))
    };
    let (input, output) =
        (word(INPUTS).filter(|_| starts_line || !line.starts_with('i')), word(OUTPUTS));
    let mut rest = input.or(output).or_else(|| past(OTHERS, line))?;
    if input.or(output).is_none() && starts_line && line.len() - rest.len() > "example ".len() {
        // As in `Explanation Of Sample Input 1 :`.
        rest = &rest[leading(rest, |c| c != ':').len()..];
    }
    rest = past(FILLERS, rest)
        .unwrap_or(rest)
        .trim_start_matches(|c| is_digit(c) || c == '#' || c == ' ');
    rest = past(FILLERS, rest).unwrap_or(rest).trim_start_matches('*');
    let after = rest
        .strip_prefix(':')
        .or(Some(rest).filter(|rest| starts_line && rest.trim_ascii().is_empty()))?;
    let span = range_in(text, line).start..range_in(text, after).start;
    let is_output = input.is_none() && output.is_some();
    Some((Label { span, is_input: input.is_some(), is_output }, after))
}

type Part = (Range<usize>, Origin);

/// The parts that hold boards, if the text has labels.
pub fn inputs(text: &Text) -> Result<Option<Vec<Part>>> {
    let labels = find(text);
    let Some(first) = labels.first() else { return Ok(None) };
    let has_inputs = labels.iter().any(|label| label.is_input);
    let ends = labels.iter().skip(1).map(|next| next.span.start).chain([text.len()]);
    let labelled = labels
        .iter()
        .zip(ends)
        .map(|(label, end)| (label.span.end..end, label.is_input, Origin::Labelled));
    let mut parts = Vec::new();
    for (range, is_input, origin) in
        [(0..first.span.start, !has_inputs, Origin::Plain)].into_iter().chain(labelled)
    {
        let part = &text[range.clone()];
        let board = list::first_nested(part).or(first_rows(part));
        if is_input && (board.is_some() || !is_prose(part)) {
            parts.push((range, origin));
        } else if let Some(stray) = board {
            return Err(Kind::Ambiguous
                .error("this may be a board, but stands outside the parts labelled `Input`")
                .with_remedy("put `Input:` above it, or delete it")
                .at(text.offset_of(stray)));
        }
    }
    Ok(Some(parts))
}

/// A page may also have a part that says what the input will be.
fn is_prose(part: &str) -> bool {
    let words = part.split_whitespace();
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    let has_cells = part.contains("= [")
        || words.clone().zip(words.clone().skip(1)).any(|(a, b)| is_number(a) && is_number(b));
    !part.contains(is_digit)
        || !has_cells && is_word(&part.trim_start()) && words.filter(is_word).count() > 3
}

/// The first of two lines in turn that are each several numbers.
fn first_rows(part: &str) -> Option<&str> {
    let is_row = |line: &str| {
        let fields = line.split([' ', '\t', ',', ';', '|']).filter(|field| !field.is_empty());
        fields.clone().all(is_number) && fields.count() > 1
    };
    part.lines()
        .zip(part.lines().skip(1))
        .find(|(line, next)| is_row(line) && is_row(next))
        .map(|(line, _)| line.trim_ascii())
}
