//! `minhp manual`: the help of every command as one manual page.
//!
//! `clap_mangen` would write a page for each command, and run the lines of examples together.

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory};
use roff::{Inline, Roff, bold, italic, roman};

use crate::args::Cli;
use crate::failure::{DONE, Outcome};
use crate::output;

/// Print the manual page, for man to show
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp manual > minhp.1 && man ./minhp.1")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Outcome {
        output::print(|out| out.write_all(in_ascii(&page().render()).as_bytes()))?;
        Ok(DONE)
    }
}

/// Left to itself, groff reads Latin-1.
fn in_ascii(source: &str) -> String {
    let escaped = |c: char| if c.is_ascii() { c.into() } else { format!("\\[u{:04X}]", c as u32) };
    source.chars().map(escaped).collect()
}

fn page() -> Roff {
    let mut minhp = Cli::command().disable_help_subcommand(true);
    minhp.build();
    let mut page = Roff::new();
    let source = concat!("minhp ", env!("CARGO_PKG_VERSION"));
    page.control("TH", ["MINHP", "1", "\"\"", source]);
    // Flags and file names must not be broken or stretched.
    page.control("nh", []).control("ad", ["l"]);
    let summary = minhp.get_about().map(StyledStr::to_string).unwrap_or_default();
    page.control("SH", ["NAME"]).text([roman(format!("minhp - {}", summary.to_lowercase()))]);

    page.control("SH", ["SYNOPSIS"]);
    usage(&mut page, &mut minhp);
    page.control("SH", ["DESCRIPTION"]);
    paragraphs(&mut page, minhp.get_long_about());
    paragraphs(&mut page, minhp.get_after_help());
    page.control("SH", ["OPTIONS"]);
    let is_general = |arg: &&Arg| ["help", "version"].contains(&arg.get_id().as_str());
    minhp.get_arguments().filter(is_general).for_each(|arg| argument(&mut page, arg));

    page.control("SH", ["COMMANDS"]);
    for command in minhp.get_subcommands_mut().filter(|command| !command.is_hide_set()) {
        page.control("SS", [command.get_name()]);
        usage(&mut page, command);
        paragraphs(&mut page, command.get_long_about().or(command.get_about()));
        for arg in command.get_arguments().filter(|arg| !is_general(arg) && !arg.is_hide_set()) {
            argument(&mut page, arg);
        }
        paragraphs(&mut page, command.get_after_help());
    }
    page
}

fn usage(page: &mut Roff, command: &mut Command) {
    page.control("nf", []);
    for form in command.render_usage().to_string().trim_start_matches("Usage:").lines() {
        page.text([bold(form.trim())]);
    }
    page.control("fi", []);
}

/// A paragraph with indented lines, as the examples are, keeps its lines.
fn paragraphs(page: &mut Roff, text: Option<&StyledStr>) {
    for paragraph in text.map(StyledStr::to_string).iter().flat_map(|text| text.split("\n\n")) {
        page.control("PP", []);
        if paragraph.contains("\n ") {
            page.control("nf", []).text([roman(paragraph)]).control("fi", []);
        } else {
            page.text([roman(sentence(paragraph))]);
        }
    }
}

fn argument(page: &mut Roff, arg: &Arg) {
    page.control("TP", []).text(heading(arg));
    let help = arg.get_help().map(StyledStr::to_string).unwrap_or_default();
    // What clap adds to a flag's help is about `-h` itself.
    let mut text = sentence(help.trim_end_matches(" (see more with '--help')"));
    let choices = arg.get_possible_values();
    let is_explained = choices.iter().any(|choice| choice.get_help().is_some());
    if arg.get_action().takes_values() {
        if !choices.is_empty() && !is_explained {
            let names: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
            text += &format!(" One of: {}.", names.join(", "));
        }
        if let [default] = arg.get_default_values() {
            text += &format!(" Default: {}.", default.display());
        }
    }
    page.text([roman(text)]);
    if is_explained {
        page.control("RS", []);
        for choice in &choices {
            let help = choice.get_help().map(StyledStr::to_string).unwrap_or_default();
            page.control("TP", ["12"])
                .text([bold(choice.get_name())])
                .text([roman(sentence(&help))]);
        }
        page.control("RE", []);
    }
}

/// `-o, --output FILE`
fn heading(arg: &Arg) -> Vec<Inline> {
    let short = arg.get_short().map(|short| format!("-{short}"));
    let long = arg.get_long().map(|long| format!("--{long}"));
    let flags: Vec<_> = short.into_iter().chain(long).collect();
    let value = arg.get_value_names().filter(|_| arg.get_action().takes_values());
    match value.map(|names| italic(names.join(" "))) {
        Some(value) if flags.is_empty() => vec![value],
        Some(value) => vec![bold(flags.join(", ")), roman(" "), value],
        None => vec![bold(flags.join(", "))],
    }
}

/// Help leaves out its last full stop.
fn sentence(text: &str) -> String {
    format!("{}.", text.trim_end_matches('.'))
}
