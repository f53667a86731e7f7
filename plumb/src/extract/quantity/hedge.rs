//! Words that make an amount something other than the value wanted: a bound, an approximation, a
//! change or a share of a total.

use crate::extract::numbers::{Kind, Measure, Piece, measure};
use crate::reading::Doubt;

/// How many words away a verb of change or an "each" still bears on an amount.
const REACH: usize = 5;

/// The doubt cast by the words that end with `last`, and the first of them.
pub(super) fn before(last: Piece<'_>) -> Option<(Doubt, Piece<'_>)> {
    if last.is_any(&[".", ":"]) {
        let word = last.previous();
        let is_hedge = word.is_any(&["approx", "ca", "max", "min", "maximum", "minimum"]);
        return is_hedge.then_some((Doubt::Inexact, word));
    }
    if last.is_any(&["a", "an"]) && last.previous().is_any(&["least", "most", "than", "roughly"]) {
        return before(last.previous());
    }
    let first = last.previous();
    let of_two_words = match (first.word(), last.word()) {
        ("at" | "very", "least" | "most")
        | ("region" | "ballpark" | "neighborhood" | "neighbourhood", "of")
        | ("up" | "close" | "near", "to")
        | ("maximum" | "minimum" | "max" | "min" | "excess" | "upwards" | "north", "of")
        | ("much" | "many" | "little" | "few" | "high" | "low", "as")
        | ("something", "like")
        | ("<" | ">", "=")
        | ("au", "moins" | "plus")
        | ("al" | "pelo", "menos")
        | ("bis", "zu")
        | ("fino", "a")
        | ("plus" | "moins" | "mas" | "mais" | "menos" | "cerca" | "alrededor" | "pres", "de")
        | ("piu" | "meno", "di")
        | ("mehr" | "weniger", "als")
        | ("至", "少" | "多")
        | ("最", "少" | "多" | "低" | "大" | "小")
        | ("超", "过")
        | (_, "than") => Some(Doubt::Inexact),
        ("free", "up") | ("go" | "goes" | "went", "up" | "down") | ("增", "加") => {
            Some(Doubt::Change)
        }
        ("-" | "=", ">") => return None,
        _ => None,
    };
    of_two_words.map(|doubt| (doubt, first)).or_else(|| Some((word_before(last)?, last)))
}

fn word_before(word: Piece<'_>) -> Option<Doubt> {
    Some(match word.word() {
        "about" | "around" | "approx" | "approximately" | "roughly" | "nearly" | "almost"
        | "circa" | "~" | "≈" | "±" | "<" | ">" | "≤" | "≥" | "over" | "under" | "above"
        | "below" | "beyond" | "within" | "exceed" | "exceeds" | "exceeding" | "max" | "min"
        | "maximum" | "minimum" | "atleast" | "upto" | "etwa" | "ungefahr" | "mindestens"
        | "hochstens" | "maximal" | "uber" | "unter" | "environ" | "unos" | "unas" | "hasta"
        | "aproximadamente" | "almeno" | "約" | "约" => Doubt::Inexact,
        "between" | "zwischen" | "entre" | "tra" => Doubt::Range,
        "by" | "another" | "add" | "adding" | "plus" | "remove" | "subtract" | "deduct"
        | "reclaim" | "weitere" => Doubt::Change,
        "+" if !word.spaced => Doubt::Change,
        "twice" | "double" | "triple" | "times" | "×" => Doubt::Multiple,
        _ => return None,
    })
}

/// The doubt cast from earlier in the clause that ends with `last`, as in "raise the price $5".
pub(super) fn in_clause_before(last: Piece<'_>) -> Option<Doubt> {
    // "to" makes a value of what follows a verb of change.
    let mut is_target = false;
    let words = std::iter::successors(Some(last), |word| Some(word.previous()));
    for (distance, word) in words.take(REACH).take_while(Piece::is_alphanumeric).enumerate() {
        match word.word() {
            "each" if word.next().word() != "of" || distance > 3 => return Some(Doubt::Multiple),
            "and" | "but" | "then" => break,
            "pair" | "dual" | "twin" if distance < 2 => return Some(Doubt::Multiple),
            "minimum" | "maximum" if word.next().kind == Kind::Letters => {
                return Some(Doubt::Inexact);
            }
            "top" if word.next().word() == "up" => return Some(Doubt::Change),
            // "add a disk of 50 GB" names the size of something new.
            "add"
                if !is_target
                    && word.next().kind == Kind::Letters
                    && !word.next().is_any(&["a", "an", "one"]) =>
            {
                return Some(Doubt::Change);
            }
            "to" | "at" | "with" | "is" | "from" | "for" => is_target = true,
            "additional" | "extra" | "further" if distance < 3 && !is_target => {
                return Some(Doubt::Change);
            }
            "increase" | "decrease" | "raise" | "reduce" | "grow" | "shrink" | "extend"
            | "expand" | "bump" | "boost" | "increment" | "decrement" | "shorten" | "lengthen"
                if !is_target =>
            {
                return Some(Doubt::Change);
            }
            "lower" | "cut" if !is_target && word.next().is_any(&["the", "it", "my", "our"]) => {
                return Some(Doubt::Change);
            }
            _ => {}
        }
    }
    None
}

