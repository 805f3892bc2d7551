import pytest

from trueup.ecosystems.pins import pins_in


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (".nvmrc", "\ufeffv22.1.0\r\n", [("node", "22.1.0")]),
        (".nvmrc", "lts/iron\n", [("node", "20")]),
        (".nvmrc", "lts/*\n", []),
        (".nvmrc", "npm = 10\n20 # ours\n", [("node", "20")]),
        (".tool-versions", "java graalvm-22.3.1+java17", []),
        (".python-version", "# both\n3.12\npypy3.10-7.3\n", [("python", "3.12"), ("python", "3.10")]),
        (".ruby-version", "ruby-3.3.0", [("ruby", "3.3.0")]),
        (".ruby-version", "jruby-9.4.0", []),
        (".java-version", "1.8", [("java", "8")]),
        (
            ".tool-versions",
            "nodejs 20.1\njava temurin-21.0.2+13\ngolang system",
            [("node", "20.1"), ("java", "21.0.2")],
        ),
        (".sdkmanrc", "java=17.0.9-tem", [("java", "17.0.9")]),
        ("rust-toolchain", "1.80.0\n", [("rust", "1.80.0")]),
        ("rust-toolchain.toml", "[toolchain]\nchannel = 'nightly-2025-01-01'", []),
        (
            "global.json",
            '{"sdk": {"version": "8.0.1", "rollForward": "major"}} // a',
            [("dotnet", ">=8.0.1")],
        ),
        ("global.json", "{", []),
    ],
)
def test_toolchain_files(project, opened, name, content, expected):
    project.write(f"app/{name}", content)
    assert pins_in(opened(), "app") == [(*pin, f"app/{name}") for pin in expected]
    assert pins_in(opened(), "") == []
