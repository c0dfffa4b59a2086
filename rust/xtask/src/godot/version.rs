//! What `godot --version` says.

use std::fmt;

/// For example `4.6.3.stable.official.7d41c59c4`, `4.6.stable.mono.official.89cea1439`.
pub struct Version {
    text: String,
    pub major_minor: (u32, u32),
}

impl Version {
    pub fn parse(line: &str) -> Option<Self> {
        let text = line.trim();
        let mut parts = text.split('.');
        let major_minor = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        parts.find(|part| part.starts_with(char::is_alphabetic))?;
        Some(Self {
            text: text.to_owned(),
            major_minor,
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        let numbers = |line| Version::parse(line).map(|version| version.major_minor);
        assert_eq!(numbers("4.6.3.stable.debian4.6.3+ds-2"), Some((4, 6)));
        assert_eq!(numbers("3.2.3.stable.custom_build\r"), Some((3, 2)));
        assert!(numbers("4.10.beta2.official.1234abcd") > Some((4, 6)));
        assert_eq!(numbers("Python 3.11.7"), None);
        assert_eq!(numbers("4.6.3"), None);
    }
}
