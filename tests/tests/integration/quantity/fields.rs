use plumb::{Plumb, Quantity};

use super::storage;
use crate::outcome::lines;

struct Host {
    sizes: Quantity,
}

fn host() -> Host {
    Host { sizes: storage().build().unwrap() }
}

#[derive(Plumb)]
#[plumb(context = Host)]
struct Disk {
    #[plumb(fidelity = "sizes")]
    gb: u16,
}

#[test]
fn either_reading_passes_and_the_first_repairs() {
    let outcome = |gb| lines(&Disk { gb }.plumb("a 4 TB disk", &host()));
    assert!(outcome(4000).is_empty() && outcome(4096).is_empty());
    assert_eq!(outcome(4), ["correct fidelity.gb gb 4->4000"]);
}

#[test]
fn an_amount_that_the_field_cannot_hold_is_flagged() {
    for request in ["1.5 GB", "100 TB", "-5 GB"] {
        assert_eq!(lines(&Disk { gb: 8 }.plumb(request, &host())), ["flag fidelity.gb gb"]);
    }
}

#[test]
fn evidence_is_the_whole_expression() {
    let request = "İİ two and a half TB.";
    let report = Disk { gb: 8 }.plumb(request, &host());
    assert_eq!(
        &request[report.findings().next().unwrap().evidence().unwrap()],
        "two and a half TB"
    );
}

#[test]
fn a_fields_own_cue_introduces_a_bare_number() {
    #[derive(Plumb)]
    #[plumb(context = Host)]
    struct Volumes {
        #[plumb(fidelity = "sizes", introduced_by = ["data"])]
        data: u32,
        #[plumb(fidelity = "sizes", introduced_by = ["logs"])]
        logs: u32,
    }

    let mut volumes = Volumes { data: 1, logs: 1 };
    let report = volumes.plumb("nodes: 3\ndata: 500\nlogs: 2 TB", &host());
    assert_eq!((volumes.data, volumes.logs, report.findings().len()), (500, 2000, 2));
}
