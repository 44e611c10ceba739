//! The list of algorithms, which feeds the handshake, the help and the tests.

/// One row of the list.
#[derive(Debug)]
pub struct Algorithm {
    /// The value of `algo`.
    pub name: &'static str,
    /// One line for people.
    pub summary: &'static str,
}

/// Every algorithm. The first is the default.
pub static ALGORITHMS: &[Algorithm] =
    &[Algorithm { name: "random", summary: "any point that is not a foul" }];

impl Algorithm {
    /// The algorithm of that name, in either letter case.
    pub fn named(name: &str) -> Option<&'static Algorithm> {
        ALGORITHMS.iter().find(|algorithm| algorithm.name.eq_ignore_ascii_case(name))
    }
}
