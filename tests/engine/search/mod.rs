//! The algorithms, through the protocol.
