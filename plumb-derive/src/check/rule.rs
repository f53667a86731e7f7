//! One rule, by itself.

use syn::ext::IdentExt;
use syn::{Expr, Member};

use super::keys::Group;
use super::values;
use crate::errors::Errors;
use crate::model::{Bound, Bounds, Data, Kind, Pattern, Reader, Rule, Tag, member_name};
use crate::syntax::{self, Entry, Value};

/// What a rule may refer to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub has_context: bool,
    pub context_is_lost: bool,
    pub siblings: &'a [Member],
    /// The rule's own field among the siblings. `None` on a type.
    pub own: Option<usize>,
    /// The names of the tool that a struct or a variant is. An enum as a whole has none.
    pub tool: &'a [String],
}

pub fn check(group: &Group, scope: &Scope<'_>, errors: &mut Errors) -> Option<Rule> {
    let errors_before = errors.count();
    let mut checker = Checker { group, scope, errors };
    let kind = checker.kind();
    let name = checker.string("name").map(|name| name.value());
    let message = checker.string("message");
    let severity =
        group.option("severity").and_then(|entry| values::outcome(entry, errors)).flatten();
    if errors.count() > errors_before || scope.context_is_lost {
        return None;
    }
    let kind = kind?;
    let name = name.unwrap_or_else(|| default_name(group.key.name, &kind, scope));
    Some(Rule { key: group.entry.key.clone(), name, message, severity, kind })
}

/// A closure has no name to give its rule, so the variant gives its own.
pub fn on_variant(
    group: &Group,
    tag: &Tag<'_>,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Option<Rule> {
    let mut rule = check(group, scope, errors)?;
    if rule.name == group.key.name {
        rule.name = format!("{}.{}", rule.name, tag.serde_name);
    }
    Some(rule)
}

pub fn action(terms: &Group, tag: &Tag<'_>) -> Rule {
    let (key, name) = (terms.entry.key.clone(), format!("action.{}", tag.serde_name));
    Rule { key, name, message: None, severity: None, kind: Kind::Action(tag.terms.clone()) }
}

fn default_name(rule: &str, kind: &Kind, scope: &Scope<'_>) -> String {
    match (scope.own, kind) {
        (Some(own), _) => format!("{rule}.{}", member_name(&scope.siblings[own])),
        (None, Kind::Check(Expr::Path(function)) | Kind::Repair(Expr::Path(function))) => {
            let name = function.path.segments.last().map(|segment| segment.ident.unraw());
            name.map_or(rule.to_owned(), |name| format!("{rule}.{name}"))
        }
        (None, _) => rule.to_owned(),
    }
}

/// Drift on a field reads the request in the role that the field's fidelity gives it.
pub fn share_cues_with_drift(rules: &mut [Rule]) {
    let extractor = |reader: &Reader| reader.extractor.as_ref().map(Data::text);
    let of_fidelity = rules.iter().filter_map(|rule| match &rule.kind {
        Kind::Fidelity { reader, .. } => Some((extractor(reader), reader.cues.clone())),
        _ => None,
    });
    let of_fidelity: Vec<_> = of_fidelity.collect();
    for rule in rules {
        if let Kind::Drift(reader @ Reader { cues: None, .. }) = &mut rule.kind {
            let shared = of_fidelity.iter().find(|(other, _)| *other == extractor(reader));
            reader.cues = shared.and_then(|(_, cues)| cues.clone());
        }
    }
}

/// Whether a list of words is empty, or has a blank one.
fn lacks_words(data: &Data) -> bool {
    let Data::Expr(list) = data else { return false };
    syntax::as_strings(list).is_some_and(|words| {
        words.is_empty() || words.iter().any(|word| word.value().trim().is_empty())
    })
}

struct Checker<'a> {
    group: &'a Group,
    scope: &'a Scope<'a>,
    errors: &'a mut Errors,
}

