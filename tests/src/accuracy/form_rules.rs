//! Three forms, with each field under the rule that a user of Plumb would pick for it.

use std::collections::BTreeMap;
use std::error::Error;

use jiff::civil::{Date, Time};
use plumb::{Dates, Gazetteer, Plumb, Quantity, Times};
use serde::Deserialize;

type Terms = Gazetteer<String>;

const CITIES: &str = "Amsterdam AMS, Barcelona BCN, Berlin BER, Boston BOS, Chicago CHI, \
    Copenhagen CPH, Dublin DUB, Edinburgh EDI, Florence FLR, Kyoto UKY, Lisbon LIS, London LON, \
    Madrid MAD, Milan MIL, Munich MUC, München MUC, New York NYC, NYC NYC, Nice NCE, Paris PAR, \
    Porto OPO, Prague PRG, Rome ROM, Tokyo TYO, Vienna VIE, Zurich ZRH";

#[derive(Deserialize, Plumb)]
#[plumb(context = HotelDesk)]
pub struct Hotel {
    #[plumb(fidelity = "cities")]
    city: String,
    #[plumb(fidelity = "dates", introduced_by = ["from", "check in", "arriving"])]
    check_in: Date,
    #[plumb(fidelity = "dates", introduced_by = ["to", "until", "check out", "leaving"])]
    check_out: Date,
    #[plumb(fidelity = "adults")]
    adults: u32,
    #[plumb(fidelity = "children")]
    children: u32,
    #[plumb(fidelity = "price")]
    max_price: Option<u32>,
    #[plumb(fidelity = "stars")]
    min_stars: Option<u32>,
    #[plumb(subject = "breakfast")]
    breakfast: bool,
    #[plumb(subject = "parking")]
    parking: bool,
}

pub struct HotelDesk {
    cities: Terms,
    dates: Dates,
    adults: Quantity,
    children: Quantity,
    price: Quantity,
    stars: Quantity,
    breakfast: Terms,
    parking: Terms,
}

impl HotelDesk {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let cities = CITIES.split(", ").filter_map(|entry| entry.rsplit_once(' '));
        let stars = Quantity::builder().unit(1, ["star"]);
        Ok(Self {
            cities: terms(cities.map(|(name, code)| (name.to_owned(), code.to_owned())))?,
            dates: Dates::new().future(),
            adults: count(&["adult", "Erwachsene"])?,
            children: count(&["child", "children", "kid"])?,
            price: price(&["a night", "per night"])?,
            stars: stars.accepting(["at least", "or better", "or more"]).build()?,
            breakfast: subject(["breakfast", "Frühstück"])?,
            parking: subject(["parking"])?,
        })
    }
}

#[derive(Deserialize, Plumb)]
#[plumb(context = BookingDesk)]
pub struct Car {
    #[plumb(fidelity = "cities")]
    pickup_city: Option<String>,
    #[plumb(fidelity = "dates", introduced_by = ["from", "pick up", "collect"])]
    pickup_date: Option<Date>,
    #[plumb(fidelity = "dates", introduced_by = ["to", "until", "return", "drop off"])]
    return_date: Option<Date>,
    #[plumb(fidelity = "classes")]
    car_class: Option<String>,
    #[plumb(fidelity = "price")]
    max_daily_price: Option<u32>,
    #[plumb(fidelity = "drivers")]
    drivers: Option<u32>,
    #[plumb(subject = "child_seat")]
    child_seat: bool,
    #[plumb(subject = "insurance")]
    insurance: bool,
}

#[derive(Deserialize, Plumb)]
#[plumb(context = BookingDesk)]
pub struct Meeting {
    #[plumb(fidelity = "offices")]
    office: Option<String>,
    #[plumb(fidelity = "day")]
    date: Option<Date>,
    #[plumb(fidelity = "times", introduced_by = ["from", "starting"])]
    start_time: Option<Time>,
    #[plumb(fidelity = "times", introduced_by = ["to", "until"])]
    end_time: Option<Time>,
    #[plumb(fidelity = "attendees")]
    attendees: Option<u32>,
    #[plumb(fidelity = "layouts")]
    layout: Option<String>,
    #[plumb(subject = "catering")]
    catering: bool,
    #[plumb(subject = "video")]
    video: bool,
}

/// The `vocabularies.json` of the car and meeting forms.
#[derive(Deserialize)]
pub struct Listings {
    pickup_city: Listing,
    car_class: Listing,
    office: Listing,
    layout: Listing,
    child_seat: Vec<String>,
    insurance: Vec<String>,
    catering: Vec<String>,
    video: Vec<String>,
}

#[derive(Deserialize)]
struct Listing {
    terms: BTreeMap<String, String>,
}

pub struct BookingDesk {
    cities: Terms,
    dates: Dates,
    classes: Terms,
    price: Quantity,
    drivers: Quantity,
    child_seat: Terms,
    insurance: Terms,
    offices: Terms,
    day: Dates,
    times: Times,
    attendees: Quantity,
    layouts: Terms,
    catering: Terms,
    video: Terms,
}

impl BookingDesk {
    pub fn new(listings: Listings) -> Result<Self, Box<dyn Error>> {
        let people = ["people", "person", "ppl", "pax", "attendee", "participant", "guest", "seat"];
        Ok(Self {
            cities: terms(listings.pickup_city.terms)?,
            dates: Dates::new().future(),
            classes: terms(listings.car_class.terms)?,
            price: price(&["a day", "per day"])?,
            drivers: count(&["driver"])?,
            child_seat: subject(listings.child_seat)?,
            insurance: subject(listings.insurance)?,
            offices: terms(listings.office.terms)?,
            day: Dates::new().future(),
            times: Times::new(),
            attendees: Quantity::builder().unit(1, people).introduced_by(["for"]).build()?,
            layouts: terms(listings.layout.terms)?,
            catering: subject(listings.catering)?,
            video: subject(listings.video)?,
        })
    }
}

fn terms(terms: impl IntoIterator<Item = (String, String)>) -> Result<Terms, plumb::BuildError> {
    Gazetteer::builder().terms(terms).build()
}

fn subject(words: impl IntoIterator<Item: Into<String>>) -> Result<Terms, plumb::BuildError> {
    terms(words.into_iter().map(|word| (word.into(), "subject".to_owned())))
}

fn count(nouns: &[&str]) -> Result<Quantity, plumb::QuantityError> {
    Quantity::builder().unit(1, nouns.iter().copied()).build()
}

/// A highest price, at the `rates` that the field is in.
fn price(rates: &[&str]) -> Result<Quantity, plumb::QuantityError> {
    let bounds = ["under", "up to", "at most", "max", "maximum", "no more than", "or less"];
    let price =
        Quantity::builder().unit(1, ["€", "$", "£", "euro", "EUR", "dollar", "quid", "CHF"]);
    let price = price.unit(1, rates.iter().copied()).introduced_by(["max", "budget"]);
    price.accepting(rates.iter().copied().chain(bounds)).build()
}
