//! Changes the limit in the text of a query.
//!
//! Printing a syntax tree would change other things too: `0x01`, a number, comes back as the blob
//! `X'01'`.

use sqlparser::dialect::SQLiteDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Location, Token, TokenWithSpan, Tokenizer};

/// `select` with `rows` in place of the count in its outermost `LIMIT`, or with a `LIMIT` added.
pub(super) fn with_limit(select: &str, rows: u32) -> Option<String> {
    let tokens = outermost_tokens(select)?;
    let end = offset(select, tokens.last()?.span.end);
    let Some(limit) = tokens.iter().position(|it| is_keyword(it, Keyword::LIMIT)) else {
        return Some(format!("{} LIMIT {rows}", &select[..end]));
    };
    // The clause is `LIMIT count`, `LIMIT count OFFSET skipped` or `LIMIT skipped, count`.
    let clause = &tokens[limit..];
    let before_count = clause.iter().find(|it| it.token == Token::Comma).unwrap_or(&clause[0]);
    let head = &select[..offset(select, before_count.span.end)];
    Some(match clause.iter().find(|it| is_keyword(it, Keyword::OFFSET)) {
        Some(tail) => format!("{head} {rows} {}", &select[offset(select, tail.span.start)..end]),
        None => format!("{head} {rows}"),
    })
}

/// The tokens outside all parentheses, without spaces, comments and semicolons.
fn outermost_tokens(sql: &str) -> Option<Vec<TokenWithSpan>> {
    let mut tokens = Tokenizer::new(&SQLiteDialect {}, sql).tokenize_with_location().ok()?;
    let mut depth = 0;
    tokens.retain(|it| {
        depth += i32::from(it.token == Token::LParen) - i32::from(it.token == Token::RParen);
        depth == 0 && !matches!(it.token, Token::Whitespace(_) | Token::SemiColon)
    });
    Some(tokens)
}

fn is_keyword(token: &TokenWithSpan, keyword: Keyword) -> bool {
    matches!(&token.token, Token::Word(word) if word.keyword == keyword)
}

/// Lines and columns count from 1, and columns in characters.
fn offset(sql: &str, location: Location) -> usize {
    let earlier_lines = sql.split_inclusive('\n').take(location.line as usize - 1);
    let line_start: usize = earlier_lines.map(str::len).sum();
    let earlier_chars = sql[line_start..].chars().take(location.column as usize - 1);
    line_start + earlier_chars.map(char::len_utf8).sum::<usize>()
}
