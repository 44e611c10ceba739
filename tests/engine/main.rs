//! End-to-end tests of the real `lianzhu` binary.
