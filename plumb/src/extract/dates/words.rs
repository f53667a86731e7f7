//! The words that dates and times are made of.

use std::sync::LazyLock;

use jiff::civil::Weekday;

use super::day::Offset;
use crate::request::calendar::is_function_word;
use crate::text::{Key, KeyMap, Token, run_after};

/// What a word or phrase names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Month(i8, Spelling),
    Weekday(Weekday, Spelling),
    /// So many days from today: "tomorrow".
    FromToday(i8),
    /// A month and a day.
    Holiday(i8, i8),
    Ordinal(i8),
}

/// How sure it is that a word stands for the month or the weekday that it spells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    English,
    Foreign,
    /// It has another sense, or is short enough to have one: "may", "sat", "Okt".
    Doubtful,
}

bitflags::bitflags! {
    /// Why a scan stops at a word.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Part: u8 {
        const STARTS_DATE = 1 << 0;
        const STARTS_TIME = 1 << 1;
        /// A number in words.
        const NUMBER = 1 << 2;
        /// A unit of time.
        const UNIT = 1 << 3;
    }
}

const MONTHS: &str = "january jan, february feb, march mar, april apr, may, june jun, july jul, \
    august aug, september sep sept, october oct, november nov, december dec";
const WEEKDAYS: &str = "sunday sun, monday mon, tuesday tue tues, wednesday wed weds, \
    thursday thu thur thurs, friday fri, saturday sat";
const OTHER_SENSES: &[&str] = &["may", "march", "mar", "mars", "mart", "sun", "mon", "wed", "sat"];
/// Names of weekdays that are everyday words too, in their own language or in another.
const NO_WEEKDAYS: &[&str] = &["senin", "cuma", "minggu", "luni"];

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

const FROM_TODAY: &[(i8, &str)] = &[
    (-2, "vorgestern, avant-hier, anteayer, anteontem, eergisteren, позавчера, 前天, 一昨日"),
    (-1, "yesterday, gestern, ayer, ontem, ieri, gisteren, wczoraj, вчера, 昨天, 昨日, 어제"),
    (0, "today, tonight, tonite, 2day, heute, aujourd'hui, hoy, hoje, oggi, stasera, vandaag"),
    (0, "idag, i dag, dzisiaj, dziś, dnes, tänään, astăzi, bugün, hari ini, hôm nay, σήμερα"),
    (0, "сегодня, 今天, 今晚, 今日, 今夜, 오늘, आज, วันนี้"),
    (1, "tomorrow, tmrw, tmr, tmw, tomoz, tomorow, tommorow, tommorrow, 2moro, 2morrow, morgen"),
    (1, "demain, mañana, amanhã, domani, imorgon, i morgon, jutro, zítra, huomenna, holnap"),
    (1, "yarın, besok, ngày mai, αύριο, завтра, 明天, 明晚, 明日, 내일, غدا, מחר, พรุ่งนี้"),
    (2, "übermorgen, après-demain, après demain, pasado mañana, depois de amanhã, dopodomani"),
    (2, "overmorgen, pojutrze, pozítří, послезавтра, 后天, 後天, 明後日, 모레"),
];

const HOLIDAYS: &[(i8, i8, &str)] = &[
    (1, 1, "new year's day, new years day"),
    (2, 14, "valentine's day, valentines day"),
    (3, 17, "st patrick's day, st. patrick's day, st patricks day"),
    (10, 31, "halloween"),
    (12, 24, "christmas eve"),
    (12, 25, "christmas day"),
    (12, 26, "boxing day"),
    (12, 31, "new year's eve, new years eve"),
];

const PARTS: &[(Part, &str)] = &[
    (
        Part::NUMBER,
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
         sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty ninety",
    ),
    (
        Part::STARTS_DATE,
        "this next last coming end start beginning day week fortnight month year weekend",
    ),
    (Part::STARTS_TIME, "half quarter noon midday midnight"),
    (Part::UNIT, "working business"),
];

const UNITS: &[(Offset, &str)] = &[
    (Offset::Minutes(1), "minute minutes min mins minuten minutos minuti"),
    (Offset::Minutes(60), "hour hours hr hrs h stunde stunden heure heures hora horas"),
    (Offset::Days(1), "day days tage tagen jours dias giorni dagen"),
    (Offset::Days(1), "night nights nacht nachte nachten nuit nuits noche noches noites notti"),
    (Offset::Days(7), "week weeks wk wks wochen semaines semanas settimane weken"),
    (Offset::Days(14), "fortnight fortnights"),
    (Offset::Months(1), "month months"),
    (Offset::Months(12), "year years"),
];

macro_rules! locales {
    ($($locale:ident)*) => {
        &[$({
            use pure_rust_locales::$locale::LC_TIME;
            Locale {
                months: [Some(LC_TIME::MON), LC_TIME::ALT_MON],
                short_months: LC_TIME::ABMON,
                weekdays: LC_TIME::DAY,
            }
        }),*]
    };
}

struct Locale {
    /// The forms that the names have inside a date, and those that they have alone.
    months: [Option<&'static [&'static str]>; 2],
    short_months: &'static [&'static str],
    /// The names of the weekdays, starting with Sunday.
    weekdays: &'static [&'static str],
}

/// The languages in which refusals are read too. If a word has a meaning in two, the first wins.
const LOCALES: &[Locale] = locales!(
    de_DE es_ES fr_FR it_IT pt_BR nl_NL sv_SE da_DK nb_NO pl_PL cs_CZ ro_RO ru_RU sr_RS el_GR fi_FI
    hu_HU tr_TR id_ID vi_VN ar_EG he_IL hi_IN th_TH ja_JP ko_KR zh_CN
);

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    name: Option<Name>,
    unit: Option<Offset>,
    starts_phrase: bool,
    part: Part,
}

