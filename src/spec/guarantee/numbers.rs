//! `starting`, `ending`, `containing` and `outside`, of an array of integers.

use super::pool::{Pool, make_distinct};
use crate::spec::error::ListError;
use crate::spec::expression::Expr;
use crate::spec::scope::Scope;
use crate::spec::syntax::{Guarantee, List, Numbers, Outside, SortOrder};
use crate::spec::value::{Value, ValueRange};

pub fn check(
    wanted: &Numbers,
    label: &str,
    items: &[Value],
    scope: &Scope,
) -> Result<(), ListError> {
    let value = |expr| scope.number(expr).map_err(ListError::of_whole);
    let last = items.len().saturating_sub(1);
    for (verb, end, at) in [("starts", &wanted.first, 0), ("ends", &wanted.last, last)] {
        let Some(end) = end.as_ref().map(value).transpose()? else { continue };
        let message = match items.get(at).map(Value::number) {
            Some(found) if found == end => continue,
            Some(found) => format!("{label} {verb} with {found}, not {end}"),
            None => format!("{label} is empty, so it lacks {end}"),
        };
        return Err(ListError::of_item(at, message));
    }
    for needed in &wanted.needed {
        let needed = value(needed)?;
        if !items.contains(&Value::Number(needed)) {
            return Err(ListError::of_whole(format!("no item of {label} is {needed}")));
        }
    }
    let excluded = values(&wanted.outside.numbers, scope).map_err(ListError::of_whole)?;
    for (at, number) in items.iter().map(Value::number).enumerate() {
        let mut arrays = wanted.outside.arrays.iter().copied();
        let complaint = match arrays.find(|&slot| scope.has_item(slot, number)) {
            Some(slot) => format!("is in {} too", scope.name(slot)),
            None if excluded.contains(&number) => "it may not be".to_owned(),
            None => continue,
        };
        let message = format!("item {} of {label} is {number}, which {complaint}", at + 1);
        return Err(ListError::of_item(at, message));
    }
    Ok(())
}

fn values<'a>(
    exprs: impl IntoIterator<Item = &'a Expr>,
    scope: &Scope,
) -> Result<Vec<i64>, String> {
    exprs.into_iter().map(|expr| scope.number(expr)).collect()
}

pub fn pool_outside(outside: &Outside, range: ValueRange, scope: &Scope) -> Result<Pool, String> {
    let mut pool = Pool::new(range);
    for &slot in &outside.arrays {
        pool.exclude_rising(scope.rising_items(slot));
    }
    pool.exclude(&values(&outside.numbers, scope)?);
    Ok(pool)
}

/// What a list of numbers is made of, at one point of an input.
pub struct Supply {
    first: Option<i64>,
    last: Option<i64>,
    /// The other numbers that it must have.
    needed: Vec<i64>,
    /// What the rest of its items may be.
    pub pool: Pool,
    pub lengths: ValueRange,
}

impl Supply {
    /// `range` is that of the items. Any list of numbers has a supply, with a guarantee or without.
    pub fn of(list: &List, mut range: ValueRange, scope: &Scope) -> Result<Self, String> {
        let no_wishes = Numbers::default();
        let wanted = match &list.guarantee {
            Some(Guarantee::Numbers(wanted)) => wanted,
            _ => &no_wishes,
        };
        let first = values(&wanted.first, scope)?.pop();
        let last = values(&wanted.last, scope)?.pop();
        let mut needed = values(&wanted.needed, scope)?;
        needed.retain(|number| ![first, last].contains(&Some(*number)));
        needed.sort_unstable();
        needed.dedup();

        let (lowest, highest) = match list.order {
            Some(SortOrder::Ascending) => (first, last),
            Some(SortOrder::Descending) => (last, first),
            None => (None, None),
        };
        range.low = range.low.max(lowest.unwrap_or(i64::MIN));
        range.high = range.high.min(highest.unwrap_or(i64::MAX));
        let mut pool = pool_outside(&wanted.outside, range, scope)?;

        let fixed: Vec<_> = first.into_iter().chain(last).chain(needed.clone()).collect();
        if let Some(unfit) = fixed.iter().find(|&&number| !pool.contains(number)) {
            return Err(format!("it needs the item {unfit}, which it may not have here"));
        }
        let ends_are_equal = first.is_some() && first == last;
        let least = if ends_are_equal && needed.is_empty() { 1 } else { fixed.len() as i64 };
        let most = match pool.ranks().count() {
            _ if list.is_distinct && ends_are_equal => 1,
            count if list.is_distinct || count == 0 => count,
            _ => i64::MAX,
        };
        if list.is_distinct {
            pool.exclude(&fixed);
        }
        Ok(Self { first, last, needed, pool, lengths: ValueRange::new(least, most) })
    }

    /// The items that are settled in a list of this length, which must be a possible one.
    pub fn fixed(&self, length: usize) -> Vec<i64> {
        self.first.iter().chain(&self.last).chain(&self.needed).copied().take(length).collect()
    }
}

pub fn establish(
    list: &List,
    items: &mut [Value],
    scope: &Scope,
    pick: &mut dyn FnMut(usize) -> usize,
) -> Result<(), String> {
    let Some(interval) = list.item.size_interval() else { return Ok(()) };
    let Supply { first, last, needed, pool, lengths } =
        Supply::of(list, scope.numbers(interval)?, scope)?;
    let no_fit = format!("{} items cannot meet all that is asked of them", items.len());
    if !lengths.contains(items.len() as i64) {
        return Err(no_fit);
    }

    let mut free: Vec<_> = (0..items.len()).collect();
    let ends = [(first, Some(0)), (last, items.len().checked_sub(1))];
    for (number, end) in ends.into_iter().chain(needed.into_iter().map(|one| (Some(one), None))) {
        // A single item is both ends.
        let Some(item) = number.map(Value::Number).filter(|_| !free.is_empty()) else { continue };
        let found = end.iter().chain(&free).copied().find(|&at| items[at] == item);
        let place = end.or(found).unwrap_or_else(|| free[pick(free.len())]);
        items.swap(place, found.unwrap_or(place));
        items[place] = item;
        free.retain(|&at| at != place);
    }

    let mut ranks: Vec<_> = free.iter().map(|&at| pool.rank(items[at].number())).collect();
    if list.is_distinct {
        make_distinct(&mut ranks, pool.ranks(), |_| 0).ok_or(no_fit)?;
    }
    for (at, rank) in free.into_iter().zip(ranks) {
        items[at] = Value::Number(pool.number(rank));
    }
    list.sort(items);
    Ok(())
}
