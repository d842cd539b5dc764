//! Computed values in taffy's terms.

use std::str::FromStr;

use taffy::{
    CalcHandle, Dimension, Display, GridAutoTracks, GridTemplateArea, GridTemplateAreas, GridTemplateComponent,
    GridTemplateTracks, LengthPercentage, LengthPercentageAuto, Line, Point, Rect, Size, Style,
};

use crate::css::math::{MAX_LENGTH, is_anchored};
use crate::css::value::{Value, text_of};
use crate::style::Computed;

/// taffy keeps the low bits of a handle for itself.
const HANDLE_STEP: usize = 8;

pub(super) fn calculation(calculations: &[Value], handle: CalcHandle) -> &Value {
    &calculations[handle.ptr().addr() / HANDLE_STEP - 1]
}

struct StyleReader<'a> {
    style: &'a Computed,
    calculations: &'a mut Vec<Value>,
}

impl StyleReader<'_> {
    /// None for a keyword.
    fn length(&mut self, name: &str) -> Option<LengthPercentage> {
        let bounded = |number: f64| number.clamp(-MAX_LENGTH, MAX_LENGTH) as f32;
        Some(match self.style.first(name) {
            Value::Number(percent, "%") => LengthPercentage::percent(bounded(percent / 100.0)),
            Value::Number(pixels, _) => LengthPercentage::length(bounded(*pixels)),
            function @ Value::Function(..) if !is_anchored(function) => {
                self.calculations.push(function.clone());
                let address = std::ptr::without_provenance(self.calculations.len() * HANDLE_STEP);
                LengthPercentage::calc(CalcHandle::from_ptr(address))
            }
            _ => return None,
        })
    }

    fn or_zero(&mut self, name: &str) -> LengthPercentage {
        self.length(name).unwrap_or(LengthPercentage::length(0.0))
    }

    fn or_auto(&mut self, name: &str) -> LengthPercentageAuto {
        self.length(name).map_or(LengthPercentageAuto::auto(), Into::into)
    }

    fn dimension(&mut self, name: &str) -> Dimension {
        self.length(name).map(Into::into).or_else(|| self.parsed(name)).unwrap_or(Dimension::auto())
    }

    /// None for the initial value, which is taffy's default too.
    fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.style.has(name).then(|| text_of(self.style.get(name)).parse().ok())?
    }

    fn sides<T>(&mut self, [top, right, bottom, left]: [&str; 4], read: fn(&mut Self, &str) -> T) -> Rect<T> {
        Rect { top: read(self, top), right: read(self, right), bottom: read(self, bottom), left: read(self, left) }
    }

    fn size<T>(&mut self, [width, height]: [&str; 2], read: fn(&mut Self, &str) -> T) -> Size<T> {
        Size { width: read(self, width), height: read(self, height) }
    }
}

