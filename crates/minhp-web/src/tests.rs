//! Requests as the page sends them.

use minhp::{Board, Move};
use minhp_check::Walk;
use minhp_check::models::{self, better};
use minhp_draw::{Explanation, Options};
use serde_json::{Value, json};

use crate::link;
use crate::request::respond;
use crate::trap::Trap;

const SQUARE: &str = "board=[[1,2],[3,4]]";

fn ask(request: Value, pasted: &[u8]) -> Value {
    respond(&[format!("{request}\n").as_bytes(), pasted].concat(), |_| unreachable!())
}

fn paste(text: &str, reading: &Value) -> Value {
    ask(json!({ "ask": "paste", "setup": SQUARE, "reading": reading }), text.as_bytes())
}

/// A setup in a reply, with its escapes undone.
fn plain(setup: &Value) -> String {
    let link = setup.as_str().unwrap_or_else(|| panic!("{setup} is no setup"));
    link.replace("%5B", "[").replace("%5D", "]").replace("%23", "#").replace("board=", "")
}

/// Never change or remove one of these: each is a link that someone may have kept.
#[test]
fn links_open_for_good() {
    let square = |last| vec![vec![Some(1), Some(-3)], vec![Some(0), last]];
    for (link, board, floor, cap, view) in [
        ("board=[[1,-3],[0,4]]", square(Some(4)), 1, None, None),
        ("board=%5B%5B1,-3%5D,%5B0,4%5D%5D", square(Some(4)), 1, None, None),
        ("board=%5b%5b1%2C-3%5d%2C%5b0%2C4%5d%5d", square(Some(4)), 1, None, None),
        ("board=%5B%5B1%2C+-3%5D%2C%0A%20%5B0%2C+%2B4%5D%5D", square(Some(4)), 1, None, None),
        ("board=[[1,-3],[0,%23]]", square(None), 1, None, None),
        ("board=[[1,-3],[0,#]]", square(None), 1, None, None),
        ("board=[[1,-3],[0,-2147483648]]", square(Some(i32::MIN)), 1, None, None),
        ("board=[1,-3]", vec![vec![Some(1), Some(-3)]], 1, None, None),
        ("board=[[1],[-3]]", vec![vec![Some(1)], vec![Some(-3)]], 1, None, None),
        ("board=[[%23]]", vec![vec![None]], 1, None, None),
        (
            "board=[[1,-3],[0,4]]&floor=0&cap=15&view=play",
            square(Some(4)),
            0,
            Some(15),
            Some("play"),
        ),
        ("cap=18446744073709551615&board=[[1,-3],[0,4]]", square(Some(4)), 1, Some(u64::MAX), None),
    ] {
        let opened = link::open(link).unwrap();
        let setup = opened.setup.unwrap();
        assert_eq!((setup.rows(), setup.floor, setup.cap), (board, floor, cap), "{link}");
        assert_eq!((opened.view, opened.notes.len()), (view, 0), "{link}");
        assert_eq!(link::open(&link::write(&setup)).unwrap().setup, Some(setup));
    }
}

#[test]
fn a_link_is_written_one_way() {
    let setup = link::open("board=[[1, -3], [%23, 4]]&cap=9&floor=2").unwrap().setup.unwrap();
    assert_eq!(link::write(&setup), "board=%5B%5B1,-3%5D,%5B%23,4%5D%5D&floor=2&cap=9");
}

