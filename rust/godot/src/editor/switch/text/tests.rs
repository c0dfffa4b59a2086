use super::*;

struct FixedHost;

impl Host for FixedHost {
    fn path_of_uid(&self, uid: &str) -> Option<String> {
        (uid == "uid://base").then(|| "res://base.gd".to_owned())
    }

    fn is_class(&self, name: &str) -> bool {
        Kind::of(name).is_some() || ["Node", "Node2D", "OneWayPlatform"].contains(&name)
    }

    fn is_added_member(&self, _: Kind, name: &str) -> bool {
        name == "taken"
    }
}

fn project(files: &[(&str, &str)]) -> Project {
    let mut project = Project::new(Box::new(FixedHost));
    for &(name, text) in files {
        let add = if name.ends_with(".gd") { Project::add_script } else { Project::add_scene };
        add(&mut project, &format!("res://{name}"), text.to_owned());
    }
    project
}

/// A scene whose root has this class and this script.
fn scene(class: &str, script: &str) -> String {
    format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"Script\" path=\"res://{script}\" id=\"1\"]\n\n\
         [node name=\"CharacterBody2D\" type=\"{class}\"]\nscript = ExtResource(\"1\")\n"
    )
}

fn plan_of(project: &Project, scene: &str, node: &str) -> Result<Vec<Target>, String> {
    plan(project, &format!("res://{scene}"), &[node.to_owned()])
}

fn names(targets: &[Target]) -> Vec<String> {
    targets.iter().map(|target| target.to_string().replace("res://", "")).collect()
}

