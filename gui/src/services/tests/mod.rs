//! The services that need no engine, on real files.

mod saving;
mod storage;
mod windows;
