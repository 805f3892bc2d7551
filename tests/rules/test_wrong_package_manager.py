import pytest

SCRIPTED = {"package.json": {"name": "tide", "scripts": {"build": "tsc"}}}
UV_PROJECT = {"pyproject.toml": '[project]\nname = "tide"\n', "uv.lock": "version = 1\n"}


@pytest.mark.parametrize(
    ("files", "text"),
    [
        (SCRIPTED | {"bun.lock": "{}"}, "Set up with `<<bun|npm>> install`."),
        (SCRIPTED | {"yarn.lock": ""}, "```sh\n$ <<yarn|pnpm>> run build\n```"),
        (SCRIPTED | {"package-lock.json": "{}"}, "| Build | `<<npm run|yarn>> build` |\n|---|---|"),
        (SCRIPTED | {"pnpm-lock.yaml": ""}, "In CI, run `<<pnpm install|npm ci>>`."),
        (SCRIPTED | {"pnpm-lock.yaml": ""}, "Add libraries with `<<pnpm|yarn>> add <name>`."),
        ({"package.json": {"packageManager": "yarn@4.1.0"}}, "Run `<<yarn|npm>> install`."),
        ({"ui/package.json": {}, "ui/yarn.lock": ""}, "Run `cd ui && <<yarn|npm>> install`."),
        (UV_PROJECT, "Run `<<uv|pdm>> run pytest`."),
        (UV_PROJECT, "Run `<<uv sync|pipenv install --dev>>`."),
        ({"pyproject.toml": "[tool.poetry]\n", "poetry.lock": ""}, "Run `<<poetry install|uv sync>>`."),
        (SCRIPTED | {"pnpm-lock.yaml": ""}, "This project uses <<pnpm|yarn>> as its package manager."),
        (SCRIPTED | {"pnpm-lock.yaml": ""}, "- **Package manager:** <<pnpm|npm>>"),
        (SCRIPTED | {"pnpm-lock.yaml": ""}, "This project uses <<pnpm|Yarn>>."),
        (SCRIPTED | {"pnpm-lock.yaml": ""}, "- Always use `<<pnpm|npm>>`, not bun."),
        (UV_PROJECT, "We use <<uv|Poetry>> for dependency management."),
    ],
)
def test_the_projects_manager_decides(twins, files, text):
    assert twins(text, files) == ([], ["wrong-package-manager"])


@pytest.mark.parametrize(
    "text",
    [
        "Get the tool with `npm i --global vercel` or `yarn global add vercel`.",
        "Try `npx cowsay` or `bunx cowsay`.",
        "Publish with `npm publish`, after `npm login` and `npm version patch`.",
        "Consumers add it with `yarn add tide`.",
        "- ❌ `npm run build`\n- ✅ `pnpm run build`",
        "```sh\n# Wrong\nnpm install\n# Right\npnpm install\n```",
        "Before the switch we ran `yarn install`.",
        "The package is published to npm.",
        "Get uv with `pip install uv` or `pipx install uv`.",
        "Run `uv pip install -e .`.",
        "`npm install` corrupts the lock file, so avoid it.",
    ],
)
def test_what_only_looks_like_the_wrong_manager(diagnose, text):
    assert diagnose(text, SCRIPTED | UV_PROJECT | {"pnpm-lock.yaml": ""}).alarms == []


@pytest.mark.parametrize("locks", [{}, {"yarn.lock": "", "package-lock.json": "{}"}])
def test_no_manager_is_wrong_without_clear_evidence(diagnose, locks):
    assert diagnose("Run `yarn install`.", SCRIPTED | locks).alarms == []


@pytest.mark.parametrize(
    "text", ["Never use yarn.", "Do not use npm.", "We use npm to publish.", "Use uv.", "```\nUse npm.\n```"]
)
def test_prose_that_prescribes_no_rival(diagnose, text):
    files = SCRIPTED | {"pnpm-lock.yaml": "", "requirements.txt": ""}
    assert diagnose(text, files).alarms == []


def test_an_exception_to_the_projects_manager(twins):
    files = {"package.json": {}, "bun.lock": ""}
    assert twins("The bot is outside the <<Bun|main>> workspace. Use npm.", files) == (
        [],
        ["wrong-package-manager"],
    )


def test_a_slash_offers_a_choice(twins):
    files = {"package.json": {}, "package-lock.json": "{}"}
    assert twins("Use `pnpm add` <</|then>> `npm install`.", files) == ([], ["wrong-package-manager"])


@pytest.mark.parametrize(("other", "lines"), [("api/bun.lock", []), ("api/yarn.lock", [1])])
def test_a_script_may_be_run_with_the_manager_of_the_rest(diagnose, other, lines):
    files = {"e2e/package.json": {"scripts": {"test": "x"}}, "e2e/package-lock.json": "{}", other: ""}
    assert diagnose("`bun run test`", files, file="e2e/AGENTS.md").lines("wrong-package-manager") == lines


@pytest.mark.parametrize(("remark", "lines"), [("or", []), ("then", [2, 5])])
def test_a_file_that_shows_both_managers(diagnose, remark, lines):
    text = f"```sh\nnpm run dev\n# {remark}\nbun run dev\nnpm test\n```"
    files = {"package.json": {"scripts": {"dev": "x", "test": "y"}}, "bun.lock": ""}
    assert diagnose(text, files).lines("wrong-package-manager") == lines
