//! Tests of Plumb through its public interface.
