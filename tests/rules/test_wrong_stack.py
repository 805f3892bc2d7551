import pytest

KIOSK = {"package.json": {"dependencies": {"svelte": "5", "fastify": "5", "drizzle-orm": "1", "vitest": "3"}}}


@pytest.mark.parametrize(
    "text",
    [
        "The screens are written in <<Svelte|Angular>>.",
        "This is a <<Svelte|Vue>> application.",
        "- **Server**: <<Fastify|Express>>",
        "## Tech stack\n\n- Svelte\n- <<Drizzle|Prisma>>",
        "We use <<Vitest|Jest>> for unit tests.",
        "Write tests with <<Vitest|Jest>>, and never skip one.",
        "| Layer | Choice |\n|---|---|\n| Tests | <<Vitest|Mocha>> |",
    ],
)
def test_a_rival_of_what_the_project_uses_is_wrong(twins, text):
    assert twins(text, KIOSK) == ([], ["wrong-stack"])


@pytest.mark.parametrize(
    ("manifest", "content", "text"),
    [
        ("Gemfile", 'gem "NAME"\n', "Background work uses <<Sidekiq|Resque>>."),
        ("composer.json", '{"require": {"NAME/NAME": "1"}}', "Views are rendered by <<Twig|Smarty>>."),
        ("K.csproj", '<Project><PackageReference Include="NAME"/></Project>', "We use <<Dapper|Marten>>."),
        ("compose.yaml", "services:\n  NAME:\n    image: NAME\n", "Search uses <<Typesense|Meilisearch>>."),
        ("package.json", '{"dependencies": {"NAME": "1"}}', "State is kept in <<Jotai|Valtio>>."),
        ("package.json", '{"dependencies": {"NAME": "1"}}', "Format dates with `<<luxon|dayjs>>`."),
        ("pyproject.toml", '[project]\ndependencies = ["NAME"]', "Jobs run on <<Dramatiq|Huey>>."),
        ("requirements.txt", "NAME==1.0\n", "We log with <<structlog|loguru>>."),
        ("Cargo.toml", '[package]\nname = "k"\n[dependencies]\nNAME = "1"', "Errors use `<<snafu|eyre>>`."),
        ("go.mod", "module k\n\nrequire example.com/x/NAME v1.0.0\n", "Logging uses <<zerolog|logrus>>."),
    ],
)
def test_history_convicts_any_removed_dependency(twins, manifest, content, text):
    now, before = text.partition("<<")[2].partition(">>")[0].lower().split("|")
    files, was = ({manifest: content.replace("NAME", name)} for name in (now, before))
    assert twins(text, files, was=was) == ([], ["wrong-stack"])


@pytest.mark.parametrize(
    "text",
    [
        "Do not use Express here.",
        "Fastify replaced Express in the spring.",
        "Unlike React, Svelte has no virtual DOM.",
        "Commit messages follow the Angular convention.",
        "The SDK can be embedded in apps that use React or Vue.",
        "We are evaluating Prisma.",
        "We lint with Oxlint, using its jest and import plugins.",
        "This project uses Kit, a starter built on top of Vue.",
        "The admin console, in its own repository, is built with React.",
        "Hooks work much like Express middleware.",
        "Express your intent in the title, and react to reviews quickly.",
        "## Rejected\n\n- Express\n- Prisma",
        "Prefer Vitest to Jest.",
    ],
)
def test_a_name_that_is_not_asserted_is_left_alone(diagnose, text):
    was = {"package.json": {"dependencies": {"express": "4", "jest": "29"}}}
    assert diagnose(text, KIOSK, was=was).alarms == []


def test_a_sibling_package_does_not_decide(twins):
    files = {"shop/package.json": {"dependencies": {"vue": "3"}}, "till/package.json": KIOSK["package.json"]}
    assert twins("This app uses <<Vue|Svelte>>.", files, file="shop/AGENTS.md") == ([], ["wrong-stack"])


def test_a_dependency_that_moved_to_a_package_below_is_still_used(diagnose):
    uses = {"dependencies": {"valtio": "1"}}
    files, was = (
        {"package.json": {}, "ui/package.json": uses},
        {"package.json": uses, "ui/package.json": None},
    )
    assert diagnose("State is kept in Valtio.", files, was=was).alarms == []


def test_a_pair_of_rivals_names_a_kind(twins):
    files = {"package.json": {"devDependencies": {"vitest": "3"}}}
    assert twins("Tests use Jest<</Vitest|>>.", files) == ([], ["wrong-stack"])


def test_a_framework_with_its_suffix_and_in_a_comment(diagnose):
    text = "Framework: Express.js\n\n```sh\nnode . # starts Express\n```"
    assert diagnose(text, {"package.json": {"dependencies": {"fastify": "5"}}}).lines("wrong-stack") == [1, 4]


@pytest.mark.parametrize(("source", "lines"), [("x = 1", [1]), ("import rest_kit", [])])
def test_code_may_still_import_a_dropped_dependency(diagnose, source, lines):
    manifest = '[project]\nname = "a"\ndependencies = [\n{}]\n'
    files, was = (
        {"pyproject.toml": manifest.format(""), "a.py": source},
        {"pyproject.toml": manifest.format('"rest-kit",\n')},
    )
    assert diagnose("Routes are made with rest-kit here.", files, was=was).lines("wrong-stack") == lines


def test_a_family_of_packages_dropped_by_the_one_app_below(twins):
    now, was = (
        {"web/package.json": {"dependencies": {name: "1"}}} for name in ("@plinth-ui/tabs", "@corbel-ui/tabs")
    )
    found = twins("Reuse <<Plinth|Corbel>> parts.", now | {"go.mod": "module a\n"}, was=was)
    assert found == ([], ["wrong-stack"])


@pytest.mark.parametrize("text", ["<<Pas de|Un>> serveur Express.", "<<Kein|Ein>> Server mit Express."])
def test_a_denial_in_another_language(twins, text):
    was = {"package.json": {"dependencies": {"express": "4"}}}
    assert twins(text, {"package.json": {}}, was=was) == ([], ["wrong-stack"])


def test_what_a_tool_is_made_of(twins):
    files = {"package.json": {"devDependencies": {"tsup": "8"}}}
    assert twins("The build uses <<tsup (esbuild-based)|esbuild>>.", files) == ([], ["wrong-stack"])


@pytest.mark.parametrize(
    ("text", "name", "lines"),
    [
        ("- **Toasts**: Toaster", "toaster", [1]),
        ("| a | b |\n|-|-|\n| Server | Quill |", "quill", [3]),
        ("- Quill for the editor\n\nQuill keeps its own state.", "quill", [1, 3]),
        ("Fastify serves the API.", "fastify", [1]),
        ("Events go through Wire.io", "wire.io", [1]),
        ("## Dependencies\n- `commander`", "commander", [2]),
        ("- Debug the build first.", "debug", []),
        ("## Debug\nRead the log.", "debug", []),
        ("## Levels\n- `debug`", "debug", []),
    ],
)
def test_where_a_word_is_the_name_of_a_dropped_package(diagnose, text, name, lines):
    was = {"package.json": {"dependencies": {name: "1"}}}
    assert diagnose(text, {"package.json": {}}, was=was).lines("wrong-stack") == lines