pub(super) fn convert(style: &Computed, calculations: &mut Vec<Value>) -> Style {
    let mut read = StyleReader { style, calculations };
    let default: Style = Style::DEFAULT;
    let display = match style.word("display") {
        "block" | "list-item" if !style.has("container-type") => Display::Block,
        "flex" | "inline-flex" => Display::Flex,
        "grid" | "inline-grid" => Display::Grid,
        _ => Display::FlowRoot,
    };
    let overflow = |name| match style.word(name) {
        "auto" => taffy::Overflow::Scroll,
        word => word.parse().unwrap_or_default(),
    };
    let ratio: Vec<f64> = style.get("aspect-ratio").iter().filter_map(Value::as_number).collect();
    let mut converted = Style {
        display,
        box_sizing: read.parsed("box-sizing").unwrap_or(taffy::BoxSizing::ContentBox),
        direction: read.parsed("direction").unwrap_or_default(),
        overflow: Point { x: overflow("overflow-x"), y: overflow("overflow-y") },
        contain: read.parsed("contain").unwrap_or(default.contain),
        float: read.parsed("float").unwrap_or_default(),
        clear: read.parsed("clear").unwrap_or_default(),
        position: read.parsed("position").unwrap_or(taffy::Position::Static),
        inset: read.sides(["top", "right", "bottom", "left"], StyleReader::or_auto),
        size: read.size(["width", "height"], StyleReader::dimension),
        min_size: read.size(["min-width", "min-height"], StyleReader::or_auto),
        max_size: read.size(["max-width", "max-height"], StyleReader::or_auto),
        aspect_ratio: ratio.first().zip(ratio.get(1)).map(|(a, b)| (a / b) as f32).filter(|each| each.is_normal()),
        margin: read.sides(["margin-top", "margin-right", "margin-bottom", "margin-left"], StyleReader::or_auto),
        padding: read.sides(["padding-top", "padding-right", "padding-bottom", "padding-left"], StyleReader::or_zero),
        border: read.sides(
            ["border-top-width", "border-right-width", "border-bottom-width", "border-left-width"],
            StyleReader::or_zero,
        ),
        align_items: read.parsed("align-items").unwrap_or(default.align_items),
        align_self: read.parsed("align-self"),
        justify_items: read.parsed("justify-items").unwrap_or(default.justify_items),
        justify_self: read.parsed("justify-self"),
        align_content: read.parsed("align-content").unwrap_or(default.align_content),
        justify_content: read.parsed("justify-content").unwrap_or(default.justify_content),
        gap: read.size(["column-gap", "row-gap"], StyleReader::or_zero),
        text_align: read.parsed("text-align").unwrap_or_default(),
        flex_direction: read.parsed("flex-direction").unwrap_or_default(),
        flex_wrap: read.parsed("flex-wrap").unwrap_or_default(),
        flex_basis: read.dimension("flex-basis"),
        flex_grow: style.length("flex-grow", 0.0),
        flex_shrink: style.length("flex-shrink", 0.0),
        ..default
    };
    let lines =
        |start, end| Line { start: read.parsed(start).unwrap_or_default(), end: read.parsed(end).unwrap_or_default() };
    converted.grid_row = lines("grid-row-start", "grid-row-end");
    converted.grid_column = lines("grid-column-start", "grid-column-end");
    if display == Display::Grid {
        add_tracks(&mut converted, &read);
    }
    converted
}

fn add_tracks(converted: &mut Style, read: &StyleReader<'_>) {
    let template = |name| {
        let parsed: GridTemplateTracks<String, GridTemplateComponent<String>> = read.parsed(name).unwrap_or_default();
        (parsed.tracks, parsed.line_names)
    };
    (converted.grid_template_rows, converted.grid_template_row_names) = template("grid-template-rows");
    (converted.grid_template_columns, converted.grid_template_column_names) = template("grid-template-columns");
    converted.grid_auto_rows = read.parsed::<GridAutoTracks>("grid-auto-rows").unwrap_or_default().0;
    converted.grid_auto_columns = read.parsed::<GridAutoTracks>("grid-auto-columns").unwrap_or_default().0;
    converted.grid_auto_flow = read.parsed("grid-auto-flow").unwrap_or_default();
    converted.grid_template_areas = areas(read.style.get("grid-template-areas"));
}

fn areas(rows: &[Value]) -> Option<GridTemplateAreas<String>> {
    let mut template = GridTemplateAreas { areas: Vec::new(), row_count: 0, column_count: 0 };
    for (row, names) in (1..u16::MAX).zip(rows) {
        let Value::Text(names) = names else { return None };
        for (column, name) in (1..u16::MAX).zip(names.split_whitespace()) {
            (template.row_count, template.column_count) = (row, column);
            let (row_end, column_end) = (row + 1, column + 1);
            match template.areas.iter_mut().find(|area: &&mut GridTemplateArea<String>| area.name == name) {
                Some(area) => (area.row_end, area.column_end) = (row_end, column_end),
                None if name.starts_with('.') => {}
                None => template.areas.push(GridTemplateArea {
                    name: name.into(),
                    row_start: row,
                    row_end,
                    column_start: column,
                    column_end,
                }),
            }
        }
    }
    Some(template)
}
