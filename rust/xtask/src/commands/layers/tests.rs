use super::*;

const RULES: Rules = Rules {
    folder: "src",
    layers: &["low", "high"],
    allows_circles: false,
    unsafe_layer: Some("low"),
};
const LIB: &str = "
    mod high;
    mod low;
    pub use glam::DVec2;
    pub use high::{Top, Top as Renamed};
    pub use low::*;
    struct Entry;
";

/// The faults of a crate with these files, and with defaults for those that it lacks.
fn faults(files: &[(&str, &str)]) -> Vec<String> {
    let defaults = [("lib.rs", LIB), ("low/mod.rs", ""), ("high/mod.rs", "pub struct Top;")];
    let files = defaults.iter().chain(files).map(|&(file, text)| (file.into(), text.into()));
    RULES.faults(&files.collect()).unwrap()
}

#[test]
fn an_import_from_a_higher_layer_fails_however_it_is_written() {
    for code in [
        "use crate::high::Top;",
        "use crate::high;",
        "use crate::high::*;",
        "use crate::{DVec2, high::{self as other}};",
        "use super::high::Top;",
        "use crate::Top; fn f(_: Top) {}",
        "use crate::Renamed;",
        "pub use crate::high::MadeByAMacro;",
        "mod inner { use super::super::Top; }",
        "fn f() { use crate::Top; }",
        "fn f() { crate::high::Top::new(); }",
        "fn f(_: Vec<crate::Top>) {}",
        "fn f() { <crate::Top as Default>::default(); }",
        "fn f() { println!(\"{}\", [crate::Top::<u8>::new()]); }",
        "macro_rules! m { () => { $crate::high::Top } }",
        "struct S { #[init(val = crate::Top)] field: u8 }",
        "use crate as root; fn f(_: root::Top) {}",
    ] {
        let found = faults(&[("low/mod.rs", &format!("\n{code}"))]);
        assert!(
            matches!(&found[..], [one] if one.starts_with("low/mod.rs:2: `")),
            "{code}: {found:?}"
        );
    }
}

#[test]
fn a_fault_names_the_path_and_both_layers() {
    let found = faults(&[("low/mod.rs", "use crate::Top;\nuse crate::Entry;")]);
    let expected = [
        "low/mod.rs:1: `crate::Top` is in high, which is above low.",
        "low/mod.rs:2: `crate::Entry` is in lib.rs, which is above low.",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_higher_layer_is_no_way_to_a_lower_one() {
    let low = ("low/mod.rs", "pub struct Base; mod inner { use crate::high::Base; }");
    let found = faults(&[low, ("high/mod.rs", "pub use crate::low::Base;")]);
    assert_eq!(found, ["low/mod.rs:1: `crate::high::Base` is in high, which is above low."]);
}

#[test]
fn imports_from_below_and_from_other_crates_pass() {
    let low = "
        //! See [`crate::high::Top`].
        use crate::DVec2;
        use other::high::Top;
        pub(crate) struct Base;
        pub(super) fn f(high: u8) -> &str { \"crate::high::Top\" }
        mod tests { use super::*; use crate::Base; }
    ";
    let high = "use crate::{Base, low::f}; pub struct Top(super::low::Base);";
    assert_eq!(faults(&[("low/mod.rs", low), ("high/mod.rs", high)]), [""; 0]);
}

#[test]
fn a_module_that_is_not_listed_fails() {
    let found = faults(&[("lib.rs", "mod low; mod extra;"), ("extra.rs", "")]);
    assert!(matches!(&found[..], [one] if one.starts_with("extra.rs: `extra` is no layer")));
}

#[test]
fn a_circle_is_found_through_reexports_and_shown_step_by_step() {
    let found = faults(&[
        ("low/mod.rs", "mod a; mod b; mod c; pub use a::A; pub use c::*;"),
        ("low/a.rs", "use super::b::B; pub struct A;"),
        ("low/b.rs", "pub struct B(crate::C);"),
        ("low/c.rs", "use super::A; pub struct C;"),
    ]);
    let expected = "low/a.rs: its imports form a circle:
    low/a.rs:1 takes `super::b::B` from low/b.rs
    low/b.rs:1 takes `crate::C` from low/c.rs
    low/c.rs:1 takes `super::A` from low/a.rs";
    assert_eq!(found, [expected]);
}

#[test]
fn a_parent_may_reexport_a_child_that_imports_it_but_not_use_it() {
    let child = ("low/a.rs", "use super::Shared; pub struct A;");
    let count = |code: &str| {
        faults(&[("low/mod.rs", &format!("mod a; pub struct Shared; {code}")), child]).len()
    };
    assert_eq!(count("pub use a::A; pub(crate) use self::a::*; fn f(a: u8) -> u8 { a }"), 0);
    assert_eq!(count("pub use a::A; fn f(_: A) {}"), 1);
    assert_eq!(count("use a::A;"), 1);
    assert_eq!(count("fn f() { a::A::new(); }"), 1);
}

#[test]
fn globs_that_import_each_other_are_a_circle_and_no_hang() {
    let files = [
        ("low/mod.rs", "mod a; mod b;"),
        ("low/a.rs", "use super::b::*; fn f(_: Unknown) {}"),
        ("low/b.rs", "use super::a::*;"),
    ];
    assert_eq!(faults(&files).len(), 1);
}

#[test]
fn unsafe_code_is_allowed_only_in_its_layer_and_at_the_entry_point() {
    let lib = "mod low; mod high; #[gdextension] unsafe impl ExtensionLibrary for Entry {}";
    for code in [
        "fn f() { unsafe {} }",
        "unsafe fn f() {}",
        "unsafe impl Send for S {}",
        "macro_rules! m { () => { unsafe { g() } } }",
    ] {
        let files = [("lib.rs", lib), ("low/mod.rs", code), ("high/mod.rs", code)];
        assert_eq!(faults(&files), ["high/mod.rs:1: `unsafe` belongs in low/."], "{code}");
    }
    let in_entry = "unsafe impl ExtensionLibrary for Entry { fn f() { unsafe {} } } // unsafe";
    assert_eq!(faults(&[("lib.rs", in_entry)]).len(), 1);
}

#[test]
fn a_file_that_is_missing_or_does_not_parse_is_an_error() {
    let error = |lib: &str| {
        let sources = Sources::from([("lib.rs".to_owned(), lib.to_owned())]);
        RULES.faults(&sources).unwrap_err().to_string()
    };
    assert_eq!(error("mod low;"), "there is no low.rs or low/mod.rs");
    assert!(error("\nfn 1() {}").starts_with("lib.rs:2: "));
}
