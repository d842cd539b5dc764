//! The patterns of units, such as `{0} km/h`.

use crate::{Resource, Resources, Result, Tree, Unsupported, Width, supplemental};

/// The simple units of ECMA-402, which are all that the bundles have.
pub fn units() -> Vec<&'static str> {
    let mut names: Vec<_> = kinds().flat_map(|(_, units)| units.entries()).map(|(name, _)| name).collect();
    names.retain(|name| !name.contains("-per-"));
    names.sort_unstable();
    names
}

/// `length`, `mass` and so on, each with its units.
fn kinds() -> impl Iterator<Item = (&'static str, Resource)> {
    let all = supplemental("unit/root", "unitsShort").into_iter().flat_map(Resource::entries);
    all.filter(|(kind, _)| *kind != "compound")
}

pub(super) struct Units {
    resources: Resources,
    table: &'static str,
}

impl Units {
    pub fn new(locale: &str, width: Width) -> Result<Self> {
        let table = match width {
            Width::Long => "units",
            Width::Short => "unitsShort",
            Width::Narrow => "unitsNarrow",
        };
        Ok(Self { resources: Resources::open(Tree::Unit, locale)?, table })
    }

    pub fn pattern(&self, unit: &str, category: &str) -> Result<String> {
        let pattern = self.simple(unit, category).or_else(|| self.quotient(unit, category));
        pattern.ok_or_else(|| {
            Unsupported::new(format!("The unit '{unit}'"), "use one of `Intl.supportedValuesOf('unit')`")
        })
    }

    fn form(&self, unit: &str, form: &str) -> Option<String> {
        let (kind, _) = kinds().find(|(_, units)| units.child(unit).is_some())?;
        self.resources.string(&format!("{}/{kind}/{unit}/{form}", self.table))
    }

    fn simple(&self, unit: &str, category: &str) -> Option<String> {
        self.form(unit, category).or_else(|| self.form(unit, "other"))
    }

    fn quotient(&self, unit: &str, category: &str) -> Option<String> {
        let (numerator, denominator) = unit.split_once("-per-")?;
        let per = self.form(denominator, "per").or_else(|| {
            let name = self.simple(denominator, "one")?.replace("{0}", "");
            Some(self.resources.string(&format!("{}/compound/per", self.table))?.replace("{1}", name.trim()))
        })?;
        Some(per.replace("{0}", &self.simple(numerator, category)?))
    }
}
