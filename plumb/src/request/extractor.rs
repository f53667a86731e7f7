use super::reading::{Reader, Reading};
use super::{Cues, Found, Lexicon, Request};

/// What a text says about one field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Resolution<V> {
    /// It asks for exactly this value, in a plain shape.
    Resolved(V),
    /// It names a value without plainly asking for it, refuses one, or names several.
    Ambiguous,
    /// It names nothing that the extractor knows.
    #[default]
    Unresolved,
}

/// Finds the values that a request names.
///
/// An extractor says where a value is written. Plumb reads the words around that place, so
/// refusal, the plain shapes and `introduced_by` work for your extractors as they do for its own.
/// A plain `Fn(&str) -> Resolution<V>` is an extractor too: Plumb takes its answer as it is, and
/// its findings have no evidence.
///
/// ```
/// use plumb::{Extractor, Found, Resolution};
///
/// struct Channels;
///
/// impl Extractor for Channels {
///     type Code = String;
///
///     fn extract(&self, text: &str, found: &mut Found<'_, String>) {
///         for (start, _) in text.match_indices('#') {
///             let name: String = text[start + 1..].chars().take_while(|c| c.is_alphanumeric()).collect();
///             found.mention(start..start + 1 + name.len(), name);
///         }
///     }
/// }
///
/// assert_eq!(Channels.resolve("post it in #ops"), Resolution::Resolved("ops".to_owned()));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an extractor",
    label = "expected a `Gazetteer`, a `Quantity` or a `Fn(&str) -> Resolution<_>`"
)]
pub trait Extractor {
    /// What a mention stands for.
    type Code: PartialEq + 'static;

    /// Tells `found` of each place in `text` that names a value, from left to right.
    fn extract(&self, text: &str, found: &mut Found<'_, Self::Code>);

    /// The words by which the text around a mention is read.
    fn lexicon(&self) -> &Lexicon {
        Lexicon::STANDARD
    }

    /// What `text` asks for, read for a field with no name and no `introduced_by`.
    fn resolve(&self, text: &str) -> Resolution<Self::Code>
    where
        Self::Code: Clone,
    {
        let request = Request::new(text);
        let reader = Reader::new(self, &request, &[Cues::NONE], 0);
        Reading::new(&request).resolve(&reader, Clone::clone)
    }

    /// A fixed list of codes, to which [`Found::listed`] refers by index, so that reading clones
    /// none. A field that holds one of them is never taken to hold a term in place of its code.
    fn codes(&self) -> &[Self::Code] {
        &[]
    }

    /// The wrong codes that a model gets by converting the mention `written` wrongly, such as 2
    /// for "2 TB" in a field of gigabytes. A field that holds one is repaired even if the request
    /// only names the value, so list none that could be right. Each comes with the message of its
    /// repair.
    fn slips(&self, _written: &str, _request: &Request<'_>) -> Vec<(Self::Code, &'static str)> {
        Vec::new()
    }
}

#[diagnostic::do_not_recommend]
impl<F, V> Extractor for F
where
    F: Fn(&str) -> Resolution<V> + ?Sized,
    V: PartialEq + 'static,
{
    type Code = V;

    fn extract(&self, text: &str, found: &mut Found<'_, V>) {
        found.conclude(self(text));
    }
}
