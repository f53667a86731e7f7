use rust_decimal::Decimal;

/// A number that a request names, in the unit of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub(crate) value: Decimal,
    pub(crate) alternative: Option<Decimal>,
}

impl Amount {
    /// The reading that a repair writes.
    pub fn value(&self) -> Decimal {
        self.value
    }

    /// A second reading that is right too, such as 1024 GB to the terabyte beside 1000.
    pub fn alternative(&self) -> Option<Decimal> {
        self.alternative
    }
}