#[test]
fn a_doubtful_link_is_refused_or_noted() {
    for (link, words) in [
        ("cap=3", "no `board=`"),
        ("view=play", "no `board=`"),
        ("view=code&cap=3", "no `board=`"),
        ("board=[[1,2],[3", "not a whole list"),
        ("board=[[1,2],[3,4]", "not a whole list"),
        ("board=[[1,2][3,4]]", "No comma comes before `[3,4]`"),
        ("board=[[1,2],[3]]", "row"),
        ("board=[[1,2],3]", "not a whole list"),
        ("board=[[1 2]]", "`1 2` is no cell"),
        ("board=[[1,,2]]", "`` is no cell"),
        ("board=[]", "is no cell"),
        ("board=[[2147483648]]", "is no cell"),
        ("board=[[1]]&board=[[2]]", "twice"),
        ("board=[[[1]],[[2]]]", "is no cell"),
        ("board=[[1]]&cap=-1", "The cap must be a whole number"),
        ("board=[[1]]&floor=4294967296", "at most 4294967295"),
        ("board=[[1]]&floor=3&cap=2", "below the floor"),
    ] {
        let message = link::open(link).err().unwrap().message;
        assert!(message.contains(words), "{link}: {message}");
    }
    assert!(link::open("board=[[1]]&cpa=3").unwrap().notes[0].message.contains("`cpa`"));
}

#[test]
fn a_link_outlives_the_sentence_around_it() {
    for (end, view, cap) in [
        ("", None, None),
        ("&cap=15", None, Some(15)),
        ("&view=play", Some("play"), None),
        ("&view=Fill", Some("fill"), None),
        ("&view=pla", Some("play"), None),
        ("&view=playThanks", Some("play"), None),
    ] {
        for stop in ["", ".", ").", ",", "!", "%22", "%3E"] {
            let opened = link::open(&format!("{SQUARE}{end}{stop}")).unwrap();
            assert_eq!(
                (opened.view, opened.setup.unwrap().cap, opened.notes.len()),
                (view, cap, 0)
            );
        }
    }
    let unknown = link::open("board=[1]&view=chess").unwrap();
    assert!(unknown.view.is_none() && unknown.notes[0].message.contains("`view=chess`"));
    let code = link::open("view=code").unwrap();
    assert_eq!((code.view, code.setup), (Some("code"), None));
}

#[test]
fn edits_change_what_they_name() {
    let edit = |setup, edit| ask(json!({ "ask": "edit", "setup": setup, "edit": edit }), b"");
    for (kind, text, edited) in [
        ("write", " −7 ", "[[1,-7],[3,4]]"),
        ("write", "#", "[[1,#],[3,4]]"),
        ("addRow", "", "[[1,2],[0,0],[3,4]]"),
        ("addColumn", "", "[[1,2,0],[3,4,0]]"),
        ("removeRow", "", "[[3,4]]"),
        ("removeColumn", "", "[[1],[3]]"),
    ] {
        let reply = edit(SQUARE, json!({ "kind": kind, "cell": [0, 1], "text": text }));
        assert_eq!(plain(&reply["ok"]), edited);
    }
    for (limit, text, rules) in
        [("floor", "", "&cap=9"), ("cap", "", "&floor=2"), ("cap", "8", "&floor=2&cap=8")]
    {
        let reply = edit("board=[1]&floor=2&cap=9", json!({ "kind": "limits", limit: text }));
        assert_eq!(plain(&reply["ok"]), format!("[[1]]{rules}"));
    }

    let longest = format!("board=[{}0]", "0,".repeat(99));
    for (setup, kind, cell, text, words) in [
        (SQUARE, "write", [0, 0], "1.5", "whole number"),
        (SQUARE, "write", [2, 0], "1", "no cell (2, 0)"),
        ("board=[[1,2]]", "removeRow", [0, 0], "", "at least one row"),
        ("board=[[1],[2]]", "removeColumn", [0, 0], "", "at least one row"),
        (&longest, "addColumn", [0, 0], "", "100 a side"),
    ] {
        let reply = edit(setup, json!({ "kind": kind, "cell": cell, "text": text }));
        assert!(reply["problem"]["message"].as_str().unwrap().contains(words), "{reply}");
    }
}

#[test]
fn a_paste_gives_the_board_that_is_picked_under_the_rules_before() {
    let request = json!({ "ask": "paste", "setup": "board=[1]&cap=9", "reading": { "pick": 1 } });
    let pasted = &ask(request, b"2\n1 1\n5\n2 2\n1 #\n-3 4\n")["ok"];
    assert_eq!(
        (plain(&pasted["setup"]).as_str(), &pasted["count"]),
        ("[[1,#],[-3,4]]&cap=9", &json!(2))
    );
    assert_eq!(pasted["notes"][0]["message"], "Your cap of 9 still holds.");
}

