from trueup.model.commands import Unknown


def test_a_committed_build_file(project, undefined):
    project.write("build.ninja", "build a.o | b.o: cc a.c\nbuild $\n  check: phony a.o\n")
    assert undefined("ninja -j 4 check b.o lint") == ["lint"]
    project.write("build.ninja", "subninja more.ninja\n")
    assert undefined("ninja lint") == []


def test_a_generated_build_file_is_judged_by_its_generator(project, undefined, found):
    assert found(Unknown, "ninja -C out docs") == ["docs"]
    project.write("CMakeLists.txt", "project(a)\nadd_custom_target(docs)\n")
    assert undefined("ninja -C out docs install lint") == ["lint"]


def test_an_input_or_another_spelling_of_a_path_is_a_target(project, undefined):
    project.write("build.ninja", "build a.o: cc a.c\n")
    assert undefined("ninja ./a.o a.c b.c cc") == ["b.c", "cc"]
