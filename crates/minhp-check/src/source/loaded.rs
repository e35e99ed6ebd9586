//! Talking to the loaders of Python and JavaScript, which know a file by running it.
//!
//! A loader is given the marked regions, and lists facts:
//!
//! ```text
//! {"functions": [{"name", "owner", "path", "line", "text", "parameters", "statement"}, ...],
//!  "defines": [for each statement at the top level, what it defines, or null],
//!  "doubt": why a failure would prove nothing, or null}
//! ```
//!
//! To call a function, it is given that one's choice:
//!
//! ```text
//! {"path", "statement", "arguments": ["board", ...], "is_marked", "left_out": [statements]}
//! ```

use serde_json::{Value, json};

use super::lexer::{Code, Lexicon};
use super::pattern::{line_at, words};
use super::ranking::Definition;
use super::rivals::kept_twin;
use super::signature::Signature;
use super::survey::{FunctionSurvey, Scope};

/// The text that a loader was given.
pub struct Loaded<'a> {
    /// The whole of it.
    pub text: &'a str,
    /// The lexicon of its language.
    pub lexicon: &'a Lexicon,
}

impl Loaded<'_> {
    /// The first and the last line within each pair of markers.
    pub fn regions(&self) -> Vec<[usize; 2]> {
        let regions = Code::new(self.text, self.lexicon).marked_regions().into_iter();
        regions
            .map(|it| [line_at(self.text, it.start) + 1, line_at(self.text, it.end) - 1])
            .collect()
    }

    /// Ranks the functions in a loader's facts.
    pub fn survey(&self, facts: &Value) -> Option<FunctionSurvey> {
        let (functions, regions) = (facts["functions"].as_array()?, self.regions());
        let definition = |(place, function): (usize, &Value)| {
            let line = function["line"].as_u64()? as usize;
            let scope = |name: &str| Scope { name: name.into(), is_class: true };
            let parameters = function["parameters"].as_array()?.iter().filter_map(Value::as_str);
            Some(Definition {
                name: function["name"].as_str()?.into(),
                scopes: words(function["owner"].as_str()?).map(scope).collect(),
                signature: Signature::untyped(parameters),
                text: function["text"].as_str()?.into(),
                line,
                place,
                is_marked: regions.iter().any(|&[first, last]| (first..=last).contains(&line)),
            })
        };
        let all: Vec<_> = functions.iter().enumerate().map(definition).collect::<Option<_>>()?;
        let mut survey = FunctionSurvey::of(&all, self.text, self.lexicon);
        survey.doubt = facts["doubt"].as_str().map(String::from);
        for entry in &mut survey.entries {
            let function = &functions[entry.place];
            let own = function["statement"].as_u64()? as usize;
            entry.choice = json!({
                "path": function["path"],
                "statement": own,
                "arguments": Value::from_iter(entry.arguments.iter().map(|it| it.name())),
                "is_marked": entry.is_marked,
                "left_out": rivals(facts["defines"].as_array()?, own),
            });
        }
        Some(survey)
    }
}

/// The statements that belong to other attempts than the statement `own`.
fn rivals(defines: &[Value], own: usize) -> Vec<usize> {
    let twins = |one: usize| -> Vec<usize> {
        let is_twin =
            |&other: &usize| !defines[other].is_null() && defines.get(one) == Some(&defines[other]);
        (0..defines.len()).filter(is_twin).collect()
    };
    let are_own = |statements: &[usize]| Vec::from_iter(statements.iter().map(|&it| it == own));
    let attempts = are_own(&twins(own));
    let is_rival = |&one: &usize| {
        let twins = twins(one);
        twins.len() > 1 && twins[kept_twin(&are_own(&twins), &attempts)] != one
    };
    (0..defines.len()).filter(|_| attempts.len() > 1).filter(is_rival).collect()
}