#[test]
fn words_after_the_walls_mark_make_it_a_comment() {
    assert_eq!(
        plain(&paste("# the cellar\n1 -2\n3 -4", &json!({}))["ok"]["setup"]),
        "[[1,-2],[3,-4]]"
    );
    assert_eq!(plain(&paste("# -2\n3 -4", &json!({}))["ok"]["setup"]), "[[#,-2],[3,-4]]");
}

#[test]
fn a_npy_file_is_read_though_no_word_can_mark_its_walls() {
    let header = b"{'descr': '<i4', 'fortran_order': False, 'shape': (1, 2), }";
    let start = [&b"\x93NUMPY\x01\0"[..], &[header.len() as u8, 0], header].concat();
    let request = json!({ "ask": "paste", "setup": SQUARE, "reading": {} });
    let drop = |cells: [i32; 2]| {
        ask(request.clone(), &[&start[..], cells.map(i32::to_le_bytes).as_flattened()].concat())
    };
    assert_eq!(plain(&drop([5, -7])["ok"]["setup"]), "[[5,-7]]");
}

#[test]
fn no_number_is_taken_for_a_wall() {
    let board = "[[-2147483648,-2147483647,#],[-2147480713,-2147483648,0]]";
    let pasted = &paste(board, &json!({}))["ok"]["setup"];
    assert_eq!(plain(pasted), board);
    let edit = json!({ "kind": "write", "cell": [1, 2], "text": "-2147483646" });
    let edited = &ask(json!({ "ask": "edit", "setup": pasted, "edit": edit }), b"")["ok"];
    assert_eq!(plain(edited), board.replace(",0]", ",-2147483646]"));
    let solved = &ask(json!({ "ask": "solve", "setup": pasted }), b"")["ok"];
    assert_eq!(solved["headline"], "Least starting health: 6442448010");
}

#[test]
fn a_refused_paste_has_its_place() {
    let excerpt = &paste("1 -2 3\n-4 five -6", &json!({}))["problem"]["excerpt"];
    assert_eq!(*excerpt, json!({ "line": 2, "column": 4, "parts": ["-4 ", "five", " -6"] }));
}

#[test]
fn each_remedy_gives_the_other_reading() {
    for (text, label, board) in [
        ("2 2\n-1 -2\n-3 -4", "Read it as cells alone", "[[2,2],[-1,-2],[-3,-4]]"),
        ("1,-2\nX,4", "Read X as a wall: 2×2", "[[1,-2],[#,4]]"),
        ("1,,3\n4,5,6", "Read an empty cell as a wall: 2×3", "[[1,#,3],[4,5,6]]"),
        ("0,1,2\n-5,6,-7\n8,-9,3", "Read the first row as a header: 2×3", "[[-5,6,-7],[8,-9,3]]"),
        ("NODATA_value -9999\n7 -9999 3", "Read -9999 as a wall: 1×3", "[[7,#,3]]"),
    ] {
        let reply = paste(text, &json!({}));
        let report = reply.get("problem").unwrap_or(&reply["ok"]["notes"][0]);
        assert_eq!(report["remedies"][0]["label"], label, "{reply}");
        assert_eq!(plain(&paste(text, &report["remedies"][0]["reading"])["ok"]["setup"]), board);
    }
}

#[test]
fn a_trap_is_fresh_and_its_route_needs_the_answer_that_the_method_gives() {
    let forward: fn(&Board<'_>) -> i64 = |board| {
        let rule = |up: Walk, left: Walk, c| better(up.enter(c), left.enter(c), |walk| walk.low);
        models::forward(board, rule).need()
    };
    let greedy = |board: &Board<'_>| models::greedy(board, Move::Right);
    for (trap, method) in [(Trap::Forward, forward), (Trap::Greedy, greedy)] {
        let sets: Vec<_> = (0..20).map(|seed| json!(trap.generate(seed))).collect();
        for set in &sets {
            let board = link::open(set["setup"].as_str().unwrap()).unwrap().setup.unwrap().board;
            let (detour, answer) = (trap.detour(&board).unwrap(), method(&board) as u64);
            assert!(set["notes"].to_string().contains(&format!(" gives {answer} here")));
            let letters: String = detour.moves.iter().map(Move::to_string).collect();
            let tried = Options { tried: Some(&letters), ..Options::default() };
            let headline = Explanation::new(&board, tried).unwrap().headline();
            assert_eq!(headline, format!("This route needs {answer}"));
            assert!(detour.need == answer && answer > board.min_health());
            assert_eq!(sets.iter().filter(|other| *other == set).count(), 1);
        }
    }
}

