//! Where exceptions come from.

use crate::{Context, Location, Value};

impl Context<'_> {
    pub fn throw_location(self) -> Option<Location> {
        self.user_location()
    }
}

impl Value<'_> {
    pub fn error_location(&self) -> Option<Location> {
        None
    }
}
