//! What the pictures hold, and where.

mod common;

use common::{WALL, samples};
use minhp::{Board, Rules};
use minhp_draw::{Error, Explanation, Options, Show};
use roxmltree::{Document, Node};

type Point = (f64, f64);

fn svg(board: &Board<'_>, options: Options<'_>) -> String {
    Explanation::new(board, options).unwrap().svg().unwrap()
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split(|c: char| c.is_alphabetic() || "() ".contains(c));
    words.filter_map(|word| word.parse().ok()).collect()
}

/// Where a point of an element is on the page.
fn on_page(node: Node<'_, '_>, point: Point) -> Point {
    let shifts = node.ancestors().filter_map(|node| node.attribute("transform")).map(numbers);
    shifts.fold(point, |(x, y), shift| (x + shift[0], y + shift[1]))
}

/// The numbers in the cells of the board and then of the table, each with its middle.
fn entries(document: &Document<'_>) -> Vec<(String, Point)> {
    let length = |node: Node<'_, '_>, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let centred = document.descendants().filter(|node| node.attribute("text-anchor").is_some());
    let entry = |node: Node<'_, '_>| {
        let middle = (length(node, "x"), length(node, "y") - 0.35 * length(node, "font-size"));
        (node.text().unwrap().to_owned(), on_page(node, middle))
    };
    centred.filter(|&node| length(node, "font-size") > 18.0).map(entry).collect()
}

/// Each arrow in a table of needs, as the middle of its tail and its tip.
fn arrows(document: &Document<'_>) -> Vec<[Point; 2]> {
    let mut arrows = Vec::new();
    for node in document.descendants().filter(|node| node.attribute("stroke").is_none()) {
        for outline in node.attribute("d").unwrap_or_default().split('z').map(numbers) {
            if let [x0, y0, _, _, _, _, x, y, _, _, _, _, x6, y6] = outline[..] {
                arrows.push([(x0.midpoint(x6), y0.midpoint(y6)), (x, y)].map(|p| on_page(node, p)));
            }
        }
    }
    arrows
}

#[test]
fn the_table_has_every_need_and_an_arrow_to_each_chosen_neighbour() {
    let mut checked = 0;
    for sample in samples(150) {
        let (board, cols) = (&sample.board, sample.board.cols());
        let svg = svg(board, Options { show: Show::Needs, ..sample.options() });
        let document = Document::parse(&svg).unwrap();
        let needs = sample.rules.table(board).unwrap();
        let open: Vec<_> = (0..board.cells().len()).filter(|&i| board.cells()[i] != WALL).collect();
        let need = |index: usize| needs.need(index / cols, index % cols);

        let values = open.iter().map(|&index| board.cells()[index].to_string());
        let shown =
            open.iter().map(|&index| need(index).map_or("∞".into(), |need| need.to_string()));
        let entries = entries(&document);
        assert!(entries.iter().map(|entry| entry.0.clone()).eq(values.chain(shown)), "{svg}");

        let mut wanted = Vec::new();
        for &index in open.iter().filter(|&&index| need(index).is_some()) {
            let right = (index % cols + 1 < cols).then_some(index + 1);
            let below = Some(index + cols).filter(|&below| below < board.cells().len());
            let possible = right.into_iter().chain(below).filter(|&next| need(next).is_some());
            wanted.extend(possible.min_by_key(|&next| need(next)).map(|next| [index, next]));
        }
        let nearest = |(x, y): Point| {
            let distance = |at: Point| (at.0 - x).hypot(at.1 - y) as u32;
            let cells = open.iter().zip(&entries[open.len()..]);
            *cells.min_by_key(|(_, entry)| distance(entry.1)).unwrap().0
        };
        let mut arrows = arrows(&document);
        arrows.pop().expect("the key has an arrow");
        let mut drawn: Vec<_> = arrows.into_iter().map(|ends| ends.map(nearest)).collect();
        drawn.sort_unstable();
        assert_eq!(drawn, wanted, "{svg}");
        checked += wanted.len();
    }
    assert!(checked > 300);
}

#[test]
fn a_worksheet_tells_nothing_but_the_board() {
    // The boards have the same values in other places, so their answers and routes differ.
    let boards =
        [[[-5, -800], [40, -60]], [[-800, 40], [-60, -5]]].map(|b| Board::from_rows(b).unwrap());
    let blank = Options { show: Show::Blank, ..Options::default() };
    let [one, other] = boards.each_ref().map(|board| {
        let explanation = Explanation::new(board, blank).unwrap();
        [explanation.svg(), explanation.html()].map(|file| {
            let is_of_a_cell = |line: &&str| {
                line.contains("fill-opacity")
                    || board.cells().iter().any(|value| line.contains(&format!(">{value}<")))
            };
            file.unwrap().lines().filter(|line| !is_of_a_cell(line)).collect::<String>()
        })
    });
    assert_eq!(one, other);
    let values = entries(&Document::parse(&svg(&boards[0], blank)).unwrap());
    assert!(values.iter().map(|entry| &entry.0).eq(["-5", "-800", "40", "-60"]));
}

