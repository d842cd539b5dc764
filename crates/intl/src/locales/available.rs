//! The locales that Node has. Negotiation must choose as it does, even where the choice is then refused for want of data.

use crate::{Resource, supplemental};

const LANGUAGES: &str = "af agq ak am ar ars as asa ast az ba bas be bem bez bg bgc bho blo bm bn bo br brx bs bua ca \
    ccp ce ceb cgg chr ckb cs csw cv cy da dav de dje doi dsb dua dyo dz ebu ee el en eo es et eu ewo fa ff fi fil fo fr \
    fur fy ga gaa gd gl gsw gu guz gv ha haw he hi hr hsb hu hy ia id ie ig ii is it ja jgo jmc jv ka kab kam kde kea \
    kgp khq ki kk kkj kl kln km kn ko kok ks ksb ksf ksh ku kw kxv ky lag lb lg lij lkt lmo ln lo lrc lt lu luo luy lv \
    mai mas mer mfe mg mgh mgo mi mk ml mn mni mr ms mt mua my mzn naq nb nd nds ne nl nmg nn nnh no nqo nso nus nyn oc \
    om or os pa pcm pl pms prg ps pt qu raj rm rn ro rof ru rw rwk sa sah saq sat sbp sc scn sd se seh ses sg shi shn \
    si sk sl smn sn so sq sr st su sv sw syr szl ta te teo tg th ti tk tn to tok tr tt twq tyv tzm ug uk ur uz vai vec \
    vi vmw vun wae wo xh xnr xog yav yi yo yrl yue za zgh zh zu";

const COLLATOR_LANGUAGES: &str = "af am ar as az be bg blo bn bo br bs ca ceb chr cs cy da de dsb dz ee el en eo es et \
    fa ff fi fil fo fr fy ga gl gu ha haw he hi hr hsb hu hy id ig is it ja ka kk kl km kn ko kok ku ky lb lij lkt ln lo \
    lt lv mk ml mn mr ms mt my nb ne nl nn no nso om or pa pl ps pt ro ru sa se si sk sl smn sq sr st sv sw ta te th tk \
    tn to tr ug uk ur uz vi wae wo xh yi yo zh zu";

const WITHOUT_NUMBERS: &str = "lag lkt mgo za";

const WITHOUT_LISTS: &str = "agq ars asa bas bem bez bgc bho bm bo bua ce cgg ckb dav dje dua dyo ebu ewo guz gv haw jmc \
    kab kam kde khq ki kkj kl kln ksb ksf kw lag lg lij lkt lmo ln lrc lu luo luy mas mer mfe mg mgh mgo mua mzn naq nd \
    nds nmg nnh nqo nso nus nyn oc om pms prg raj rn rof rw rwk saq sat sbp seh ses sg shi smn sn st szl teo tn tok twq \
    tyv tzm vai vmw vun xog yav za zgh";

/// Classes of `Intl` that have the same locales.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Service {
    Collator,
    PluralRules,
    Numbers,
    Lists,
    /// `DateTimeFormat`, `RelativeTimeFormat` and `DisplayNames`.
    Names,
    Others,
}

impl Service {
    pub fn of_class(name: &str) -> Self {
        match name {
            "Collator" => Self::Collator,
            "PluralRules" => Self::PluralRules,
            "NumberFormat" | "DurationFormat" => Self::Numbers,
            "ListFormat" => Self::Lists,
            "DateTimeFormat" | "RelativeTimeFormat" | "DisplayNames" => Self::Names,
            _ => Self::Others,
        }
    }

    fn has(self, locale: &str) -> bool {
        let (language, name) = (locale.split('-').next().unwrap_or(locale), locale.replace('-', "_"));
        let lists = |bundle, list| supplemental(bundle, list).and_then(|list| Resource::child(list, &name)).is_some();
        let is_among = |languages: &str| languages.split(' ').any(|each| each == language);
        let (languages, index) = match self {
            Self::PluralRules => return lists("plurals", "locales"),
            Self::Collator if locale == "no-NO" => return false,
            Self::Collator => (COLLATOR_LANGUAGES, "coll/res_index"),
            Self::Numbers if is_among(WITHOUT_NUMBERS) => return false,
            Self::Lists if is_among(WITHOUT_LISTS) => return false,
            Self::Numbers | Self::Lists | Self::Names if locale.starts_with("nb-") => return false,
            _ => (LANGUAGES, "res_index"),
        };
        is_among(languages) && (locale == language || lists(index, "InstalledLocales") || lists(index, "AliasLocales"))
    }
}

/// <https://tc39.es/ecma402/#sec-lookupmatchinglocalebyprefix>, for one canonical tag.
pub fn best_available(service: Service, tag: &str) -> Option<&str> {
    // No available locale has more than a language, a script and a region.
    let ends = tag.match_indices('-').map(|(end, _)| end).chain([tag.len()]).take(3);
    ends.map(|end| &tag[..end]).filter(|prefix| service.has(prefix)).last()
}
