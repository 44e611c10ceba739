//! The client, against our own engine and against mock engines with faults.

mod faults;
mod speaking;
