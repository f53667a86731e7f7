//! How the words around a mention are read.

mod batches;
mod extractors;
mod grounds;
mod helpers;
mod languages;
mod mentions;
mod overwrites;
mod refusals;
mod robustness;
mod roles;
mod scorer;
mod shapes;
mod typing;

use helpers::*;
