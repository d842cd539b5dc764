//! The colours of an account.

use anstyle::{AnsiColor, Style};

/// The default has no colours, which is much faster than stripping them from a long account.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    pub(super) dim: Style,
    pub(super) bold: Style,
    pub(super) task: Style,
    pub(super) microtask: Style,
    pub(super) rendering: Style,
    pub(super) warning: Style,
    pub(super) error: Style,
}

impl Palette {
    pub const COLOURED: Palette = Palette {
        dim: Style::new().dimmed(),
        bold: Style::new().bold(),
        task: AnsiColor::Blue.on_default().bold(),
        microtask: AnsiColor::Magenta.on_default().bold(),
        rendering: AnsiColor::Green.on_default(),
        warning: AnsiColor::Yellow.on_default().bold(),
        error: AnsiColor::Red.on_default(),
    };
}
