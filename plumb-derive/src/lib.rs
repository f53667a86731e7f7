//! The derive macro of Plumb. Use it through the `plumb` crate, which documents it.
//!
//! `syntax` and `serde` read the attributes, `check` turns them into a `model` that is known to be
//! sound, and `emit` writes accessors, paths and calls into the runtime. No rule's logic is here.

mod check;
mod emit;
mod errors;
mod model;
mod serde;
mod syntax;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Derives `Plumb` and the `FIELDS` accessors from `#[plumb(…)]` attributes.
#[proc_macro_derive(Plumb, attributes(plumb))]
pub fn derive_plumb(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = errors::Errors::default();
    // What is sound is emitted beside the errors, so that one mistake causes no others.
    let mut output = emit::derive(&check::input(&input, &mut errors));
    output.extend(errors.into_tokens());
    output.into()
}
