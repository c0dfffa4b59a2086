extends SceneTree
## Saves the addon's help in the folder given after `--`, for `--doctool` to merge.


func _initialize() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	DirAccess.make_dir_recursive_absolute(folder)
	var documents: PackedStringArray = ClassDB.class_call_static("SurefootHelp", "get_documents")
	for index in documents.size():
		var file := FileAccess.open(folder.path_join("%d.xml" % index), FileAccess.WRITE)
		file.store_string(documents[index])
	quit()