/// The doubt cast by a word between a number and its unit: "100 more GB", "100+ GB".
pub(super) fn before_unit(word: Piece<'_>) -> Option<Doubt> {
    match word.word() {
        "more" | "extra" | "additional" | "fewer" | "less" => Some(Doubt::Change),
        "+" | "ish" | "odd" => Some(Doubt::Inexact),
        _ => None,
    }
}

/// The doubt cast by the words that start with `first`, and the last of them.
pub(super) fn after(first: Piece<'_>, follows_unit: bool) -> Option<(Doubt, Piece<'_>)> {
    let first = if first.is_any(&[",", "("]) || first.is_glued("-") { first.next() } else { first };
    let last = first.next();
    let of_two_words = match (first.word(), last.word()) {
        (
            "or",
            "more" | "less" | "fewer" | "so" | "thereabouts" | "greater" | "higher" | "lower",
        )
        | ("or", "larger" | "smaller" | "bigger" | "longer" | "shorter" | "better")
        | ("or" | "and", "above" | "below" | "over" | "under" | "up")
        | ("at", "least" | "most" | "minimum" | "maximum" | "max")
        | ("give", "or")
        | ("+", "/" | "-")
        | ("oder", "mehr" | "weniger")
        | ("ou" | "o", "plus" | "moins" | "mas" | "mais" | "menos" | "piu" | "meno")
        | ("以", "上" | "下" | "内")
        | ("左", "右")
        | ("程", "度")
        | ("未", "満") => Some(Doubt::Inexact),
        ("et", "demi" | "demie") | ("y" | "e", "medio" | "media" | "meio" | "meia" | "mezzo") => {
            Some(Doubt::Unclear)
        }
        ("of", "extra" | "additional" | "more") | ("too", _) => Some(Doubt::Change),
        ("x" | "×" | "*" | "times", _) if last.kind == Kind::Digits => Some(Doubt::Multiple),
        ("a" | "an", _) if measure(last) == Some(Measure::Time) => Some(Doubt::Multiple),
        ("/", _) if last.kind == Kind::Letters && !first.spaced => Some(Doubt::Multiple),
        _ => None,
    };
    of_two_words
        .map(|doubt| (doubt, last))
        .or_else(|| Some((word_after(first, follows_unit)?, first)))
}

fn word_after(word: Piece<'_>, follows_unit: bool) -> Option<Doubt> {
    let next = word.next();
    // In "100 GB, max connections 20" the word belongs to what follows it.
    let ends_phrase = next.kind != Kind::Letters || !word.previous().is_any(&[",", "("]);
    Some(match word.word() {
        "+" if !word.spaced || next.kind == Kind::Digits => Doubt::Inexact,
        "ish" | "tops" | "±" | "approx" | "approximately" | "roughly" => Doubt::Inexact,
        "max" | "min" | "maximum" | "minimum"
            if next.kind != Kind::Letters || (ends_phrase && follows_unit) =>
        {
            Doubt::Inexact
        }
        "more" | "less" | "fewer" | "extra" | "additional" | "bigger" | "larger" | "smaller"
        | "longer" | "shorter" | "higher" | "lower" | "cheaper" | "sooner" | "earlier"
        | "later" | "plus" | "minus" | "mehr" | "weniger"
            if ends_phrase =>
        {
            Doubt::Change
        }
        "off" if follows_unit => Doubt::Change,
        "twice" | "daily" | "weekly" | "monthly" | "yearly" | "annually"
            if next.kind != Kind::Letters =>
        {
            Doubt::Multiple
        }
        "半" => Doubt::Unclear,
        _ => return None,
    })
}

/// The doubt cast from later in the clause that starts with `first`: "100 GB of disk each".
pub(super) fn in_clause_after(first: Piece<'_>) -> Option<Doubt> {
    let opens_phrase = ["and", "but", "with", "by", "so", "that", "which", "who", "to", "then"];
    std::iter::successors(Some(first), |word| Some(word.next()))
        .take(REACH - 1)
        .take_while(|word| word.kind == Kind::Letters && !word.is_any(&opens_phrase))
        .find_map(|word| {
            let next = word.next();
            match (word.word(), next.word()) {
                ("each" | "per" | "apiece" | "jeweils" | "chacun" | "cada", _)
                | ("on" | "for" | "in", "every") => Some(Doubt::Multiple),
                ("on", "top") => Some(Doubt::Change),
                ("at", "the") if next.next().is_any(&["most", "least", "very"]) => {
                    Some(Doubt::Inexact)
                }
                // Only where they end the phrase, since they could describe what follows.
                ("or" | "at", _) if next.next().kind != Kind::Letters => Some(after(word, true)?.0),
                ("more" | "less" | "extra" | "minimum" | "maximum" | "max" | "tops", _)
                    if next.kind != Kind::Letters =>
                {
                    word_after(word, true)
                }
                _ => None,
            }
        })
}
