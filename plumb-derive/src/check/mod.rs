//! From attributes to a model. A rule with a mistake is reported and left out.

mod conflicts;
mod keys;
mod rule;
mod values;

use syn::{Attribute, Data, DeriveInput, Expr, Fields, Member, parse_quote};

use self::keys::{Group, Place};
use self::rule::Scope;
use crate::errors::Errors;
use crate::model::{Field, Input, Rule, Step, Tag, Variant};
use crate::serde::Serde;
use crate::syntax::{self, Value};

pub fn input<'a>(syntax: &'a DeriveInput, errors: &mut Errors) -> Input<'a> {
    let (settings, rules) = groups(&syntax.attrs, Place::Type, errors);
    let mut input = Input {
        syntax,
        krate: parse_quote!(::plumb),
        context: None,
        rules: Vec::new(),
        variants: Vec::new(),
        blocking: Vec::new(),
    };
    for setting in &settings {
        apply_setting(&mut input, setting, errors);
    }
    let scope = Scope {
        has_context: input.context.is_some(),
        // The mistake may be the context's, on which the rules would then seem to fail.
        context_is_lost: input.context.is_none() && errors.count() > 0,
        siblings: &[],
        own: None,
        tool: &[],
    };
    input.rules = type_rules(syntax, &rules, &scope, errors);
    conflicts::repeated_names(&mut input.rules, errors);
    input.variants = variants(syntax, &scope, errors);
    conflicts::terms(&input, errors);
    conflicts::unnamed_arguments(&input, errors);
    input
}

/// A struct is one tool, and its rules may name its fields.
fn type_rules(
    syntax: &DeriveInput,
    groups: &[Group],
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Vec<Rule> {
    let (siblings, tool) = match &syntax.data {
        Data::Struct(data) => {
            let name = Serde::read(&syntax.attrs).variant_name(&syntax.ident, None);
            (data.fields.members().collect(), vec![name])
        }
        _ => Default::default(),
    };
    let siblings: Vec<Member> = siblings;
    let scope = Scope { siblings: &siblings, tool: &tool, ..*scope };
    groups.iter().filter_map(|group| rule::check(group, &scope, errors)).collect()
}

/// The settings and the rules among the attributes.
fn groups(attributes: &[Attribute], place: Place, errors: &mut Errors) -> (Vec<Group>, Vec<Group>) {
    let attributes = syntax::attributes(attributes, errors);
    keys::group(attributes, place, errors).into_iter().partition(|group| !group.key.is_rule)
}

fn apply_setting(input: &mut Input<'_>, setting: &Group, errors: &mut Errors) {
    let entry = &setting.entry;
    match (setting.key.name, &entry.value) {
        ("context", Value::Type(context)) => input.context = Some((**context).clone()),
        ("context", _) => {
            errors.at(&entry.key, "`context` needs a type: write `context = MyContext`");
        }
        ("crate", _) => match entry.expr("path::to::plumb", errors) {
            Some(Expr::Path(path)) => input.krate = path.path.clone(),
            Some(other) => match syntax::as_string(other).map(|string| string.parse()) {
                Some(Ok(path)) => input.krate = path,
                _ => errors.at(other, "`crate` takes a path: write `crate = path::to::plumb`"),
            },
            None => {}
        },
        _ => input.blocking = entry.strings(errors).into_iter().flatten().cloned().collect(),
    }
}

fn variants<'a>(
    syntax: &'a DeriveInput,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Vec<Variant<'a>> {
    let serde = Serde::read(&syntax.attrs);
    match &syntax.data {
        Data::Struct(data) => {
            let layout = Layout { outer: None, case: serde.rename_all, transparent: serde.inlined };
            let fields = fields(&data.fields, &layout, scope, errors);
            vec![Variant { tag: None, shape: &data.fields, fields, rules: Vec::new() }]
        }
        Data::Enum(data) => {
            data.variants.iter().map(|syntax| variant(syntax, &serde, scope, errors)).collect()
        }
        Data::Union(data) => {
            errors.at(data.union_token, "Plumb derives for structs and enums, not for unions");
            Vec::new()
        }
    }
}

fn variant<'a>(
    syntax: &'a syn::Variant,
    of_enum: &Serde,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Variant<'a> {
    let serde = Serde::read(&syntax.attrs);
    let serde_name = serde.variant_name(&syntax.ident, of_enum.rename_all.as_deref());
    let outer = match &of_enum.tag {
        _ if of_enum.untagged || serde.untagged => None,
        Some(_) => of_enum.content.clone(),
        None => Some(serde_name.clone()),
    };
    let case = serde.rename_all.or(of_enum.rename_all_fields.clone());
    let (settings, rules) = groups(&syntax.attrs, Place::Variant, errors);
    let terms = settings.iter().filter_map(|terms| terms.entry.strings(errors)).flatten();
    let tag = Tag {
        ident: &syntax.ident,
        serde_name,
        aliases: serde.aliases,
        property: of_enum.tag.clone().filter(|_| !serde.untagged),
        is_skipped: serde.skipped,
        terms: terms.cloned().collect(),
    };
    let layout = Layout { outer, case, transparent: false };
    let mut fields = fields(&syntax.fields, &layout, scope, errors);
    for field in &mut fields {
        field.in_variant = true;
        // A newtype variant's field may lie under the variant's name, and so under its aliases.
        if field.syntax.ident.is_none() {
            field.aliases.extend_from_slice(&tag.aliases);
        }
    }
    let action = settings.first().map(|terms| rule::action(terms, &tag));
    let siblings: Vec<Member> = syntax.fields.members().collect();
    let tool: Vec<String> = [&tag.serde_name].into_iter().chain(&tag.aliases).cloned().collect();
    let scope = Scope { siblings: &siblings, tool: &tool, ..*scope };
    let rules = rules.iter().filter_map(|group| rule::on_variant(group, &tag, &scope, errors));
    let mut rules = action.into_iter().chain(rules).collect();
    conflicts::repeated_names(&mut rules, errors);
    Variant { tag: Some(tag), shape: &syntax.fields, fields, rules }
}

