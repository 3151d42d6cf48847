//! Shares, exact to a hundredth of a percent, so that reports compare and merge the same everywhere.

use super::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A share from 0 to 100, such as `2.5`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "f64")]
#[schemars(with = "f64")]
pub struct Percent(u16);

const WHOLE: u16 = 10_000;

impl Percent {
    /// Nothing is no share of anything.
    pub(crate) fn of(part: u64, whole: u64) -> Self {
        Percent((u128::from(part.min(whole)) * u128::from(WHOLE)).checked_div(whole.into()).unwrap_or(0) as u16)
    }

    /// The mean of shares, each with its weight.
    pub(crate) fn mean(shares: impl Iterator<Item = (Percent, u64)>) -> Self {
        let (sum, weights) = shares.fold((0, 0), |(sum, weights), (share, weight)| {
            (sum + u128::from(share.0) * u128::from(weight), weights + u128::from(weight))
        });
        Percent(sum.checked_div(weights).unwrap_or(0) as u16)
    }

    /// By how many points it lies above another, or 0.
    pub(crate) fn above(self, other: Percent) -> Percent {
        Percent(self.0.saturating_sub(other.0))
    }

    /// This share of a number, rounded up.
    pub(crate) fn times(self, number: u64) -> u64 {
        (u128::from(number) * u128::from(self.0)).div_ceil(WHOLE.into()) as u64
    }
}

impl TryFrom<f64> for Percent {
    type Error = Error;

    fn try_from(percent: f64) -> Result<Self, Error> {
        (0.0..=100.0).contains(&percent).then(|| Percent((percent * 100.0).round() as u16)).ok_or(Error::PercentSyntax)
    }
}

impl From<Percent> for f64 {
    fn from(percent: Percent) -> f64 {
        f64::from(percent.0) / 100.0
    }
}

impl std::str::FromStr for Percent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.trim_end_matches('%').parse::<f64>().map_err(|_| Error::PercentSyntax)?.try_into()
    }
}

impl std::fmt::Display for Percent {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&format!("{}%", f64::from(*self)))
    }
}