impl<'a> Checker<'a> {
    fn kind(&mut self) -> Option<Kind> {
        let entry = &self.group.entry;
        let takes_value = [
            "fidelity", "drift", "subject", "one_of", "pattern", "check", "repair", "nested",
            "once",
        ];
        if !takes_value.contains(&self.group.key.name) && !matches!(entry.value, Value::None) {
            let example = match self.group.key.name {
                "bounded" | "clamp" | "length" => "(min = …, max = …)",
                "requires_citation" => "(field = …)",
                "invariant" => "(name = \"…\", holds = …)",
                _ => "",
            };
            let key = self.group.key.name;
            self.errors.at(&entry.key, format!("`{key}` takes no `=`: write `{key}{example}`"));
            return None;
        }
        Some(match self.group.key.name {
            "fidelity" => self.fidelity(),
            "drift" => Kind::Drift(self.reader()),
            "subject" => Kind::Subject(self.subject()?),
            "verbatim" => {
                let from = values::origins(self.group.option("from"), self.errors);
                let within = self.group.option("within");
                let within =
                    within.and_then(|entry| values::sibling(entry, self.scope, self.errors));
                Kind::Verbatim { from, within }
            }
            key @ ("consent" | "once") if self.scope.tool.is_empty() => {
                let problem =
                    format!("`{key}` is about one tool: move it to each variant that needs it");
                self.errors.at(&entry.key, problem);
                return None;
            }
            "consent" => Kind::Consent,
            "once" => self.once()?,
            "one_of" => Kind::OneOf(self.data(entry)?),
            "bounded" => Kind::Bounded(self.bounds()?),
            "clamp" => Kind::Clamp(self.bounds()?),
            "length" => Kind::Length(self.lengths()?),
            "pattern" => Kind::Pattern(self.pattern()?),
            "required" => Kind::Required,
            "requires_citation" => {
                let sources = self.optional_data("sources");
                let citations = self.needed("field", "the_citations_field")?;
                let citations = values::sibling(citations, self.scope, self.errors)?;
                Kind::RequiresCitation { citations, sources }
            }
            "invariant" => {
                self.needed("name", "\"…\"");
                let holds = self.needed("holds", "a_predicate")?;
                Kind::Invariant(self.function(holds)?)
            }
            "check" => Kind::Check(self.function(entry)?),
            "repair" => Kind::Repair(self.function(entry)?),
            _ => Kind::Nested(self.own_data()),
        })
    }

    fn fidelity(&mut self) -> Kind {
        let (reader, group) = (self.reader(), self.group);
        let outcomes = ["on_mismatch", "on_missing", "on_ambiguous", "on_unresolved"]
            .into_iter()
            .filter_map(|option| group.option(option))
            .filter_map(|entry| Some((entry.key.clone(), values::outcome(entry, self.errors)?)))
            .collect();
        let confirmed_by = group.option("confirmed_by");
        let confirmed_by =
            confirmed_by.and_then(|entry| values::sibling(entry, self.scope, self.errors));
        let corrects_named = self.corrects_named();
        Kind::Fidelity { reader, outcomes, confirmed_by, corrects_named }
    }

    fn once(&mut self) -> Option<Kind> {
        let entry = &self.group.entry;
        if cfg!(not(feature = "json")) {
            self.errors.at(&entry.key, "`once` needs Plumb's feature `json`: add it in Cargo.toml");
            return None;
        }
        let by = match &entry.value {
            Value::None => Vec::new(),
            _ => values::siblings(entry, self.scope, self.errors),
        };
        Some(Kind::Once { names: self.scope.tool.to_vec(), by })
    }

    fn corrects_named(&mut self) -> bool {
        let Some(when) = self.string("correct_when") else { return false };
        let problem = match when.value().as_str() {
            "asked" => return false,
            "named" if self.group.option("confirmed_by").is_none() => return true,
            "named" => {
                "with `confirmed_by` only the quote repairs: remove one of the two".to_owned()
            }
            other => format!("`correct_when` cannot be \"{other}\": write \"asked\" or \"named\""),
        };
        self.errors.at(when, problem);
        false
    }

    fn reader(&mut self) -> Reader {
        let (extractor, cues) = (self.own_data(), self.optional_data("introduced_by"));
        if let Some(cues) = cues.as_ref().filter(|cues| lacks_words(cues)) {
            self.errors.at(cues, "`introduced_by` needs words, as in `[\"from\", \"leaving\"]`");
        }
        let field = self.scope.own.map(|own| member_name(&self.scope.siblings[own]));
        Reader { extractor, cues, field: field.unwrap_or_default() }
    }