/// How serde lays out the fields of one struct or variant.
struct Layout {
    /// The key that holds them all.
    outer: Option<String>,
    case: Option<String>,
    transparent: bool,
}

fn fields<'a>(
    shape: &'a Fields,
    layout: &Layout,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Vec<Field<'a>> {
    let siblings: Vec<Member> = shape.members().collect();
    let mut json_index = 0;
    let mut fields = Vec::new();
    for (index, syntax) in shape.iter().enumerate() {
        let serde = Serde::read(&syntax.attrs);
        let own_step = match &syntax.ident {
            _ if layout.transparent || serde.inlined => None,
            Some(ident) => Some(Step::Name(serde.field_name(ident, layout.case.as_deref()))),
            None if shape.len() == 1 => None,
            None => Some(Step::Index(json_index)),
        };
        json_index += usize::from(!serde.skipped);
        let has_own_step = own_step.is_some();
        let steps = layout.outer.clone().map(Step::Name).into_iter().chain(own_step).collect();
        let scope = Scope { siblings: &siblings, own: Some(index), ..*scope };
        let field = field(syntax, siblings[index].clone(), steps, &scope, errors);
        fields.push(Field { has_own_step, is_skipped_by_serde: serde.skipped, ..field });
    }
    conflicts::shared_extractors(&fields, errors);
    fields
}

fn field<'a>(
    syntax: &'a syn::Field,
    member: Member,
    steps: Vec<Step>,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Field<'a> {
    let errors_before = errors.count();
    let (markers, rules) = groups(&syntax.attrs, Place::Field, errors);
    markers.iter().for_each(|marker| marker.entry.expect_bare(errors));
    let marker = |name| markers.iter().find(|marker| marker.key.name == name);

    let mut rules: Vec<_> =
        rules.iter().filter_map(|group| rule::check(group, scope, errors)).collect();
    conflicts::repeated_names(&mut rules, errors);
    rule::share_cues_with_drift(&mut rules);

    let mut field = Field {
        syntax,
        member,
        steps,
        has_own_step: true,
        is_skipped_by_serde: false,
        rules,
        sensitive: marker("sensitive").is_some(),
        aliases: Serde::read(&syntax.attrs).aliases,
        in_variant: false,
        skip: marker("skip").is_some(),
        is_faulty: false,
    };
    if let Some(skip) = marker("skip").filter(|_| field.is_nested()) {
        errors.at(&skip.entry.key, "`skip` contradicts `nested`: keep one of them");
    }
    field.is_faulty = errors.count() > errors_before || scope.context_is_lost;
    field
}
