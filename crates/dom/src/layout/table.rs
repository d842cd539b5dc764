//! A table is laid out as a grid of its cells. So spare width goes to all columns alike.

use std::rc::Rc;

use html5ever::{LocalName, local_name};
use taffy::{AlignContent, Dimension, Display, GridPlacement, LengthPercentage, Line, Size};

use super::BoxId;
use super::building::BoxBuilder;
use super::collapsed_borders::{Area, CollapsedBorders};
use crate::NodeId;
use crate::style::Computed;

/// A grid has no more lines than this. Cells beyond them share the last.
const MAX_TRACKS: usize = 9999;
const MAX_SPAN: usize = 1000;

impl<'a> BoxBuilder<'a> {
    pub(super) fn fill_table(&mut self, table: BoxId, element: NodeId, style: &Computed) {
        // For each column, the first row that no cell so far reaches into.
        let mut free_from: Vec<usize> = Vec::new();
        let mut cells = Vec::new();
        let (all_rows, mut areas) = (self.rows(element), Vec::new());
        for (row, owners) in all_rows.iter().enumerate() {
            let (mut column, row_style) = (0, &self.styles[&owners[0]].shown);
            let is_row = row_style.is("display", "table-row");
            let members = if is_row { self.shown_children(owners[0]) } else { vec![(owners[0], row_style)] };
            if is_row {
                let id = self.row_box(owners[0], row_style);
                self.taffy_mut(id).grid_row = placement(row, 1);
                owners[1..].iter().for_each(|&group| self.layout.fragment_boxes.entry(group).or_default().push(id));
                cells.push((id, false));
            }
            for (cell, cell_style) in members {
                column = (column..free_from.len()).find(|&each| free_from[each] <= row).unwrap_or(free_from.len());
                let (rows, columns) =
                    (self.span(cell, local_name!("rowspan")), self.span(cell, local_name!("colspan")));
                let end = (column + columns).min(MAX_TRACKS);
                free_from.resize(free_from.len().max(end), 0);
                free_from[column..end].iter_mut().for_each(|free| *free = (row + rows).max(*free));
                let id = self.element_box(cell, cell_style);
                let taffy = self.taffy_mut(id);
                (taffy.grid_row, taffy.grid_column) = (placement(row, rows), placement(column, columns));
                fit_cell(taffy, cell_style);
                cells.push((id, is_row));
                if !cell_style.is("display", "table-caption") {
                    areas.push((id, [row..all_rows.len().min(row + rows), column..end]));
                }
            }
        }
        // A row or a caption lies across the whole table.
        let width = free_from.len().max(1);
        for &(id, _) in cells.iter().filter(|(_, is_cell)| !is_cell) {
            self.taffy_mut(id).grid_column = placement(0, width);
        }
        self.adopt(table, cells.into_iter().map(|(id, _)| id).collect());

        let spacing = style.get("border-spacing").iter().map(|each| each.as_number().unwrap_or(0.0) as f32).cycle();
        let spacing: Vec<f32> =
            spacing.map(|each| each * f32::from(style.is("border-collapse", "separate"))).take(2).collect();
        let edge = |name, axis: usize| LengthPercentage::length(style.length(name, 0.0) + spacing[axis]);
        let taffy = self.taffy_mut(table);
        (taffy.display, taffy.item_is_table) = (Display::Grid, true);
        taffy.gap = Size { width: spacing[0], height: spacing[1] }.map(LengthPercentage::length);
        taffy.padding = taffy::Rect {
            top: edge("padding-top", 1),
            right: edge("padding-right", 0),
            bottom: edge("padding-bottom", 1),
            left: edge("padding-left", 0),
        };
        if style.is("border-collapse", "collapse") {
            self.collapse_borders(table, element, &all_rows, &areas);
        }
    }

