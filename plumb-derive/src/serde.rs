//! What serde's attributes say about the JSON. Their mistakes are serde's to report.

use proc_macro2::TokenTree;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, Ident, LitStr, Token, token};

#[derive(Default)]
pub struct Serde {
    rename: Option<String>,
    pub aliases: Vec<String>,
    pub rename_all: Option<String>,
    pub rename_all_fields: Option<String>,
    pub tag: Option<String>,
    pub content: Option<String>,
    pub untagged: bool,
    /// `flatten` on a field, or `transparent` on a type.
    pub inlined: bool,
    pub skipped: bool,
}

impl Serde {
    pub fn read(attributes: &[Attribute]) -> Self {
        let mut serde = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("serde")) {
            let _ = attribute.parse_nested_meta(|meta| serde.read_one(&meta));
        }
        serde
    }

    fn read_one(&mut self, meta: &ParseNestedMeta) -> syn::Result<()> {
        let name = match meta.path.require_ident()?.to_string().as_str() {
            "rename" => &mut self.rename,
            "rename_all" => &mut self.rename_all,
            "rename_all_fields" => &mut self.rename_all_fields,
            "tag" => &mut self.tag,
            "content" => &mut self.content,
            "alias" => {
                self.aliases.push(meta.value()?.parse::<LitStr>()?.value());
                return Ok(());
            }
            other => {
                self.untagged |= other == "untagged";
                self.inlined |= matches!(other, "flatten" | "transparent");
                self.skipped |= matches!(other, "skip" | "skip_deserializing");
                return skip_value(meta);
            }
        };
        if meta.input.peek(Token![=]) {
            *name = Some(meta.value()?.parse::<LitStr>()?.value());
            return Ok(());
        }
        // The model's JSON is what gets deserialised.
        meta.parse_nested_meta(|side| {
            let value = side.value()?.parse::<LitStr>()?.value();
            if side.path.is_ident("deserialize") {
                *name = Some(value);
            }
            Ok(())
        })
    }

    pub fn field_name(&self, field: &Ident, case: Option<&str>) -> String {
        let name = field.unraw().to_string();
        self.rename.clone().unwrap_or_else(|| match case {
            Some("UPPERCASE") => name.to_ascii_uppercase(),
            Some("PascalCase") => name.split('_').map(capitalise).collect(),
            Some("camelCase") => decapitalise(&name.split('_').map(capitalise).collect::<String>()),
            _ => separate(name, case),
        })
    }

    pub fn variant_name(&self, variant: &Ident, case: Option<&str>) -> String {
        let name = variant.unraw().to_string();
        self.rename.clone().unwrap_or_else(|| match case {
            None | Some("PascalCase") => name,
            Some("lowercase") => name.to_ascii_lowercase(),
            Some("UPPERCASE") => name.to_ascii_uppercase(),
            Some("camelCase") => decapitalise(&name),
            _ => separate(snake_case(&name), case),
        })
    }
}

fn skip_value(meta: &ParseNestedMeta) -> syn::Result<()> {
    if meta.input.peek(Token![=]) {
        meta.value()?.parse::<Expr>()?;
    } else if meta.input.peek(token::Paren) {
        meta.input.parse::<TokenTree>()?;
    }
    Ok(())
}

fn separate(snake: String, case: Option<&str>) -> String {
    match case {
        Some("SCREAMING_SNAKE_CASE") => snake.to_ascii_uppercase(),
        Some("kebab-case") => snake.replace('_', "-"),
        Some("SCREAMING-KEBAB-CASE") => snake.to_ascii_uppercase().replace('_', "-"),
        _ => snake,
    }
}

/// Every capital starts a word, as in serde: `HTTPServer` is `h_t_t_p_server`.
fn snake_case(pascal: &str) -> String {
    let with_separator = |(index, c): (usize, char)| {
        (index > 0 && c.is_uppercase()).then_some('_').into_iter().chain([c.to_ascii_lowercase()])
    };
    pascal.char_indices().flat_map(with_separator).collect()
}

fn capitalise(word: &str) -> String {
    map_first(word, char::to_ascii_uppercase)
}

fn decapitalise(word: &str) -> String {
    map_first(word, char::to_ascii_lowercase)
}

fn map_first(word: &str, map: fn(&char) -> char) -> String {
    let mut chars = word.chars();
    chars.next().as_ref().map(map).into_iter().chain(chars).collect()
}
