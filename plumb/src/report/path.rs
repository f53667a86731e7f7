use std::borrow::Cow;
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Escaped, Value};

/// Every finding beneath a map key repeats it when printed, so a longer key is abridged.
const LONGEST_KEY: usize = 128;

/// Where in the output a finding is, spelt as in the model's JSON: `replicas[1].storageGb`.
///
/// A map key shows as `limits[cpu]`, or as `limits[*]` where it must not be seen. The path of the
/// whole output is empty.
#[derive(Clone, Default, Eq)]
pub struct Path {
    /// Innermost first: a path grows outward as its finding leaves each enclosing value.
    segments: SmallVec<[Segment; 1]>,
    /// How many of the innermost segments lie beneath a sensitive field, if the path meets one.
    beneath_sensitive: Option<u16>,
    /// How many segments lie inside the innermost enum on the path, if there is one.
    inside_enum: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Segment {
    /// A name that the type declares.
    Field(Cow<'static, str>),
    Index(usize),
    /// A map key, which the model wrote.
    Key(Arc<str>),
    /// A name that the model wrote and the type does not declare.
    #[cfg_attr(not(feature = "json"), expect(dead_code, reason = "only parsing meets one"))]
    Unknown(Box<str>),
    /// A key or an unknown name that must not be seen, or a member of a set.
    Hidden,
    /// A whole path as it was spelt, from a stored report.
    #[cfg(feature = "serde")]
    Stored(Box<str>),
}

impl Segment {
    pub(crate) fn key(key: &(impl Debug + ?Sized)) -> Self {
        let key = Value::debug(key);
        let key = key.as_str();
        let Some((end, _)) = key.char_indices().nth(LONGEST_KEY) else {
            return Self::Key(key.into());
        };
        // The hash keeps two keys apart that start alike.
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(key);
        Self::Key(format!("{}…{hash:016x}", &key[..end]).into())
    }
}

impl Path {
    #[cfg(feature = "serde")]
    pub(super) fn stored(spelt: String) -> Self {
        let segment = (!spelt.is_empty()).then(|| Segment::Stored(spelt.into()));
        Self { segments: segment.into_iter().collect(), ..Self::default() }
    }

    /// Puts the path inside `outer`.
    #[inline]
    pub(crate) fn enclose(&mut self, outer: Segment) {
        self.segments.push(outer);
    }

    /// Puts the path inside the end of `outer`.
    pub(crate) fn enclose_in(&mut self, outer: &Self) {
        if let Some(beneath) = outer.beneath_sensitive() {
            self.mark_sensitive(self.depth() + beneath);
        }
        if let Some(inside) = outer.inside_enum {
            self.mark_enum(self.depth() + usize::from(inside));
        }
        self.segments.extend(outer.segments.iter().cloned());
    }

    /// Notes that the innermost `count` segments lie beneath a sensitive field. When the pass
    /// ends, a finding with such a path is concealed.
    pub(crate) fn mark_sensitive(&mut self, count: usize) {
        self.beneath_sensitive = self.beneath_sensitive.max(Some(saturated(count)));
    }

    /// Notes that the innermost `count` segments lie inside one variant of an enum.
    pub(crate) fn mark_enum(&mut self, count: usize) {
        self.inside_enum.get_or_insert(saturated(count));
    }

    /// Whether there is an enum within the innermost `count` segments.
    pub(super) fn has_enum_within(&self, count: usize) -> bool {
        self.inside_enum.is_some_and(|inside| usize::from(inside) <= count)
    }

    /// Replaces the innermost `count` segments with one `[*]`.
    pub(crate) fn hide(&mut self, count: usize) {
        if count > 0 {
            self.segments.drain(1..count);
            self.segments[0] = Segment::Hidden;
        }
    }

    /// Takes off the outermost name, under which an enum of tools holds a call's arguments.
    pub(crate) fn unwrap_arguments(&mut self) {
        if let Some(Segment::Field(_)) = self.segments.last() {
            self.segments.pop();
        }
    }

    pub(crate) fn beneath_sensitive(&self) -> Option<usize> {
        self.beneath_sensitive.map(usize::from)
    }

    /// Outermost first.
    pub(crate) fn segments(&self) -> impl DoubleEndedIterator<Item = &Segment> {
        self.segments.iter().rev()
    }

    pub(crate) fn starts_with(&self, outer: &Self) -> bool {
        self.segments.ends_with(&outer.segments)
    }

    /// The path without its innermost `count` segments.
    pub(crate) fn outer(&self, count: usize) -> Self {
        let segments = self.segments.iter().skip(count).cloned().collect();
        Self { segments, ..Self::default() }
    }

    /// The innermost name that the type declares.
    pub(crate) fn last_name(&self) -> Option<&str> {
        self.segments.iter().find_map(|segment| match segment {
            Segment::Field(name) => Some(&**name),
            _ => None,
        })
    }

    /// The innermost declared name or map key.
    pub(crate) fn last_name_or_key(&self) -> Option<&str> {
        self.segments.iter().find_map(|segment| match segment {
            Segment::Field(name) => Some(&**name),
            Segment::Key(key) => Some(&**key),
            _ => None,
        })
    }

    pub(crate) fn depth(&self) -> usize {
        self.segments.len()
    }

    /// Hides what the model wrote in the innermost `count` segments.
    pub(crate) fn hide_keys(&mut self, count: usize) {
        for segment in self.segments.iter_mut().take(count) {
            if matches!(segment, Segment::Key(_) | Segment::Unknown(_)) {
                *segment = Segment::Hidden;
            }
        }
    }

    /// The path with nothing in it that the model wrote.
    pub(crate) fn without_keys(&self) -> Self {
        let mut path = self.clone();
        path.hide_keys(usize::MAX);
        path
    }
}

fn saturated(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&fmt::from_fn(|f| self.write(f)).to_string())
    }
}

impl Path {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.segments().enumerate().try_for_each(|(position, segment)| {
            let dot = if position == 0 { "" } else { "." };
            match segment {
                Segment::Field(name) => write!(f, "{dot}{}", Escaped(name)),
                Segment::Unknown(name) => write!(f, "{dot}{}", Escaped(name)),
                Segment::Index(index) => write!(f, "[{index}]"),
                Segment::Key(key) => write!(f, "[{}]", Escaped(key)),
                Segment::Hidden => f.write_str("[*]"),
                // It was escaped when it was stored, unless the file has been edited.
                #[cfg(feature = "serde")]
                Segment::Stored(spelt) => {
                    spelt.split('\\').enumerate().try_for_each(|(part, text)| {
                        write!(f, "{}{}", if part == 0 { "" } else { "\\" }, Escaped(text))
                    })
                }
            }
        })
    }
}

impl Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// Paths are equal if they are spelt alike.
impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.segments == other.segments || *self == *other.to_string()
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

impl PartialEq<str> for Path {
    fn eq(&self, text: &str) -> bool {
        self.to_string().as_str() == text
    }
}
