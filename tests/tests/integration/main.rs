//! Tests of Plumb through its public interface.
mod derive;
mod gazetteer;
mod kit;
mod outcome;
mod promises;
mod quantity;
mod replay;
mod rules;
mod stored;
mod telemetry;
mod verbatim;
