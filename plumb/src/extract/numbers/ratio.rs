use rust_decimal::Decimal;

/// An exact fraction in lowest terms. `Decimal` alone would round a third of an hour, and long
/// input, without a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    numerator: i128,
    denominator: i128,
}

impl Ratio {
    pub(crate) const ONE: Self = Self::whole(1);

    pub(crate) const fn whole(numerator: i128) -> Self {
        Self { numerator, denominator: 1 }
    }

    /// `denominator` must be positive.
    pub(crate) fn new(numerator: i128, denominator: i128) -> Self {
        if denominator == 1 {
            return Self::whole(numerator);
        }
        let (mut divisor, mut rest) = (denominator, numerator % denominator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { numerator: numerator / divisor.abs(), denominator: denominator / divisor.abs() }
    }

    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        let left = self.numerator.checked_mul(other.denominator)?;
        let right = other.numerator.checked_mul(self.denominator)?;
        Some(Self::new(left.checked_add(right)?, self.denominator.checked_mul(other.denominator)?))
    }

    pub(crate) fn times(self, other: Self) -> Option<Self> {
        let numerator = self.numerator.checked_mul(other.numerator)?;
        Some(Self::new(numerator, self.denominator.checked_mul(other.denominator)?))
    }

    /// Divides by a positive number.
    pub(crate) fn over(self, other: Self) -> Option<Self> {
        let inverse = Self { numerator: other.denominator, denominator: other.numerator };
        other.is_positive().then(|| self.times(inverse))?
    }

    /// Multiplies by ten to the power of `exponent`.
    pub(crate) fn shifted(self, exponent: i32) -> Option<Self> {
        let power = Self::whole(10_i128.checked_pow(exponent.unsigned_abs())?);
        if exponent < 0 { self.over(power) } else { self.times(power) }
    }

    pub(crate) fn negated(self) -> Option<Self> {
        Some(Self { numerator: self.numerator.checked_neg()?, ..self })
    }

    pub(crate) fn is_positive(self) -> bool {
        self.numerator > 0
    }

    pub(crate) fn is_below(self, other: Self) -> bool {
        self.negated().and_then(|minus| other.plus(minus)).is_some_and(Self::is_positive)
    }

    pub(crate) fn to_whole(self) -> Option<i128> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// The same number, unless a `Decimal` would have to round it.
    pub(crate) fn to_decimal(self) -> Option<Decimal> {
        let scale = (0..=Decimal::MAX_SCALE).find(|&n| 10_i128.pow(n) % self.denominator == 0)?;
        let mantissa = self.numerator.checked_mul(10_i128.pow(scale) / self.denominator)?;
        Decimal::try_from_i128_with_scale(mantissa, scale).ok()
    }

    /// Reads a plain decimal, such as `-12.50`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
        let unsigned = whole.strip_prefix('-').unwrap_or(whole);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(unsigned) || !is_digits(decimals) {
            return None;
        }
        let decimals = decimals.trim_end_matches('0');
        let digits = unsigned.bytes().chain(decimals.bytes()).map(|digit| digit - b'0');
        let size = Self::whole(append_digits(0, digits)?);
        let size = size.shifted(-i32::try_from(decimals.len()).ok()?)?;
        if unsigned.len() < whole.len() { size.negated() } else { Some(size) }
    }
}

impl From<Decimal> for Ratio {
    fn from(number: Decimal) -> Self {
        Self::new(number.mantissa(), 10_i128.pow(number.scale()))
    }
}

pub(super) fn append_digits(number: i128, mut digits: impl Iterator<Item = u8>) -> Option<i128> {
    digits.try_fold(number, |number, digit| number.checked_mul(10)?.checked_add(digit.into()))
}
