//! Names the growth that fits times measured at several sizes.

/// A size, and seconds above the program's start-up time.
pub type Point = (f64, f64);

/// Only the largest sizes count, as lower terms bend the curve at its start.
const POINTS_FITTED: usize = 6;
const FEWEST_POINTS: usize = 3;
/// The slowest point must take so many times as long as the quickest.
const LEAST_SPAN: f64 = 2.5;
/// The root mean square of the fit's errors, as a natural logarithm.
const MOST_SCATTER: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Root,
    Linear,
    Linearithmic,
    LinearRoot,
    Quadratic,
    Cubic,
    Quartic,
    /// With the logarithm of its base.
    Exponential(f64),
}

impl Growth {
    /// By the slope on logarithmic axes, around `size`. Lower terms flatten a slope, so the bands reach further down.
    fn with_slope(slope: f64, size: f64) -> Option<Self> {
        Some(match slope {
            0.35..0.6 => Self::Root,
            0.7..1.35 if slope < 1.0 + 0.9 / size.ln() => Self::Linear,
            0.7..1.35 => Self::Linearithmic,
            1.4..1.6 => Self::LinearRoot,
            1.65..2.42 => Self::Quadratic,
            2.6..3.4 => Self::Cubic,
            3.6..4.4 => Self::Quartic,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Root => "√n",
            Self::Linear => "n",
            Self::Linearithmic => "n log n",
            Self::LinearRoot => "n√n",
            Self::Quadratic => "n²",
            Self::Cubic => "n³",
            Self::Quartic => "n⁴",
            Self::Exponential(_) => "exponential",
        }
    }

    fn ln_at(self, size: f64) -> f64 {
        let ln = size.ln();
        match self {
            Self::Root => ln / 2.0,
            Self::Linear => ln,
            Self::Linearithmic => ln + ln.max(1.0).ln(),
            Self::LinearRoot => ln * 1.5,
            Self::Quadratic => ln * 2.0,
            Self::Cubic => ln * 3.0,
            Self::Quartic => ln * 4.0,
            Self::Exponential(rate) => size * rate,
        }
    }

    pub fn extrapolate(self, (size, time): Point, to: f64) -> f64 {
        time * (self.ln_at(to) - self.ln_at(size)).exp()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub growth: Growth,
    /// Of the power of n that fits best.
    pub exponent: f64,
}

/// The slope of the straight line that fits best, and the scatter around it.
fn line(points: impl Iterator<Item = Point> + Clone) -> (f64, f64) {
    let mean = |of: &dyn Fn(Point) -> f64| {
        points.clone().map(of).sum::<f64>() / points.clone().count() as f64
    };
    let (centre_x, centre_y) = (mean(&|(x, _)| x), mean(&|(_, y)| y));
    let slope =
        mean(&|(x, y)| (x - centre_x) * (y - centre_y)) / mean(&|(x, _)| (x - centre_x).powi(2));
    (slope, mean(&|(x, y)| (y - centre_y - slope * (x - centre_x)).powi(2)).sqrt())
}

/// `None` where it cannot be told. The points are in order of size.
pub fn fit(points: &[Point]) -> Option<Fit> {
    let points = &points[points.len().saturating_sub(POINTS_FITTED)..];
    if points.len() < FEWEST_POINTS || points[points.len() - 1].1 < points[0].1 * LEAST_SPAN {
        return None;
    }
    let (exponent, scatter) = line(points.iter().map(|(size, time)| (size.ln(), time.ln())));
    let (rate, exponential_scatter) = line(points.iter().map(|(size, time)| (*size, time.ln())));
    if exponent > 6.0 && exponential_scatter <= 2.0 * MOST_SCATTER {
        return Some(Fit { growth: Growth::Exponential(rate), exponent });
    }
    let growth = Growth::with_slope(exponent, points[points.len() / 2].0)
        .filter(|_| scatter <= MOST_SCATTER)?;
    Some(Fit { growth, exponent })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(sizes: [f64; 5], time: impl Fn(f64) -> f64) -> Option<&'static str> {
        let noise = [1.02, 0.98, 1.0, 0.98, 1.02];
        fit(&std::array::from_fn::<_, 5, _>(|at| (sizes[at], time(sizes[at]) * noise[at])))
            .map(|fit| fit.growth.name())
    }

    #[test]
    fn it_names_each_growth_or_cannot_tell() {
        let doubling = [1e3, 2e3, 4e3, 8e3, 16e3];
        assert_eq!(named(doubling, |n| n), Some("n"));
        assert_eq!(named(doubling, |n| n * n.ln()), Some("n log n"));
        assert_eq!(named(doubling, |n| n * n + 50.0 * n), Some("n²"));
        assert_eq!(named(doubling, |n| n.powi(3)), Some("n³"));
        assert_eq!(named([18.0, 20.0, 21.0, 23.0, 25.0], f64::exp2), Some("exponential"));
        assert_eq!(named(doubling, |_| 1.0), None);
        assert_eq!(named(doubling, |n| n.powf(2.5)), None);
        assert_eq!(named(doubling, |n| if n < 8e3 { 1.0 } else { 100.0 }), None);
    }
}
