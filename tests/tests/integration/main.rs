//! Tests of Plumb through its public interface.
mod agents;
mod dates;
mod derive;
mod gazetteer;
mod guard;
mod kit;
mod outcome;
mod parse;
mod promises;
mod quantity;
mod reading;
mod replay;
mod rules;
mod stored;
mod toolbox;
mod verbatim;
