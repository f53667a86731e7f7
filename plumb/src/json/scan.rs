//! JSON's grammar, a token at a time.
//!
//! `serde_json` rounds a number before anyone sees it, and cannot say where in a longer text a
//! value broke off. Telling a lossless slip from a lossy one needs the digits, and finding the
//! answer amid prose needs the position.

use std::borrow::Cow;

/// Why a text is not JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    /// It ends inside a value.
    Cut,
    Malformed,
    TooDeep,
}

#[derive(Clone)]
pub(super) struct Scanner<'t> {
    text: &'t str,
    at: usize,
    /// How many more arrays and objects may open.
    room: usize,
}

impl<'t> Scanner<'t> {
    #[inline]
    pub(super) fn new(text: &'t str, max_depth: usize) -> Self {
        Self { text, at: 0, room: max_depth }
    }

    /// How many bytes were read. After a flaw, it may lie inside a character.
    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    #[inline]
    pub(super) fn room(&self) -> usize {
        self.room
    }

    #[inline]
    pub(super) fn is_done(&mut self) -> bool {
        self.peek().is_err()
    }

    #[inline]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// The first byte of the next token.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<u8, Flaw> {
        loop {
            match self.byte().ok_or(Flaw::Cut)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Ok(byte),
            }
        }
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Result<(), Flaw> {
        if self.peek()? != byte {
            return Err(Flaw::Malformed);
        }
        self.at += 1;
        Ok(())
    }

    #[inline]
    pub(super) fn open(&mut self, bracket: u8) -> Result<(), Flaw> {
        self.expect(bracket)?;
        self.room = self.room.checked_sub(1).ok_or(Flaw::TooDeep)?;
        Ok(())
    }

    /// Whether another member comes before the closing `bracket`.
    #[inline]
    pub(super) fn has_next(&mut self, bracket: u8, is_first: bool) -> Result<bool, Flaw> {
        match self.peek()? {
            byte if byte == bracket => Ok(false),
            _ if is_first => Ok(true),
            _ => self.expect(b',').map(|()| true),
        }
    }

    #[inline]
    pub(super) fn close(&mut self, bracket: u8) -> Result<(), Flaw> {
        self.expect(bracket)?;
        self.room += 1;
        Ok(())
    }

    /// A key and its colon.
    #[inline]
    pub(super) fn key(&mut self) -> Result<Cow<'t, str>, Flaw> {
        let key = self.string()?;
        self.expect(b':')?;
        Ok(key)
    }

    #[inline]
    pub(super) fn string(&mut self) -> Result<Cow<'t, str>, Flaw> {
        self.expect(b'"')?;
        let plain = self.plain_run();
        if self.byte() == Some(b'"') {
            self.at += 1;
            return Ok(Cow::Borrowed(plain));
        }
        self.escaped_string(plain).map(Cow::Owned)
    }

    /// Reads up to a quote, a backslash or a control character, eight bytes at a time.
    #[inline]
    fn plain_run(&mut self) -> &'t str {
        const ONES: u64 = u64::MAX / 0xff;
        let below = |word: u64, bound: u64| word.wrapping_sub(ONES * bound) & !word & (ONES << 7);
        let start = self.at;
        while let Some(chunk) = self.text.as_bytes()[self.at..].first_chunk() {
            let word = u64::from_le_bytes(*chunk);
            let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
            let stops = equal(b'"') | equal(b'\\') | below(word, 0x20);
            if stops != 0 {
                self.at += stops.trailing_zeros() as usize / 8;
                return &self.text[start..self.at];
            }
            self.at += 8;
        }
        while self.byte().is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..0x20)) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn escaped_string(&mut self, start: &str) -> Result<String, Flaw> {
        let mut text = String::with_capacity(start.len() + 32);
        text.push_str(start);
        loop {
            match self.take()? {
                b'"' => return Ok(text),
                b'\\' => text.push(self.escape()?),
                _ => return Err(Flaw::Malformed),
            }
            text.push_str(self.plain_run());
        }
    }

    fn take(&mut self) -> Result<u8, Flaw> {
        let byte = self.byte().ok_or(Flaw::Cut)?;
        self.at += 1;
        Ok(byte)
    }

    fn escape(&mut self) -> Result<char, Flaw> {
        Ok(match self.take()? {
            byte @ (b'"' | b'\\' | b'/') => char::from(byte),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => {
                let first = self.code_unit()?;
                if let Some(c) = char::from_u32(first.into()) {
                    return Ok(c);
                }
                self.word("\\u")?;
                let mut pair = char::decode_utf16([first, self.code_unit()?]);
                pair.next().and_then(Result::ok).ok_or(Flaw::Malformed)?
            }
            _ => return Err(Flaw::Malformed),
        })
    }

    fn code_unit(&mut self) -> Result<u16, Flaw> {
        (0..4).try_fold(0, |unit, _| {
            let digit = char::from(self.take()?).to_digit(16).ok_or(Flaw::Malformed)?;
            Ok(unit << 4 | digit as u16)
        })
    }

    /// Reads exactly `word`, such as `null`.
    #[inline]
    pub(super) fn word(&mut self, word: &str) -> Result<(), Flaw> {
        let rest = &self.text.as_bytes()[self.at..];
        if rest.starts_with(word.as_bytes()) {
            self.at += word.len();
            Ok(())
        } else if word.as_bytes().starts_with(rest) {
            Err(Flaw::Cut)
        } else {
            Err(Flaw::Malformed)
        }
    }

    #[inline]
    pub(super) fn boolean(&mut self) -> Result<bool, Flaw> {
        match self.peek()? {
            b't' => self.word("true").map(|()| true),
            _ => self.word("false").map(|()| false),
        }
    }

    /// A number, as it is written.
    #[inline]
    pub(super) fn number(&mut self) -> Result<&'t str, Flaw> {
        let sign = usize::from(self.peek()? == b'-');
        let start = self.at;
        self.at += sign;
        match self.byte() {
            Some(b'0') => self.at += 1,
            _ => self.digits()?,
        }
        if self.byte() == Some(b'.') {
            self.at += 1;
            self.digits()?;
        }
        if let Some(b'e' | b'E') = self.byte() {
            self.at += 1;
            self.at += usize::from(matches!(self.byte(), Some(b'+' | b'-')));
            self.digits()?;
        }
        Ok(&self.text[start..self.at])
    }

    #[inline]
    fn digits(&mut self) -> Result<(), Flaw> {
        if !self.byte().ok_or(Flaw::Cut)?.is_ascii_digit() {
            return Err(Flaw::Malformed);
        }
        while self.byte().is_some_and(|byte| byte.is_ascii_digit()) {
            self.at += 1;
        }
        Ok(())
    }

    /// Reads past one value, and returns it as it is written.
    pub(super) fn skip(&mut self) -> Result<&'t str, Flaw> {
        let first = self.peek()?;
        let start = self.at;
        match first {
            b'{' | b'[' => {
                let closer = if first == b'{' { b'}' } else { b']' };
                self.open(first)?;
                let mut is_first = true;
                while self.has_next(closer, std::mem::take(&mut is_first))? {
                    if first == b'{' {
                        self.key()?;
                    }
                    self.skip()?;
                }
                self.close(closer)?;
            }
            b'"' => drop(self.string()?),
            b't' | b'f' => drop(self.boolean()?),
            b'n' => self.word("null")?,
            _ => drop(self.number()?),
        }
        Ok(&self.text[start..self.at])
    }
}

/// Whether `text` is a JSON number and nothing else.
pub(super) fn is_number(text: &str) -> bool {
    Scanner::new(text, 0).number() == Ok(text)
}
