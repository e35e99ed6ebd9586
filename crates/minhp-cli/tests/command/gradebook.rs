//! From a download to the gradebook: zips, `--only`, scores, and what goes back.

use std::fs::{self, File};
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::class::{WRONG, assert_rows, class};
use crate::common::checking::{Workdir, edited, example};
use crate::common::{Ran, have, run};

/// Boards so small that a check takes a moment.
const LIMITS: &str = "sides=1..9,cells=-99..99";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip whose one file claims to unpack to so many bytes.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("hp.py", WRONG.as_bytes())]);
    let directory = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
    bytes
}

fn download(files: &[(&str, &[u8])], gradebook: &str) -> Workdir {
    let workdir = Workdir::with("download.zip", zip(files));
    fs::write(workdir.folder.path().join("book.csv"), gradebook).unwrap();
    workdir
}

fn mark(workdir: &Workdir, flags: &str) -> Ran {
    workdir
        .check_with_fix(&Vec::from_iter(["--limits", LIMITS].into_iter().chain(flags.split(' '))))
}

fn read(workdir: &Workdir, name: &str) -> String {
    fs::read_to_string(workdir.folder.path().join(name)).unwrap()
}

/// The name and text of each report.
fn feedback(workdir: &Workdir) -> Vec<(String, String)> {
    let mut zip =
        ZipArchive::new(File::open(workdir.folder.path().join("back.zip")).unwrap()).unwrap();
    let count = zip.len();
    let report = |at| {
        let file = zip.by_index(at).unwrap();
        (file.name().unwrap().into_owned(), std::io::read_to_string(file).unwrap())
    };
    (0..count).map(report).collect()
}

#[test]
fn moodles_worksheet_gets_the_scores_and_nothing_else_changes() {
    if !have("python3") {
        return;
    }
    let (right, forward) = (example("right.py"), example("forward.py"));
    let one_slip = edited(&right, "max(1, min", "max(0, min");
    let two_slips = edited(&one_slip, "return need[0]", "return need[1]");
    let sheet = |grades: [&str; 7]| {
        let names = ["A", "\"Ж, \"\"李\"\"\"", "C", "D", "E", "F", "G"];
        let row = |at: usize| {
            format!("\"Participant 1{at}\",{},{},20.00,\"a\nb\"\r\n", names[at], grades[at])
        };
        "\u{feff}Identifier,\"Full name\",Grade,\"Maximum grade\",Feedback\r\n".to_owned()
            + &String::from_iter((0..7).map(row))
    };
    let workdir = download(
        &[
            ("A_10_assignsubmission_file/old.py", WRONG.as_bytes()),
            ("A_10_assignsubmission_file/new.py", right.as_bytes()),
            (
                "Ж 李_11_assignsubmission_file/code.zip",
                &zip(&[("src\\hp.py", one_slip.as_bytes())]),
            ),
            ("C_12_assignsubmission_file/hp.py", two_slips.as_bytes()),
            ("D_13_assignsubmission_file/hp.py", forward.as_bytes()),
            ("E_14_assignsubmission_file/essay.pdf", b""),
            ("F_99_assignsubmission_file/hp.py", right.as_bytes()),
        ],
        &sheet(["", "3.00", "", "", "", "7.00", ""]),
    );
    let flags = "--gradebook book.csv --grades up.csv --reports back.zip";
    assert!(mark(&workdir, flags).stderr.contains("out of 20, not 100: add --points 20"));
    let ran = mark(&workdir, &format!("{flags} --points 20"));
    assert_eq!(
        read(&workdir, "up.csv"),
        sheet(["20", "15", "10", "6.25", "", "7.00", ""]),
        "{ran:?}"
    );
    for list in [
        "best counts\n  A (10)\n\n",
        "yourself\n  E (14)\n\n",
        "replaces these\n  Ж, \"李\" (11): 3.00 in the gradebook, 15 here\n\n",
        "nothing\n  F (15)\n  G (16)\n\n",
        "gradebook\n  F (99)\n",
    ] {
        assert!(ran.stdout.contains(list), "{list}: {ran:?}");
    }
    let reports = feedback(&workdir);
    let (name, text) = reports.last().unwrap();
    assert_eq!(
        (reports.len(), &**name),
        (7, "Ж 李_11_assignsubmission_file/code.zip_src_hp.py.txt")
    );
    assert!(
        text.contains("One small change to line 8")
            && !text.contains("max(1, min")
            && !text.contains("--fix"),
        "{text}"
    );
}

#[test]
fn canvass_gradebook_is_filled_in_the_column_that_is_named() {
    if !have("python3") {
        return;
    }
    let slip = edited(&example("right.py"), "max(1, min", "max(0, min");
    let sheet = |grade| {
        format!(
            "Student;ID;Section;Week 1 (501);Week 2 (502);Current Score\n    Points Possible;;;5,00;10,00;(read only)\n\
             \"B, b\";102;1;4,00;{grade};80\nA;101;1;5,00;;100"
        )
    };
    let workdir = download(
        &[("b_LATE_102_7003_code.zip", &zip(&[("a/hp.py", slip.as_bytes())]))],
        &sheet(""),
    );
    let flags =
        ["--limits", LIMITS, "--points", "10", "--gradebook", "book.csv", "--grades", "up.csv"];
    assert!(
        workdir
            .check_with_fix(&flags)
            .stderr
            .contains("--column with 'Week 1 (501)' or 'Week 2 (502)'")
    );
    let ran = workdir.check_with_fix(
        &[&flags[..], &["--column", "Week 2", "--reports", "back.zip", "--fix"]].concat(),
    );
    assert_eq!(read(&workdir, "up.csv"), sheet("\"7,5\""), "{ran:?}");
    let [(name, text)] = &feedback(&workdir)[..] else { panic!("{ran:?}") };
    assert!(
        name == "b_LATE_102_7003_code.zip_a_hp.py.txt" && text.contains("max(1, min"),
        "{name} {text}"
    );
}