#[test]
fn a_table_too_large_to_read_is_refused() {
    for (rows, cols, fits) in [(50, 50, true), (51, 50, false), (1, 100, true), (101, 1, false)] {
        let board = Board::new(rows, cols, vec![0; rows * cols]).unwrap();
        for show in [Show::Needs, Show::Blank] {
            let drawn =
                Explanation::new(&board, Options { show, ..Options::default() }).unwrap().svg();
            assert_eq!(matches!(drawn, Err(Error::TooLargeForTable { .. })), !fits);
        }
    }
}

#[test]
fn too_little_health_shows_what_is_reached_and_where_routes_die() {
    let board = Board::from_rows([[-1, -2, -9], [-9, -9, 7], [7, 7, 7]]).unwrap();
    let svg = svg(&board, Options { start: Some(5), ..Options::default() });
    let document = Document::parse(&svg).unwrap();
    let entries = entries(&document);
    assert!(entries[9..].iter().map(|entry| &entry.0).eq(["4", "2"]));

    // The table's crosses are the last that are drawn.
    let (first, pitch) = (entries[9].1, entries[10].1.0 - entries[9].1.0);
    let is_alarm = |node: &Node<'_, '_>| node.attribute("stroke") == Some("#a3106f");
    let crosses = document.descendants().rfind(is_alarm).unwrap();
    let cell = |ends: &[f64]| {
        let (x, y) = on_page(crosses, (ends[0], ends[1]));
        (((y - first.1) / pitch).round() as usize, ((x - first.0) / pitch).round() as usize)
    };
    let cells: Vec<_> = numbers(crosses.attribute("d").unwrap()).chunks(8).map(cell).collect();
    assert_eq!(cells, [(0, 2), (1, 0), (1, 1)]);
}

#[test]
fn a_wall_s_value_changes_nothing() {
    for side in [5, 300] {
        let [low, high] = [i32::MIN, 7_000_000].map(|wall| {
            let cell = |index: i32| if index % 7 == 3 { wall } else { index % 5 - 3 };
            let board =
                Board::new(side, side, (0..).take(side * side).map(cell).collect()).unwrap();
            let options = Options { rules: Rules::new().wall(wall), ..Options::default() };
            let explanation = Explanation::new(&board, options).unwrap();
            [explanation.text(80), explanation.svg(), explanation.html()].map(Result::unwrap)
        });
        assert!(low == high && low[1].contains(">wall<"));
    }
}

/// Slide programs understand little else, and ids would clash within a page.
#[test]
fn the_light_look_is_plain_attributes() {
    let large = Board::new(70, 70, vec![-1; 4900]).unwrap();
    let small = samples(30).map(|sample| svg(&sample.board, sample.options()));
    for svg in small.chain([svg(&large, Options::default())]) {
        for node in Document::parse(&svg).unwrap().root_element().descendants().skip(1) {
            assert!(!node.has_attribute("id") && !node.has_attribute("class"));
            match node.tag_name().name() {
                "path" | "text" => assert!(node.has_attribute("fill")),
                "image" => assert!(node.has_attribute(("http://www.w3.org/1999/xlink", "href"))),
                "style" => {
                    let lines: Vec<_> = node.text().unwrap().trim().lines().collect();
                    let [media, rules @ .., "}"] = &lines[..] else { panic!("{lines:?}") };
                    assert!(media.contains("prefers-color-scheme: dark"));
                    assert!(rules.iter().all(|rule| rule.starts_with(".minhp-picture [")));
                }
                _ => {}
            }
        }
    }
}

#[cfg(feature = "png")]
#[test]
fn the_png_has_the_colours_and_the_numbers_where_the_svg_does() {
    let board = Board::from_rows([[0, -9, 9], [-1, 0, 0]]).unwrap();
    let options = Options { show: Show::Needs, ..Options::default() };
    let explanation = Explanation::new(&board, options).unwrap();
    let file = std::io::Cursor::new(explanation.png().unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let pixel =
        |(x, y): Point| &bytes[((2.0 * y) as usize * width + (2.0 * x) as usize) * 3..][..3];

    let entries = entries(&Document::parse(&explanation.svg().unwrap()).unwrap());
    assert_eq!(entries.len(), 12);
    for (text, (x, y)) in &entries {
        let around = (0..400).map(|i| (x - 10.0 + f64::from(i % 20), y - 10.0 + f64::from(i / 20)));
        assert!(around.filter(|&at| pixel(at) == [0x1b, 0x20, 0x29]).count() > 10, "{text}");
    }
    let beside = |index: usize| pixel((entries[index].1.0 - 30.0, entries[index].1.1 - 30.0));
    assert_eq!([beside(1), beside(2)], [[0xf0, 0x7c, 0x12], [0x35, 0x94, 0xe6]]);
}
