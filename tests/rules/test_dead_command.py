import pytest

STUDIO = {
    "package.json": {
        "scripts": {"verify": "tsc", "db:push": "prisma db push"},
        "workspaces": ["apps/*"],
        "devDependencies": {"typescript": "5", "prisma": "5"},
    },
    "yarn.lock": "",
    "apps/mixer/package.json": {"name": "@studio/mixer", "scripts": {"preview": "vite preview"}},
    "Makefile": "include mk/audio.mk\nfmt vet:\n\ttrue\nimage-%:\n\ttrue\n",
    "mk/audio.mk": "samples:\n\ttrue\n",
    "justfile": "master track:\n    true\n",
    "Taskfile.yml": "version: '3'\ntasks:\n  bounce:\n    cmds: [ls]\n",
    "compose.yaml": "services:\n  queue:\n    image: nats\n",
    "composer.json": {"scripts": {"sniff": "phpcs"}},
    "tox.ini": "[tox]\nenvlist = py312\n[testenv:typing]\ncommands = mypy\n",
    "noxfile.py": "import nox\n\n@nox.session\ndef manual(session): ...\n",
    "dsp/Cargo.toml": '[package]\nname = "dsp"\nversion = "0.1.0"\n[features]\nsimd = []\n',
    "dsp/src/lib.rs": "",
    "settings.gradle.kts": 'include(":player")\n',
    "player/build.gradle.kts": "plugins { java }\n",
    "gradlew": "",
}


@pytest.mark.parametrize(
    "text",
    [
        "Finish with `yarn <<verify|validate>>`.",
        "Finish with **`yarn run db:<<push|reset>>`**.",
        "Do not call tsc yourself; use `yarn <<verify|validate>>`.",
        "If the schema changed, run `yarn db:<<push|reset>>`.",
        "To create the tables, run `yarn db:<<push|reset>>`.",
        "Run `yarn workspace @studio/<<mixer|sampler>> preview`.",
        "Run `yarn --cwd apps/mixer <<preview|storybook>>`.",
        "In `apps/mixer`, run `yarn <<preview|storybook>>`.",
        "## Mixer (`apps/mixer/`)\n\n```sh\nyarn <<preview|storybook>>\n```",
        "| Task | Command |\n|---|---|\n| Format | `make fmt` |\n| Audio | `make <<samples|loops>>` |",
        "```bash\n# first\nCI=1 make -j4 fmt <<vet|audit>>  # both\n```",
        "```console\n$ make <<image-arm|picture-arm>>\nmake: nothing to be done\n```",
        "```powershell\nPS> yarn <<verify|validate>>\n```",
        "```\nmake fmt\nmake <<vet|audit>> 2>&1 | tee /tmp/log\n```",
        "1. Check it:\n\n   ```sh\n   yarn install && \\\n     yarn <<verify|validate>>\n   ```",
        "Check it:\n\n    make <<vet|audit>>",
        "```sh\ncd apps/mixer\nyarn preview\ncd ../..\nmake <<vet|audit>>\n```",
        "```sh\ncat <<END\nmake believe\nEND\nmake <<vet|audit>>\n```",
        "Run `just <<master|remaster>> intro`.",
        "Run `task <<bounce|render>>`.",
        "Run `docker compose restart <<queue|broker>>`.",
        "Run `composer run-script <<sniff|analyse>>`.",
        "Run `tox -e <<typing|spelling>>`.",
        "Run `nox -s <<manual|coverage>>`.",
        "Run `cd dsp && cargo test --features <<simd|gpu>>`.",
        "Run `./gradlew :<<player|recorder>>:test`.",
        "Never push without running `yarn <<verify|validate>>`.",
    ],
)
def test_a_command_needs_its_definition(twins, text):
    assert twins(text, STUDIO) == ([], ["dead-command"])