#[test]
fn an_excused_student_stays_excused_within_a_folder_that_is_named_like_a_student() {
    if !have("python3") {
        return;
    }
    let sheet = |grade| format!("Student,ID,T (1)\nA,101,{grade}\nB,102,EX\nC,103,N/A\n");
    let workdir = download(
        &[
            ("CS_103_2025_hw/a_101_7001_hp.py", WRONG.as_bytes()),
            ("CS_103_2025_hw/b_102_7002_hp.py", WRONG.as_bytes()),
        ],
        &sheet(""),
    );
    let ran = mark(&workdir, "--no-fix --gradebook book.csv --grades up.csv");
    assert_eq!(read(&workdir, "up.csv"), sheet("0"), "{ran:?}");
    assert!(
        ran.stdout.ends_with("as they are\n  B (102): EX in the gradebook, 0 here\n"),
        "{ran:?}"
    );
    assert!(ran.stderr.contains("up.csv, with the scores under 'T (1)'"), "{ran:?}");
}

#[test]
fn a_gradebook_that_cannot_be_filled_is_refused_before_any_check() {
    let german = "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in7,A,,\"100,00\"\n";
    for (sheet, flags, cause) in [
        ("", "", "it is empty"),
        ("name,mark\nA,1\n", "", "neither Moodle's"),
        (german, "", "--column with 'Bewertung' or 'Bestwertung'"),
        (german, " --column Name", "--column with"),
        (german, " --grades book.csv", "would replace an input"),
        (german, " --grades a.csv --csv a.csv", "a name of their own"),
        (german, " --column Bestwertung", "no maximum grade follows"),
        ("ID,Name,Grade,Scale\nParticipant 7,A,,\"Fail\nPass\"\n", "", "not on a scale"),
        ("Student,ID,T (1)\nA,7,\n", "", "named for a student in the gradebook"),
        // The download's 7 is the number of the group.
        ("ID,Name,Group,Grade,Max\nParticipant 7,A,Lab_1,,100\n", "", "Moodle's groups"),
        ("Student,ID,T (1)\nA,7\n", "", "row 2 ends before the grade"),
        ("Student,ID,T (1)\nA, a,7,\n", "", "row 2 has more fields"),
    ] {
        let workdir = download(&[("Lab 1_7_assignsubmission_file/a.py", b"")], sheet);
        let ran = mark(&workdir, &format!("--gradebook book.csv{flags}"));
        ran.assert_refused(cause);
    }
}

#[test]
fn a_bad_zip_costs_only_its_own_row_and_no_name_leads_outside() {
    let nested = (0..4).fold(zip(&[("a.txt", b"")]), |inner, _| zip(&[("z.zip", &inner)]));
    let several = zip(&[("a_101_7001_hp.py", b""), ("b_102_7002_hp.py", b"")]);
    let workdir = download(
        &[
            ("a.zip", &claiming(1 << 30)),
            ("b.zip", &claiming(3)),
            ("c.zip", b"no zip"),
            ("d.zip", &nested),
            ("e.zip", &zip(&[("../../out.pdf", b""), ("/root.pdf", b"")])),
            ("f.zip", &several),
        ],
        "",
    );
    let ran = mark(&workdir, "--json");
    assert_rows(
        &ran,
        &["a.zip", "b.zip", "c.zip", "d.zip", "e.zip", "f.zip"].map(|name| [name, "error"]),
    );
    for cause in [
        "more than 256 MB",
        "cannot read download.zip/b.zip",
        "nested more than 4",
        "out.pdf or root.pdf",
        "several students",
    ] {
        assert!(ran.stderr.replace('\\', "/").contains(cause), "{cause}: {ran:?}");
    }
    let deep = download(&[(&"a/".repeat(40), b"")], "");
    assert!(mark(&deep, "--json").stderr.contains("cannot read download.zip: folders are nested"));
}

#[test]
fn only_the_files_that_match_are_marked_and_they_keep_their_helpers() {
    if !have("python3") {
        return;
    }
    let user = "from steps import Solution as S\ndef calculateMinimumHP(d):\n    return S().calculateMinimumHP(d)\n";
    let workdir = class(&[
        ("a/src/solution.py", user),
        ("a/src/steps.py", &example("right.py")),
        ("a/starter/solution.py", WRONG),
        ("b/src/other.py", WRONG),
    ]);
    let ran = run(
        &mut workdir
            .command_line(&format!("check class --limits {LIMITS} --json --only src/solution.py")),
        "",
    );
    assert_rows(&ran, &[["a/src/solution.py", "accepted"], ["b/", "error"]]);
    assert!(
        ran.stderr.contains("no file matches --only")
            && ran.stdout.contains(r#""student":"a","score":100"#),
        "{ran:?}"
    );
}

#[cfg(unix)]
#[test]
fn rows_appear_as_they_finish_and_ctrl_c_writes_no_grades() {
    use std::io::{BufRead, BufReader};
    if !have("python3") {
        return;
    }
    let hanging = "import time\ndef calculateMinimumHP(d):\n    time.sleep(600)\n";
    let workdir =
        download(&[("a.py", example("right.py").as_bytes()), ("b.py", hanging.as_bytes())], "");
    let mut command =
        workdir.command_line("check download.zip --json --timeout 500 --csv marks.csv");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    run(std::process::Command::new("kill").args(["-TERM", &child.id().to_string()]), "").success();
    assert!(first.contains("accepted") && child.wait().unwrap().code() == Some(143), "{first}");
    assert!(!workdir.folder.path().join("marks.csv").exists());
    workdir.assert_tidy();
}
