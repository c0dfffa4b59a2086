//! The platforms that `--target` names, and how the library is built for each.

mod toolchain;

use std::env::consts::OS;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::addon;
use crate::process::{self, cargo, heading};
use toolchain::Need;

pub struct Platform {
    /// What `--target` takes, and the platform's folder under `bin/`.
    pub name: &'static str,
    /// Rust's targets. Several are joined into one universal library.
    triples: &'static [&'static str],
    system: System,
}

#[derive(Clone, Copy)]
enum System {
    Linux,
    Windows,
    Apple,
    Android,
    Web { threads: bool },
}

const WINDOWS_TRIPLE: &str =
    if cfg!(windows) { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };
const WEB_TRIPLE: &str = "wasm32-unknown-emscripten";

pub static PLATFORMS: [Platform; 10] = [
    Platform::new("linux-x86_64", &["x86_64-unknown-linux-gnu"], System::Linux),
    Platform::new("linux-arm64", &["aarch64-unknown-linux-gnu"], System::Linux),
    Platform::new("windows-x86_64", &[WINDOWS_TRIPLE], System::Windows),
    Platform::new("macos", &["aarch64-apple-darwin", "x86_64-apple-darwin"], System::Apple),
    Platform::new("ios", &["aarch64-apple-ios"], System::Apple),
    Platform::new("android-arm64", &["aarch64-linux-android"], System::Android),
    Platform::new("android-arm32", &["armv7-linux-androideabi"], System::Android),
    Platform::new("android-x86_64", &["x86_64-linux-android"], System::Android),
    Platform::new("web", &[WEB_TRIPLE], System::Web { threads: false }),
    Platform::new("web-threads", &[WEB_TRIPLE], System::Web { threads: true }),
];

/// Players need a C library at least as new as the one linked against. This is that of Debian 10.
const GLIBC: &str = "2.28";
/// The oldest iOS that Godot exports for by default.
const IOS_VERSION: &str = "14.0";

/// Reads `--target NAME` options. Each may name several platforms, with commas between them.
pub fn from_options(mut options: &[&str]) -> Result<Vec<&'static Platform>> {
    let mut platforms: Vec<&Platform> = Vec::new();
    while !options.is_empty() {
        let ["--target", names, rest @ ..] = options else {
            bail!("expected `--target NAME`, not `{}`. {}", options.join(" "), choices());
        };
        for name in names.split(',') {
            let platform = PLATFORMS
                .iter()
                .find(|platform| platform.name == name)
                .with_context(|| format!("`{name}` is not a target. {}", choices()))?;
            if platforms.iter().all(|earlier| earlier.name != name) {
                platforms.push(platform);
            }
        }
        options = rest;
    }
    Ok(platforms)
}

fn choices() -> String {
    let names: Vec<&str> = PLATFORMS.iter().map(|platform| platform.name).collect();
    format!("The targets are {}.", names.join(", "))
}

/// Builds each platform's library, once it is known that no tool is missing for any of them.
pub fn build(platforms: &[&Platform]) -> Result<()> {
    let mut missing = String::new();
    for platform in platforms {
        for need in platform.needs() {
            if !need.is_met()? {
                missing += &format!("\n  {}: {need}", platform.name);
            }
        }
    }
    ensure!(missing.is_empty(), "nothing was built, because tools are missing:{missing}");
    platforms.iter().try_for_each(|platform| platform.build())
}

impl Platform {
    const fn new(name: &'static str, triples: &'static [&'static str], system: System) -> Self {
        Self { name, triples, system }
    }

    /// Where the manifest wants this platform's library, relative to the addon's folder.
    pub fn library(&self) -> Result<String> {
        let folder = format!("bin/{}/", self.name);
        let mut paths = addon::libraries()?.into_iter().map(|library| library.path);
        paths
            .find(|path| path.starts_with(&folder))
            .with_context(|| format!("{} has no library in {folder}", addon::MANIFEST))
    }

    fn needs(&self) -> Vec<Need> {
        let mut needs = match self.system {
            System::Linux => vec![Need::Zigbuild, Need::Zig],
            System::Windows if OS == "windows" => vec![],
            System::Windows => vec![Need::Mingw],
            System::Apple => vec![Need::Xcode],
            System::Android => vec![Need::AndroidNdk],
            System::Web { .. } => return vec![Need::Emscripten, Need::RustSource],
        };
        needs.extend(self.triples.iter().map(|triple| Need::RustTarget(triple)));
        needs
    }

    fn build(&self) -> Result<()> {
        let library = self.library()?;
        heading(&format!("Building the library for {}", self.name));
        let built = self
            .triples
            .iter()
            .map(|triple| addon::compile(&mut self.command(triple)?, &library))
            .collect::<Result<Vec<_>>>()?;
        if let [only] = built.as_slice() {
            return addon::install(only, &library);
        }
        let universal = built[0].with_added_extension("universal");
        process::run(
            Command::new("lipo").args(["-create", "-output"]).arg(&universal).args(built),
        )?;
        // Apple silicon runs no unsigned code, and the linker signs only its own half.
        process::run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(&universal))?;
        addon::install(&universal, &library)
    }

