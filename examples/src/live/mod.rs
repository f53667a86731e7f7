//! The deploy flow with a real model, behind any OpenAI-compatible endpoint.

mod ask;
mod recorded;

use plumb::{CallbackError, Gazetteer, Guard, Outcome, Plumb, Quantity};
use schemars::JsonSchema;
use serde::Deserialize;

use self::ask::ask;
pub use self::recorded::{Tally, tally};
use crate::chat::Model;

const PLACES: [(&str, &str); 10] = [
    ("Frankfurt", "eu-central-1"),
    ("Ireland", "eu-west-1"),
    ("London", "eu-west-2"),
    ("Mumbai", "ap-south-1"),
    ("Oregon", "us-west-2"),
    ("São Paulo", "sa-east-1"),
    ("Singapore", "ap-southeast-1"),
    ("Sydney", "ap-southeast-2"),
    ("Tokyo", "ap-northeast-1"),
    ("Virginia", "us-east-1"),
];

/// What the rules compare with.
#[derive(Debug)]
pub struct Platform {
    places: Gazetteer<&'static str>,
    regions: Vec<&'static str>,
    sizes: Quantity,
}

impl Platform {
    /// Ten regions, and sizes in gigabytes.
    pub fn new() -> Result<Self, CallbackError> {
        let regions = PLACES.map(|(_, code)| code);
        let places = Gazetteer::builder()
            .terms(PLACES)
            .terms(regions.map(|code| (code, code)))
            .blocking(["West Virginia", "Northern Ireland"])
            .build()?;
        let sizes = Quantity::builder()
            .unit(1, ["GB", "gigabyte"])
            .unit_either([1000, 1024], ["TB", "terabyte"])
            .blocking(["RAM", "memory"])
            .build()?;
        Ok(Self { places, regions: regions.into(), sizes })
    }
}

/// A database to create.
#[derive(Plumb, Debug, Deserialize, JsonSchema)]
#[plumb(context = Platform)]
pub struct Database {
    /// A short name for it.
    pub name: String,
    /// The code of the cloud region, such as us-east-1.
    #[plumb(fidelity = "places", on_unresolved = "flag")]
    #[plumb(one_of = "regions")]
    pub region: String,
    /// The size of its disk in gigabytes.
    #[plumb(fidelity = "sizes", on_unresolved = "flag")]
    #[plumb(bounded(min = 1, max = 16_384))]
    pub storage_gb: u32,
}

/// Asks `model` for the database that `request` describes, up to three times.
pub async fn plan(
    model: &Model,
    platform: &Platform,
    request: &str,
) -> Result<Outcome<Database>, CallbackError> {
    let guard = Guard::<Database, _>::new().attempts(3);
    let schema = &guard.schema()?;
    let first = ask(model, schema, request, None).await?;
    let ask_again = |correction| async move { ask(model, schema, request, Some(correction)).await };
    Ok(guard.reask_async(first, request, platform, ask_again).await?)
}
