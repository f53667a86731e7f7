//! A table of terms, matched as whole words.
