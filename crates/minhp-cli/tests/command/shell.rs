//! `minhp completions` and `minhp manual`, as shells and `man` take them.

use std::process::Command;

use crate::common::{have, minhp, run};

fn help(command: &str) -> String {
    minhp(&[command, "-h"], "").success()
}

/// The first word of each line under a heading of a help text.
fn listed<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|&line| line != heading).skip(1);
    let entries = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    entries.filter_map(|line| line.split_whitespace().next()).collect()
}

fn commands() -> Vec<String> {
    let help = minhp(&["-h"], "").success();
    let names = listed(&help, "Commands:").into_iter().filter(|&name| name != "help");
    let names: Vec<_> = names.map(str::to_owned).collect();
    assert!(names.len() >= 5, "{help}");
    names
}

fn flags(help: &str) -> impl Iterator<Item = &str> {
    let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| word.len() > 2 && word.starts_with("--") && *word != "--help")
}

fn script(shell: &str) -> String {
    minhp(&["completions", shell], "").success()
}

#[test]
fn every_script_names_every_command() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = script(shell);
        for word in commands.iter().map(String::as_str).chain(["max-cells"]) {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn an_unknown_shell_is_told_the_choices() {
    let ran = minhp(&["completions", "cmd"], "");
    assert_eq!(ran.status, Some(2));
    assert!(ran.stderr.contains("bash, elvish, fish, powershell, zsh"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_a_flag_and_a_value() {
    if !have("bash") {
        return;
    }
    let complete = |line: &str| {
        let ask = format!(
            "COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _minhp minhp ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}
             echo ${{COMPREPLY[@]}}"
        );
        run(&mut Command::new("bash"), script("bash") + &ask).success()
    };
    assert_eq!(complete("minhp expl"), "explain\n");
    assert_eq!(complete("minhp solve --rou"), "--route\n");
    assert_eq!(complete("minhp solve --approach me"), "memo\n");
}

#[test]
fn fish_completes_a_value() {
    if have("fish") {
        let ask = script("fish") + "complete -C 'minhp solve --approach me'\n";
        let offered = run(Command::new("fish").arg("--no-config"), ask).success();
        assert_eq!(offered.trim(), "memo");
    }
}

#[test]
fn zsh_takes_its_script() {
    if have("zsh") {
        let ask =
            format!("autoload compinit; compinit -uD\n{}echo $_comps[minhp]\n", script("zsh"));
        assert_eq!(run(Command::new("zsh").arg("-f"), ask).success(), "_minhp\n");
    }
}

#[test]
fn the_manual_has_every_flag_and_example_and_sets_cleanly() {
    if !have("groff") {
        return;
    }
    let source = minhp(&["manual"], "").success();
    let set = run(Command::new("groff").args(["-man", "-Tascii", "-P-cbou", "-ww"]), source);
    assert_eq!(set.stderr, "");
    let page = set.success();
    assert!(page.starts_with("MINHP(1)"), "{page}");
    for command in commands() {
        let (_, section) = page.split_once(&format!("\n   {command}\n")).expect(&command);
        let lines = section.lines().take_while(|line| line.is_empty() || line.starts_with("    "));
        let lines: Vec<_> = lines.map(str::trim).collect();
        let help = help(&command);
        for flag in flags(&help) {
            assert!(lines.iter().any(|line| line.contains(flag)), "{command} lacks {flag}");
        }
        let (_, examples) = help.split_once("Examples:\n").expect(&command);
        let example = examples.lines().next().unwrap().trim();
        assert!(lines.contains(&example), "{command} lacks {example}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for args in [&["completions", "bash"][..], &["manual"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = crate::common::command(args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stderr.starts_with(b"error: cannot write the output"), "{output:?}");
    }
}
