//! Makes a failing input as small as it goes.
//!
//! It edits the input's values, not the random draws behind them. So it also shrinks what a
//! generator program made, keeps a graph's shape, and copes with millions of values.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_64;

use super::refit::{Change, Cut, Edit, Site, refit};
use super::syntax::Value;
use super::{Extent, Size, Spec, read, write};

/// Up to so many numbers, each is tried alone and at every position.
const SMALL: usize = 300;
/// In a larger input, so many places are tried for each size of cut.
const PLACES: usize = 8;
/// Past so many numbers, only the two ends are.
const LARGE: usize = 20_000;
/// How many smaller inputs are drawn when no edit helps any more.
const FRESH_DRAWS: u64 = 400;

/// What became of a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum CandidateResult {
    Fails,
    Passes,
    /// It could not be judged in time, perhaps for the size of its numbers.
    TooSlow,
    /// Shrinking is to end here.
    Stop,
}

/// Ends the shrinking.
pub struct Stopped;

pub struct Shrinker<'a> {
    spec: &'a Spec,
    judge: &'a mut dyn FnMut(&[u8]) -> CandidateResult,
    deadline: Instant,
    best: Value,
    complexity: Complexity,
    sites: Vec<Site>,
    tried: HashSet<u64>,
    successes: usize,
    /// How large the numbers of a fresh input may be.
    magnitudes: Vec<u64>,
}

/// Fewer numbers are simpler, and then earlier numbers nearer to zero.
type Complexity = (usize, Vec<u64>);

fn complexity(input: &Value) -> Complexity {
    fn collect(value: &Value, out: &mut Vec<u64>) {
        match value {
            Value::Number(number) => {
                out.push(number.unsigned_abs().saturating_mul(2) | u64::from(*number < 0))
            }
            Value::List(items) => items.iter().for_each(|item| collect(item, out)),
        }
    }
    let mut numbers = Vec::new();
    collect(input, &mut numbers);
    (numbers.len(), numbers)
}

impl<'a> Shrinker<'a> {
    pub fn new(
        spec: &'a Spec,
        input: Value,
        deadline: Instant,
        judge: &'a mut dyn FnMut(&[u8]) -> CandidateResult,
    ) -> Self {
        let magnitudes = vec![2, 10, 1000, u64::MAX];
        let (best, tried) = (Value::Number(0), HashSet::new());
        let mut shrinker = Self {
            spec,
            judge,
            deadline,
            best,
            complexity: (0, Vec::new()),
            sites: Vec::new(),
            tried,
            successes: 0,
            magnitudes,
        };
        shrinker.adopt(input);
        shrinker
    }

    /// Each pass gets its turn only when all before it have nothing more to give.
    pub fn run(mut self) -> Result<(), Stopped> {
        let passes = [
            |this: &mut Self| this.cut_all(None),
            Self::cut_with_extremes,
            Self::draw_smaller,
            Self::simplify_numbers,
        ];
        let mut next = 0;
        while let Some(pass) = passes.get(next) {
            let before = self.successes;
            pass(&mut self)?;
            next = if self.successes > before { 0 } else { next + 1 };
        }
        Ok(())
    }

    fn adopt(&mut self, input: Value) {
        let unchanged = refit(&self.spec.syntax, &self.spec.roles, &input, &Edit::default());
        self.sites = unchanged.map(|(_, sites)| sites).unwrap_or_default();
        self.complexity = complexity(&input);
        self.best = input;
    }

    fn attempt(&mut self, edit: &Edit) -> Result<bool, Stopped> {
        self.check_time()?;
        refit(&self.spec.syntax, &self.spec.roles, &self.best, edit)
            .map_or(Ok(false), |(input, _)| self.consider(input))
    }

    fn check_time(&self) -> Result<(), Stopped> {
        if Instant::now() < self.deadline { Ok(()) } else { Err(Stopped) }
    }

    /// Only what is simpler, new and valid is judged.
    fn consider(&mut self, input: Value) -> Result<bool, Stopped> {
        if complexity(&input) >= self.complexity {
            return Ok(false);
        }
        let text = write::write(&self.spec.syntax, &input);
        if !self.tried.insert(xxh3_64(&text)) || read::read(&self.spec.syntax, &text).is_err() {
            return Ok(false);
        }
        let outcome = (self.judge)(&text);
        match outcome {
            CandidateResult::Fails => {
                self.successes += 1;
                self.adopt(input);
            }
            CandidateResult::Passes => {}
            CandidateResult::TooSlow => _ = self.magnitudes.pop(),
            CandidateResult::Stop => return Err(Stopped),
        }
        Ok(outcome == CandidateResult::Fails)
    }

