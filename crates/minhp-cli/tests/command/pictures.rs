//! The files that `minhp explain -o` writes.

use std::fs;
use std::io::Cursor;
use std::process::Command;

use crate::common::{have, minhp, root};
use crate::samples::{judge_text, noisy};
use minhp::Board;
use roxmltree::Document;

fn draw(name: &str, args: &[&str], stdin: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let said = minhp(&[&["explain", "-o", path.to_str().unwrap()], args].concat(), stdin).success();
    assert!(said.ends_with(&format!("Wrote {}\n", path.display())), "{said}");
    fs::read(path).unwrap()
}

fn text_of(name: &str, board: &Board) -> String {
    String::from_utf8(draw(name, &[], &judge_text(board))).unwrap()
}

/// Each `text` element of an SVG, which must be well formed.
fn labels(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

/// The width, and the pixels row after row, which must be opaque.
fn pixels(png: Vec<u8>) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let rgb = |pixel: &[u8]| {
        assert!(pixel.get(3).is_none_or(|&alpha| alpha == u8::MAX));
        [pixel[0], pixel[1], pixel[2]]
    };
    (frame.width as usize, bytes.chunks(frame.color_type.samples()).map(rgb).collect())
}

/// Each figure in docs/, and the arguments of `explain` that make it.
const FIGURES: [(&str, &str); 7] = [
    ("route.svg", "examples/dungeon.txt"),
    ("needs.svg", "examples/sample-1.txt --show needs"),
    ("reach.svg", "examples/dungeon.txt --hp 7"),
    ("tried.svg", "examples/dungeon.txt --try DDDDRRRRRDDR"),
    ("cap.svg", "examples/keep.txt --wall -99 --cap 12"),
    ("worksheet.svg", "examples/exercise.txt --show blank"),
    ("answer-key.svg", "examples/exercise.txt --show needs"),
];

#[test]
fn the_figures_in_the_docs_are_current() {
    for (name, args) in FIGURES {
        let fresh = String::from_utf8(draw(name, &Vec::from_iter(args.split(' ')), "")).unwrap();
        let path = root().join("docs").join(name);
        if std::env::var_os("REDRAW").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        let kept = fs::read_to_string(path).unwrap();
        assert!(fresh.lines().eq(kept.lines()), "{name} differs: run this test with REDRAW=1");
    }
}

#[test]
fn a_picture_is_titled_with_the_name_and_not_the_path() {
    for name in ["a.svg", "a.html"] {
        let file = String::from_utf8(draw(name, &["examples/sample-1.txt"], "")).unwrap();
        assert!(file.contains(">sample-1.txt, board 1 of 2: 3") && !file.contains("examples"));
    }
}

#[test]
fn a_worksheet_keeps_the_answer_off_the_screen_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let with_file = ["explain", "--show", "blank", "-o", path.to_str().unwrap()];
    for args in [&with_file[..], &with_file[..3]] {
        let said = minhp(args, "[[-7000, -500], [-900, -77]]").success();
        assert!(!said.replace(with_file[4], "").contains("7578") && !said.contains("RD"), "{said}");
    }
}

/// Our PNG and another renderer's must agree, but for the shapes of the letters.
#[test]
fn librsvg_draws_what_the_png_shows() {
    if !have("rsvg-convert") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let (small, large) = (noisy(3, 3, -9..=9, 0), noisy(20, 240, -9..=-5, 0));
    for (board, args) in [(small, ["--show", "needs"]), (large, ["--wall", "0"])] {
        fs::write(&path, draw("a.svg", &args, &judge_text(&board))).unwrap();
        let (_, ours) = pixels(draw("a.png", &args, &judge_text(&board)));
        let drawn = Command::new("rsvg-convert").arg("--zoom=2").arg(&path).output().unwrap();
        let (_, theirs) = pixels(drawn.stdout);
        let is_near = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).all(|c| a[c].abs_diff(b[c]) < 40);
        let near = ours.iter().zip(&theirs).filter(is_near).count();
        assert_eq!(ours.len(), theirs.len());
        assert!(near * 100 > ours.len() * 94, "{near} of {} pixels agree", ours.len());
    }
}

