def test_facts(project, opened, usual):
    project.write(
        "pubspec.yaml", "name: oar\nenvironment: {sdk: ^3.4.0}\ndependencies: {flutter: {sdk: flutter}}\n"
    )
    package = opened().package("pubspec.yaml")
    assert (package.name, package.pins[0][:2]) == ("oar", ("dart", "^3.4.0"))
    assert usual("pubspec.yaml")["install"] == "flutter pub get"
