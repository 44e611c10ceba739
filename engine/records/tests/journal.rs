//! Resuming, refusing and merging journals.

use std::fs;
use std::path::{Path, PathBuf};

use lianzhu_records::journal::{Entries, Journal, JournalError, Kind, Manifest, Merge, Shard};

const KIND: Kind = Kind { name: "test", version: 2 };

fn manifest() -> Manifest {
    Manifest::new(KIND).with("seed", 7)
}

fn entries(folder: &Path) -> Vec<(u64, String)> {
    Entries::open(folder).unwrap().map(Result::unwrap).map(|e| (e.number, e.payload)).collect()
}

fn fill(folder: PathBuf, shard: &str, manifest: Manifest) -> PathBuf {
    let shard: Shard = shard.parse().unwrap();
    let mut journal = Journal::open(&folder, &Manifest { shard, ..manifest }).unwrap();
    for number in shard.units(7) {
        journal.append(number, &format!("entry\t{number}")).unwrap();
    }
    folder
}

#[test]
fn a_journal_cut_at_any_byte_resumes_with_its_whole_entries() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = fill(scratch.path().join("a"), "1/1", manifest());
    let (whole, bytes) = (entries(&folder), fs::read(folder.join("journal.tsv")).unwrap());
    for cut in 0..bytes.len() {
        fs::write(folder.join("journal.tsv"), &bytes[..cut]).unwrap();
        let mut journal = Journal::open(&folder, &manifest()).unwrap();
        assert_eq!(journal.count(), cut as u64 / 10);
        for number in journal.count()..7 {
            journal.append(number, &format!("entry\t{number}")).unwrap();
        }
        assert_eq!(entries(&folder), whole);
    }
}

#[test]
fn a_damaged_line_is_named_and_nothing_is_cut() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = fill(scratch.path().join("a"), "1/1", manifest());
    fs::write(folder.join("journal.tsv"), "0\ta\noops\n2\tb\n").unwrap();
    let error = Journal::open(&folder, &manifest()).unwrap_err().to_string();
    assert!(error.contains("journal.tsv is damaged: line 2"), "{error}");
    assert_eq!(fs::read_to_string(folder.join("journal.tsv")).unwrap(), "0\ta\noops\n2\tb\n");
}

#[test]
fn a_second_writer_is_refused_until_the_first_is_done() {
    let folder = tempfile::tempdir().unwrap();
    let first = Journal::open(folder.path(), &manifest()).unwrap();
    assert!(matches!(Journal::open(folder.path(), &manifest()), Err(JournalError::Locked(_))));
    drop(first);
    assert!(Journal::open(folder.path(), &manifest()).is_ok());
}

#[test]
fn other_settings_are_refused_by_name() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = fill(scratch.path().join("a"), "1/2", manifest());
    let error = Journal::open(&folder, &manifest().with("seed", 8).with("size", 3)).unwrap_err();
    let expected = "seed is '7' there, not '8'; shard is '1/2' there, not '1/1'; \
                    size is unset there, not '3'";
    assert!(error.to_string().ends_with(expected), "{error}");
}

#[test]
fn a_newer_version_or_another_kind_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("manifest.json");
    let newer = r#"{"format": "test", "version": 3, "settings": []}"#;
    fs::write(&path, newer).unwrap();
    let refusal = Journal::open(folder.path(), &manifest());
    assert!(matches!(refusal, Err(JournalError::Newer { found: 3, known: 2, .. })));
    let refusal = Manifest::read(folder.path(), Kind { name: "other", version: 9 });
    assert!(matches!(refusal, Err(JournalError::OtherKind { .. })));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn merged_shards_equal_one_whole_run_however_often_they_are_merged() {
    let scratch = tempfile::tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    let shards = [3, 1, 2].map(|i| fill(at(&i.to_string()), &format!("{i}/3"), manifest()));
    let partial = Merge::plan(&shards[..1], KIND).unwrap();
    assert_eq!(partial.gaps(|_| 2).missing, ["1/3", "2/3"].map(|shard| shard.parse().unwrap()));
    for _ in 0..2 {
        Merge::plan(&shards, KIND).unwrap().write(&at("all")).unwrap();
    }
    assert_eq!(entries(&at("all")), entries(&fill(at("whole"), "1/1", manifest())));
}

#[test]
fn merging_refuses_duplicates_and_mismatches() {
    let scratch = tempfile::tempdir().unwrap();
    let at = |name: &str| scratch.path().join(name);
    let first = fill(at("a"), "1/2", manifest());
    for (other, cause) in [
        (fill(at("b"), "1/2", manifest()), "duplicate shard 1/2"),
        (fill(at("c"), "2/3", manifest()), "the number of shards is '3' there, not '2'"),
        (fill(at("d"), "2/2", manifest().with("seed", 1)), "seed is '1' there, not '7'"),
        (scratch.path().to_owned(), "no manifest.json"),
    ] {
        let error = Merge::plan(&[first.clone(), other], KIND).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn shards_count_from_one() {
    for text in ["0/2", "3/2", "1/0", "1", "-1/2", "a/b"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
    assert_eq!("2/3".parse::<Shard>().unwrap().units(8).collect::<Vec<_>>(), [1, 4, 7]);
}

#[test]
fn only_a_larger_number_of_games_extends_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let open = |manifest| Journal::open_or_extend(folder.path(), &manifest);
    open(manifest().with("games", 6)).unwrap().append(1, "kept").unwrap();
    assert!(open(manifest().with("games", 20).with("size", 3)).is_err());
    assert!(open(manifest().with("games", 6)).is_ok());
    assert!(open(manifest().with("games", 20)).unwrap().contains(1));
    assert!(open(manifest().with("games", 6)).is_err());
}
