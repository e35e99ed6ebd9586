//! The labels of a problem's page, such as `Sample Input 1:`.

use std::ops::Range;

use super::text::{is_digit, leading, range_in};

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
