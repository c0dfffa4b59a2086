//! The tools that other platforms need, and how to get each.

use std::env::consts::OS;
use std::fmt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::files::root;
use crate::process::{self, setting};

/// Android 7, the oldest that Godot 4.5 runs on.
const ANDROID_API: u32 = 24;

pub enum Need {
    RustTarget(&'static str),
    RustSource,
    Zigbuild,
    Zig,
    Mingw,
    Xcode,
    AndroidNdk,
    Emscripten,
}

impl Need {
    pub fn is_met(&self) -> Result<bool> {
        let on_path = |program| which::which(program).is_ok();
        Ok(match self {
            Self::RustTarget(triple) => {
                ask_rustc(&["--print=target-libdir", "--target", triple])?.is_dir()
            }
            Self::RustSource => ask_rustc(&["--print=sysroot"])?.join("lib/rustlib/src").is_dir(),
            Self::Zigbuild => on_path("cargo-zigbuild"),
            // pip installs Zig as a Python module, where cargo-zigbuild finds it too.
            Self::Zig => on_path("zig") || succeeds("python3", &["-m", "ziglang", "version"]),
            Self::Mingw => on_path("x86_64-w64-mingw32-gcc"),
            Self::Xcode => OS == "macos" && succeeds("xcrun", &["--find", "clang"]),
            Self::AndroidNdk => {
                android_linker("aarch64-linux-android").is_ok_and(|linker| linker.is_file())
            }
            Self::Emscripten => on_path("emcc"),
        })
    }
}

/// What to do when the need is not met.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::RustTarget(triple) => return write!(f, "run `rustup target add {triple}`"),
            Self::RustSource => "run `rustup component add rust-src`",
            Self::Zigbuild => "install cargo-zigbuild: `pip install cargo-zigbuild`",
            Self::Zig => "install Zig: `pip install ziglang`",
            Self::Mingw => {
                "install MinGW-w64: `apt install gcc-mingw-w64-x86-64` or `brew install mingw-w64`"
            }
            Self::Xcode => "build on a Mac with Xcode installed",
            Self::AndroidNdk => {
                "install the Android NDK (r26 or later), and set ANDROID_NDK_HOME to its folder"
            }
            Self::Emscripten => {
                "put Emscripten's `emcc` on PATH: `emsdk install 4.0.9`, `emsdk activate 4.0.9`, \
                 then source emsdk_env.sh"
            }
        })
    }
}

pub fn android_linker(triple: &str) -> Result<PathBuf> {
    let ndk = PathBuf::from(setting("ANDROID_NDK_HOME").context("ANDROID_NDK_HOME is not set")?);
    // The NDK has one build for each system, and calls that of Apple silicon x86_64 too.
    let (host, suffix) = match OS {
        "macos" => ("darwin", ""),
        "windows" => ("windows", ".cmd"),
        _ => ("linux", ""),
    };
    let triple = triple.replace("armv7-", "armv7a-");
    Ok(ndk.join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/{triple}{ANDROID_API}-clang{suffix}"
    )))
}

fn ask_rustc(arguments: &[&str]) -> Result<PathBuf> {
    let mut rustc = Command::new(setting("RUSTC").unwrap_or("rustc".into()));
    Ok(process::capture(rustc.current_dir(root()).args(arguments))?.trim().into())
}

fn succeeds(program: &str, arguments: &[&str]) -> bool {
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    command.status().is_ok_and(|status| status.success())
}
