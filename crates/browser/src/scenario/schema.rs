//! Keeps the JSON Schema that editors use true to the types that read a scenario.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::Scenario;

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum Either<A, B> {
    First(A),
    Second(B),
}

pub(super) type OneOrMore<T> = Either<T, Vec<T>>;
pub(super) type Table<T> = std::collections::BTreeMap<String, OneOrMore<T>>;

#[test]
fn the_published_schema_is_current() {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Scenario>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    expect_test::expect_file!["../../../../docs/scenario.schema.json"].assert_eq(&text);
}