    fn cut_all(&mut self, change: Option<Change>) -> Result<(), Stopped> {
        let mut site = 0;
        while site < self.sites.len() {
            let slack = |this: &Self| {
                this.sites
                    .get(site)
                    .filter(|site| site.is_count)
                    .map_or(0, |site| (site.value - site.origin).max(0) as usize)
            };
            let mut count = slack(self);
            while count > 0 {
                count =
                    if self.cut(site, count, change)? { count.min(slack(self)) } else { count / 2 };
            }
            site += 1;
        }
        Ok(())
    }

    /// Tries to take `count` items out somewhere, starting from the end.
    fn cut(&mut self, site: usize, count: usize, change: Option<Change>) -> Result<bool, Stopped> {
        let last = (self.sites[site].value.max(0) as usize).saturating_sub(count);
        let places = match change {
            Some(_) => 1,
            None if self.sites.len() <= SMALL && (count == 1 || last < PLACES) => last,
            None => last.div_ceil(count).min(if self.sites.len() <= LARGE { PLACES } else { 1 }),
        };
        for start in (0..=places).rev().map(|place| last * place / places.max(1)) {
            for renumbers in
                [true, false].into_iter().skip(usize::from(!self.spec.roles.has_indices))
            {
                let cut = Cut { site, items: start..start + count, renumbers };
                if self.attempt(&Edit {
                    cut: Some(cut),
                    change: change.map(|change| (0..usize::MAX, change)),
                })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// An overflow needs fewer items when each is as large as can be.
    fn cut_with_extremes(&mut self) -> Result<(), Stopped> {
        if self.magnitudes.last() == Some(&u64::MAX) {
            self.cut_all(Some(Change::Extreme))
        } else {
            Ok(())
        }
    }

    /// A smaller failing input need not be any edit of this one.
    fn draw_smaller(&mut self) -> Result<(), Stopped> {
        let longest = self
            .sites
            .iter()
            .filter(|site| site.is_count)
            .map(|site| site.value.abs_diff(site.origin))
            .max();
        let Some(longest) = longest.filter(|longest| *longest > 0) else { return Ok(()) };
        let is_small = self.sites.len() <= SMALL;
        for seed in 0..if is_small { FRESH_DRAWS } else { FRESH_DRAWS / 8 } {
            let Some(&magnitude) = self.magnitudes.iter().rev().nth(if is_small {
                seed as usize % self.magnitudes.len().max(1)
            } else {
                0
            }) else {
                break;
            };
            let size = match is_small {
                true => Size::UpTo(Extent {
                    length: longest - (seed / 4 % longest).min(seed / 4 % 3),
                    magnitude,
                }),
                false => Size::Reaching(Extent { length: longest - longest / 16 - 1, magnitude }),
            };
            self.check_time()?;
            let Ok((input, _)) = self.spec.draw(seed, size) else { break };
            if complexity(&input).0 < self.complexity.0 && self.consider(input)? {
                break;
            }
        }
        Ok(())
    }

    fn simplify_numbers(&mut self) -> Result<(), Stopped> {
        for pieces in [1, 2, 4, 8, 16] {
            let length = self.sites.len().div_ceil(pieces);
            for piece in (0..pieces).filter(|_| length > 1) {
                self.change(piece * length..(piece + 1) * length, Change::Simplest)?;
            }
        }
        let is_open = |site: &Site| !site.is_count && site.value != site.origin;
        let open: Vec<_> =
            (0..self.sites.len()).filter(|&site| is_open(&self.sites[site])).collect();
        let most = if self.sites.len() <= SMALL { SMALL } else { 4 };
        for &site in open.iter().take(most) {
            self.lower(site, |from, to| (0..usize::MAX, Change::Together { from, to }))?;
            self.lower(site, |_, to| (site..site + 1, Change::To(to)))?;
        }
        Ok(())
    }

    fn change(&mut self, sites: Range<usize>, change: Change) -> Result<bool, Stopped> {
        self.attempt(&Edit { cut: None, change: Some((sites, change)) })
    }

    /// Moves a number towards its simplest value: the few simplest are tried, and then it is bisected.
    fn lower(
        &mut self,
        site: usize,
        edit: impl Fn(i64, i64) -> (Range<usize>, Change),
    ) -> Result<(), Stopped> {
        let Some(&Site { value: start, origin, is_count: false }) = self.sites.get(site) else {
            return Ok(());
        };
        let try_move = |this: &mut Self, from, to| {
            let (sites, change) = edit(from, to);
            this.change(sites, change)
        };
        let step = if start < origin { -1 } else { 1 };
        for distance in 0..start.abs_diff(origin).min(4) {
            if try_move(self, start, origin + step * distance as i64)? {
                return Ok(());
            }
        }
        let (mut passing, mut failing) = (origin, start);
        if start < 0 && try_move(self, start, start.saturating_neg())? {
            failing = start.saturating_neg();
        }
        while passing.abs_diff(failing) > 1 {
            let middle = passing.midpoint(failing);
            if try_move(self, failing, middle)? {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        Ok(())
    }
}
