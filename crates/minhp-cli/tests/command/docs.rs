//! Runs every `console` block of the README and the docs.
//!
//! A line that starts with `$ ` goes to `sh`, and the lines after it are what it must print.
//! There, `[..]` stands for any text within a line, and `...` for any lines.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Each command with what it should print.
fn examples(page: &str) -> Vec<(&str, String)> {
    let mut examples: Vec<(_, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, String::new())),
                None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

#[test]
fn the_examples_print_what_they_show() {
    let built = Path::new(env!("CARGO_BIN_EXE_minhp")).parent().unwrap().to_owned();
    let path =
        env::join_paths([built].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap();
    let docs = fs::read_dir(crate::common::root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let mut count = 0;
    for page in pages.chain([crate::common::root().join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&crate::common::root().join("examples"), &folder.path().join("examples"));
        for (line, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            if (line.contains(".py") || line.contains("python3")) && !crate::common::have("python3")
            {
                break;
            }
            let mut shell = Command::new("sh");
            shell.arg("-c").arg(format!("exec 2>&1; {line}")).current_dir(&folder);
            shell.env("PATH", &path).env("COLUMNS", "80").env("NO_COLOR", "1");
            println!("{}: {line}", page.display());
            snapbox::Assert::new()
                .normalize_paths(false)
                .eq(crate::common::run(&mut shell, "").stdout, expected);
            count += 1;
        }
    }
    assert!(count > 10, "the examples were not found");
}
