use std::collections::HashMap;

use plumb::Plumb;
use serde::Deserialize;

#[derive(Plumb, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Disk {
    size_gb: u32,
}

#[derive(Plumb)]
struct Server {
    disks: Option<Vec<Disk>>,
    mounts: HashMap<String, Box<Disk>>,
    #[plumb(sensitive)]
    tokens: HashMap<String, String>,
}

#[test]
fn accessors_compose_through_types_indexes_and_keys() {
    let server = Server {
        disks: Some(vec![Disk { size_gb: 8 }]),
        mounts: [("data".to_owned(), Box::new(Disk { size_gb: 9 }))].into(),
        tokens: HashMap::new(),
    };
    let disk = |index| Server::FIELDS.disks.inner().index(index).then(Disk::FIELDS.size_gb);
    let mount = Server::FIELDS.mounts.key("data").inner().then(Disk::FIELDS.size_gb);

    assert_eq!((disk(0).get(&server), disk(1).get(&server)), (Some(&8), None));
    assert_eq!(disk(1).path().to_string(), "disks[1].sizeGb");
    assert_eq!(mount.get(&server), Some(&9));
    assert_eq!(mount.path().to_string(), "mounts[data].sizeGb");
    assert_eq!(Server::FIELDS.tokens.key("admin").path().to_string(), "tokens[*]");
}

#[test]
fn a_variants_accessor_finds_nothing_in_another_variant() {
    #[derive(Plumb)]
    enum Action {
        Resize { gb: u32 },
        Move(u8, u8),
    }

    let gb = Action::FIELDS.Resize.gb;
    assert_eq!((gb.get(&Action::Resize { gb: 2 }), gb.get(&Action::Move(0, 1))), (Some(&2), None));
    assert_eq!(Action::FIELDS.Move.1.path().to_string(), "Move[1]");
}
