//! Rows, and the name that stands above each of their columns.

use crate::read::row::{Content, Entry, Labels, Line, Separator, edge_of};
use crate::read::text::range_in;

/// How the names were matched to the columns, from the least sure way to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Unnamed,
    /// There is one name too few, and nothing shows which is missing.
    Short,
    Counted,
    /// Each name ends above the end of its cells.
    Aligned,
}

pub struct Columns<'t> {
    pub fit: Fit,
    /// One for each column, and blank where it has none.
    pub names: Vec<Entry<'t>>,
    pub rows: Vec<Vec<Entry<'t>>>,
    /// Of the last columns, if they are aligned. All left of those is one column.
    edges: Vec<usize>,
}

impl<'t> Columns<'t> {
    pub fn unnamed(rows: &[&Line<'t>]) -> Self {
        let names = vec![Entry::BLANK; rows[0].entries.len()];
        let rows = rows.iter().map(|row| row.entries.clone()).collect();
        Self { fit: Fit::Unnamed, names, rows, edges: Vec::new() }
    }

    /// `None` if the line cannot be the header of these rows.
    pub fn under(header: &Line<'t>, rows: &[&Line<'t>], separator: Separator) -> Option<Self> {
        if separator == Separator::Spaces
            && let Some(aligned) = Self::aligned(header, rows)
        {
            return Some(aligned);
        }
        let (mut columns, names) = (Self::unnamed(rows), &header.entries);
        let lacking = columns.names.len().saturating_sub(names.len());
        let is_full = names.iter().all(|name| !name.text.is_empty());
        let is_quoted = names.iter().all(|name| name.is_quoted) && rows[0].entries[0].is_quoted;
        let worded = columns.worded_from(0);
        let (fit, start) = match lacking {
            0 if names.len() <= columns.names.len() + rows[0].padding => (Fit::Counted, 0),
            // Its last field is empty.
            1 if names.len() > 2 && header.padding == rows[0].padding + 1 => (Fit::Counted, 0),
            _ if lacking == 0 || !is_full => return None,
            _ if lacking == worded || lacking == 1 && is_quoted => (Fit::Counted, lacking),
            _ if lacking == 1 || lacking == worded + 1 => (Fit::Short, lacking),
            _ => return None,
        };
        let end = columns.names.len().min(start + names.len());
        columns.fit = fit;
        columns.names.splice(start..end, names.iter().copied());
        Some(columns)
    }

    fn aligned(header: &Line<'t>, rows: &[&Line<'t>]) -> Option<Self> {
        let line = header.text.trim_ascii_end();
        // The offset in the header of each of its characters.
        let offsets: Vec<_> = line.char_indices().map(|(at, _)| at).chain([line.len()]).collect();
        let part = |from: usize, to: usize| {
            Some(line[*offsets.get(from)?..*offsets.get(to)?].trim_ascii())
        };
        let is_space = |at: usize| part(at, at + 1).is_none_or(str::is_empty);
        let mut edges = edges_from_right(rows[0]);
        let ends_name = |&&edge: &&usize| !is_space(edge - 1) && is_space(edge);
        edges.truncate(edges.iter().take_while(ends_name).count());
        for row in rows {
            let shared = edges.iter().zip(edges_from_right(row)).take_while(|(a, b)| *a == b);
            edges.truncate(shared.count());
        }
        edges.first().filter(|&&edge| edge + 1 == offsets.len())?;
        edges.reverse();

        let halves =
            || rows.iter().map(|row| (row, row.entries.split_at(row.entries.len() - edges.len())));
        let label_edge = halves()
            .filter_map(|(row, (labels, _))| Some(edge_of(row.text, labels.last()?.text)))
            .max();
        let corner = part(0, label_edge.unwrap_or(0))?;
        let numbers =
            |labels: &[Entry<'_>]| labels.iter().filter(|it| it.is(Content::Number)).count();
        let is_label = |labels: &[Entry<'_>]| match corner {
            "" => numbers(labels) <= edges.len().max(2),
            _ => labels.last().is_some_and(|label| label.is(Content::Word)),
        };
        if !halves().all(|(_, (labels, _))| is_label(labels)) {
            return None;
        }
        let name = |text: &'t str| {
            let found = header.entries.binary_search_by_key(&text.as_ptr(), |it| it.text.as_ptr());
            let own = found.ok().map(|at| header.entries[at]).filter(|own| own.text == text);
            let content = if text.is_empty() { Content::Empty } else { Content::Word };
            own.unwrap_or(Entry { text, content, is_quoted: false })
        };
        let starts = [label_edge.unwrap_or(0)].into_iter().chain(edges.iter().copied());
        let names = starts.zip(&edges).map(|(from, &to)| part(from, to).unwrap_or_default());
        let names = label_edge.map(|_| corner).into_iter().chain(names).map(name).collect();
        let row = |(_, (labels, cells)): (_, (&[Entry<'t>], &[Entry<'t>]))| {
            let label = labels.iter().find(|label| label.is(Content::Word)).or(labels.last());
            let label = label_edge.map(|_| label.unwrap_or(&Entry::BLANK));
            label.into_iter().chain(cells).copied().collect()
        };
        Some(Self { fit: Fit::Aligned, names, rows: halves().map(row).collect(), edges })
    }

    pub fn column(&self, at: usize) -> impl Iterator<Item = &Entry<'t>> + Clone {
        self.rows.iter().map(move |row| row.get(at).unwrap_or(&Entry::BLANK))
    }

    /// The first columns that are empty all the way down.
    pub fn margin(&self) -> usize {
        let is_empty = |&at: &usize| {
            self.names[at].text.is_empty() && self.column(at).all(|entry| entry.is(Content::Empty))
        };
        (0..self.names.len() - 1).take_while(is_empty).count()
    }

    /// Past the margin, and the columns that the header leaves without a name.
    pub fn named_from(&self) -> usize {
        let is_unnamed =
            |name: &&Entry<'_>| name.text.is_empty() || name.text.starts_with("Unnamed: ");
        match self.names.iter().take_while(is_unnamed).count() {
            count if self.fit > Fit::Short && count < self.names.len() => count,
            _ => self.margin(),
        }
    }

    /// Past the columns from `start` on that hold words.
    pub fn worded_from(&self, start: usize) -> usize {
        let is_worded = |&at: &usize| {
            self.column(at).any(|entry| entry.is(Content::Word))
                && self.column(at).all(|entry| entry.is(Content::Word) || entry.is(Content::Empty))
        };
        start + (start..self.names.len() - 1).take_while(is_worded).count()
    }

    /// How any row is rid of its columns from the margin up to `first_cell`.
    pub fn labels(&self, first_cell: usize) -> Labels {
        match first_cell.checked_sub(self.names.len() - self.edges.len()) {
            Some(at) if first_cell > 0 && at < self.edges.len() => {
                Labels::Before(self.edges[at.saturating_sub(1)] + usize::from(at > 0))
            }
            _ => Labels::Fields(first_cell - self.margin()),
        }
    }
}

/// Where the cells of a row end. Only its label is taken to have other characters than ASCII.
fn edges_from_right(row: &Line<'_>) -> Vec<usize> {
    let surplus = row.text.len() - row.text.chars().count();
    let is_cell = |entry: &&Entry<'_>| !entry.is(Content::Word) && entry.text.is_ascii();
    let cells = row.entries.iter().rev().take_while(is_cell);
    cells.map(|cell| range_in(row.text, cell.text).end.saturating_sub(surplus).max(1)).collect()
}
