use plumb::{Gazetteer, Plumb};

struct Airports {
    cities: Gazetteer<&'static str>,
}

#[derive(Plumb)]
#[plumb(context = Airports)]
struct Flight {
    #[plumb(fidelity = "cities")]
    origin: String,
    #[plumb(fidelity = "cities")]
    destination: String,
}

#[derive(Plumb)]
#[plumb(context = Airports)]
enum Call {
    Fly {
        #[plumb(fidelity = "cities", introduced_by = ["from", "via"])]
        origin: String,
        #[plumb(fidelity = "cities", introduced_by = ["to", "via"])]
        destination: String,
    },
    Stay {
        #[plumb(fidelity = "cities")]
        city: String,
    },
}

#[derive(Plumb)]
enum Currency {
    #[plumb(terms = ["euros"])]
    Euro,
}

#[derive(Plumb)]
struct Exchange {
    #[plumb(fidelity)]
    sell: Currency,
    #[plumb(fidelity)]
    buy: Option<Currency>,
}

fn main() {}
