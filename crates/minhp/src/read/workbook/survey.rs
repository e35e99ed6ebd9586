//! What calamine does not tell: hidden rows and columns, which formulas were worked out, and how far
//! the repeats of an `.ods` file would make it grow.

use std::io::{BufReader, Cursor, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::package::{BYTES_PER_TAG, ODS_PART, XLSX_PART, expect_memory};
use super::worksheet::{MAX_CELLS, Position, damaged, too_large};
use crate::read::Result;

/// What calamine keeps at most for a cell of an `.ods` file.
const BYTES_PER_CELL: u64 = 168;

type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

#[derive(Default)]
pub struct SheetSurvey {
    /// The rows and the columns, counted from 0.
    pub hidden: [Vec<Range<u32>>; 2],
    /// Of an `.ods` file: the first formula with neither a value nor a text, and how many rows and
    /// columns reach a cell that is not empty.
    pub formula_without_value: Option<Position>,
    used: [u64; 2],
    /// Of an `.xlsx` file: whether its writer asks for every formula to be worked out on opening.
    pub awaits_calculation: bool,
}

fn for_each_event(part: impl Read, mut take: impl FnMut(Event<'_>) -> Result<()>) -> Result<()> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => take(event)?,
        }
    }
}

/// By its name without any prefix.
fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found =
        tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name);
    found.map(|attribute| attribute.value.into_owned())
}

fn number(tag: &BytesStart<'_>, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    attribute(tag, name).is_some_and(|value| value == "1" || value == "true")
}

/// One for each sheet of an `.xlsx` file, in their order.
pub fn of_xlsx(archive: &mut Archive<'_>) -> Result<Vec<SheetSurvey>> {
    let (mut ids, mut targets, mut awaits_calculation) = (Vec::new(), Vec::new(), true);
    for name in [XLSX_PART, "xl/_rels/workbook.xml.rels"] {
        for_each_event(archive.by_name(name).map_err(damaged)?, |event| {
            let Event::Start(tag) = &event else { return Ok(()) };
            match tag.local_name().as_ref() {
                "sheet" => ids.push(attribute(tag, "id")),
                "Relationship" => targets.push((attribute(tag, "Id"), attribute(tag, "Target"))),
                "calcPr" => awaits_calculation = is_set(tag, "fullCalcOnLoad"),
                _ => {}
            }
            Ok(())
        })?;
    }
    targets.sort_unstable();
    let mut sheets = Vec::new();
    for id in ids {
        let (mut sheet, mut row) =
            (SheetSurvey { awaits_calculation, ..SheetSurvey::default() }, 0u32);
        let found = targets.binary_search_by(|(known, _)| known.cmp(&id)).ok();
        let target = found.and_then(|at| targets[at].1.as_ref());
        let path = target.map(|it| it.strip_prefix('/').map_or(format!("xl/{it}"), str::to_owned));
        if let Some(part) = path.and_then(|path| archive.by_name(&path).ok()) {
            for_each_event(part, |event| {
                let Event::Start(tag) = &event else { return Ok(()) };
                match tag.local_name().as_ref() {
                    "row" => {
                        row = number(tag, "r").unwrap_or(row.saturating_add(1));
                        if is_set(tag, "hidden") {
                            sheet.hidden[0].push(row.saturating_sub(1)..row);
                        }
                    }
                    "col" if is_set(tag, "hidden") => {
                        let [first, last] = ["min", "max"].map(|end| number(tag, end).unwrap_or(0));
                        sheet.hidden[1].push(first.saturating_sub(1)..last);
                    }
                    _ => {}
                }
                Ok(())
            })?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// One for each sheet of an `.ods` file, if there is memory for its cells beside the `needed` bytes.
pub fn of_ods(archive: &mut Archive<'_>, mut needed: u64) -> Result<Vec<SheetSurvey>> {
    let mut sheets = Vec::<SheetSurvey>::new();
    // The rows, the columns and the cells of this row that the latest tag of each kind stands for.
    let [mut rows, mut cols, mut cells] = [0..0, 0..0, 0..0];
    let (mut open_formula, mut copies) = (None, 0);
    for_each_event(archive.by_name(ODS_PART).map_err(damaged)?, |event| {
        let mut take_text = |len: u64, copies: u64| {
            needed = needed.saturating_add(len.saturating_mul(copies).saturating_mul(3))
        };
        let tag = match &event {
            Event::Start(tag) => tag,
            other => {
                if let (Event::End(_), Some(sheet)) = (other, sheets.last_mut()) {
                    sheet.formula_without_value = sheet.formula_without_value.or(open_formula);
                }
                let len = if let Event::Text(text) = other { text.len() as u64 } else { 1 };
                take_text(len, copies);
                return Ok(());
            }
        };
        let count =
            |name| attribute(tag, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX));
        let after = |last: &Range<u32>, repeats| last.end..last.end.saturating_add(count(repeats));
        let is_hidden =
            attribute(tag, "visibility").is_some_and(|visibility| visibility != "visible");
        open_formula = None;
        match (tag.local_name().as_ref(), sheets.last_mut()) {
            ("table", _) => {
                (rows, cols, copies) = (0..0, 0..0, 0);
                sheets.push(SheetSurvey::default());
            }
            ("table-row", Some(sheet)) => {
                (rows, cells) = (after(&rows, "number-rows-repeated"), 0..0);
                sheet.hidden[0].extend(is_hidden.then(|| rows.clone()));
                take_text(BYTES_PER_TAG / 3, 1);
            }
            ("table-column", Some(sheet)) => {
                cols = after(&cols, "number-columns-repeated");
                sheet.hidden[1].extend(is_hidden.then(|| cols.clone()));
            }
            ("table-cell" | "covered-table-cell", Some(sheet)) => {
                (cells, copies) = (after(&cells, "number-columns-repeated"), 0);
                if tag.contains("value") || tag.contains("formula") {
                    sheet.used = [rows.end.into(), sheet.used[1].max(cells.end.into())];
                    copies = cells.len() as u64 * rows.len() as u64;
                }
                if tag.contains("formula") || tag.contains("string") {
                    take_text(tag.len() as u64, copies);
                }
                let lacks_value =
                    attribute(tag, "formula").is_some() && attribute(tag, "value-type").is_none();
                open_formula = lacks_value.then_some((rows.start, cells.start));
            }
            ("s", _) => take_text(count("c").into(), copies),
            _ => {}
        }
        Ok(())
    })?;
    match sheets.iter().map(|sheet| sheet.used[0] * sheet.used[1]).fold(0, u64::saturating_add) {
        cells @ ..=MAX_CELLS => {
            expect_memory(needed.saturating_add(cells * BYTES_PER_CELL)).map(|()| sheets)
        }
        _ => Err(too_large()),
    }
}
