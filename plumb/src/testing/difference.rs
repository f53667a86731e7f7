use std::fmt::Debug;

/// Unlike `!=`, this finds a value that holds NaN the same as its copy.
pub(super) fn differ<T: Debug + PartialEq>(expected: &T, actual: &T) -> bool {
    let holds_nan = PartialEq::ne(expected, expected);
    expected != actual && !(holds_nan && format!("{expected:?}") == format!("{actual:?}"))
}

/// Both values, line by line, with `-` for what was expected and `+` for what is there.
pub(super) fn difference(expected: &impl Debug, actual: &impl Debug) -> String {
    let (expected, actual) = (format!("{expected:#?}"), format!("{actual:#?}"));
    let lines = diff::lines(&expected, &actual).into_iter().map(|line| match line {
        diff::Result::Left(line) => format!("- {line}"),
        diff::Result::Right(line) => format!("+ {line}"),
        diff::Result::Both(line, _) => format!("  {line}"),
    });
    let legend = "(- expected, + actual)".to_owned();
    lines.chain([legend]).collect::<Vec<_>>().join("\n")
}