@pytest.mark.parametrize(
    "text",
    [
        "Please make sure that tests pass, and just ask when a task fails.",
        "```\nmake sure the mixer is muted\n```",
        "Run `yarn tsc --noEmit`, `yarn prisma generate` or `yarn why react`.",
        "Run `make <target>`, `make $TARGET`, `just [recipe]` or `yarn run SCRIPT_NAME`.",
        "The `yarn db:*` scripts need a database.",
        "Run `make fmt/vet` as needed.",
        "This project has no `make install`.",
        "`yarn lint` does not exist; use `yarn verify`.",
        "`make loops` was renamed to `make samples`.",
        "```sh\ncd ../firmware\nmake flash\n```",
        "```sh\nmkdir build && cd build\ncmake ..\nmake install\n```",
        "```sh\n# make flash\necho 'make flash'\n```",
        "Run `docker compose exec queue make flash`.",
        "Run `./gradlew :player:spotlessApply`.",
        "```dockerfile\nFROM gcc\nRUN make install\n```",
        "```console\n$ yarn verify\nyarn run v1.22.22\n```",
        "We should add a `make release` target some day.",
        "Run `yarn lint` if the package defines it.",
        "In the firmware repository, run `make flash`.",
        "```sh\ngit clone https://example.com/acme/codec.git && cd codec\nmake install\n```",
        "Projects made from our template start with `yarn dev`.",
    ],
)
def test_what_only_looks_like_a_dead_command(diagnose, text):
    assert diagnose(text, STUDIO).alarms == []


def test_a_missing_script_is_an_error_with_the_nearest_name(diagnose):
    (issue,) = diagnose("Run `npm run verfy`.", {"package.json": STUDIO["package.json"]}).of("dead-command")
    assert (issue["severity"], issue["column"], issue["evidence"]) == ("error", 14, ["closest: verify"])
    assert not (issue["fix"] and issue["fix"]["safe"])


def test_a_target_that_make_may_compute_is_unverifiable(diagnose):
    makefile = "$(foreach n,$(shell ls),$(eval $(n)-run: ; true))\n"
    found = diagnose("Run `make mixer-run`.", {"Makefile": makefile})
    assert (found.alarms, found["claims"]["unverifiable"]) == ([], 1)


def test_a_command_for_the_root_is_blamed_on_the_roots_manifest(diagnose):
    files = {"package.json": {"scripts": {"fmt": "x"}}, "web/package.json": {"scripts": {"dev": "x"}}}
    (issue,) = diagnose("## `web/`\n\nRun `npm run tidy` in the root.", files).of("dead-command")
    assert issue["message"].startswith("package.json")


@pytest.mark.parametrize(("own", "lines"), [({}, []), ({"apps/api/package.json": {}}, [1])])
def test_a_folder_with_no_manifest_may_mean_a_siblings_script(diagnose, own, lines):
    files = {"apps/package.json": {}, "apps/web/package.json": {"scripts": {"i18n": "x"}}} | own
    assert diagnose("Run `npm run i18n`.", files, file="apps/api/AGENTS.md").lines("dead-command") == lines


@pytest.mark.parametrize(
    ("command", "file", "before", "after"),
    [
        ("make test", "Makefile", "test:\n\ttrue\n", None),
        ("mvn test", "pom.xml", "<project><artifactId>a</artifactId></project>", None),
        ("uv run admin", "pyproject.toml", '[project.scripts]\nadmin = "a:b"\n', "[project.scripts]\n"),
        ("cargo xtask", ".cargo/config.toml", '[alias]\nxtask = "version"\n', "[alias]\n"),
    ],
)
@pytest.mark.parametrize("was_there", [True, False])
def test_history_convicts_what_the_tree_cannot(diagnose, command, file, before, after, was_there):
    files = {"main.c": ""} | ({file: after} if after else {})
    found = diagnose(f"Run `{command}`.", files, was={file: before} if was_there else None)
    assert found.lines("dead-command") == [1] * was_there


@pytest.mark.parametrize(
    "text",
    [
        "Run `npm\trun\t<<fmt|tidy>>`.",
        "<!-- note --> Run `npm run <<fmt|tidy>>`.",
        "Run `pytest tests/test_a.py::<<TestCart|TestTill>>`.",
    ],
)
def test_a_command_is_found_however_it_is_set(twins, text):
    files = {"package.json": {"scripts": {"fmt": "x"}}, "tests/test_a.py": "class TestCart: ...\n"}
    assert twins(text, files) == ([], ["dead-command"])


@pytest.mark.parametrize(("file", "lines"), [("ci/mirror-settings.xml", []), ("ci/checks.xml", [1])])
def test_maven_settings_under_any_name_may_define_a_profile(diagnose, file, lines):
    files = {"pom.xml": "<project><artifactId>a</artifactId></project>", file: ""}
    assert diagnose("Run `mvn test -Pslow`.", files).lines("dead-command") == lines


