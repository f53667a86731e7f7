//! Tests of Plumb through its public interface.
mod derive;
mod outcome;
mod rules;
