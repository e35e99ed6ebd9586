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

#[cfg(unix)]
#[test]
fn gives_the_browser_an_address_that_opens_the_board_without_a_fragment() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use crate::browser::{Browser, LAPTOP};
    use crate::common::{command, have, run};

    let folder = tempfile::Builder::new().prefix("odd #?% é").tempdir().unwrap();
    let (browser, pipe) = (folder.path().join("browser"), folder.path().join("pipe"));
    run(Command::new("mkfifo").arg(&pipe), "").success();
    fs::write(&browser, "#!/bin/sh\necho \"$1\" >\"$TMPDIR/pipe\"\n").unwrap();
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o700)).unwrap();
    let open = |browser| {
        let mut open =
            command(&["playground", "-", "--case=2", "--wall=X", "--floor=3", "--cap=20"]);
        run(open.env("TMPDIR", folder.path()).env("BROWSER", browser), "[[1]]\n[[-2,X],[-4,-1]]")
    };

    let lacking = open(folder.path().join("none"));
    assert!(lacking.stderr.contains("no browser started"), "{lacking:?}");
    assert!(lacking.success().starts_with("file:///"));
    let opened = open(browser);
    assert!(opened.stderr.contains("if no page appears"), "{opened:?}");
    let address = opened.success();
    assert_eq!(fs::read_to_string(pipe).unwrap(), address);
    assert!(!address.contains('#'), "{address}");
    if have("chromium") {
        let mut page = Browser::start();
        page.open(address.trim().strip_prefix("file://").unwrap(), LAPTOP);
        page.wait_for("h1", "Least starting health: 10");
        assert_eq!(page.eval("document.querySelector('#cap').value"), "20");
    }
}
