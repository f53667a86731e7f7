//! A type whose attributes have been checked, from which emitting cannot fail.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{DeriveInput, Expr, Ident, LitStr, Member, Path, Type};

pub struct Input<'a> {
    pub syntax: &'a DeriveInput,
    /// The path of the `plumb` crate.
    pub krate: Path,
    pub context: Option<Type>,
    /// The rules on the type itself.
    pub rules: Vec<Rule>,
    /// A struct is one variant without a tag.
    pub variants: Vec<Variant<'a>>,
    pub blocking: Vec<LitStr>,
}

pub struct Variant<'a> {
    pub tag: Option<Tag<'a>>,
    pub shape: &'a syn::Fields,
    pub fields: Vec<Field<'a>>,
    /// The rules on an enum's variant, which see the whole enum.
    pub rules: Vec<Rule>,
}

pub struct Tag<'a> {
    pub ident: &'a Ident,
    pub serde_name: String,
    pub aliases: Vec<String>,
    /// The property that holds the name, if the variant is tagged internally or adjacently.
    pub property: Option<String>,
    /// Whether serde never reads this variant.
    pub is_skipped: bool,
    pub terms: Vec<LitStr>,
}

pub struct Field<'a> {
    pub syntax: &'a syn::Field,
    pub member: Member,
    /// Where the field lies in the JSON of its type.
    pub steps: Vec<Step>,
    /// Whether the last of the steps is the field's own, and not its variant's.
    pub has_own_step: bool,
    pub is_skipped_by_serde: bool,
    pub rules: Vec<Rule>,
    pub sensitive: bool,
    /// The other keys under which serde reads it.
    pub aliases: Vec<String>,
    pub in_variant: bool,
    pub skip: bool,
    /// Its attributes have a mistake, which may be a misspelt `nested`.
    pub is_faulty: bool,
}

#[derive(Clone)]
pub enum Step {
    Name(String),
    Index(usize),
}

pub struct Rule {
    /// The rule's key, as in `one_of`.
    pub key: Ident,
    pub name: String,
    pub message: Option<LitStr>,
    pub severity: Option<Severity>,
    pub kind: Kind,
}

pub enum Kind {
    Fidelity {
        reader: Reader,
        outcomes: Vec<(Ident, Option<Severity>)>,
        confirmed_by: Option<Sibling>,
        /// Whether `correct_when` is `"named"`.
        corrects_named: bool,
    },
    Drift(Reader),
    Verbatim {
        from: Vec<Origin>,
        within: Option<Sibling>,
    },
    Consent,
    Once {
        /// The tool's name and its aliases.
        names: Vec<String>,
        /// The fields that identify a call, or none for all of them.
        by: Vec<Sibling>,
    },
    /// What `terms` on a variant give it.
    Action(Vec<LitStr>),
    Subject(Data),
    OneOf(Data),
    Bounded(Bounds),
    Clamp(Bounds),
    Length(Bounds),
    Pattern(Pattern),
    Required,
    RequiresCitation {
        citations: Sibling,
        sources: Option<Data>,
    },
    Invariant(Expr),
    Check(Expr),
    Repair(Expr),
    Nested(Option<Data>),
}

/// Where a `verbatim` value may come from.
pub struct Origin {
    /// A variant of the runtime's `Role`.
    pub role: Ident,
    pub tool: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Severity {
    Correct,
    Flag,
    Block,
}

pub enum Pattern {
    Literal(LitStr),
    /// A compiled `Regex`.
    Compiled(Data),
}

/// How `fidelity` or `drift` reads the request.
pub struct Reader {
    /// `None` for the terms on the field's own enum.
    pub extractor: Option<Data>,
    pub cues: Option<Data>,
    /// The name of the field, whose words are cues too.
    pub field: String,
}

/// What a rule compares with.
#[derive(Clone)]
pub enum Data {
    /// A string, and the fields of the context that it names.
    Context(LitStr, Vec<Member>),
    Expr(Expr),
}

pub struct Bounds {
    pub min: Option<Bound>,
    pub max: Option<Bound>,
}

pub enum Bound {
    /// As decimal text, so that the compiler infers no type for it.
    Literal(String),
    Data(Data),
}

/// Another field of the same struct or variant.
pub struct Sibling {
    pub index: usize,
    pub span: Span,
}

impl Input<'_> {
    pub fn fields(&self) -> impl Iterator<Item = &Field<'_>> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }

    /// Those of the fields, then those of the variants and the type.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.fields().flat_map(|field| &field.rules).chain(self.whole_rules())
    }

    /// The rules that see the whole value.
    pub fn whole_rules(&self) -> impl Iterator<Item = &Rule> {
        self.variants.iter().flat_map(|variant| &variant.rules).chain(&self.rules)
    }

    /// The variants, if this is an enum and none of them has a field.
    pub fn choices(&self) -> Option<Vec<&Tag<'_>>> {
        let tags = self
            .variants
            .iter()
            .map(|variant| variant.tag.as_ref().filter(|_| variant.fields.is_empty()));
        tags.collect::<Option<Vec<_>>>().filter(|tags| !tags.is_empty())
    }
}

impl Field<'_> {
    /// Whether a rule reads the values in the field as text or numbers, which have no rules.
    pub fn has_value_rule(&self) -> bool {
        self.rules.iter().any(|rule| {
            matches!(
                rule.kind,
                Kind::Verbatim { .. } | Kind::Bounded(_) | Kind::Clamp(_) | Kind::Pattern(_)
            )
        })
    }

    /// Its key among the arguments of a call. A flattened field or a newtype's has none.
    pub fn key(&self) -> Option<&str> {
        match self.steps.last() {
            Some(Step::Name(key)) if self.has_own_step => Some(key),
            _ => None,
        }
    }

    pub fn is_nested(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.kind, Kind::Nested(_)))
    }
}

impl Kind {
    /// The variant of the runtime's `Timing`, which decides when the rule runs.
    pub fn timing(&self) -> &'static str {
        match self {
            Self::Fidelity { .. } | Self::Drift(_) => "Reads",
            Self::Nested(_) => "Nested",
            Self::Repair(_) => "Repairs",
            Self::Clamp(_) => "RepairsLast",
            Self::Consent => "Encloses",
            _ => "Judges",
        }
    }
}

impl quote::ToTokens for Data {
    /// As the user wrote it.
    fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
        match self {
            Self::Context(string, _) => string.to_tokens(tokens),
            Self::Expr(expr) => expr.to_tokens(tokens),
        }
    }
}

impl Data {
    pub fn text(&self) -> String {
        quote::ToTokens::to_token_stream(self).to_string()
    }
}

pub fn member_name(member: &Member) -> String {
    match member {
        Member::Named(ident) => ident.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}