    fn collapse_borders(&mut self, table: BoxId, element: NodeId, rows: &[Vec<NodeId>], cells: &[(BoxId, Area)]) {
        let style = &self.layout.boxes[table].style;
        let width = cells.iter().map(|(_, [_, columns])| columns.end).max().unwrap_or(0);
        let captions = rows.iter().take_while(|row| self.styles[&row[0]].shown.is("display", "table-caption")).count();
        let (whole, mut borders) = ([captions..rows.len(), 0..width], CollapsedBorders::new(style));
        borders.add(&whole, style);
        cells.iter().for_each(|(id, area)| borders.add(area, &self.layout.boxes[*id].style));
        // First the rows, then their groups.
        for level in 0..2 {
            let mut start = captions;
            for run in rows[captions..].chunk_by(|one, next| one.get(level) == next.get(level)) {
                if let Some(owner) = run[0].get(level) {
                    borders.add(&[start..start + run.len(), 0..width], &self.styles[owner].shown);
                }
                start += run.len();
            }
        }
        self.add_column_borders(&mut borders, element, &whole, 0);
        for (id, area) in cells.iter().chain([&(table, whole)]) {
            self.taffy_mut(*id).border = borders.of(area);
        }
        self.taffy_mut(table).padding = taffy::Rect::zero();
    }

    /// For the columns and column groups in `parent`, from the column `start`. Gives the column after them.
    fn add_column_borders(
        &self,
        borders: &mut CollapsedBorders,
        parent: NodeId,
        whole: &Area,
        mut start: usize,
    ) -> usize {
        let [rows, columns] = whole;
        let is_in_table = self.styles[&parent].shown.word("display").ends_with("table");
        for (part, style) in self.shown_children(parent) {
            let spanned = start + self.span(part, local_name!("span"));
            let (end, step) = match style.word("display") {
                "table-column" => (spanned, 1),
                "table-column-group" if is_in_table => {
                    let after = self.add_column_borders(borders, part, whole, start);
                    let end = if after > start { after } else { spanned };
                    (end, end - start)
                }
                _ => continue,
            };
            for first in (start..end.min(columns.end)).step_by(step) {
                borders.add(&[rows.clone(), first..columns.end.min(first + step)], style);
            }
            start = end;
        }
        start
    }

    /// An empty box behind the cells.
    fn row_box(&mut self, row: NodeId, style: &Rc<Computed>) -> BoxId {
        let id = self.empty_box(Some(row), style);
        let taffy = self.taffy_mut(id);
        fit_cell(taffy, style);
        (taffy.padding, taffy.border, taffy.margin) = (taffy::Rect::zero(), taffy::Rect::zero(), taffy::Rect::zero());
        id
    }

    /// Each row, followed by its group if it has one.
    fn rows(&self, table: NodeId) -> Vec<Vec<NodeId>> {
        let mut parts = self.shown_children(table);
        let order = ["table-caption", "table-header-group", "", "table-footer-group"];
        parts.sort_by_key(|(_, style)| order.iter().position(|kind| style.is("display", kind)).unwrap_or(2));
        let rows_of = |(part, style): (NodeId, &Rc<Computed>)| match style.word("display") {
            "table-column" | "table-column-group" => Vec::new(),
            kind if kind.ends_with("-group") => {
                self.shown_children(part).into_iter().map(|(row, _)| vec![row, part]).collect()
            }
            _ => vec![vec![part]],
        };
        parts.into_iter().flat_map(rows_of).collect()
    }

    fn shown_children(&self, parent: NodeId) -> Vec<(NodeId, &'a Rc<Computed>)> {
        let styled = self.tree.flat_children(parent).filter_map(|child| Some((child, &self.styles.get(&child)?.shown)));
        styled.filter(|(_, style)| !style.is("display", "none")).collect()
    }

    fn span(&self, cell: NodeId, attribute: LocalName) -> usize {
        let given = self.tree.element(cell).and_then(|element| element.attribute(&attribute)?.trim().parse().ok());
        given.unwrap_or(1).clamp(1, MAX_SPAN)
    }
}

fn placement(start: usize, span: usize) -> Line<GridPlacement> {
    let line = |index: usize| taffy::style_helpers::line(index as i16 + 1);
    Line { start: line(start.min(MAX_TRACKS - 1)), end: line((start + span).min(MAX_TRACKS)) }
}

/// A cell fills its track, so its own size is only a minimum.
fn fit_cell(taffy: &mut taffy::Style, style: &Computed) {
    let least = Size { width: style.length("width", 0.0), height: style.length("height", 0.0) };
    let at_least = |length: f32| {
        if length > 0.0 { taffy::LengthPercentageAuto::length(length) } else { taffy::LengthPercentageAuto::auto() }
    };
    (taffy.min_size, taffy.size) = (least.map(at_least), least.map(|_| Dimension::auto()));
    taffy.align_content = match style.word("vertical-align") {
        "middle" => AlignContent::CENTER,
        "bottom" => AlignContent::END,
        _ => taffy.align_content,
    };
}
