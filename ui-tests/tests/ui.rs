//! Compile errors, as users see them.
