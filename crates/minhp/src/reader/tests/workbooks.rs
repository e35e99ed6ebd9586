//! `.xlsx` and `.ods` files, built here from their XML.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is the XML of its rows.
fn xlsx(sheets: &[String]) -> Vec<u8> {
    let each = |item: fn(usize) -> String| (1..=sheets.len()).map(item).collect::<String>();
    let relationship = r#"<Relationship Id="r" Target="xl/workbook.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>"#;
    let names = each(|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#));
    let targets = each(|n| {
        format!(
            r#"<Relationship Id="r{n}" Target="worksheets/{n}.xml"
        Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>"#
        )
    });
    let mut parts = vec![
        ("_rels/.rels".to_owned(), format!("<Relationships>{relationship}</Relationships>")),
        ("xl/workbook.xml".to_owned(), format!("<workbook><sheets>{names}</sheets></workbook>")),
        (
            "xl/_rels/workbook.xml.rels".to_owned(),
            format!("<Relationships>{targets}</Relationships>"),
        ),
    ];
    for (rows, n) in sheets.iter().zip(1..) {
        parts.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    archive(&parts)
}

fn ods(sheets: &[String]) -> Vec<u8> {
    let tables = sheets
        .iter()
        .zip(1..)
        .map(|(rows, n)| format!(r#"<table:table table:name="S{n}">{rows}</table:table>"#));
    archive(&[
        ("mimetype".to_owned(), "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml".to_owned(), "<manifest:manifest></manifest:manifest>".to_owned()),
        ("content.xml".to_owned(), tables.collect()),
    ])
}

/// Both kinds of workbook, from sheets that are written as CSV. A cell that is `=` is a formula.
fn workbooks(sheets: &[&str]) -> [Vec<u8>; 2] {
    let written = |row: &str, cell: fn(&str) -> String| {
        let line = |line: &str| {
            format!("<{row}>{}</{row}>", line.split(',').map(cell).collect::<String>())
        };
        sheets.iter().map(|sheet| sheet.lines().map(line).collect()).collect::<Vec<String>>()
    };
    let for_xlsx = |cell: &str| match cell {
        "" => "<c/>".to_owned(),
        "=" => "<c><f>A1</f><v/></c>".to_owned(),
        "=0" => "<c><f>A1</f><v>0</v></c>".to_owned(),
        "=''" => r#"<c t="str"><f>""</f><v></v></c>"#.to_owned(),
        _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let for_ods = |cell: &str| match cell {
        "" => "<table:table-cell/>".to_owned(),
        "=" => r#"<table:table-cell table:formula="of:=[.A1]"/>"#.to_owned(),
        "=''" => {
            r#"<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>"#.to_owned()
        }
        _ if cell.parse::<f64>().is_ok() => {
            format!(r#"<table:table-cell office:value-type="float" office:value="{cell}"/>"#)
        }
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>"#
        ),
    };
    [xlsx(&written("row", for_xlsx)), ods(&written("table:table-row", for_ods))]
}

#[test]
fn each_sheet_with_cells_is_a_board() {
    let sheets = [
        "3,2\n-1,-2",
        "",
        "\n,My cave\n\n,a;[b],Input\n,-1,2.0\n\n,Good luck",
        ",a\nx,5\ny,(6)",
        "7,=''",
    ];
    for bytes in workbooks(&sheets) {
        assert_eq!(lists(bytes), ("[[3,2],[-1,-2]] [[-1,2]] [[5],[-6]] [[7]]".to_owned(), vec![]));
    }
}

#[test]
fn errors_name_the_sheet() {
    for bytes in workbooks(&["Read me", "0,1,2\n-4,5,-6"]) {
        assert!(lists(bytes).0.contains("sheet `S2`, cell A1: the first row counts"));
    }
    for (sheet, words) in [
        ("\n,é,b\n,1,2\n,3,4.5", "sheet `S1`, cell C4: `4.5` is not a whole number"),
        ("9,2,3\n4,,6", "cell B2: this cell is empty"),
        ("-1\n\n2", "cell A2: this cell is empty"),
        ("1,=\n2,=", "cell B1: its formula may never"),
        ("1,2\n3,a;b", "cell B2: `a;b` is not"),
        ("Read me", "no board"),
    ] {
        for bytes in workbooks(&[sheet]) {
            let read = lists(bytes).0;
            assert!(read.contains(words), "{read}");
        }
    }
}

#[test]
fn what_a_sheet_does_not_show_is_a_question() {
    let row = |attributes| format!("<row {attributes}><c><v>-1</v></c><c><v>2</v></c></row>");
    let cols = |first| {
        format!(r#"</sheetData><cols><col min="{first}" max="9" hidden="1"/></cols><sheetData>"#)
    };
    let cells = r#"<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="-1"/>"#;
    let ods_row = |visibility| {
        format!(r#"<table:table-row table:visibility="{visibility}">{cells}</table:table-row>"#)
    };
    let ods_cols = r#"<table:table-column/><table:table-column table:visibility="collapse"/>"#;
    let [uncalculated, _] = workbooks(&["-1,=0"]);
    for (bytes, words) in [
        (xlsx(&[row("") + &row(r#"hidden="1""#)]), Some("row 2 is hidden")),
        (xlsx(&[row("") + &cols(2)]), Some("column B is hidden")),
        (xlsx(&[row("") + &cols(3)]), None),
        (ods(&[ods_row("visible") + &ods_row("filter")]), Some("row 2 is hidden")),
        (ods(&[ods_cols.to_owned() + &ods_row("visible")]), Some("column B is hidden")),
        (uncalculated, Some("B1: its formula")),
    ] {
        let read = lists(bytes).0;
        assert!(read.contains(words.unwrap_or("[[-1,2]]")), "{read}");
    }
}

#[test]
fn empty_cells_and_words_can_be_walls() {
    for (word, sheet) in [("", "0,\n,-4"), ("#", "0,#\n#,-4")] {
        for bytes in workbooks(&[sheet]) {
            assert_eq!(lists_with(Reader::new().wall_word(word, 9), bytes).0, "[[0,9],[9,-4]]");
        }
    }
}

#[test]
fn a_small_file_cannot_claim_a_vast_workbook() {
    let repeated = |rows: u64, cols: u64, cell: &str| {
        ods(&[format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell
            table:number-columns-repeated="{cols}" {cell}</table:table-cell></table:table-row>"#
        )])
    };
    let number = r#"office:value-type="float" office:value="-1">"#;
    assert_eq!(lists(repeated(2, 3, number)).0, "[[-1,-1,-1],[-1,-1,-1]]");
    // A part's unpacked size stands 24 bytes into its entry in the archive's directory.
    let mut unpacks_far = xlsx(&[String::new()]);
    let entry = memchr::memmem::rfind(&unpacks_far, b"PK\x01\x02").unwrap();
    unpacks_far[entry + 24..][..4].copy_from_slice(&(129u32 << 20).to_le_bytes());
    for bytes in [
        repeated(1_000_000, 16_000, number),
        repeated(
            1000,
            1000,
            r#"office:value-type="string"><text:p><text:s text:c="30000"/></text:p>"#,
        ),
        xlsx(&[r#"<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>"#
            .to_owned()]),
        unpacks_far,
    ] {
        let error = read(bytes).unwrap_err();
        assert!(
            error.kind() == ReadErrorKind::BadSize && error.cause().contains("limit"),
            "{error}"
        );
    }
}
