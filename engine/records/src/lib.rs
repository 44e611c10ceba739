//! Internal to Lianzhu: this crate offers no API to outside programs.