    fn command(&self, triple: &str) -> Result<Command> {
        let build = |subcommand, target: &str, profile| {
            let mut command = cargo(subcommand);
            command.args(["--target", target, "--profile", profile]);
            command
        };
        let mut command = match self.system {
            System::Linux => build("zigbuild", &format!("{triple}.{GLIBC}"), "release"),
            System::Web { .. } => build("build", triple, "web"),
            _ => build("build", triple, "release"),
        };
        let mut flags: Vec<String> = Vec::new();
        match self.system {
            System::Linux => {}
            // With the C runtime linked in, players need no Visual C++ redistributable.
            System::Windows if OS == "windows" => flags.push("-Ctarget-feature=+crt-static".into()),
            System::Windows => {}
            System::Apple => _ = command.env("IPHONEOS_DEPLOYMENT_TARGET", IOS_VERSION),
            System::Android => flags.extend([
                format!("-Clinker={}", toolchain::android_linker(triple)?.display()),
                // Google Play takes only libraries that load on devices with 16 kB pages.
                "-Clink-arg=-Wl,-z,max-page-size=16384".into(),
                "-Clink-arg=-Wl,-soname,libsurefoot.so".into(),
            ]),
            System::Web { threads } => flags.extend(set_up_for_web(&mut command, threads)),
        }
        // This form outranks every other source of flags, and lets a path hold spaces.
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        Ok(command)
    }
}

/// Godot's web templates cannot unwind and load only side modules, while Rust's standard library
/// ships built to unwind and without atomics. So it is built again, which takes unstable options.
fn set_up_for_web(command: &mut Command, threads: bool) -> Vec<String> {
    command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_abort");
    // Leaves out the backtrace printer.
    command.args(["-Zbuild-std-features=", "--no-default-features"]);
    let mut flags = vec![
        "-Clink-arg=-sSIDE_MODULE=2",
        "-Zdefault-visibility=hidden",
        "-Zlink-native-libraries=no",
    ];
    if threads {
        command.arg("--features=web,threads");
        // Above this level Emscripten runs wasm-opt, which crawls on the one huge function in which
        // godot-rust looks up every engine method.
        command.env("EMCC_CFLAGS", "-O1");
        flags.extend(["-Ctarget-feature=+atomics", "-Clink-arg=-pthread"]);
    } else {
        command.arg("--features=web-nothreads");
    }
    flags.into_iter().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{self, root};

    fn names(options: &[&str]) -> Result<Vec<&'static str>> {
        Ok(from_options(options)?.iter().map(|platform| platform.name).collect())
    }

    #[test]
    fn targets_are_read_in_order_and_once_each() -> Result<()> {
        assert_eq!(names(&["--target", "web,ios", "--target", "web"])?, ["web", "ios"]);
        for options in [&["--target"][..], &["web"], &["--target", "wasm"], &["--target", "web,"]] {
            let error = names(options).unwrap_err().to_string();
            assert!(error.contains("The targets are linux-x86_64, "), "{error}");
        }
        Ok(())
    }

    #[test]
    fn the_manifest_and_the_release_workflow_have_every_platform() -> Result<()> {
        let listed: Vec<_> = addon::libraries()?.into_iter().map(|library| library.path).collect();
        assert_eq!(listed, PLATFORMS.iter().map(Platform::library).collect::<Result<Vec<_>>>()?);

        let workflow = files::read_text(&root().join(".github/workflows/release.yml"))?;
        let built: Vec<&str> =
            workflow.lines().filter_map(|line| line.trim().strip_prefix("- target: ")).collect();
        assert_eq!(built, PLATFORMS.each_ref().map(|platform| platform.name));
        Ok(())
    }
}
