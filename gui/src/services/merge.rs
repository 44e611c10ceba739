//! Lets two windows change one file without undoing each other's changes.

use serde_json::Value;

/// Makes in `stored` the changes that lead from `before` to `after`, and no others.
pub fn merge(stored: &mut Value, before: &Value, after: &Value) {
    match (stored, before, after) {
        _ if before == after => {}
        (Value::Object(stored), Value::Object(before), Value::Object(after)) => {
            stored.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, value) in after.iter().filter(|&(key, it)| before.get(key) != Some(it)) {
                let earlier = before.get(key).unwrap_or(&Value::Null);
                merge(stored.entry(key).or_insert(value.clone()), earlier, value);
            }
        }
        (stored, ..) => *stored = after.clone(),
    }
}
