//! What the examples share with each other and with the accuracy scorer.
