//! `minhp gen`, `validate` and `suite`.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{command, have, minhp, run};

fn generated(flags: &str) -> Vec<u8> {
    let ran = command(&["gen"]).args(flags.split(' ')).output().unwrap();
    assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    ran.stdout
}

/// FNV-1a, which unlike the standard hashers will never change.
fn fingerprint(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// These are promised for good. If this fails, the code must change back.
#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let pinned: [(&str, u32); 12] = [
        ("random", 0x6c14_1714),
        ("harsh", 0x6f09_612b),
        ("losses", 0x845b_9932),
        ("sparse", 0x2dcb_10bd),
        ("extremes", 0xc967_2994),
        ("swings", 0xd521_c931),
        ("trade-offs", 0xe049_4d01),
        ("corridor", 0xccf7_862c),
        ("maze", 0xb9d7_bcd1),
        ("lowest", 0xd748_1ca3),
        ("highest", 0x2e22_7cbb),
        ("exercise", 0xfb8b_8c06),
    ];
    for (shape, expected) in pinned {
        let sizes =
            ["--rows 9 --cols 14", "--rows 14 --cols 9 --min -70 --max 50", "--rows 6 --cols 6"];
        let bytes =
            sizes.map(|size| generated(&format!("{size} --cases 4 --seed 7 --shape {shape}")));
        assert_eq!(fingerprint(&bytes.concat()), expected, "{shape}");
        assert_eq!(minhp(&["validate"], &bytes[0]).status, Some(0));
    }
}

#[test]
fn a_picked_seed_is_reported_and_repeats_the_boards() {
    let first = minhp(&["gen", "--rows", "3", "--cols", "4"], "");
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(generated(&format!("--rows 3 --cols 4 --seed {seed}")), first.stdout.as_bytes());
}

#[test]
fn every_format_reads_back_as_the_same_boards() {
    for size in ["--rows 1 --cols 1", "--rows 1 --cols 7", "--rows 7 --cols 1", "--rows 5 --cols 6"]
    {
        let flags = format!("{size} --seed 3 --min -2147483648 --max 1000000000");
        let answer = |flags: &str| minhp(&["solve", "--route"], generated(flags)).success();
        for format in minhp::Format::ALL {
            assert_eq!(answer(&format!("{flags} --format {}", format.name())), answer(&flags));
        }
        let several = format!("{flags} --cases 3");
        assert_eq!(answer(&format!("{several} --format brackets")), answer(&several));
    }
}

#[test]
fn gen_refuses_what_it_cannot_write() {
    for (flags, cause) in [
        ("--rows 2 --cols 2 --cases 2 --format npy", "holds one board"),
        ("--rows 2 --cols 2 --cases 2 --format grid", "holds one board"),
        ("--rows 2 --cols 2 --cases 2 --format sized", "holds one board"),
        ("--rows 2 --cols 2 --min 3001", "--min (3001) is above --max (3000)"),
        ("--rows 0 --cols 2", "--rows"),
    ] {
        let ran = run(command(&["gen"]).args(flags.split(' ')), "");
        ran.assert_refused(cause);
    }
}

