//! The services that need no engine, on real files.

mod library;
mod saving;
mod storage;
mod windows;
