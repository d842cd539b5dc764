//! The display names that ICU's archive leaves out, from ICU4X's data: most languages, the regions of the world, and
//! variants. Linking that data whole would add the names in a hundred more languages to the binary.

use std::collections::BTreeMap;

use icu_locale::provider::names::{
    LocaleNamesLanguageMediumHeavyV1, LocaleNamesLanguageMediumLightV1, LocaleNamesLanguageMediumTinyV1,
    LocaleNamesRegionMediumLightV1, LocaleNamesRegionMediumTinyV1, LocaleNamesVariantMediumHeavyV1,
};
use icu_locale::{LanguageIdentifier, LocaleExpander};
use icu_provider::prelude::*;
use zerovec::VarZeroCow;

use crate::languages::has_data;

/// The countries that Chromium has given other names.
const RENAMED: [&str; 4] = ["FK", "HK", "MO", "PS"];

/// Unlike ICU4X's own provider, it can list what it has.
struct Provider;

const _: () = {
    use icu_locale_data::*;
    mod icu {
        pub use icu_locale as locale;
    }
    make_provider!(Provider);
    impl_locale_names_language_medium_tiny_v1!(Provider, ITER);
    impl_locale_names_language_medium_light_v1!(Provider, ITER);
    impl_locale_names_language_medium_heavy_v1!(Provider, ITER);
    impl_locale_names_region_medium_tiny_v1!(Provider, ITER);
    impl_locale_names_region_medium_light_v1!(Provider, ITER);
    impl_locale_names_variant_medium_heavy_v1!(Provider, ITER);
};

/// By the name of a bundle, lines of a code, a space and a name. A locale has only those that it does not inherit.
pub fn by_locale() -> Result<BTreeMap<String, String>, DataError> {
    let mut files = BTreeMap::new();
    add::<LocaleNamesLanguageMediumTinyV1>(&mut files)?;
    add::<LocaleNamesLanguageMediumLightV1>(&mut files)?;
    add::<LocaleNamesLanguageMediumHeavyV1>(&mut files)?;
    add::<LocaleNamesRegionMediumTinyV1>(&mut files)?;
    add::<LocaleNamesRegionMediumLightV1>(&mut files)?;
    add::<LocaleNamesVariantMediumHeavyV1>(&mut files)?;
    Ok(files)
}

fn add<Marker: DataMarker<DataStruct = VarZeroCow<'static, str>>>(
    files: &mut BTreeMap<String, String>,
) -> Result<(), DataError>
where
    Provider: IterableDataProvider<Marker>,
{
    for id in IterableDataProvider::<Marker>::iter_ids(&Provider)? {
        let (locale, code) = (bundle_name(id.locale.into_locale().id), id.marker_attributes.as_str());
        let is_in_bundles = code.bytes().all(|byte| byte.is_ascii_uppercase()) && !RENAMED.contains(&code);
        if has_data(&id.locale.to_string()) && !is_in_bundles {
            let name = DataProvider::<Marker>::load(
                &Provider,
                DataRequest { id: id.as_borrowed(), ..DataRequest::default() },
            )?;
            *files.entry(locale).or_default() += &format!("{code} {}\n", &**name.payload.get());
        }
    }
    Ok(())
}

/// Where a language has several scripts, the bundle of a region always names one.
fn bundle_name(mut locale: LanguageIdentifier) -> String {
    if locale.region.is_some() && matches!(locale.language.as_str(), "sr" | "zh") {
        LocaleExpander::new_common().maximize(&mut locale);
    }
    locale.to_string().replace('-', "_")
}
