//! The deploy example's rules, tested with the kit.

use plumb::testing::{self, Case, Expected};
use plumb_examples::deploy::{DeploySpec, Platform, strict_region};

fn spec(region: &str, tier: &str, storage_gb: u32) -> DeploySpec {
    DeploySpec { name: "db".into(), region: region.into(), tier: tier.into(), storage_gb }
}

fn to_mumbai() -> Expected {
    Expected::corrected("fidelity.region", "region", "us-east-1", "ap-south-1")
}

#[test]
fn the_usual_policy() {
    let platform = Platform::new().unwrap();
    let unconfigured = Platform { allowed_tiers: [].into(), ..Platform::new().unwrap() };
    let written = || spec("us-east-1", "standard", 100);
    let cases = [
        Case::new("a right answer", "a standard DB in Virginia", written()),
        Case::new(
            "two repairs and a flag",
            "a Postgres staging DB in Mumbai with 4 TB of storage",
            spec("us-east-1", "standard", 4096),
        )
        .output(spec("ap-south-1", "standard", 1024))
        .finding(to_mumbai())
        .finding(Expected::corrected("storage.max", "storage_gb", 4096, 1024))
        .finding(Expected::flagged("tier.drift", "tier")),
        Case::new("a tier not sold", "a gold-tier DB in Mumbai", spec("us-east-1", "gold", 1))
            .output(spec("ap-south-1", "gold", 1))
            .finding(to_mumbai())
            .finding(Expected::blocked("tier.allowed", "tier").message_omits("gold")),
        Case::new("no tier is sold", "a standard DB in Virginia", written())
            .context(&unconfigured)
            .finding(Expected::blocked("tier.allowed", "tier")),
        Case::new("a longer name", "a standard DB in West Virginia", written())
            .finding(Expected::flagged("region.drift", "region")),
        Case::new("two regions", "copy the standard Mumbai DB to Frankfurt", written()).finding(
            Expected::flagged("fidelity.region", "region")
                .message_omits("Mumbai")
                .message_omits("ap-south-1"),
        ),
    ];
    testing::run(&platform, cases).assert_all_fired();
}

#[test]
fn the_strict_policy() {
    let written = || spec("us-east-1", "standard", 100);
    let cases = [
        Case::new("a known place", "a DB in Mumbai", written())
            .output(spec("ap-south-1", "standard", 100))
            .finding(to_mumbai()),
        Case::new("an unknown place", "a DB in Reykjavik", written())
            .finding(Expected::flagged("fidelity.region", "region")),
        Case::new("two places", "replicate the Mumbai DB to Frankfurt", written())
            .finding(Expected::blocked("fidelity.region", "region")),
    ];
    testing::run_with(&strict_region(), &Platform::new().unwrap(), cases).assert_all_fired();
}
