//! A map in memory whose entries leave after an hour, or sooner if newer ones need the room.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use crate::foundation::time::{MINUTE, Moment};

pub const LIFETIME_MS: i64 = 60 * MINUTE;
/// What an entry takes beside its content.
const ENTRY_BYTES: usize = 300;

/// Staff have a budget of their own, so that no crowd of uploads can push out a class's login slips.
#[derive(Clone, Copy)]
pub enum Budget {
    Public,
    Staff,
}

impl Budget {
    fn bytes(self) -> usize {
        match self {
            Self::Public => 8 << 20,
            Self::Staff => 32 << 20,
        }
    }
}

pub struct Cache<K, V> {
    values: HashMap<K, V>,
    /// One for each [`Budget`].
    queues: [Queue<K>; 2],
}

struct Queue<K> {
    oldest_first: VecDeque<Entry<K>>,
    bytes: usize,
}

struct Entry<K> {
    key: K,
    bytes: usize,
    expires_at: Moment,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        let empty = |_| Queue { oldest_first: VecDeque::new(), bytes: 0 };
        Self { values: HashMap::new(), queues: std::array::from_fn(empty) }
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    pub fn get(&mut self, key: &K, now: Moment) -> Option<V> {
        self.drop_expired(now);
        self.values.get(key).cloned()
    }

    /// The key must be new. A value that is larger than the whole budget is kept until the next one comes.
    pub fn insert(&mut self, key: K, value: V, bytes: usize, budget: Budget, now: Moment) {
        self.drop_expired(now);
        let bytes = bytes + ENTRY_BYTES;
        let queue = &mut self.queues[budget as usize];
        while queue.bytes + bytes > budget.bytes()
            && let Some(evicted) = queue.pop()
        {
            self.values.remove(&evicted);
        }
        queue.bytes += bytes;
        queue.oldest_first.push_back(Entry { key: key.clone(), bytes, expires_at: now + LIFETIME_MS });
        self.values.insert(key, value);
    }

    fn drop_expired(&mut self, now: Moment) {
        for queue in &mut self.queues {
            while queue.oldest_first.front().is_some_and(|oldest| oldest.expires_at <= now)
                && let Some(expired) = queue.pop()
            {
                self.values.remove(&expired);
            }
        }
    }
}

impl<K> Queue<K> {
    fn pop(&mut self) -> Option<K> {
        let oldest = self.oldest_first.pop_front()?;
        self.bytes -= oldest.bytes;
        Some(oldest.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_lasts_exactly_its_lifetime() {
        let mut cache = Cache::default();
        cache.insert("slips", 1, 0, Budget::Staff, Moment(0));
        assert_eq!(cache.get(&"slips", Moment(LIFETIME_MS - 1)), Some(1));
        assert_eq!(cache.get(&"slips", Moment(LIFETIME_MS)), None);
        assert_eq!(cache.queues[Budget::Staff as usize].bytes, 0);
    }

    #[test]
    fn a_flood_evicts_the_oldest_of_its_own_budget_alone() {
        let now = Moment(0);
        let mut cache = Cache::default();
        cache.insert(0, (), 1000, Budget::Staff, now);
        for key in 1..=100 {
            cache.insert(key, (), Budget::Public.bytes() / 4 - ENTRY_BYTES, Budget::Public, now);
        }
        let kept: Vec<_> = (0..=100).filter(|key| cache.get(key, now).is_some()).collect();
        assert_eq!(kept, [0, 97, 98, 99, 100]);
    }
}
