//! What came of forcing a failing order in a real runtime.

use serde::{Deserialize, Serialize};

use crate::report::printable;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confirmation {
    pub confirmed: bool,
    /// Fails for real, and needs no everytick.
    pub confirm_command: Option<String>,
    /// What happened, as the rest of a sentence.
    pub confirm_note: String,
}

impl Confirmation {
    pub fn refused(why: String) -> Confirmation {
        Confirmation { confirmed: false, confirm_command: None, confirm_note: why }
    }

    pub fn lines(&self) -> Vec<String> {
        let verdict = format!(
            "{}: {}",
            if self.confirmed { "Confirmed" } else { "Not confirmed" },
            printable(&self.confirm_note)
        );
        [verdict].into_iter().chain(self.confirm_command.iter().map(|command| format!("    {command}"))).collect()
    }
}
