//! The words that numbers are made of.

use std::sync::LazyLock;

use crate::text::{Key, KeyMap, Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// Below a hundred.
    Small(i128),
    Scale(i128),
    /// A scale that is no number by itself, such as "bn".
    ShortScale(i128),
    /// A denominator: "fifth" and "fifths".
    Part(i128),
    Parts(i128),
    Article,
    /// Names an amount that this reader cannot value.
    Unknown,
    UnknownScale,
}

macro_rules! vocabulary {
    ($($meaning:expr => $($word:literal)+;)*) => {
        const WORDS: &[&str] = &[$($($word),+),*];

        fn listed(word: &str) -> Option<Word> {
            use Word::*;
            match word {
                $($($word)|+ => Some($meaning),)*
                _ => None,
            }
        }
    };
}

vocabulary! {
    Small(0) => "zero" "nought" "naught";
    Small(1) => "one"; Small(2) => "two"; Small(3) => "three"; Small(4) => "four";
    Small(5) => "five"; Small(6) => "six"; Small(7) => "seven"; Small(8) => "eight";
    Small(9) => "nine"; Small(10) => "ten"; Small(11) => "eleven"; Small(12) => "twelve";
    Small(13) => "thirteen"; Small(14) => "fourteen"; Small(15) => "fifteen";
    Small(16) => "sixteen"; Small(17) => "seventeen"; Small(18) => "eighteen";
    Small(19) => "nineteen"; Small(20) => "twenty"; Small(30) => "thirty";
    Small(40) => "forty" "fourty"; Small(50) => "fifty"; Small(60) => "sixty";
    Small(70) => "seventy"; Small(80) => "eighty"; Small(90) => "ninety";

    Scale(12) => "dozen";
    ShortScale(12) => "dozens" "doz" "dz";
    Scale(100) => "hundred";
    ShortScale(100) => "hundreds" "百";
    Scale(1_000) => "thousand";
    ShortScale(1_000) => "thousands" "千";
    ShortScale(10_000) => "万" "萬";
    ShortScale(100_000) => "lakh" "lakhs" "lac" "lacs";
    Scale(1_000_000) => "million";
    ShortScale(1_000_000) => "millions" "mn" "mln";
    ShortScale(10_000_000) => "crore" "crores";
    ShortScale(100_000_000) => "億" "亿";
    Scale(1_000_000_000) => "billion";
    ShortScale(1_000_000_000) => "billions" "bn" "bln";
    Scale(1_000_000_000_000) => "trillion";
    ShortScale(1_000_000_000_000) => "trillions" "tln" "trn";
    Scale(1_000_000_000_000_000) => "quadrillion";

    Part(2) => "half"; Parts(2) => "halves";
    Part(3) => "third"; Parts(3) => "thirds";
    Part(4) => "quarter" "fourth"; Parts(4) => "quarters" "fourths";
    Part(5) => "fifth"; Parts(5) => "fifths";
    Part(6) => "sixth"; Parts(6) => "sixths";
    Part(7) => "seventh"; Parts(7) => "sevenths";
    Part(8) => "eighth"; Parts(8) => "eighths";
    Part(9) => "ninth"; Parts(9) => "ninths";
    Part(10) => "tenth"; Parts(10) => "tenths";
    Part(16) => "sixteenth"; Parts(16) => "sixteenths";
    Part(20) => "twentieth"; Parts(20) => "twentieths";
    Part(100) => "hundredth"; Parts(100) => "hundredths";
    Part(1_000) => "thousandth"; Parts(1_000) => "thousandths";
    Part(1_000_000) => "millionth"; Parts(1_000_000) => "millionths";
    Part(1_000_000_000) => "billionth"; Parts(1_000_000_000) => "billionths";
    Part(1_000_000_000_000) => "trillionth"; Parts(1_000_000_000_000) => "trillionths";

    Article => "a" "an";

    Unknown => "few" "several" "couple" "tens";
    // German
    Unknown => "ein" "eine" "einen" "einem" "eins" "zwei" "drei" "vier" "funf" "sechs" "sieben"
        "acht" "neun" "zehn" "elf" "zwolf" "zwanzig" "dreissig" "sechzig" "siebzig" "halb" "halbe"
        "halbes" "halben" "anderthalb" "einhundert" "eintausend" "einundzwanzig";
    // French
    Unknown => "un" "une" "deux" "trois" "quatre" "cinq" "sept" "huit" "neuf" "dix" "onze" "douze"
        "treize" "quatorze" "quinze" "seize" "vingt" "vingts" "trente" "quarante" "cinquante"
        "soixante" "demi";
    // Spanish
    Unknown => "uno" "una" "dos" "tres" "cuatro" "cinco" "seis" "siete" "ocho" "nueve" "diez"
        "doce" "trece" "catorce" "quince" "dieciseis" "veinte" "veinticinco" "treinta" "cuarenta"
        "cincuenta" "sesenta" "setenta" "ochenta" "noventa" "cien" "ciento" "doscientos"
        "trescientos" "quinientos" "medio";
    // Portuguese
    Unknown => "um" "uma" "dois" "duas" "quatro" "sete" "oito" "nove" "dez" "doze" "vinte"
        "trinta" "quarenta" "cinquenta" "sessenta" "oitenta" "cem" "duzentos" "trezentos"
        "quinhentos" "meio" "meia";
    // Italian
    Unknown => "due" "tre" "quattro" "cinque" "sei" "sette" "otto" "dieci" "undici" "dodici"
        "quindici" "sedici" "venti" "trenta" "quaranta" "cinquanta" "sessanta" "settanta"
        "ottanta" "novanta" "cento" "duecento" "trecento" "duemila" "mezzo" "mezza";
    // Chinese and Japanese
    Unknown => "〇" "零" "一" "二" "两" "兩" "三" "四" "五" "六" "七" "八" "九" "十" "半";
    // "mil" is a million in English, and a thousand in Spanish.
    UnknownScale => "mil" "mille" "mila" "mio" "mrd" "tsd" "hundert" "tausend" "millionen"
        "milliarde" "milliarden" "billionen" "milliard" "milliards" "millon" "millones" "milhao"
        "milhoes" "bilhao" "bilhoes" "milione" "milioni" "miliardo" "miliardi" "miljoen" "тыс"
        "тысяч" "тысячи" "млн" "млрд" "миллион" "миллиона" "миллионов" "兆";
}

