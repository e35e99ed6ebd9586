//! One line to its fields.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Separator {
    Bar,
    Tab,
    Semicolon,
    Comma,
    /// Any run of spaces and tabs.
    #[default]
    Spaces,
}

/// Without its padding and its quotes.
#[derive(Clone, Copy)]
pub struct Field<'t> {
    pub text: &'t str,
    pub is_quoted: bool,
}

impl Separator {
    /// Each may stand within the fields of those before it.
    pub const ALL: [Self; 5] = [Self::Bar, Self::Tab, Self::Semicolon, Self::Comma, Self::Spaces];

    #[inline]
    pub fn byte(self) -> Option<u8> {
        match self {
            Self::Bar => Some(b'|'),
            Self::Tab => Some(b'\t'),
            Self::Semicolon => Some(b';'),
            Self::Comma => Some(b','),
            Self::Spaces => None,
        }
    }

    #[inline]
    pub fn split(self, line: &str) -> impl Iterator<Item = Field<'_>> + Clone {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let field;
            (field, rest) = self.first_field(rest?)?;
            Some(field)
        })
    }

    /// Also gives what follows its separator, if it has one.
    #[inline]
    pub fn first_field(self, line: &str) -> Option<(Field<'_>, Option<&str>)> {
        let is_padding = |byte: u8| byte == b' ' || byte == b'\t' && self != Self::Tab;
        let line = &line[line.bytes().take_while(|&byte| is_padding(byte)).count()..];
        let (mut is_open, may_be_quoted) = (false, line.starts_with('"'));
        let end = match self.byte() {
            None if line.is_empty() => return None,
            separator if may_be_quoted => line.bytes().position(|byte| {
                is_open ^= byte == b'"';
                !is_open && separator.map_or(is_padding(byte), |separator| byte == separator)
            }),
            Some(separator) => memchr::memchr(separator, line.as_bytes()),
            None => memchr::memchr2(b' ', b'\t', line.as_bytes()),
        };
        let text = line[..end.unwrap_or(line.len())].trim_ascii_end();
        let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let field =
            Field { text: quoted.map_or(text, str::trim_ascii), is_quoted: quoted.is_some() };
        Some((field, end.map(|end| &line[end + 1..])))
    }

    /// What follows the separator that `rest` starts with.
    pub fn after_field(self, rest: &str) -> Option<&str> {
        let after = |byte| rest.trim_start_matches(' ').strip_prefix(char::from(byte));
        self.byte().map_or(Some(rest), after)
    }

    /// The line without the empty fields at its end.
    pub fn without_empty_end(self, mut line: &str) -> &str {
        let Some(byte) = self.byte() else { return line };
        while let Some((before, last)) = line.rsplit_once(char::from(byte))
            && matches!(last.trim_ascii(), "" | "\"\"")
        {
            line = before;
        }
        line
    }
}