#[test]
fn a_detour_says_where_the_method_goes_wrong() {
    for (board, trap, words) in [
        (
            "[[1,-3,3],[0,-2,0],[-3,-3,-3]]",
            "forward",
            "meet at (1, 2). So far one has needed 2 and the other 3, so the forward table keeps \
             the first. But from the same start the second gets there with 2 more health",
        ),
        (
            "[[0,-1,1],[0,-2,-1]]",
            "greedy",
            "prefers 0 to -1. But the kinder cell leads only to \
          worse ones: its need is 4, and the other's only 2.",
        ),
        ("[[1,2],[3,4]]", "greedy", "does not fool"),
        ("[[0,-1,1],[0,-2,-1]]&cap=9", "greedy", "does not fool"),
    ] {
        let request = json!({ "ask": "detour", "setup": format!("board={board}"), "trap": trap });
        let reply = ask(request, b"").to_string();
        assert!(reply.contains(words), "{reply}");
    }
}

#[test]
fn why_backwards_tells_what_the_forward_table_really_does() {
    let setup = "board=[[1,-3,3],[0,-2,0],[-3,-3,-3]]";
    let detour = &ask(json!({ "ask": "detour", "setup": setup, "trap": "forward" }), b"")["ok"];
    let about = &ask(json!({ "ask": "record", "setup": "board=[[0]]" }), b"")["ok"]["about"];
    let best = &ask(json!({ "ask": "solve", "setup": setup }), b"")["ok"]["small"]["board"];
    let least = link::open(setup).unwrap().setup.unwrap().board.min_health();
    let title = &json!(format!("The best route needs {least}"));
    for part in [&detour["title"], &detour["wrong"]["svg"], &detour["reason"], title, &best["svg"]]
    {
        assert!(about.as_str().unwrap().contains(part.as_str().unwrap()), "{part}");
    }
}

#[test]
fn a_large_board_has_its_answer_and_a_figure_alone() {
    let setup = format!("board=[{}-1]", "-1,".repeat(100));
    let solved = &ask(json!({ "ask": "solve", "setup": setup }), b"")["ok"];
    assert_eq!(solved["headline"], "Least starting health: 102");
    assert!(solved["small"].is_null() && solved["large"]["figure"].is_string());
    let refusal = &ask(json!({ "ask": "record", "setup": setup }), b"")["problem"]["message"];
    assert_eq!(*refusal, solved["large"]["why"]);
}

#[test]
fn the_views_that_hide_the_answer_are_never_sent_it() {
    let setup = "board=[[-4000,-321],[-5000,0]]";
    for (request, is_hidden) in [
        (json!({ "ask": "board", "setup": setup }), true),
        (json!({ "ask": "play", "setup": setup, "start": "9000", "moves": "R" }), true),
        (json!({ "ask": "table", "setup": setup, "known": [[1, 1], [0, 1]] }), true),
        (json!({ "ask": "picture", "setup": setup, "blank": true }), true),
        (json!({ "ask": "play", "setup": setup, "start": "9000", "moves": "RD" }), false),
        (
            json!({ "ask": "table", "setup": setup, "known": [[1, 1], [0, 1], [1, 0], [0, 0]] }),
            false,
        ),
    ] {
        let reply = ask(request.clone(), b"");
        assert!(
            !reply["ok"].is_null() && reply.to_string().contains("4322") != is_hidden,
            "{request}"
        );
    }
}
