//! `minhp playground`: writing the page, and opening it on a board.

use std::fs;

use crate::common::{minhp, root};

#[test]
fn writes_the_committed_page() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    minhp(&["playground", "-o", page.to_str().unwrap()], "").success();
    assert!(fs::read(page).unwrap() == fs::read(root().join("playground.html")).unwrap());
}

#[test]
fn writes_no_page_for_what_it_cannot_open() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let page_name = page.to_str().unwrap();
    let too_wide = "0 ".repeat(2_000_001);
    for (args, input, words) in [
        (&["--cap", "5"][..], "", "<FILE>"),
        (&["-"], "[[1,2],[3]]", "standard input"),
        (&["-", "--case", "2"], "[[1]]", "no --case 2"),
        (&["-"], &too_wide, "the playground takes 2000000"),
    ] {
        let ran = minhp(&[&["playground", "-o", page_name], args].concat(), input);
        assert!(ran.status == Some(2) && ran.stderr.contains(words) && !page.exists(), "{ran:?}");
    }
    fs::write(&page, "[[1]]").unwrap();
    assert_eq!(minhp(&["playground", page_name, "-o", page_name], "").status, Some(2));
    assert_eq!(fs::read_to_string(page).unwrap(), "[[1]]");
}

/// Elsewhere the system picks the browser, and a test would open a real one.
#[cfg(target_os = "linux")]
mod in_a_browser {
    use std::fs;
    use std::os::unix::fs::symlink;
    use std::path::Path;
    use std::process::Command;

    use crate::common::{Ran, command, run};

    const PAGE: &str = "minhp-playground.html";

    /// With this home, and no browser to be found but those that `browser` names.
    fn open(home: &Path, browser: &str, args: &[&str], input: &str) -> Ran {
        let mut open = command(&[&["playground"], args].concat());
        run(open.env_clear().env("HOME", home).env("PATH", home).env("BROWSER", browser), input)
    }

    #[test]
    fn one_page_in_the_home_folder_is_written_again_each_time() {
        let home = tempfile::Builder::new().prefix("odd #?% é").tempdir().unwrap();
        let page = || fs::read_to_string(home.path().join(PAGE)).unwrap();
        let flags = ["-", "--case=2", "--wall=X", "--floor=3", "--cap=20"];
        let first = open(home.path(), "", &flags, "[[1]]\n[[-2,X],[-4,-1]]");
        assert!(first.stderr.contains("no browser started"), "{first:?}");
        let address = first.success();
        let path = url::Url::parse(&address).unwrap().to_file_path().unwrap();
        assert_eq!(path, home.path().join(PAGE));
        assert!(page().contains("%5B-4,-1%5D%5D&floor=3&cap=20\">"));

        assert_eq!(open(home.path(), "", &[], "").success(), address);
        assert!(page() == minhp_page::PLAYGROUND);
        assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
    }

    #[test]
    fn a_file_of_the_users_is_never_replaced() {
        let home = tempfile::tempdir().unwrap();
        let (page, other) = (home.path().join(PAGE), home.path().join("other.html"));
        let is_refused = |home: &Path| {
            let ran = open(home, "", &[], "");
            ran.status == Some(2) && ran.stdout.is_empty() && ran.stderr.contains("help: -o")
        };
        fs::write(&page, "my notes").unwrap();
        assert!(is_refused(home.path()));
        assert_eq!(fs::read_to_string(&page).unwrap(), "my notes");

        fs::remove_file(&page).unwrap();
        fs::write(&other, minhp_page::PLAYGROUND).unwrap();
        symlink(&other, &page).unwrap();
        assert!(is_refused(home.path()));
        assert!(is_refused(&home.path().join("missing")));
    }

    #[test]
    fn browser_may_hold_arguments_a_place_for_the_address_or_a_list() {
        let home = tempfile::tempdir().unwrap();
        let (script, pipe) = (home.path().join("browser"), home.path().join("pipe"));
        run(Command::new("mkfifo").arg(&pipe), "").success();
        // It stays open until the pipe is read, which is after the command has ended.
        fs::write(&script, "echo \"$@\" >\"$HOME/pipe\"\n").unwrap();
        let browser = format!("/bin/sh {}", script.display());
        for (variable, arguments) in [
            (format!("{browser} --new-tab"), "--new-tab URL"),
            (format!("{browser} --app=%s --quiet"), "--app=URL --quiet"),
            (format!("missing::{browser}:never"), "URL"),
        ] {
            let opened = open(home.path(), &variable, &[], "");
            assert!(opened.stderr.contains("if no page appears"), "{opened:?}");
            let expected = arguments.replace("URL", opened.success().trim());
            assert_eq!(fs::read_to_string(&pipe).unwrap().trim(), expected);
        }
    }
}