#[derive(Debug, Default)]
pub(super) struct Words(KeyMap<Entry>);

impl Words {
    #[inline]
    pub(super) fn get() -> &'static Self {
        static WORDS: LazyLock<Words> = LazyLock::new(|| {
            let mut words = Words::default();
            words.add_english();
            LOCALES.iter().for_each(|locale| words.add_locale(locale));
            words
        });
        &WORDS
    }

    #[inline]
    pub(super) fn part(&self, key: Key) -> Part {
        self.0.get(&key).map_or(Part::empty(), |entry| entry.part)
    }

    /// The amount of time that the word at byte `start` is a unit of.
    pub(super) fn unit(&self, text: &str, start: usize) -> Option<Offset> {
        self.0.get(&run_after(text, start)?.key)?.unit
    }

    /// The longest name that starts at byte `start`, and where it ends.
    pub(super) fn name(&self, text: &str, start: usize) -> Option<(Name, usize)> {
        let Token { mut key, mut end, .. } = run_after(text, start)?;
        let mut longest = None;
        while let Some(entry) = self.0.get(&key) {
            longest = entry.name.map(|name| (name, end)).or(longest);
            let Some(next) = entry.starts_phrase.then(|| run_after(text, end)).flatten() else {
                break;
            };
            (key, end) = (key.then(next.key), next.end);
        }
        longest
    }

    fn add_english(&mut self) {
        let spelling = |word| spelling(word, Spelling::English);
        for (month, words) in (1..).zip(MONTHS.split(", ")) {
            words.split(' ').for_each(|word| self.add(word, Name::Month(month, spelling(word))));
        }
        for (day, words) in Weekday::Sunday.cycle_forward().zip(WEEKDAYS.split(", ")) {
            words.split(' ').for_each(|word| self.add(word, Name::Weekday(day, spelling(word))));
        }
        self.add("thirtieth", Name::Ordinal(30));
        for (number, word) in (1..).zip(ORDINALS.split(' ')) {
            self.add(word, Name::Ordinal(number));
            for (tens, lead) in [(20, "twenty "), (20, "twenty-"), (30, "thirty "), (30, "thirty-")]
            {
                if number < 10 && tens + number <= 31 {
                    self.add(&format!("{lead}{word}"), Name::Ordinal(tens + number));
                }
            }
        }
        for (days, phrases) in FROM_TODAY {
            phrases.split(", ").for_each(|phrase| self.add(phrase, Name::FromToday(*days)));
        }
        for (month, day, phrases) in HOLIDAYS {
            phrases.split(", ").for_each(|phrase| self.add(phrase, Name::Holiday(*month, *day)));
        }
        for (unit, words) in UNITS {
            for word in words.split(' ') {
                let entry = self.0.entry(Key::ascii(word)).or_default();
                (entry.unit, entry.part) = (Some(*unit), entry.part | Part::UNIT);
            }
        }
        for (part, words) in PARTS {
            for word in words.split(' ') {
                self.0.entry(Key::ascii(word)).or_default().part |= *part;
            }
        }
    }

    fn add_locale(&mut self, locale: &Locale) {
        // "3月" is read as digits.
        let is_word = |name: &&str| name.trim().starts_with(char::is_alphabetic);
        for names in locale.months.iter().flatten() {
            for (month, name) in (1..).zip(*names).filter(|(_, name)| is_word(name)) {
                let month = Name::Month(month, spelling(name, Spelling::Foreign));
                self.add(name, month);
                // In a Finnish date, the month's name ends in "-ta".
                if name.ends_with("kuu") {
                    self.add(&format!("{name}ta"), month);
                }
            }
        }
        for (month, name) in (1..).zip(locale.short_months) {
            let name = name.trim_end_matches('.');
            if is_word(&name) && name.chars().count() > 2 && !is_function_word(name) {
                self.add(name, Name::Month(month, Spelling::Doubtful));
            }
        }
        for (day, name) in Weekday::Sunday.cycle_forward().zip(locale.weekdays) {
            let weekday = Name::Weekday(day, Spelling::Foreign);
            match *name {
                // By themselves these are Portuguese for "second" to "sixth".
                "segunda" | "terça" | "quarta" | "quinta" | "sexta" => {
                    self.add(&format!("{name}-feira"), weekday);
                    self.add(&format!("{name} feira"), weekday);
                }
                _ if NO_WEEKDAYS.iter().any(|word| word.eq_ignore_ascii_case(name)) => {}
                _ if let Some(number) = name.strip_prefix("星期") => {
                    ["星期", "周"]
                        .iter()
                        .for_each(|week| self.add(&format!("{week}{number}"), weekday));
                }
                _ => self.add(name, weekday),
            }
        }
    }

    fn add(&mut self, phrase: &str, name: Name) {
        let Some(Token { mut key, mut end, .. }) = run_after(phrase, 0) else { return };
        self.0.entry(key).or_default().part |= Part::STARTS_DATE;
        while let Some(next) = run_after(phrase, end) {
            self.0.entry(key).or_default().starts_phrase = true;
            (key, end) = (key.then(next.key), next.end);
        }
        self.0.entry(key).or_default().name.get_or_insert(name);
    }
}

fn spelling(word: &str, usual: Spelling) -> Spelling {
    let has_other_sense = OTHER_SENSES.iter().any(|other| other.eq_ignore_ascii_case(word));
    if has_other_sense { Spelling::Doubtful } else { usual }
}