def test_a_word_of_a_heading_does_not_pick_the_manifest(diagnose):
    files = {
        "package.json": {"scripts": {}},
        "tools/x/package.json": {"scripts": {}},
        "tools/x/test/a.js": "",
    }
    [issue] = diagnose("## Build and test\nRun `npm run dev`.", files).of("dead-command")
    assert issue["message"] == 'package.json has no script "dev"'


def test_a_slash_between_choices(twins):
    files = {"Makefile": "up:\n\ttrue\ndown:\n\ttrue\n"}
    assert twins("Run `make <<up|start>> / down`.", files) == ([], ["dead-command"])


@pytest.mark.parametrize(("where", "lines"), [("this", [4]), ("the website", [])])
def test_a_sentence_above_a_block_may_send_it_to_another_repository(diagnose, where, lines):
    text = f"Build the charts in {where} repo when a type changes.\n\n```sh\nmake charts\n```"
    assert diagnose(text, {"Makefile": "all:\n\ttrue\n"}).lines("dead-command") == lines


@pytest.mark.parametrize(("comment", "lines"), [("from the root", [3]), ("web/ (or root)", [])])
def test_a_comment_may_be_just_a_folder(diagnose, comment, lines):
    files = {"package.json": {"scripts": {}}, "web/package.json": {"scripts": {"lint": "eslint ."}}}
    assert diagnose(f"```sh\n# {comment}\nnpm run lint\n```", files).lines("dead-command") == lines


def test_a_version_is_no_files_ending(twins):
    assert twins("Run `make test-3.<<12|9>>`.", {"Makefile": "test-3.12:\n\ttrue\n"}) == (
        [],
        ["dead-command"],
    )


def test_a_tool_that_the_project_no_longer_depends_on(twins):
    manifest = '[project]\nname = "a"\ndependencies = [\n  "{}==4.0",\n]\n'
    files = {"pyproject.toml": manifest.format("hooker"), "uv.lock": ""}
    was = {"pyproject.toml": manifest.format("checker")}
    assert twins("Run `uv run <<hooker|checker>>`.", files, was=was) == ([], ["dead-command"])


def test_a_cd_after_a_label(twins):
    files = {"api/package.json": {"scripts": {"seed": "a"}}, "web/package.json": {"scripts": {"demo": "b"}}}
    text = "```\n1. Test: cd web && npm run <<demo|seed>>\n```"
    assert twins(text, files) == ([], ["dead-command"])


@pytest.mark.parametrize(
    ("call", "lines"),
    [("$(if $(MAKECMDGOALS),$(MAKECMDGOALS): %: forward)", []), ("$(if $(CC),,$(error no compiler))", [1])],
)
def test_a_condition_may_write_a_rule(diagnose, call, lines):
    found = diagnose("Run `make lint`.", {"Makefile": f"forward:\n\ttrue\n\n{call}\n"})
    assert found.lines("dead-command") == lines


def test_a_command_for_what_may_not_be_there(twins):
    text = "Use `npm run e2e` <<if tests are available|often>>."
    assert twins(text, {"package.json": {"scripts": {}}}) == ([], ["dead-command"])


@pytest.mark.parametrize(
    "text", ["Seed with npm run <<db:seed|db:fill>> first.", "- Lint: npm run <<lint|tidy>>"]
)
def test_a_script_in_plain_prose(twins, text):
    files = {"package.json": {"scripts": {"db:seed": "a", "lint": "b"}}}
    assert twins(text, files) == ([], ["dead-command"])


def test_prose_about_scripts_names_none(diagnose):
    assert not diagnose("Let npm run scripts from the top.", {"package.json": {"scripts": {}}}).alarms


def test_a_target_that_is_left_only_as_phony(diagnose):
    files, was = {"Makefile": ".PHONY: seed\n"}, {"Makefile": ".PHONY: seed\nseed:\n\techo\n"}
    assert diagnose("Run `make seed`.", files, was=was).lines("dead-command") == [1]


@pytest.mark.parametrize(("other", "lines"), [("lint", [1]), ("dev", [])])
def test_a_script_that_left_the_package_below(diagnose, other, lines):
    files = {"api/package.json": {"scripts": {}}, "web/package.json": {"scripts": {other: "a"}}}
    was = {"api/package.json": {"scripts": {"dev": "b"}}}
    assert diagnose("Run `npm run dev`.", files, was=was).lines("dead-command") == lines


def test_a_column_of_descriptions_names_no_target(twins):
    assert twins("```\nmake <<test|unit>>     pytest\n```", {"Makefile": "test:\n"}) == ([], ["dead-command"])
