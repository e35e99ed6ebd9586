//! What calamine does not tell: hidden rows and columns, and which formulas were worked out.

use std::io::{BufReader, Cursor, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::{Position, damaged};
use crate::memory::{self, push};
use crate::read::error::Result;

pub(super) type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

#[derive(Default)]
pub(super) struct SheetSurvey {
    /// Counted from 0.
    pub hidden_rows: Vec<Range<u32>>,
    pub hidden_cols: Vec<Range<u32>>,
    /// Of an `.ods` file: the first formula with neither a value nor a text.
    pub formula_without_value: Option<Position>,
    /// Of an `.xlsx` file: whether its writer asks for every formula to be worked out on opening.
    pub awaits_calculation: bool,
}

/// Hands over each opening tag, and `None` for each closing one.
fn for_each_tag(
    part: impl Read,
    mut take: impl FnMut(Option<&BytesStart<'_>>) -> Result<()>,
) -> Result<()> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => take(Some(&tag))?,
            Event::End(_) => take(None)?,
            _ => {}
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
pub(super) fn of_xlsx(archive: &mut Archive<'_>) -> Result<Vec<SheetSurvey>> {
    let (mut ids, mut targets, mut awaits_calculation) = (Vec::new(), Vec::new(), true);
    for name in ["xl/workbook.xml", "xl/_rels/workbook.xml.rels"] {
        for_each_tag(archive.by_name(name).map_err(damaged)?, |tag| {
            let Some(tag) = tag else { return Ok(()) };
            match tag.local_name().as_ref() {
                "sheet" => push(&mut ids, attribute(tag, "id"))?,
                "Relationship" => {
                    push(&mut targets, (attribute(tag, "Id"), attribute(tag, "Target")))?
                }
                "calcPr" => awaits_calculation = is_set(tag, "fullCalcOnLoad"),
                _ => {}
            }
            Ok(())
        })?;
    }
    targets.sort_unstable();
    let mut sheets = memory::with_capacity(ids.len())?;
    for id in ids {
        let (mut sheet, mut row) =
            (SheetSurvey { awaits_calculation, ..SheetSurvey::default() }, 0u32);
        let target = targets
            .binary_search_by(|(known, _)| known.cmp(&id))
            .ok()
            .and_then(|at| targets[at].1.as_ref());
        let path = target
            .map(|target| target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned));
        if let Some(part) = path.and_then(|path| archive.by_name(&path).ok()) {
            for_each_tag(part, |tag| {
                let Some(tag) = tag else { return Ok(()) };
                match tag.local_name().as_ref() {
                    "row" => {
                        row = number(tag, "r").unwrap_or(row.saturating_add(1));
                        if is_set(tag, "hidden") {
                            push(&mut sheet.hidden_rows, row.saturating_sub(1)..row)?;
                        }
                    }
                    "col" if is_set(tag, "hidden") => {
                        let [first, last] = ["min", "max"].map(|end| number(tag, end).unwrap_or(0));
                        push(&mut sheet.hidden_cols, first.saturating_sub(1)..last)?;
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

/// One for each sheet of an `.ods` file, in their order.
pub(super) fn of_ods(archive: &mut Archive<'_>) -> Result<Vec<SheetSurvey>> {
    let mut sheets = Vec::<SheetSurvey>::new();
    // The rows, the columns and the cells of this row that the latest tag of each kind stands for.
    let [mut rows, mut cols, mut cells] = [0..0, 0..0, 0..0];
    let mut open_formula = None;
    for_each_tag(archive.by_name("content.xml").map_err(damaged)?, |tag| {
        let (formula, sheet) = (open_formula.take(), sheets.last_mut());
        let Some(tag) = tag else {
            sheet.into_iter().for_each(|sheet| {
                sheet.formula_without_value = sheet.formula_without_value.or(formula)
            });
            return Ok(());
        };
        let after = |last: &Range<u32>, repeats| {
            last.end..last.end.saturating_add(number(tag, repeats).unwrap_or(1))
        };
        let is_hidden =
            || attribute(tag, "visibility").is_some_and(|visibility| visibility != "visible");
        match (tag.local_name().as_ref(), sheet) {
            ("table", _) => {
                (rows, cols) = (0..0, 0..0);
                push(&mut sheets, SheetSurvey::default())?;
            }
            ("table-row", Some(sheet)) => {
                (rows, cells) = (after(&rows, "number-rows-repeated"), 0..0);
                if is_hidden() {
                    push(&mut sheet.hidden_rows, rows.clone())?;
                }
            }
            ("table-column", Some(sheet)) => {
                cols = after(&cols, "number-columns-repeated");
                if is_hidden() {
                    push(&mut sheet.hidden_cols, cols.clone())?;
                }
            }
            ("table-cell" | "covered-table-cell", _) => {
                cells = after(&cells, "number-columns-repeated");
                let lacks_value =
                    attribute(tag, "formula").is_some() && attribute(tag, "value-type").is_none();
                open_formula = lacks_value.then_some((rows.start, cells.start));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(sheets)
}
