use std::ops::ControlFlow;

use sqlparser::ast::{BinaryOperator, Expr, InTarget, Visit, Visitor};

/// Which rows a `WHERE` clause lets a statement change, from fewest to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Those with listed values: `id = 7`, `status IN ('void', 'test')`.
    Listed,
    /// It depends on the data, and may be all: `id > 0`, `name LIKE '%'`.
    Open,
    /// It does not depend on the row: `1 = 1`, `id = id`, or no clause at all.
    Everything,
}

impl Reach {
    pub(super) fn of(condition: Option<&Expr>) -> Self {
        let Some(condition) = condition else { return Self::Everything };
        match condition {
            Expr::Nested(inner) => Self::of(Some(inner)),
            Expr::BinaryOp { left, op, right } => match op {
                BinaryOperator::And => Self::of(Some(left)).min(Self::of(Some(right))),
                BinaryOperator::Or => Self::of(Some(left)).max(Self::of(Some(right))),
                _ if left.to_string().eq_ignore_ascii_case(&right.to_string()) => Self::Everything,
                BinaryOperator::Eq if is_column(left) && is_literal(right) => Self::Listed,
                BinaryOperator::Eq if is_literal(left) && is_column(right) => Self::Listed,
                _ => Self::unlisted(condition),
            },
            Expr::In { expr, target: InTarget::List(list), negated: false, .. }
                if is_column(expr) && list.iter().all(is_literal) =>
            {
                Self::Listed
            }
            _ => Self::unlisted(condition),
        }
    }

    fn unlisted(condition: &Expr) -> Self {
        if condition.visit(&mut FindColumn).is_break() { Self::Open } else { Self::Everything }
    }
}

struct FindColumn;

impl Visitor for FindColumn {
    type Break = ();

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<()> {
        if is_column(expr) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn is_column(expr: &Expr) -> bool {
    const CONSTANTS: &[&str] = &["true", "false", "current_date", "current_time"];
    match expr {
        Expr::Identifier(name) => {
            !CONSTANTS.iter().any(|word| name.value.eq_ignore_ascii_case(word))
        }
        _ => matches!(expr, Expr::CompoundIdentifier(_)),
    }
}

fn is_literal(expr: &Expr) -> bool {
    match expr {
        Expr::UnaryOp { expr, .. } => matches!(**expr, Expr::Value(_)),
        _ => matches!(expr, Expr::Value(_)),
    }
}
