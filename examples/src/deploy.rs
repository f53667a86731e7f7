//! A service that provisions databases from a model's reading of a customer's request.

use std::collections::HashSet;

use plumb::{Alarm, BuildError, Gazetteer, Plumb, Rule, Rules};

/// What the rules compare with. It is built once and shared by every request.
#[derive(Debug)]
pub struct Platform {
    /// The places that customers name, and the region of each.
    pub regions: Gazetteer<&'static str>,
    /// The tiers that customers name.
    pub tiers: Gazetteer<&'static str>,
    /// The tiers that are for sale.
    pub allowed_tiers: HashSet<String>,
    /// The largest disk.
    pub max_gb: u32,
}

impl Platform {
    /// A fault in a vocabulary shows here, at start-up, and not as a rule that never fires.
    pub fn new() -> Result<Self, BuildError> {
        let places = [
            ("Frankfurt", "eu-central-1"),
            ("Mumbai", "ap-south-1"),
            ("Bombay", "ap-south-1"),
            ("Oregon", "us-west-2"),
            ("Tokyo", "ap-northeast-1"),
            ("Virginia", "us-east-1"),
            ("N. Virginia", "us-east-1"),
        ];
        let regions = Gazetteer::builder()
            .terms(places)
            // A customer who writes the code has named the region too.
            .terms(places.map(|(_, code)| (code, code)))
            .blocking(["West Virginia"])
            .build()?;
        let known = ["standard", "premium", "gold"];
        let tiers = Gazetteer::builder().terms(known.map(|tier| (tier, tier))).build()?;
        let allowed_tiers = ["standard", "premium"].map(String::from).into();
        Ok(Self { regions, tiers, allowed_tiers, max_gb: 1024 })
    }
}

/// What the model is asked to write.
#[derive(Plumb, Clone, Debug, PartialEq)]
#[plumb(context = Platform)]
pub struct DeploySpec {
    /// Free text, which no rule is about.
    pub name: String,
    /// A request in doubt is fidelity's to flag and a silent one is drift's, so never both.
    #[plumb(fidelity = "regions")]
    #[plumb(drift = "regions", name = "region.drift")]
    pub region: String,
    /// There is no certain stand-in for a tier that is not sold, so that blocks.
    #[plumb(one_of = "allowed_tiers", name = "tier.allowed", message = "is not sold here")]
    #[plumb(drift = "tiers", name = "tier.drift")]
    pub tier: String,
    /// The size of the disk.
    #[plumb(clamp(max = "max_gb"), name = "storage.max")]
    pub storage_gb: u32,
}

impl DeploySpec {
    /// A valid answer to a request for Mumbai, with the wrong region.
    pub fn as_the_model_wrote_it() -> Self {
        Self {
            name: "db-mumbai-staging".into(),
            region: "us-east-1".into(),
            tier: "standard".into(),
            storage_gb: 4096,
        }
    }
}

/// The region rule of a stricter host, listed at run time: a request in doubt must not go on, and
/// a region that cannot be traced to the request must not pass unseen.
pub fn strict_region() -> Rules<DeploySpec, Platform> {
    let region = Rule::fidelity(DeploySpec::FIELDS.region, |platform: &Platform| &platform.regions);
    Rules::new().with(region.on_ambiguous(Alarm::Block).on_unresolved(Alarm::Flag))
}
