//! The grammar of `#[plumb(…)]`, without its meaning.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Expr, ExprLit, ExprUnary, Ident, Lit, LitStr, Token, Type, UnOp, parenthesized,
    token,
};

use crate::errors::{self, Errors};

/// `key`, `key = value` or `key(entries)`.
pub struct Entry {
    pub key: Ident,
    pub value: Value,
}

pub enum Value {
    None,
    Expr(Box<Expr>),
    /// Only after `context`, since a generic type is no expression.
    Type(Box<Type>),
    List(Vec<Entry>),
}

/// The entries of each `#[plumb]` attribute.
pub fn attributes(attributes: &[Attribute], errors: &mut Errors) -> Vec<Vec<Entry>> {
    let ours = attributes.iter().filter(|attribute| attribute.path().is_ident("plumb"));
    ours.filter_map(|attribute| errors.ok(attribute.parse_args_with(entries))).collect()
}

fn entries(input: ParseStream) -> syn::Result<Vec<Entry>> {
    Ok(Punctuated::<Entry, Token![,]>::parse_terminated(input)?.into_iter().collect())
}

impl Parse for Entry {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let key = Ident::parse_any(input)?;
        let value = if input.peek(token::Paren) {
            let content;
            parenthesized!(content in input);
            Value::List(entries(&content)?)
        } else if input.parse::<Option<Token![=]>>()?.is_none() {
            Value::None
        } else if errors::closest(&key.to_string(), ["context", "consent"]) != Some("context") {
            Value::Expr(Box::new(ungroup(input.parse()?)))
        } else if input.peek(LitStr) {
            Value::Type(input.parse::<LitStr>()?.parse()?)
        } else {
            Value::Type(input.parse()?)
        };
        Ok(Self { key, value })
    }
}

/// Takes off the invisible brackets that `macro_rules!` puts around its arguments.
pub fn ungroup(mut expr: Expr) -> Expr {
    while let Expr::Group(group) = expr {
        expr = *group.expr;
    }
    expr
}

pub fn as_string(expr: &Expr) -> Option<&LitStr> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Str(string), .. }) => Some(string),
        Expr::Group(group) => as_string(&group.expr),
        _ => None,
    }
}

/// A number literal, as decimal text.
pub fn as_number(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => Some(int.base10_digits().to_owned()),
        Expr::Lit(ExprLit { lit: Lit::Float(float), .. }) => Some(float.base10_digits().to_owned()),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => {
            as_number(expr).filter(|text| !text.starts_with('-')).map(|text| format!("-{text}"))
        }
        Expr::Group(group) => as_number(&group.expr),
        _ => None,
    }
}

/// The strings of `["a", "b"]`.
pub fn as_strings(expr: &Expr) -> Option<Vec<&LitStr>> {
    match expr {
        Expr::Array(array) => array.elems.iter().map(as_string).collect(),
        _ => None,
    }
}

impl Entry {
    /// The value of `key = value`. `example` shows one.
    pub fn expr(&self, example: &str, errors: &mut Errors) -> Option<&Expr> {
        if let Value::Expr(expr) = &self.value {
            return Some(expr);
        }
        errors.at(&self.key, format!("`{0}` needs a value: write `{0} = {example}`", self.key));
        None
    }

    pub fn string(&self, errors: &mut Errors) -> Option<&LitStr> {
        let expr = self.expr("\"…\"", errors)?;
        let string = as_string(expr);
        if string.is_none() {
            errors.at(expr, format!("`{0}` takes a string: write `{0} = \"…\"`", self.key));
        }
        string
    }

    pub fn strings(&self, errors: &mut Errors) -> Option<Vec<&LitStr>> {
        let expr = self.expr("[\"…\"]", errors)?;
        let strings = as_strings(expr);
        if strings.is_none() {
            errors.at(
                expr,
                format!("`{0}` takes a list of strings: write `{0} = [\"…\"]`", self.key),
            );
        }
        strings
    }

    pub fn expect_bare(&self, errors: &mut Errors) {
        if !matches!(self.value, Value::None) {
            errors.at(&self.key, format!("`{0}` takes no value: write just `{0}`", self.key));
        }
    }
}
