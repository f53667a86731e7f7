use std::fmt::{self, Debug};
use std::marker::PhantomData;

use super::Access;
use super::route::{Direct, Index, Inner, Key, Map, Route, Then};
use crate::engine::outline::Describe;
use crate::engine::run::Site;
use crate::report::Path;

/// A typed way from a `T` to a `V` inside it, which knows its path.
///
/// The derive makes one for each field, as `Type::FIELDS.name`; in an enum it is
/// `Type::FIELDS.Variant.name`. For a type that you cannot derive on, use [`field!`](macro@crate::field).
///
/// ```
/// use plumb::Plumb;
///
/// #[derive(Plumb)]
/// struct Cluster {
///     replicas: Vec<Replica>,
/// }
///
/// #[derive(Plumb)]
/// struct Replica {
///     zone: String,
/// }
///
/// let zone = Cluster::FIELDS.replicas.index(1).then(Replica::FIELDS.zone);
/// assert_eq!(zone.path().to_string(), "replicas[1].zone");
/// assert_eq!(zone.get(&Cluster { replicas: vec![] }), None);
/// ```
pub struct Field<T, V, R = Direct<T, V>> {
    pub(crate) route: R,
    types: PhantomData<fn(&T) -> &V>,
}

/// Makes the [`Field`] for a struct that does not derive `Plumb`.
///
/// ```
/// struct Disk {
///     size_gb: u32,
/// }
///
/// assert_eq!(plumb::field!(Disk, size_gb).path().to_string(), "size_gb");
/// assert_eq!(plumb::field!(Disk, size_gb as "sizeGb").path().to_string(), "sizeGb");
/// ```
#[macro_export]
macro_rules! field {
    ($type:ty, $field:tt) => {
        $crate::field!($type, $field as $crate::__private::unraw(::core::stringify!($field)))
    };
    ($type:ty, $field:tt as $name:expr) => {
        $crate::Field::<$type, _>::direct(
            const {
                use $crate::__private::methods::*;
                &$crate::__private::Site {
                    steps: &[$crate::__private::Step::Name($name)],
                    in_variant: false,
                    sensitive: $crate::__private::contains(
                        <$crate::__private::TypeProbe<$type>>::PLUMB_SENSITIVE,
                        $crate::__private::unraw(::core::stringify!($field)),
                    ),
                }
            },
            |value| ::core::option::Option::Some(&value.$field),
            |value| ::core::option::Option::Some(&mut value.$field),
            |outline| {
                use $crate::__private::methods::*;
                (&&&$crate::__private::TypeProbe::of::<$type>(|value| &value.$field))
                    .plumb_describe(outline);
            },
        )
    };
}

impl<T, V> Field<T, V> {
    #[doc(hidden)]
    pub const fn direct(
        site: &'static Site,
        get: fn(&T) -> Option<&V>,
        get_mut: fn(&mut T) -> Option<&mut V>,
        describe: Describe,
    ) -> Self {
        Self { route: Direct { site, get, get_mut, describe: Some(describe) }, types: PhantomData }
    }
}

impl<T> Field<T, T> {
    /// The whole value, for a rule that is about no single field.
    pub const WHOLE: Self = Self {
        route: Direct {
            site: &Site::WHOLE,
            get: |whole| Some(whole),
            get_mut: |whole| Some(whole),
            describe: None,
        },
        types: PhantomData,
    };
}

impl<T, V, R: Route<T, V>> Field<T, V, R> {
    /// The value, unless the way leads through `None`, another variant or a missing item.
    pub fn get<'a>(&self, root: &'a T) -> Option<&'a V>
    where
        R: 'a,
    {
        self.route.get(root)
    }

    /// The path that findings about this field have.
    pub fn path(&self) -> Path {
        let mut path = self.locate();
        path.hide_keys(path.beneath_sensitive().unwrap_or(0));
        path
    }

    /// Goes on into a field of the nested type.
    pub fn then<W, S: Route<V, W>>(self, inner: Field<V, W, S>) -> Field<T, W, Then<R, V, S>> {
        self.join(inner.route)
    }

    /// Goes on into the content of an `Option` or a `Box`.
    pub fn inner<W>(self) -> Field<T, W, Then<R, V, Inner>>
    where
        Inner: Route<V, W>,
    {
        self.join(Inner)
    }

    /// Goes on into an item of a list.
    pub fn index<W>(self, index: usize) -> Field<T, W, Then<R, V, Index>>
    where
        Index: Route<V, W>,
    {
        self.join(Index(index))
    }

    /// Goes on into an entry of a map.
    pub fn key<K, W>(self, key: impl Into<K>) -> Field<T, W, Then<R, V, Key<K>>>
    where
        V: Map<Key = K, Value = W>,
    {
        self.join(Key(key.into()))
    }

    fn join<W, S>(self, inner: S) -> Field<T, W, Then<R, V, S>> {
        Field { route: Then(self.route, PhantomData, inner), types: PhantomData }
    }

    /// The path with its keys still in it, and marked if it leads through a sensitive field.
    pub(crate) fn locate(&self) -> Path {
        let mut path = Path::default();
        self.route.enclose(&mut path);
        path
    }

    pub(crate) fn access<'a>(&self, root: Access<'a, T>) -> Option<Access<'a, V>>
    where
        R: 'a,
    {
        root.part(|root| self.route.get(root), |root| self.route.get_mut(root))
    }
}

impl<T, V, R: Clone> Clone for Field<T, V, R> {
    fn clone(&self) -> Self {
        Self { route: self.route.clone(), types: PhantomData }
    }
}

impl<T, V, R: Copy> Copy for Field<T, V, R> {}

impl<T, V, R: Route<T, V>> Debug for Field<T, V, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.path()).finish()
    }
}
