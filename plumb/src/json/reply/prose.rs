//! Whether the words around a value say that it is not the answer.

/// Anywhere in the reply, these decline the request.
#[rustfmt::skip]
const REFUSALS: &[&str] = &[
    "i can't", "i cannot", "i can not", "i won't", "i will not", "i'm unable", "i am unable",
    "i'm not able", "i am not able", "i must decline", "i refuse", "je ne peux pas",
    "ich kann nicht", "kann ich nicht", "no puedo", "não posso", "non posso", "не могу",
    "我不能", "我无法", "できません",
];

/// Before a value, these make it an illustration.
const ILLUSTRATIONS: &[&str] =
    &["for example", "for instance", "an example", "would look", "might look", "hypothetical"];

/// After a value, these take it back.
#[rustfmt::skip]
const RETRACTIONS: &[&str] = &[
    "wrong", "incorrect", "mistake", "not right", "not correct", "isn't right", "isn't correct",
    "ignore", "disregard", "scratch that", "never mind", "take that back", "retract",
    "second thought", "do not use", "don't use", "i misread", "i misunderstood", "just an example",
    "only an example", "falsch", "faux", "incorrecto", "errado", "sbagliato", "неверно",
    "неправильно", "不对", "错了", "間違",
];

/// After a value, so do these as a whole clause: "No, …", "Wait."
#[rustfmt::skip]
const INTERJECTIONS: &[&str] = &[
    "wait", "no", "no wait", "oh wait", "but wait", "actually", "sorry", "oops", "hmm", "hold on",
    "correction", "nein", "moment", "non", "attendez", "espera", "não", "нет",
];

/// Whether `prose`, which comes before the value, disowns it.
pub(super) fn disowns_next(prose: &str) -> bool {
    any_sentence(prose, |sentence| holds(sentence, REFUSALS) || holds(sentence, ILLUSTRATIONS))
}

/// Whether `prose`, which comes after the value, disowns it.
pub(super) fn disowns_last(prose: &str) -> bool {
    any_sentence(prose, |sentence| {
        let opening = sentence.split([',', ':', '-', '—', '–', '…']).next().unwrap_or(sentence);
        INTERJECTIONS.contains(&opening.trim_matches(|c: char| !c.is_alphabetic()))
            || holds(sentence, REFUSALS)
            // "Tell me if anything is wrong" takes nothing back.
            || holds(sentence, RETRACTIONS) && !holds(sentence, &["if"])
    })
}

fn any_sentence(prose: &str, disowns: impl Fn(&str) -> bool) -> bool {
    let mut sentences = prose.split(['.', '!', '?', '\n', '。']).filter(|it| !it.trim().is_empty());
    sentences.any(|sentence| disowns(&sentence.to_lowercase().replace('’', "'")))
}

fn holds(sentence: &str, phrases: &[&str]) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    phrases.iter().filter(|phrase| sentence.contains(**phrase)).any(|phrase| {
        sentence.match_indices(phrase).any(|(at, _)| {
            !sentence[..at].ends_with(is_letter)
                && !sentence[at + phrase.len()..].starts_with(is_letter)
        })
    })
}