/// Checks that switching `node` of the first file turns each `@@` from the engine's 2D body into
/// Surefoot's and changes nothing else, and that the way back restores every byte.
fn check_switch(files: &[(&str, &str)], node: &str) {
    let forms: [fn(&str) -> String; 4] = [
        |text| text.to_owned(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.trim_end().to_owned(),
    ];
    for form in forms {
        let [engine, surefoot] = [BODY_2D.engine, BODY_2D.surefoot].map(|class| {
            files.iter().map(|&(name, text)| (name, form(&text.replace("@@", class)))).collect()
        });
        let read = |files: &Vec<(&str, String)>| {
            project(&files.iter().map(|(name, text)| (*name, text.as_str())).collect::<Vec<_>>())
        };
        let targets = plan_of(&read(&engine), files[0].0, node).unwrap();
        for (from, to, direction) in
            [(&engine, &surefoot, Direction::ToSurefoot), (&surefoot, &engine, Direction::ToEngine)]
        {
            let mut result = from.clone();
            for file in rewrite(&read(from), &targets, direction).unwrap().files {
                result.iter_mut().find(|(name, _)| file.path[6..] == **name).unwrap().1 =
                    file.after;
            }
            assert_eq!(&result, to);
            assert!(rewrite(&read(to), &targets, direction).unwrap().files.is_empty());
        }
    }
}

#[test]
fn a_switch_changes_the_extends_line_in_all_its_forms() {
    for source in [
        "extends @@\n",
        "class_name Hero extends @@\n",
        "extends @@ class_name Hero\n",
        "@tool @icon(\"res://a(1).svg\") class_name Hero extends @@  # CharacterBody2D\n",
        "# extends CharacterBody2D, é\n\n@tool\nclass_name Hero\nextends\t@@;var a\n",
        "\"\"\"\nextends CharacterBody2D\n\"\"\"\nextends \\\n\t@@\n",
        "extends @@\nclass A extends CharacterBody2D:\n\tpass\nclass B:\n\textends CharacterBody2D\n",
        "extends @@\nfunc half_written(a, \"\n",
    ] {
        check_switch(&[("a.tscn", &scene("@@", "a.gd")), ("a.gd", source)], ".");
    }
}

#[test]
fn a_switch_changes_a_built_in_script_and_no_look_alike() {
    let text = r##"[gd_scene format=3]
; [node name="Hero" type="CharacterBody2D" parent="."] "

[sub_resource type="GDScript" id="GDScript_1"]
script/source = "# \"CharacterBody2D\" \\
extends @@
var a = \"]\"
"

[node name="Level" type="Node2D"]
text = "
[node name=\"Hero\" type=\"CharacterBody2D\" parent=\".\"]"
metadata/list = [
[1]]

[node name="Hero é]" type="@@" parent="." groups=["a b", "type="] unique_id=5]
script = SubResource("GDScript_1")

[node name="Other" type="CharacterBody2D" parent="."]
"##;
    check_switch(&[("a.tscn", text)], "Hero é]");
}

#[test]
fn a_switch_takes_along_all_bodies_that_share_a_base() {
    for base in ["Base", "\"res://base.gd\"", "'../base.gd'", "\"uid://base\""] {
        let derived = format!("extends {base}\n");
        check_switch(
            &[
                ("a.tscn", &scene("@@", "sub/a.gd")),
                ("b.tscn", &scene("@@", "b.gd")),
                ("c.tscn", &scene("CharacterBody2D", "c.gd")),
                ("sub/a.gd", &derived),
                ("b.gd", "extends \"sub/a.gd\"\n"),
                ("c.gd", "extends CharacterBody2D\n"),
                ("base.gd", "class_name Base\nextends @@\n"),
            ],
            ".",
        );
    }
}

#[test]
fn a_switch_leaves_a_script_that_fits_both_classes() {
    let other = scene("CharacterBody2D", "a.gd");
    let files = [("a.tscn", &*scene("@@", "a.gd")), ("b.tscn", &other), ("a.gd", "extends Node2D")];
    check_switch(&files, ".");
}

#[test]
fn a_switch_follows_instances_inheritance_and_overridden_scripts() {
    let level = r#"[ext_resource type="PackedScene" path="res://room.tscn" id="1"]
[node name="Level" type="Node2D"]
[node name="Room" parent="." instance=ExtResource("1")]
"#;
    let room = r#"[ext_resource type="PackedScene" path="boss.tscn" id="1"]
[node name="Room" type="Node2D"]
[node name="Boss" parent="." instance=ExtResource("1")]
"#;
    let boss = r#"[ext_resource type="PackedScene" path="res://enemy.tscn" id="1"]
[ext_resource type="Script" uid="uid://base" path="res://moved.gd" id="2"]
[node name="Boss" instance=ExtResource("1")]
script = ExtResource("2")
"#;
    let files = [
        ("level.tscn", level),
        ("room.tscn", room),
        ("boss.tscn", boss),
        ("enemy.tscn", &scene("@@", "enemy.gd")),
        ("enemy.gd", "extends @@"),
        ("base.gd", "extends @@"),
    ];
    check_switch(&files, "Room/Boss");
}

#[test]
fn a_switch_completes_one_that_was_half_made() {
    for (node, script, target) in [
        (BODY_3D.surefoot, BODY_3D.engine, "a.gd"),
        (BODY_3D.engine, BODY_3D.surefoot, "the root of a.tscn"),
    ] {
        let source = format!("extends {script}");
        let project = project(&[("a.tscn", &scene(node, "a.gd")), ("a.gd", &source)]);
        assert_eq!(names(&plan_of(&project, "a.tscn", ".").unwrap()), [target]);
        assert_eq!(findings(&project).len(), 1);
    }
}

#[test]
fn a_switch_reloads_bases_first_and_only_scenes_that_depend_on_it() {
    let level = "[ext_resource path=\"res://a.tscn\" id=\"1\"]\n[node name=\"L\" instance=ExtResource(\"1\")]";
    let project = project(&[
        ("a.tscn", &scene(BODY_2D.engine, "a.gd")),
        ("level.tscn", level),
        ("menu.tscn", &scene("Node", "menu.gd")),
        ("a.gd", "extends Base"),
        ("base.gd", "class_name Base extends CharacterBody2D"),
    ]);
    let targets = plan_of(&project, "a.tscn", ".").unwrap();
    let rewrite = rewrite(&project, &targets, Direction::ToSurefoot).unwrap();
    assert_eq!(rewrite.scripts, ["res://base.gd", "res://a.gd"]);
    assert!(rewrite.stale.contains("res://level.tscn"));
    assert!(!rewrite.stale.contains("res://menu.tscn"));
}

#[test]
fn a_switch_that_cannot_be_made_says_why() {
    for (script, source, reason) in [
        ("a.cs", "", "a.cs is C#"),
        ("a.gd", "class_name A extends A", "a.gd cannot be followed"),
        ("a.gd", "extends Missing", "a.gd cannot be followed"),
        ("a.gd", "extends \"b.gd\".Inner", "a.gd cannot be followed"),
    ] {
        let project = project(&[("a.tscn", &scene(BODY_2D.engine, script)), ("a.gd", source)]);
        assert!(plan_of(&project, "a.tscn", ".").unwrap_err().contains(reason), "{source}");
    }
    let files = [("a.tscn", &*scene(BODY_2D.engine, "a.gd")), ("a.gd", "extends CharacterBody2D")];
    let mut project = project(&files);
    project.add_binary_scene("res://b.scn", &["res://a.gd".to_owned()]);
    assert!(plan_of(&project, "a.tscn", ".").unwrap_err().contains("b.scn uses res://a.gd"));
    assert!(plan_of(&project, "b.scn", ".").unwrap_err().contains("not a text scene"));
    let gone = [Target::Script("res://gone.gd".to_owned())];
    assert!(rewrite(&project, &gone, Direction::ToEngine).is_err());
}

/// Checks that exactly the lines that end in `#! WORDS` are listed, with those words in the advice.
fn check_findings(source: &str) {
    let uses = "extends Node\nvar a: PlatformerBody2D\nvar b: PlatformerBody3D";
    for source in [source.to_owned(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        let found = findings(&project(&[("a.gd", &source), ("uses.gd", uses)]));
        let expected: Vec<(usize, &str)> = (source.lines().zip(1..))
            .filter_map(|(text, line)| Some((line, text.split_once("#! ")?.1)))
            .collect();
        assert_eq!(found.len(), expected.len(), "{found:#?}");
        for (finding, (line, words)) in found.iter().zip(expected) {
            assert!(finding.line == line && finding.advice.contains(words), "{finding:?}");
        }
    }
}

#[test]
fn a_switch_lists_type_checks_but_not_mentions() {
    check_findings(
        r#"extends Node
# body is CharacterBody2D
@export var player: CharacterBody2D  #! does not fit
var all: Array[CharacterBody2D]  #! does not fit
var text = """it's
body is CharacterBody2D \""" """ + 'CharacterBody2D'
func f(body):
	print($CharacterBody2D, $A/CharacterBody2D, %CharacterBody2D, get_node("CharacterBody2D"))
	print(CharacterBody2D.MOTION_MODE_FLOATING, CharacterBody2D.new(), MyCharacterBody2D)
	print(body is CharacterBody2D)  #! Test for
	print(body is not CharacterBody2D)  #! Test for
	print(body.is_class("CharacterBody2D"))  #! Test for
	print(body as CharacterBody2D)  #! does not fit
	print(body is CharacterBody2D
		or body is PlatformerBody2D)
	print(body is StaticBody2D)  #! StaticBody2D too
	print(body is StaticBody2D and body is not PlatformerBody2D)
	var wall: StaticBody2D = StaticBody2D.new()
	print(body is CharacterBody3D)
	NavigationServer2D.parse_source_geometry_data(a, b, self)  #! obstacle
"#,
    );
}

#[test]
fn a_switch_lists_slide_collisions_of_surefoot_bodies() {
    check_findings(
        "extends PlatformerBody2D
var last: KinematicCollision2D  #! PlatformerCollision2D
func f():
	var a: KinematicCollision2D = get_slide_collision(0)  #! PlatformerCollision2D
	var b: KinematicCollision2D = move_and_collide(Vector2.ONE)
	var c := KinematicCollision2D.new()
	move_and_slide()",
    );
    check_findings(
        "extends CharacterBody2D
func f():
	var a: KinematicCollision2D = self.get_slide_collision(0)
	var b: KinematicCollision2D = other.get_last_slide_collision()  #! PlatformerCollision2D",
    );
}

#[test]
fn a_switch_lists_the_3d_call() {
    check_findings(
        "extends PlatformerBody3D
func f():
	move_and_slide()  #! move_and_resolve
	self.move_and_slide()  #! move_and_resolve",
    );
    check_findings(
        "extends CharacterBody3D
var flat: PlatformerBody2D
func f():
	move_and_slide()
	flat.move_and_slide()
	owner.move_and_slide()  #! move_and_resolve",
    );
}

#[test]
fn a_switch_lists_members_that_clash_but_not_locals() {
    check_findings(
        "class_name OneWayPlatform extends PlatformerBody2D  #! class named
@export_range(0, (1)) var taken := 0.1  #! `taken`
signal taken(speed)  #! `taken`
static func taken(): pass; var taken  #! `taken`
var a; const taken = 1  #! `taken`
enum Named { taken }
enum {
	A = 1,
	taken,  #! `taken`
}
func f(taken):
	var taken
func g(): pass; var taken
class Plain:
	var taken
class Body extends PlatformerBody2D:
	func f():
		var taken
	var taken  #! `taken`
var taken  #! `taken`",
    );
    check_findings("extends CharacterBody2D\nvar taken");
}

#[test]
fn a_switch_lists_nothing_for_a_kind_of_body_that_is_not_in_use() {
    let source = "extends Node\nfunc f(a: CharacterBody2D): b.move_and_slide()";
    assert_eq!(findings(&project(&[("a.gd", source)])), []);
}

#[test]
fn a_switch_lists_navigation_regions_above_a_body() {
    let level = r#"[ext_resource type="PackedScene" path="res://a.tscn" id="1"]
[node name="Level" type="Node2D"]
[node name="Apart" type="NavigationRegion2D" parent="."]
[node name="Above" type="NavigationRegion2D" parent="."]
[node name="Hero" parent="Above" instance=ExtResource("1")]
"#;
    let found =
        findings(&project(&[("level.tscn", level), ("a.tscn", &scene(BODY_2D.surefoot, ""))]));
    let places: Vec<_> = found.iter().map(|finding| (&*finding.path, finding.line)).collect();
    assert_eq!(places, [("res://level.tscn", 4)]);
}

#[test]
fn a_switch_reads_files_that_are_cut_off_anywhere() {
    let script =
        "@a(\"é\\\"\") class_name É extends CharacterBody2D\nenum {A}\nvar a = $É/b \\\n%'''";
    let scene = scene(BODY_2D.engine, "a.gd") + "é = \"\\é\"";
    let cuts = |text: &str| -> Vec<String> {
        text.char_indices().map(|(at, _)| text[..at].to_owned()).collect()
    };
    for (scene, script) in
        cuts(&scene).iter().flat_map(|a| cuts(script).into_iter().map(move |b| (a, b)))
    {
        let project = project(&[("a.tscn", scene), ("a.gd", &script)]);
        findings(&project);
        let targets = plan_of(&project, "a.tscn", ".").unwrap_or_default();
        for file in rewrite(&project, &targets, Direction::ToSurefoot).unwrap().files {
            assert_eq!(file.after.replace(BODY_2D.surefoot, BODY_2D.engine), file.before);
        }
    }
}
