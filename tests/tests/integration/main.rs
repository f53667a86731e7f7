//! Tests of Plumb through its public interface.
mod derive;
mod kit;
mod gazetteer;
mod outcome;
mod promises;
mod rules;
mod stored;
mod telemetry;
