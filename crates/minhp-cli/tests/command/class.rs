//! `minhp check FOLDER`, and `--memory`.

use std::fs;

use serde_json::Value;

use crate::common::checking::{Workdir, example};
use crate::common::{Ran, have, run};

/// The quickest solution to check.
pub const WRONG: &str = "def calculateMinimumHP(d):\n    return 0\n";
const CRASHING: &str = "def calculateMinimumHP(d):\n    raise ValueError('=1+1, \"x\";=2')\n";
#[cfg(unix)]
const HOG: &str = "def calculateMinimumHP(d):\n    return len(b'x' * (200 << 20))\n";

/// A workdir with these files in the folder `class`. A name that ends in `/` is an empty folder.
pub fn class(files: &[(&str, &str)]) -> Workdir {
    let workdir = Workdir::with("unused", "");
    for (name, text) in files {
        let path = workdir.folder.path().join("class").join(name);
        if name.ends_with('/') {
            fs::create_dir_all(path).unwrap();
        } else {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }
    workdir
}

fn mark(workdir: &Workdir, flags: &[&str]) -> Ran {
    let ran = run(
        workdir.command(&["check", "class", "--limits", "leetcode", "--no-fix"]).args(flags),
        "",
    );
    workdir.assert_tidy();
    ran
}

/// Each row's file and verdict. They come as they finish.
#[track_caller]
pub fn assert_rows(ran: &Ran, expected: &[[&str; 2]]) {
    let objects: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let word = |object: &Value, key| object[key].as_str().unwrap().replace('\\', "/");
    let mut rows: Vec<_> =
        objects.iter().map(|it| [word(it, "file"), word(it, "verdict")]).collect();
    rows.sort();
    assert_eq!(rows, expected, "{}", ran.stderr);
}

#[test]
fn nobody_is_left_out_however_the_folders_are_nested() {
    let workdir = class(&[
        ("week 3/canvas/a_101_7001_essay.pdf", ""),
        ("week 3/canvas/a_101_7002_notes.txt", ""),
        ("week 3/canvas/b_LATE_102_7003_code.rar", ""),
        ("week 3/canvas/index.html", ""),
        ("week 3/github/c/.git/HEAD", ""),
        ("week 3/github/c/README.md", &format!("```python\n{WRONG}```\n")),
        ("week 3/github/c/docs/plan.txt", ""),
        ("week 3/github/d/.git/hooks/a.py", WRONG),
        ("week 3/github/d/env/pyvenv.cfg", ""),
        ("week 3/github/d/env/lib/a.py", WRONG),
        ("week 3/moodle/E e_11_assignsubmission_file_/", ""),
        ("week 3/moodle/E e_11_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("week 3/moodle/F f_12_assignsubmission_file_/node_modules/a/a.js", ""),
        ("__MACOSX/week 3/a.py", WRONG),
        (".DS_Store", ""),
    ]);
    fs::write(workdir.folder.path().join("class/week 3/grades.csv"), "").unwrap();
    let ran = mark(&workdir, &["--json"]);
    let names = [
        "week 3/canvas/a_101_7001_essay.pdf",
        "week 3/canvas/b_LATE_102_7003_code.rar",
        "week 3/github/c/",
        "week 3/github/d/",
        "week 3/moodle/E e_11_assignsubmission_file_/",
        "week 3/moodle/F f_12_assignsubmission_file_/",
    ];
    assert_rows(&ran, &names.map(|name| [name, "error"]));
    for said in
        ["unpack b_LATE_102_7003_code.rar first", "the folder is empty", "index.html", "grades.csv"]
    {
        assert!(ran.status == Some(2) && ran.stderr.contains(said), "{said}: {ran:?}");
    }
}

#[test]
fn a_solution_gets_one_row_and_its_helpers_and_tests_get_none() {
    if !have("python3") {
        return;
    }
    let helper = "def solve(board):\n    return 0\n";
    let user = "from steps import solve\ndef calculateMinimumHP(d):\n    return solve(d)\n";
    let workdir = class(&[
        ("a/hp.py", user),
        ("a/steps.py", helper),
        ("a/data/board.txt", "1 2"),
        ("b/main.py", "import hp\nprint('hello')\n"),
        ("b/hp.py", WRONG),
        ("b/test_hp.py", "import pytest\nfrom hp import *\ndef check(board): pass\n"),
        ("c/test.py", WRONG),
        ("d/hp.py", "x = 1\n"),
        ("e.py", user),
        ("steps.py", "solve = len\n"),
    ]);
    let ran = mark(&workdir, &["--json"]);
    let wrong = |name| [name, "wrong_answer"];
    assert_rows(
        &ran,
        &[wrong("a/hp.py"), wrong("b/hp.py"), wrong("c/test.py"), ["d/", "error"], wrong("e.py")],
    );
    assert!(ran.stderr.contains("with no row: steps.py\n"), "{ran:?}");
}

#[test]
fn the_sheet_the_reports_and_the_summary_agree() {
    if !have("python3") {
        return;
    }
    let (right, forward) = (example("right.py"), example("forward.py"));
    let workdir = class(&[
        ("=1+1/hp.py", CRASHING),
        ("007/", ""),
        ("Ж, 李/hp.py", &forward),
        ("a/hp.py", &right),
    ]);
    let ran = mark(&workdir, &["--csv", "class/marks.csv", "--reports", "back"]);
    let read = |name| fs::read_to_string(workdir.folder.path().join(name)).unwrap();
    let groups = |standings: &[(&str, usize)]| {
        standings.iter().map(|(word, count)| format!("{word},").repeat(*count)).collect::<String>()
    };
    let expected = [
        "\u{feff}file,verdict,last_cell,one_row,one_column,two_by_two,squares,oblongs,long,large,mistake,line,time,message,changes,student,id,score".into(),
        format!("\"007/\",error,{},,,\"no solution: [..]\",,\"007\",,", groups(&[("skipped", 8)])),
        format!("\"'=1+1/hp.py\",crash,{},2,,\"[..]ValueError: =1+1, \"\"x\"\";'=2\",,\"'=1+1\",,0", groups(&[("failed", 8)])),
        format!("\"a/hp.py\",accepted,{},,[..].[..],\"\",,\"a\",,100", groups(&[("passed", 8)])),
        format!("\"Ж, 李/hp.py\",wrong_answer,{}forward_least_need,,,\"[..]expected[..]\",,\"Ж, 李\",,25", groups(&[("passed", 4), ("failed", 4)])),
    ];
    snapbox::assert_data_eq!(read("class/marks.csv"), expected.join("\n") + "\n");

    assert!(read("back/a/hp.py.txt").contains("Accepted"));
    assert!(read("back/007/no-solution.txt").contains("the folder is empty"));
    let report = read("back/Ж, 李/hp.py.txt");
    assert!(report.contains("going forwards") && !report.contains('\x1b'), "{report}");
    for line in
        ["\n1  No verdict\n", "of 4\n2  last_cell\n", "\n1  large\n", "mistakes\n1  going forwards"]
    {
        assert!(ran.status == Some(1) && ran.stdout.contains(line), "{line}: {ran:?}");
    }
}

#[test]
fn what_cannot_work_is_refused_before_any_check() {
    let workdir = class(&[("a.py", CRASHING)]);
    for (flags, cause) in [
        (["--csv", "class/a.py"], "replace a solution"),
        (["--csv", "none/marks.csv"], "its folder does not exist"),
        (["--reports", "unused"], "cannot make unused"),
        (["--save", "board.txt"], "check that file alone"),
        (["--memory", "0"], "--memory"),
    ] {
        let ran = mark(&workdir, &flags);
        ran.assert_refused(cause);
    }
    assert!(mark(&class(&[("README.md", "")]), &[]).stderr.contains("found no solution in class"));
}

#[cfg(unix)]
#[test]
fn a_time_out_beside_others_counts_only_if_it_comes_again_alone() {
    if !have("python3") || std::thread::available_parallelism().unwrap().get() == 1 {
        return;
    }
    // The first run of one hangs with a lock held, and the other hangs for as long as that lasts.
    let opening = "import fcntl, os, time\nlock = open(os.environ['LOCK'], 'a', 1)\n";
    let hanging = "def calculateMinimumHP(d):\n    if not lock.tell():\n        \
                   fcntl.flock(lock, fcntl.LOCK_EX); print(file=lock); time.sleep(600)\n    return 0\n";
    let shy = "while not os.path.getsize(lock.name): time.sleep(0.01)\n\
               def calculateMinimumHP(d):\n    try: fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)\n    \
               except OSError: time.sleep(600)\n    return 0\n";
    let [hanging, shy] = [hanging, shy].map(|body| opening.to_owned() + body);
    let workdir = class(&[("a.py", &shy), ("b.py", &hanging)]);
    let mut command = workdir.command(&[
        "check",
        "class",
        "--json",
        "--timeout",
        "2",
        "--no-sandbox",
        "--no-fix",
    ]);
    let ran = run(command.env("LOCK", workdir.folder.path().join("lock")), "");
    assert_rows(&ran, &[["a.py", "wrong_answer"], ["b.py", "wrong_answer"]]);
}

#[cfg(unix)]
#[test]
fn memory_counts_what_a_solution_and_its_children_use_and_not_what_they_reserve() {
    if !have("python3") {
        return;
    }
    let reserving =
        "import mmap\nvast = mmap.mmap(-1, 1 << 30)\ndef calculateMinimumHP(d):\n    return 0\n";
    // Neither child passes the limit alone, and one has left the process group.
    let parent = "import subprocess, sys\ndef calculateMinimumHP(d):\n    \
                  child = [sys.executable, '-c', 'import time; x = b\"x\" * (60 << 20); time.sleep(600)']\n    \
                  subprocess.Popen(child, start_new_session=True)\n    subprocess.run(child)\n";
    let workdir = class(&[("burst.py", HOG), ("parent.py", parent), ("reserving.py", reserving)]);
    let ran = mark(&workdir, &["--json", "--memory", "100", "--timeout", "60", "--no-sandbox"]);
    assert_rows(
        &ran,
        &[
            ["burst.py", "memory_limit"],
            ["parent.py", "memory_limit"],
            ["reserving.py", "wrong_answer"],
        ],
    );

    let alone = Workdir::with("a.py", HOG).check(&["--memory", "100"]);
    assert!(alone.status == Some(1) && alone.stdout.contains("100 MB"), "{alone:?}");
}