/// No word of up to this many bytes is a compound.
const LONGEST_SIMPLE: usize = 6;
/// How German, Spanish, Portuguese and Italian end the numbers that they write as one word.
const COMPOUND_ENDINGS: &[&str] =
    &["zehn", "zig", "ssig", "hundert", "tausend", "einhalb", "cientos", "centos", "cento", "mila"];

/// What a folded word means in a number.
pub(super) fn meaning(word: &str) -> Option<Word> {
    let is_compound = || {
        let has_stem =
            || (4..=7).any(|end| word.get(..end).and_then(listed) == Some(Word::Unknown));
        word.len() > LONGEST_SIMPLE
            && COMPOUND_ENDINGS.iter().any(|end| word.ends_with(end))
            && has_stem()
    };
    listed(word).or_else(|| is_compound().then_some(Word::Unknown))
}

/// A quick test that spares the grammar most words. The symbols that pass are for fractions such
/// as "½", and the long words are for compounds such as "zweihundert".
#[inline]
pub(super) fn may_start_number(token: &Token) -> bool {
    static KEYS: LazyLock<KeyMap<()>> =
        LazyLock::new(|| WORDS.iter().map(|word| (Key::of(word), ())).collect());
    match token.kind {
        Kind::Number => true,
        Kind::Symbol(symbol) => !symbol.is_ascii(),
        Kind::Unspaced => KEYS.contains_key(&token.key),
        Kind::Word => KEYS.contains_key(&token.key) || token.span().len() > LONGEST_SIMPLE,
    }
}
