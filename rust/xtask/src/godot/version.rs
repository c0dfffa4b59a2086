//! What `godot --version` says.

use std::fmt;

/// For example `4.6.3.stable.official.7d41c59c4` or `4.6.rc1.mono.official.89cea1439`.
pub struct Version {
    pub major_minor: (u32, u32),
    /// `4.6.3`. Godot leaves out a patch number of 0.
    number: String,
    /// `stable`, `rc1` and so on.
    status: String,
    /// The rest: `mono` for .NET, who built it, and from what.
    build: String,
}

impl Version {
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim();
        let (number, rest) = line.split_at(line.find(char::is_alphabetic)?);
        let number = number.strip_suffix('.')?;
        let (status, build) = rest.split_once('.')?;
        let mut numbers = number.split('.').map(|part| part.parse().ok());
        Some(Self {
            major_minor: (numbers.next()??, numbers.next()??),
            number: number.to_owned(),
            status: status.to_owned(),
            build: build.to_owned(),
        })
    }

    /// The version of the official release `tag`, such as `4.8-rc1`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let (number, status) = tag.split_once('-')?;
        // The tag names a folder in the cache, so it must not hold a path.
        let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
        Self::parse(&format!("{number}.{status}.official"))
            .filter(|_| is_plain(number) && is_plain(status))
    }

    /// The name of this version's release, if it is an official build.
    pub fn official_tag(&self) -> Option<String> {
        let is_official = self.build.split('.').any(|part| part == "official");
        is_official.then(|| format!("{}-{}", self.number, self.status))
    }

    /// The name of the folder in which this editor keeps its export templates.
    pub fn templates_folder(&self) -> String {
        let flavour = if self.build.starts_with("mono.") { ".mono" } else { "" };
        format!("{}.{}{flavour}", self.number, self.status)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.number, self.status, self.build)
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

    #[test]
    fn templates_are_named_after_the_exact_version() {
        for (line, folder, tag) in [
            ("4.6.3.stable.official.7d41c59c4", "4.6.3.stable", Some("4.6.3-stable")),
            ("4.7.rc1.mono.official.89cea1439", "4.7.rc1.mono", Some("4.7-rc1")),
            ("4.6.3.stable.debian4.6.3+ds-2", "4.6.3.stable", None),
        ] {
            let version = Version::parse(line).unwrap();
            assert_eq!(version.to_string(), line);
            assert_eq!(version.templates_folder(), folder);
            assert_eq!(version.official_tag().as_deref(), tag);
        }
    }
}
