def test_facts(project, opened, usual):
    project.write(
        "Package.swift",
        '// swift-tools-version: 5.9\nlet package = Package(name: "Oar", dependencies: [\n'
        '  .package(url: "https://example.com/a/log.git", from: "1.5.0"),\n'
        '  // .package(url: "https://example.com/a/old.git", from: "1.0.0"),\n])\n',
    )
    package = opened().package("Package.swift")
    assert (package.name, package.dependencies, package.pins[0].version) == (
        "Oar",
        {"log": "^1.5.0"},
        ">=5.9",
    )
    assert usual("Package.swift") == {"build": "swift build"}


def test_the_tools_version_may_follow_a_licence(project, opened):
    project.write("Package.swift", "// MIT\n// swift-tools-version:6.0\n")
    assert opened().package("Package.swift").pins[0].version == ">=6.0"
