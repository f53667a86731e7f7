//! The derive macro of Plumb. Use it through the `plumb` crate.
