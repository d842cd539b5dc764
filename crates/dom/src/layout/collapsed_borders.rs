//! The borders that a table's cells share: <https://drafts.csswg.org/css-tables-3/#border-collapsing>

use std::ops::Range;

use rustc_hash::FxHashMap;
use taffy::{LengthPercentage, Rect};

use crate::style::Computed;

/// A hidden border wins over every other.
const HIDDEN: f32 = f32::INFINITY;

/// The rows and the columns that a part of a table covers.
pub(super) type Area = [Range<usize>; 2];

pub(super) struct CollapsedBorders {
    is_rtl: bool,
    /// The widest border on each edge, by its axis, its grid line and its track along that line.
    widths: FxHashMap<(usize, usize, usize), f32>,
}

impl CollapsedBorders {
    pub fn new(table: &Computed) -> CollapsedBorders {
        CollapsedBorders { is_rtl: table.is("direction", "rtl"), widths: FxHashMap::default() }
    }

    pub fn add(&mut self, area: &Area, style: &Computed) {
        let names = [
            ("border-top-style", "border-top-width"),
            ("border-right-style", "border-right-width"),
            ("border-bottom-style", "border-bottom-width"),
            ("border-left-style", "border-left-width"),
        ];
        for (edges, (kind, width)) in self.sides(area).into_iter().zip(names) {
            let width = if style.is(kind, "hidden") { HIDDEN } else { style.length(width, 0.0) };
            for edge in edges.take_while(|_| width > 0.0) {
                let widest = self.widths.entry(edge).or_default();
                *widest = widest.max(width);
            }
        }
    }

    /// A cell, and the table too, has half of the widest border along each of its sides.
    pub fn of(&self, area: &Area) -> Rect<LengthPercentage> {
        let [top, right, bottom, left] = self.sides(area).map(|edges| {
            let shown = edges.filter_map(|edge| self.widths.get(&edge).copied()).filter(|width| width.is_finite());
            LengthPercentage::length(shown.fold(0.0, f32::max) / 2.0)
        });
        Rect { top, right, bottom, left }
    }

    /// The edges at the top, right, bottom and left.
    fn sides(&self, area: &Area) -> [impl Iterator<Item = (usize, usize, usize)> + use<>; 4] {
        let [rows, columns] = area;
        let (left, right) = if self.is_rtl { (columns.end, columns.start) } else { (columns.start, columns.end) };
        [(0, rows.start), (1, right), (0, rows.end), (1, left)]
            .map(|(axis, line)| area[1 - axis].clone().map(move |track| (axis, line, track)))
    }
}
