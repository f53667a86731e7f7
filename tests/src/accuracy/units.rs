//! The units that a host would list for each family of labelled numbers.

use plumb::{Quantity, QuantityBuilder};

/// A unit's size in the least unit of its table, and its spellings, the label's first.
type Table = &'static [(u64, &'static str)];

const PERCENT: Table = &[(1, "percent, %, per cent, percentage, pct, percentage point")];

const DURATION: Table = &[
    (1, "second, sec, s"),
    (60, "minute, min"),
    (3_600, "hour, hr, h"),
    (86_400, "day, d, night, business day, weekday"),
    (604_800, "week, wk, w"),
    (1_209_600, "fortnight"),
    (2_592_000, "month, mo"),
    (31_536_000, "year, yr, y"),
    (315_360_000, "decade"),
];

const LENGTH: Table = &[
    (10, "millimeter, millimetre, mm"),
    (100, "centimeter, centimetre, cm"),
    (254, "inch, in, \""),
    (1_000, "decimeter, decimetre, dm"),
    (3_048, "foot, feet, ft"),
    (9_144, "yard, yd"),
    (10_000, "meter, metre, m"),
    (10_000_000, "kilometer, kilometre, km"),
    (16_093_440, "mile, mi"),
];

/// Units that are read as they stand, with no conversion among them.
const DIMENSIONS: &str = "nanometer, nm, micrometer, micron, picometer, pm, light year, \
    square meter, square metre, sq m, m2, m², square kilometer, km2, km², square foot, \
    square feet, sq ft, square mile, square inch, acre, hectare, ha, cubic meter, m3, m³, \
    cubic foot, cubic feet, cubic centimeter, cc, liter, litre, l, milliliter, millilitre, ml, \
    gallon, gal, quart, pint, cup, tablespoon, tbsp, teaspoon, tsp, fluid ounce, fl oz, barrel, \
    bushel, pinch, dash, microgram, microgramme, mcg, μg, ug, milligram, mg, gram, gramme, g, \
    kilogram, kilo, kg, ounce, oz, pound, lb, stone, ton, tonne, t, metric ton, long ton, \
    short ton, mile per hour, miles per hour, miles an hour, mph, kilometers per hour, km/h, kph, \
    meters per second, m/s, knot, bit, byte, kilobyte, KB, megabyte, MB, gigabyte, GB, terabyte, \
    TB, petabyte, PB, kilobit, megabit, gigabit, degree, °, radian, rad, turn";

const TEMPERATURES: &str = "degree, deg, °, celsius, centigrade, c, °c, ℃, fahrenheit, f, °f, ℉, \
    kelvin, k, rankine, degree celsius, degrees celsius, degree fahrenheit, degrees fahrenheit";

const CURRENCIES: &str = "dollar, buck, euro, pound, sterling, yen, yuan, renminbi, 元, 円, rupee, \
    franc, mark, markka, peso, peseta, lira, lire, won, ruble, rouble, real, reais, rand, krona, \
    kronor, krone, kroner, guilder, dinar, dirham, riyal, shekel, shilling, baht, ringgit, \
    rupiah, zloty, bitcoin, satoshi";

const CURRENCY_SIGNS: &str = "$, £, €, ¥, ₹, ₩, ₽, ₺, ₿, us$, c$, a$, nz$, hk$, s$, r$, nt$, \
    mex$, cad$, aud$, usd$, Rs, Rs., USD, EUR, GBP, JPY, CNY, RMB, INR, AUD, CAD, NZD, CHF, SEK, \
    NOK, DKK, BRL, MXN, ZAR, SGD, HKD, KRW, RUB, BTC, XBT";

const COUNTRIES: &str = "us, u.s., united states, american, australian, canadian, new zealand, \
    hong kong, singapore, taiwan, british, swiss, french, belgian, german, deutsche, finnish, \
    dutch, italian, spanish, swedish, norwegian, danish, russian, turkish, chinese, japanese, \
    korean, indian, mexican, brazilian, south african";

const COINS: &str = "cent, ¢, penny, pennies, pence, p, fen, paisa, paise, centime, centavo";

/// The units of `family`, for a field that is in `unit`.
pub fn of(family: &str, unit: &str) -> QuantityBuilder {
    let builder = Quantity::builder();
    match family {
        "percent" => converted(builder, PERCENT, unit),
        "duration" => converted(builder, DURATION, unit),
        "temperature" => builder.unit(1, names(TEMPERATURES)),
        "dimension" => converted(builder, LENGTH, unit).unit(1, names(DIMENSIONS)),
        "currency" if names(COINS).any(|coin| coin == unit) => builder.unit(1, names(COINS)),
        "currency" => {
            let of_country =
                |country| names(CURRENCIES).map(move |name| format!("{country} {name}"));
            builder
                .unit(1, names(CURRENCIES))
                .unit(1, names(COUNTRIES).flat_map(of_country))
                .leading_unit(1, names(CURRENCY_SIGNS))
                .unit(0.01, names(COINS))
        }
        _ => builder,
    }
}

/// The units of a field whose name ends in its own, such as `disk_gb`.
pub fn of_field(field: &str) -> Option<QuantityBuilder> {
    let builder = Quantity::builder();
    Some(match field.rsplit('_').next()? {
        "gb" => builder
            .unit(0.001, ["MB", "megabyte"])
            .unit(1, ["GB", "gigabyte", "gig"])
            .unit_either([1000, 1024], ["TB", "terabyte"]),
        "minutes" => builder
            .unit(1, ["minute", "min", "minuto", "Minuten"])
            .unit(60, ["hour", "hr", "h", "hora", "heure", "Stunde", "Stunden"]),
        "ms" => builder
            .unit(1, ["ms", "millisecond", "Millisekunden"])
            .unit(1000, ["s", "sec", "second", "Sekunden", "segundo", "секунды"])
            .unit(60_000, ["min", "minute"]),
        "cents" => builder
            .unit(1, ["cent"])
            .unit(100, ["$", "USD", "dollar", "buck", "dólares", "dollari"]),
        "grams" => builder.unit(1, ["g", "gram"]).unit(1000, ["kg", "kilo", "kilogram"]),
        "m" => {
            builder.unit(1, ["m", "metre", "meter"]).unit(1000, ["km", "kilometre", "kilometer"])
        }
        "seats" => builder.unit(1, ["seat", "licence", "license"]),
        _ => return None,
    })
}

fn converted(builder: QuantityBuilder, table: Table, unit: &str) -> QuantityBuilder {
    let own = table.iter().find(|(_, spellings)| names(spellings).any(|name| name == unit));
    table.iter().fold(builder, |builder, &(size, spellings)| {
        let own_size = own.map_or(size, |own| own.0);
        builder.unit(format_args!("{size}/{own_size}"), names(spellings))
    })
}

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(", ")
}
