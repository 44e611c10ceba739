//! The transposition table, which threads share without locks.
//!
//! A slot is two words: the data, and the key XORed with the data. A slot torn by two writers
//! fails that check, and all 64 bits of the key are compared, so that a proof is not handed to
//! another position.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use lianzhu_rules::Bound;
use memmap2::{MmapMut, MmapRaw};

use crate::hashing::slot;
use crate::prefetch::prefetch;

const SLOTS: usize = 4;
/// The smallest page of any system, in bytes.
const PAGE: usize = 4096;
/// Ages are stored in 24 bits.
const AGES: u32 = 1 << 24;

/// One cache line.
type Bucket = [[AtomicU64; 2]; SLOTS];

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move, in ten bits.
    pub best: u16,
    pub value: i16,
    /// How hard it was searched, in twelve bits. Deeper entries are kept longer.
    pub depth: u16,
    pub bound: Bound,
}

impl Entry {
    pub const MAX_DEPTH: u16 = 4095;

    #[inline]
    pub fn pack(self, age: u32) -> u64 {
        debug_assert!(self.best < 1024 && self.depth <= Entry::MAX_DEPTH);
        u64::from(self.value as u16)
            | u64::from(self.best) << 16
            | u64::from(self.depth) << 26
            | (self.bound as u64) << 38
            | u64::from(age) << 40
    }

    #[inline]
    pub fn unpack(data: u64) -> Entry {
        let bound =
            [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper][(data >> 38 & 3) as usize];
        Entry {
            value: data as i16,
            best: (data >> 16 & 1023) as u16,
            depth: (data >> 26 & 4095) as u16,
            bound,
        }
    }
}

pub struct Table {
    /// Zeroed memory that is only ever seen as atomics, never as bytes. A mapping of its own starts
    /// on a cache line, can have large pages, and goes back to the system the moment it is dropped.
    pages: MmapRaw,
    /// The size that was asked for.
    pub bytes: usize,
    /// Whether the system has supplied every page.
    touched: bool,
    /// The current search's number.
    age: u32,
    /// Entries older than this count as empty, which makes clearing free.
    oldest: u32,
}

impl Table {
    /// The system supplies each page when it is first used.
    pub fn new(bytes: usize) -> std::io::Result<Table> {
        let pages = MmapMut::map_anon((bytes / size_of::<Bucket>()).max(1) * size_of::<Bucket>())?;
        Ok(Table { pages: pages.into(), bytes, touched: false, age: 1, oldest: 1 })
    }

    /// Makes the system supply every page now.
    pub fn touch(&mut self) {
        if std::mem::replace(&mut self.touched, true) {
            return;
        }
        // Large pages save a TLB miss on nearly every probe. They are asked for only here, because
        // a search that had to wait for them could overrun its time.
        #[cfg(target_os = "linux")]
        let _ = self.pages.advise(memmap2::Advice::HugePage);
        // Only a real write takes a page. It costs at most the entry that was there.
        for bucket in self.buckets().iter().step_by(PAGE / size_of::<Bucket>()) {
            bucket[0][1].store(0, Relaxed);
        }
    }

    /// Marks the entries so far as those of earlier searches, which are replaced first.
    pub fn grow_older(&mut self) {
        self.age += 1;
        if self.age == AGES {
            self.buckets().as_flattened().iter().for_each(|[_, data]| data.store(0, Relaxed));
            self.age = 1;
            self.oldest = 1;
        }
    }

    pub fn clear(&mut self) {
        self.grow_older();
        self.oldest = self.age;
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key && age_of(data) >= self.oldest)
                .then(|| Entry::unpack(data))
        })
    }

    /// Replaces the position's own entry, or else the least valuable in its bucket.
    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let worth = |[check, data]: &&[AtomicU64; 2]| {
            let data = data.load(Relaxed);
            match age_of(data) {
                age if age < self.oldest => 1,
                _ if check.load(Relaxed) ^ data == key => 0,
                age => 2 + (u64::from(age) << 7) + u64::from(Entry::unpack(data).depth),
            }
        };
        if let Some([check, data]) = self.bucket(key).iter().min_by_key(worth) {
            let packed = entry.pack(self.age);
            data.store(packed, Relaxed);
            check.store(key ^ packed, Relaxed);
        }
    }

    /// The keys and entries that were searched at least so hard.
    pub fn entries(&self, depth: u16) -> impl Iterator<Item = (u64, Entry)> {
        self.buckets().as_flattened().iter().filter_map(move |[check, data]| {
            let data = data.load(Relaxed);
            let entry = Entry::unpack(data);
            let is_wanted = age_of(data) >= self.oldest && entry.depth >= depth;
            is_wanted.then(|| (check.load(Relaxed) ^ data, entry))
        })
    }

    /// Starts loading a position's bucket into the cache.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[slot(key, buckets.len())]
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        let count = self.pages.len() / size_of::<Bucket>();
        // SAFETY: the mapping is private, writable, page-aligned and `count` buckets long, and any
        // bits are a valid atomic. The pointer comes from the system and not from a reference, so
        // it may be written through, and no other reference to the memory is ever made.
        unsafe { std::slice::from_raw_parts(self.pages.as_mut_ptr().cast(), count) }
    }
}

#[inline]
fn age_of(data: u64) -> u32 {
    (data >> 40) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_and_clearing_forgets_all() {
        let mut table = Table::new(0).unwrap();
        let entry = |depth| Entry { best: 1023, value: -29_999, depth, bound: Bound::Upper };
        for (key, depth) in [(1, 40), (2, 10), (3, Entry::MAX_DEPTH), (4, 30), (5, 20)] {
            table.put(key, entry(depth));
        }
        assert_eq!(
            [2, 3, 5].map(|key| table.get(key)),
            [None, Some(entry(Entry::MAX_DEPTH)), Some(entry(20))]
        );
        table.grow_older();
        assert_eq!(table.get(1), Some(entry(40)));
        table.clear();
        assert_eq!(table.get(1), None);
    }

    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    fn a_table_holds_no_memory_until_it_is_touched_and_then_all_of_it() {
        use std::os::unix::fs::FileExt;

        let mut table = Table::new(8 << 20).unwrap();
        let pagemap = std::fs::File::open("/proc/self/pagemap").unwrap();
        let pages = |table: &Table| {
            table.pages.as_ptr().addr() / PAGE
                ..table.pages.as_ptr().addr() / PAGE + table.bytes / PAGE
        };
        let is_own = |&page: &usize| {
            let mut entry = [0; 8];
            pagemap.read_exact_at(&mut entry, 8 * page as u64).unwrap();
            // Present and mapped only here, unlike the shared page of zeros that a read gets.
            u64::from_ne_bytes(entry) >> 56 & 0x81 == 0x81
        };
        assert_eq!(pages(&table).filter(is_own).count(), 0);
        table.touch();
        assert_eq!(pages(&table).filter(is_own).count(), table.bytes / PAGE);
    }
}