    fn subject(&mut self) -> Option<Data> {
        let terms = self.group.entry.expr("[\"insurance\"]", self.errors)?;
        let terms = values::data(terms, self.scope, self.errors)?;
        if lacks_words(&terms) {
            self.errors.at(&terms, "`subject` needs words, as in `[\"insurance\", \"cover\"]`");
        }
        Some(terms)
    }

    fn bounds(&mut self) -> Option<Bounds> {
        let (min, max) = (self.group.option("min"), self.group.option("max"));
        if min.or(max).is_none() {
            self.needed("max", "…` or `min = …")?;
        }
        let mut bound = |entry: Option<&Entry>| values::bound(entry?, self.scope, self.errors);
        let bounds = Bounds { min: bound(min), max: bound(max) };
        if let (Some(Bound::Literal(low)), Some(Bound::Literal(high))) = (&bounds.min, &bounds.max)
            && values::is_above(low, high)
        {
            let guilty = min?.expr("", self.errors)?;
            self.errors.at(
                guilty,
                format!("`min` is above `max` ({high}), so no value can pass: swap them"),
            );
        }
        Some(bounds)
    }

    fn lengths(&mut self) -> Option<Bounds> {
        let bounds = self.bounds()?;
        for (option, bound) in [("min", &bounds.min), ("max", &bounds.max)] {
            if matches!(bound, Some(Bound::Literal(text)) if text.parse::<u64>().is_err()) {
                let guilty = self.group.option(option)?.expr("", self.errors)?;
                self.errors.at(guilty, "a length is a count: write a whole number, 0 or more");
            }
        }
        Some(bounds)
    }

    fn pattern(&mut self) -> Option<Pattern> {
        let entry = &self.group.entry;
        if cfg!(not(feature = "regex")) {
            let advice = "`pattern` needs Plumb's feature `regex`: add it in Cargo.toml";
            self.errors.at(&entry.key, advice);
            return None;
        }
        if let Some(compiled) = self.group.option("regex") {
            if !matches!(entry.value, Value::None) {
                self.errors.at(&compiled.key, "this `pattern` already has a value: keep one");
            }
            return self.data(compiled).map(Pattern::Compiled);
        }
        let expr = entry.expr("\"^[a-z]+$\"", self.errors)?;
        let Some(literal) = syntax::as_string(expr) else {
            return Some(Pattern::Compiled(Data::Expr(expr.clone())));
        };
        #[cfg(feature = "regex")]
        values::regex(literal, self.errors);
        Some(Pattern::Literal(literal.clone()))
    }

    fn function(&mut self, entry: &Entry) -> Option<Expr> {
        let function = entry.expr("my_function", self.errors)?;
        if let Some(string) = syntax::as_string(function) {
            let (key, name) = (&entry.key, string.value());
            self.errors.at(string, format!("`{key}` takes a function: write `{key} = {name}`"));
        }
        Some(function.clone())
    }

    fn needed(&mut self, option: &str, example: &str) -> Option<&'a Entry> {
        let entry = self.group.option(option);
        if entry.is_none() && !self.group.lost_option {
            let rule = self.group.key.name;
            self.errors.at(&self.group.entry.key, format!("`{rule}` needs `{option} = {example}`"));
        }
        entry
    }

    fn string(&mut self, option: &str) -> Option<syn::LitStr> {
        let string = self.group.option(option)?.string(self.errors)?;
        if string.value().trim().is_empty() {
            self.errors.at(string, format!("`{option}` is blank: write one, or leave it out"));
        }
        Some(string.clone())
    }

    fn data(&mut self, entry: &Entry) -> Option<Data> {
        values::data(entry.expr("\"context_field\"", self.errors)?, self.scope, self.errors)
    }

    fn optional_data(&mut self, option: &str) -> Option<Data> {
        self.data(self.group.option(option)?)
    }

    /// The value of a rule that may also stand bare.
    fn own_data(&mut self) -> Option<Data> {
        match self.group.entry.value {
            Value::None => None,
            _ => self.data(&self.group.entry),
        }
    }
}