#[test]
fn an_svg_has_the_values_a_legend_and_the_health() {
    let board = Board::from_rows([[-11, -300], [40, -17]]).unwrap();
    let labels = labels(&text_of("upper.SVG", &board));
    let wanted =
        ["Least starting health: 12", "-11", "-300", "40", "-17", "+300", "route", "41", "24"];
    for label in wanted.into_iter().chain(["bottleneck (0,\u{a0}0)"]) {
        assert!(labels.contains(&label.to_owned()), "{label} is not in {labels:?}");
    }
}

#[test]
fn values_show_wherever_they_fit() {
    for (side, value, fits) in [(30, -3000, true), (5, i32::MIN, true), (30, i32::MIN, false)] {
        let labels = labels(&text_of("a.svg", &noisy(side, side, value..=value, 0)));
        let count = labels.iter().filter(|label| **label == value.to_string()).count();
        // The legend has it too.
        assert_eq!(count, 1 + if fits { side * side } else { 0 });
    }
}

#[test]
fn odd_shapes_and_values_make_sound_pictures() {
    let boards = [
        noisy(1, 1, 0..=0, 0),
        noisy(1, 12, -9..=9, 1),
        noisy(70, 70, 0..=0, 2),
        noisy(1, 300_000, i32::MIN..=i32::MIN, 3),
        noisy(300_000, 1, i32::MIN..=i32::MAX, 4),
        noisy(3, 1001, -1..=1, 5),
    ];
    for board in boards {
        let svg = text_of("a.svg", &board);
        assert_eq!(labels(&svg)[0], format!("Least starting health: {}", board.min_health()));
        assert!(!svg.contains(" NaN") && !svg.contains("\"NaN") && svg.len() < 100_000);
        let (width, pixels) = pixels(draw("a.png", &[], &judge_text(&board)));
        assert!([width, pixels.len() / width].iter().all(|side| (100..4000).contains(side)));
    }
}

#[test]
fn a_million_cells_are_scaled_down_and_say_so() {
    let text = judge_text(&noisy(1000, 1000, -3000..=1000, 0));
    let [svg, png, html] = ["a.svg", "a.png", "a.html"].map(|name| draw(name, &[], &text));
    assert!([&svg, &png, &html].iter().all(|file| file.len() < 5_000_000));
    let labels = labels(str::from_utf8(&svg).unwrap());
    assert!(labels.iter().any(|label| label.contains("the mean of up to 4×4 cells")));
    let html = String::from_utf8(html).unwrap();
    assert!(html.contains("The player is left out") && !html.contains("<script"));
}

#[test]
fn a_page_is_small_and_fetches_nothing() {
    let html = text_of("a.html", &noisy(30, 30, i32::MIN..=0, 0));
    assert!(html.len() < 1_000_000 && html.contains("id=\"player\""));
    let html =
        html.replace("http://www.w3.org/2000/svg", "").replace("http://www.w3.org/1999/xlink", "");
    assert!(!html.contains("://") && !html.contains("src="));
}

#[test]
fn a_picture_and_a_verdict_go_together() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let args = ["explain", "examples/sample-1.txt", "--hp", "2", "-o", path.to_str().unwrap()];
    assert!(minhp(&args, "").success().contains("No: 2 falls short by 1."));
    assert!(path.is_file());
}

#[test]
fn a_failure_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.html");
    let (name, old) = (path.to_str().unwrap(), "1\n1 1\n-4\n");
    fs::write(&path, old).unwrap();

    assert_eq!(minhp(&["explain", "-o", name], "no board").status, Some(2));
    let ran = minhp(&["explain", name, "-o", name], "");
    ran.assert_refused("would replace an input");
    assert_eq!(fs::read_to_string(&path).unwrap(), old);

    let ran = minhp(&["explain", "-o", &format!("{name}/a.svg")], old);
    ran.assert_refused("cannot write");
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_in_an_svg() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("<script>&\"\u{1}\u{ffff}");
    fs::write(&path, "1\n1 1\n-4\n").unwrap();
    let svg = String::from_utf8(draw("a.svg", &[path.to_str().unwrap()], "")).unwrap();
    assert!(
        crate::samples::one_line(&labels(&svg).concat()).contains("<script>&\"\u{fffd}\u{fffd}")
    );
}
