use std::any::Any;

use crate::Amount;

macro_rules! kept {
    ($($variant:ident($ty:ty)),*) => {
        /// A code with its type erased, so that one list holds the readings of every extractor.
        /// Common types are kept inline, so that a clean pass does not allocate.
        #[derive(Debug)]
        pub(crate) enum Kept {
            /// An index into the extractor's table.
            Listed(u32),
            $($variant($ty),)*
            Boxed(Box<dyn Any>),
        }

        impl Kept {
            pub(crate) fn new<V: 'static>(code: V) -> Self {
                $(if let Some(code) = (&code as &dyn Any).downcast_ref::<$ty>() {
                    return Self::$variant(*code);
                })*
                Self::Boxed(Box::new(code))
            }

            #[inline]
            pub(crate) fn get<'a, V: 'static>(&'a self, table: &'a [V]) -> Option<&'a V> {
                match self {
                    Self::Listed(index) => table.get(*index as usize),
                    $(Self::$variant(code) => (code as &dyn Any).downcast_ref(),)*
                    Self::Boxed(code) => code.downcast_ref(),
                }
            }
        }
    };
}

kept! {
    Text(&'static str), Amount(Amount), Bool(bool), F32(f32), F64(f64), I32(i32), I64(i64),
    U8(u8), U16(u16), U32(u32), U64(u64), Usize(usize)
}
