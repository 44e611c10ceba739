//! The services that need no engine, on real files.

mod library;
mod progress;
mod saving;
mod storage;
mod windows;