#[test]
fn gen_streams_and_ends_quietly_when_its_reader_leaves() {
    for shape in ["random", "corridor", "maze", "trade-offs"] {
        let side = "2147483648";
        let mut command =
            command(&["gen", "--rows", side, "--cols", side, "--seed", "1", "--shape", shape]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        let ran = child.wait_with_output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    }
}

#[test]
fn validate_names_the_place_and_the_cause() {
    for (text, fault) in [
        ("", "line 1, column 1: expected the number of boards, found the end of the file"),
        (
            "\u{feff}1\n1 1\n5\n",
            "line 1, column 1: expected the number of boards, found a byte-order mark",
        ),
        ("6\n", "line 1, column 1: the number of boards is 6, but the code360 limits allow 1 to 5"),
        ("1\r\n", "line 1, column 2: expected the end of the line, found a carriage return"),
        (
            "1 1 1\n5\n",
            "line 1, column 2: the line has too many values: the number of boards stands alone",
        ),
        ("1\n\n1 1\n5\n", "line 2, column 1: expected the number of rows, found a blank line"),
        ("1\n0 1\n", "line 2, column 1: the number of rows is 0"),
        ("1\n1 1001\n", "line 2, column 3: the number of columns is 1001"),
        ("1\n1\t1\n5\n", "line 2, column 2: expected a space, found a tab"),
        ("1\n1 2\n5  6\n", "line 3, column 3: expected a cell, found a space"),
        ("1\n1 2\n5 6 \n", "line 3, column 4: expected the end of the line, found a space"),
        (
            "1\n1 2\n5\n",
            "line 3, column 2: the line ends early: each row of this board has 2 cells",
        ),
        (
            "1\n1 1\n5 6\n",
            "line 3, column 2: the line has too many values: each row of this board has 1 cell",
        ),
        ("1\n1 1\n+5\n", "line 3, column 1: expected a cell, found a plus sign"),
        ("1\n1 1\n007\n", "line 3, column 1: a cell has a leading zero"),
        ("1\n1 1\n-0\n", "line 3, column 1: 0 takes no minus sign"),
        ("1\n1 1\n-\n", "line 3, column 2: expected a digit after the minus sign"),
        ("1\n1 1\n5.0\n", "line 3, column 2: expected the end of the line, found `.`"),
        (
            "1\n1 1\n-3001\n",
            "line 3, column 1: a cell is -3001, but the code360 limits allow -3000 to 3000",
        ),
        ("1\n1 1\n99999999999999999999999\n", "line 3, column 1: a cell is 999999999999999999..."),
        ("1\n1 1\n5", "line 3, column 2: the last line does not end in a newline"),
        (
            "1\n1 1\n5\n\n",
            "line 4, column 1: expected the end of the file after 1 board, found a blank line",
        ),
        ("2\n1 1\n5\n", "line 4, column 1: expected the number of rows, found the end of the file"),
    ] {
        let ran = minhp(&["validate"], text);
        assert_eq!(ran.status, Some(1), "{text:?}");
        assert!(ran.stderr.starts_with(&format!("error: standard input: {fault}")), "{ran:?}");
    }
}

#[test]
fn validate_follows_the_limits_and_the_kattis_convention() {
    let status =
        |flags: &[&str], text| minhp(&[&["validate"], flags].concat(), text).status.unwrap();
    let (wide, two) = ("1\n1 3\n-3000 0 3000\n", "2\n1 1\n0\n1 1\n0\n");
    assert_eq!([status(&[], wide), status(&[], two)], [0, 0]);
    assert_eq!([wide, two].map(|text| status(&["--limits", "leetcode"], text)), [1, 1]);
    let spoj = ["1\n2 2\n0 5\n5 0\n", "1\n2 2\n1 5\n5 0\n", "1\n2 2\n0 5\n5 1\n", "1\n1 2\n0 0\n"];
    assert_eq!(spoj.map(|text| status(&["--limits", "spoj"], text)), [0, 1, 1, 1]);
    let nowcoder = ["1 2\n5 -1000\n", "1 2\n5 -1001\n", "1\n1 2\n5 6\n"];
    assert_eq!(nowcoder.map(|text| status(&["--limits", "nowcoder"], text)), [0, 1, 1]);
    assert_eq!([status(&["--kattis"], wide), status(&["--kattis"], "1\n")], [42, 43]);
    assert_eq!([status(&["no-such-file"], ""), status(&["examples"], "")], [2, 2]);
}

#[test]
fn suite_writes_valid_pairs_with_right_answers() {
    for (limits, style, answers) in [
        ("code360", "kattis", "ans"),
        ("leetcode", "oj", "out"),
        ("spoj", "oj", "out"),
        ("nowcoder", "kattis", "ans"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path().join("new/tests");
        minhp(&["suite", dir.to_str().unwrap(), "--limits", limits, "--style", style], "")
            .success();
        let pairs = fs::read_dir(&dir).unwrap().count() / 2;
        assert!((20..=60).contains(&pairs), "{pairs} pairs");
        for number in 1..=pairs {
            let input = fs::read(dir.join(format!("{number:02}.in"))).unwrap();
            let expected = fs::read_to_string(dir.join(format!("{number:02}.{answers}"))).unwrap();
            minhp(&["validate", "--limits", limits], &input).success();
            assert_eq!(minhp(&["solve"], &input).success(), expected);
        }
    }
}

#[test]
fn suite_overwrites_nothing_and_then_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("07.ans");
    fs::write(&taken, "mine").unwrap();
    let ran = minhp(&["suite", folder.path().to_str().unwrap(), "--limits", "leetcode"], "");
    ran.assert_refused("07.ans exists");
    assert_eq!(fs::read_to_string(taken).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_file_and_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"ulimit -f 64; exec "$0" suite new/hp --style package --limits leetcode"#;
    let ran = run(crate::common::sh(script).current_dir(&folder), "");
    ran.assert_refused("cannot write new/hp/data");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

fn package(folder: &Path, flags: &[&str]) {
    minhp(&[&["suite", folder.to_str().unwrap(), "--style", "package"], flags].concat(), "")
        .success();
}

#[test]
fn a_seed_changes_the_secret_tests_and_not_the_samples() {
    let read = |seed| {
        let folder = tempfile::tempdir().unwrap();
        package(folder.path(), &["--limits", "leetcode", "--seed", seed]);
        ["sample/1.in", "secret/20.in"]
            .map(|file| fs::read(folder.path().join("data").join(file)).unwrap())
    };
    let [first, again, other] = ["5", "5", "6"].map(read);
    assert!(first == again && first[0] == other[0] && first[1] != other[1]);
}

#[test]
fn a_package_gives_domjudge_a_name_a_time_limit_and_a_statement() {
    let folder = tempfile::tempdir().unwrap();
    package(folder.path(), &["--limits", "leetcode"]);
    let read = |file| fs::read_to_string(folder.path().join(file)).unwrap();
    assert_eq!(read("domjudge-problem.ini"), "name = \"Minimum HP\"\ntimelimit = 5\n");
    assert!(read("problem.yaml").contains("\nname: Minimum HP\n"));
    let statement = read("problem.txt");
    assert!(statement.contains("(1 <= N, M <= 200)"), "{statement}");
    assert!(!statement.contains(['\\', '$', '{', '}', '@']), "{statement}");
    let (input, answer) = (read("data/sample/2.in"), read("data/sample/2.ans"));
    assert!(statement.ends_with(&format!("{input}\nSample output\n\n{answer}")), "{statement}");
}

#[test]
fn the_packages_validator_agrees_with_validate() {
    if !have("g++") {
        return;
    }
    for limits in ["spoj", "nowcoder"] {
        let folder = tempfile::tempdir().unwrap();
        package(folder.path(), &["--limits", limits]);
        let build = ["input_validators/validate.cpp", "-Wall", "-Werror", "-o", "validator"];
        run(Command::new("g++").args(build).current_dir(&folder), "").success();
        let count = if limits == "spoj" { "1\n" } else { "" };
        let valid = format!("{count}2 2\n0 -1000\n100 0\n");
        for at in 0..=valid.len() {
            let (before, after) = valid.split_at(at);
            let inserted = ["", "0", "1", "-", " ", "\n"].map(|new| [before, new, after].concat());
            let removed = [before, after.get(1..).unwrap_or("")].concat();
            for text in inserted.into_iter().chain([removed]) {
                let theirs = run(&mut Command::new(folder.path().join("validator")), &text);
                let ours = minhp(&["validate", "--kattis", "--limits", limits], &text);
                assert_eq!(theirs.status, ours.status, "{text:?}");
            }
        }
    }
}

/// A size above two columns of cells could also be the first row of a grid.
#[test]
fn a_board_with_no_count_before_it_reads_back_as_itself() {
    for (rows, cols) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2)] {
        for range in ["--min -3 --max -1", "--min 0 --max 0", "--min 1 --max 1", "--min 2 --max 2"]
        {
            let flags = format!("--rows {rows} --cols {cols} {range} --seed 1 --format");
            let solved =
                |format| minhp(&["--route"], generated(&format!("{flags} {format}"))).success();
            assert_eq!(solved("sized"), solved("brackets"), "{flags}");
        }
    }
}
