import pytest

#: A file, its source with NAME for one definition, and how the text names that definition.
DEFINITIONS = [
    ("Fleet/Depot.cs", "public class Depot {\n  public async Task NAME() {}\n}", "Depot.NAME()"),
    ("Fleet/Depot.cs", "public class Depot {\n  public int NAME { get; set; }\n}", "Depot.NAME"),
    ("src/depot.cpp", "class Depot {};\nvoid Depot::NAME() {}", "Depot::NAME"),
    ("src/Depot.java", "public class Depot {\n  public void NAME() {}\n}", "Depot#NAME"),
    ("fleet/depot.go", "package fleet\n\nfunc NAME() {}", "fleet.NAME"),
    ("fleet/depot.go", "package fleet\n\ntype Depot struct{}\n\nfunc (d *Depot) NAME() {}", "Depot.NAME"),
    ("src/depot.rs", "pub enum Depot {\n    NAME,\n}", "Depot::NAME"),
    ("fleet/depot.py", "class NAME:\n    pass", "fleet/depot.py::NAME"),
    ("src/depot.ts", "export const NAME = () => 1;", "src/depot.ts:NAME"),
    ("lib/fleet.rb", "module Fleet\n  class NAME\n  end\nend", "Fleet::NAME"),
    ("src/Depot.php", "<?php\nclass Depot {\n  public static function NAME() {}\n}", "Depot::NAME()"),
    ("Sources/Depot.swift", "struct Depot {\n  func NAME(to: Int) {}\n}", "Depot.NAME(to:)"),
    ("src/depot.hpp", "namespace fleet {\nstruct NAME {};\n}", "fleet::NAME"),
    ("src/depot.rs", "pub struct NAME;", "crate::depot::NAME"),
    ("fleet/depot.py", "class NAME:\n    pass", "fleet.depot.NAME"),
]


@pytest.mark.parametrize("removed", [True, False], ids=["removed", "never-there"])
@pytest.mark.parametrize(("file", "source", "written"), DEFINITIONS)
def test_a_member_needs_to_be_in_its_owner(twins, file, source, written, removed):
    text = f"Trips go through `{written}`.".replace("NAME", "<<PlanRoute|AssignDriver>>")
    was = {file: source.replace("NAME", "AssignDriver")} if removed else None
    assert twins(text, {file: source.replace("NAME", "PlanRoute")}, was=was) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    ("file", "source", "written"),
    [
        ("Fleet/Types.cs", "public interface NAME {}", "<<IRoutePlanner|IDriverPool>>"),
        ("Fleet/Types.cs", "public sealed record NAME(int Id);", "<<TripBooked|DriverHired>>"),
        ("src/check.h", "#define NAME(x) (x)", "<<FLEET_CHECK|FLEET_ASSERT>>"),
        ("src/Types.java", "public @interface NAME {}", "@<<AuditedTrip|TracedCall>>"),
        ("src/Types.kt", "data class NAME(val id: Int)", "<<TripState|DriverState>>"),
        ("src/lib.rs", "macro_rules! NAME { () => {} }", "<<plan_route|bail_trip>>!"),
        ("src/lib.rs", "pub trait NAME<T> {}", "<<RouteStore|DriverPool>><T>"),
        ("fleet/auth.py", "def NAME(view):\n    return view", "@<<needs_driver|staff_only>>"),
        ("fleet/limits.py", "NAME = 40", "<<MAX_STOPS|STOP_BUDGET>>"),
        ("src/hooks.ts", "export function NAME(id: string) {}", "<<useRoute|useDriver>>(id)"),
        ("lib/trip.rb", "class Trip\n  def NAME?\n  end\nend", "Trip#<<on_time|over_budget>>?"),
        ("src/Types.php", "<?php\nnamespace App;\ntrait NAME {}", "App\\<<HasStops|HasDriver>>"),
        ("Sources/Types.swift", "protocol NAME {}", "<<RouteProviding|DriverProviding>>"),
        ("fleet/env.py", 'import os\nos.environ["NAME"]', "<<FLEET_MAP_URL|FLEET_TILE_HOST>>"),
        ("src/env.ts", "export const url = process.env.NAME;", "<<FLEET_MAP_URL|FLEET_TILE_HOST>>"),
        ("main.go", 'package main\n\nvar on = os.Getenv("NAME")', "<<FLEET_TRACE|FLEET_VERBOSE>>=1"),
        ("fleet/errors.go", 'package fleet\n\nvar NAME = errors.New("x")', "<<ErrNoRoute|ErrNoDriver>>"),
        ("src/ui.tsx", "export const NAME = () => null;", "<<<RouteMap|DriverCard>> />"),
    ],
)
def test_history_shows_that_a_name_was_the_projects(twins, file, source, written):
    now, before = written.rpartition("<<")[2].partition(">>")[0].split("|")
    files, was = ({file: source.replace("NAME", name)} for name in (now, before))
    assert twins(f"Always use `{written}`.", files, was=was) == ([], ["dead-symbol"])


FLEET = {
    "pyproject.toml": '[project]\nname = "fleet"\ndependencies = ["django", "celery", "pydantic-settings"]\n',
    "fleet/planning.py": "class RoutePlanner:\n    def shortest_path(self): ...\n\nclass StopSorter: ...\n",
    "fleet/fuel.py": "class FuelGauge: ...\n\ndef litres_left(): ...\n",
    "fleet/models.py": "from django.db import models\n\nclass Truck(models.Model):\n    plate = 1\n",
    "fleet/env.py": 'class Env(BaseSettings, env_prefix="FLEET_"):\n    map_url: str\n',
    "proto/trips.proto": "message TripRequest { string driver_id = 1; }\nservice Trips {}\n",
}


@pytest.mark.parametrize(
    "text",
    [
        "Call `<<litres_left|range_left>>()` in `fleet/fuel.py`.",
        "Levels come from `<<FuelGauge|FuelsGauge>>`.",
        "`fleet/fuel.py` defines `<<FuelGauge|TankMeter>>`.",
        "- `fleet/fuel.py`: `FuelGauge`, `<<litres_left|range_left>>()`",
        "| Class | File |\n|---|---|\n| `<<FuelGauge|TankMeter>>` | `fleet/fuel.py` |",
        "The core classes are `RoutePlanner`, `StopSorter` and `<<FuelGauge|TollCounter>>`.",
        "| Class |\n|---|\n| `RoutePlanner` |\n| `StopSorter` |\n| `<<FuelGauge|TollCounter>>` |",
    ],
)
def test_the_tree_alone_can_show_that_a_name_is_the_projects(twins, text):
    assert twins(text, FLEET) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    "text",
    [
        "Use `select_related()` and `transaction.atomic`; raise `ImproperlyConfigured`.",
        "Fields come from `models.DecimalField`.",
        "Set `FLEET_MAP_URL`, `DJANGO_SETTINGS_MODULE` and `HTTPS_PROXY`.",
        "Name classes for their job, like `RoutePlanner`, `StopSorter` or `TollCounter`.",
        "Avoid vague names such as `RouteManager` and `FuelHelper`.",
        "To add tolls, create a `TollCounter` class in `fleet/fuel.py`.",
        "`RoutePlanner.fastest_path()` is planned for the next release.",
        "There is no `RoutePlanner.reset()`; make a new one.",
        "Subclass it as `MyRoutePlanner`, and test it in `TestRoutePlanner`.",
        "In `fleet/fuel.py`, prefer `functools.lru_cache` and raise `ValueError`.",
        "`RoutePlanner`, `StopSorter` and `FuelGauge` may raise `TimeoutError`.",
        "`RoutePlanner` returns `None` on failure, and logs `ROUTE_NOT_FOUND` from the map vendor's API.",
        "CI provides `GITHUB_TOKEN`, `FLEET_MAP_URL` and `CODECOV_TOKEN`.",
        "Use the `TodoWrite` and `WebFetch` tools.",
        "```python\nclass TollCounter(RoutePlanner):\n    def count_tolls(self): ...\n```",
        "Query with `Truck.objects.filter()` and call `Truck.refresh_from_db()`.",
        "Catch `Truck.DoesNotExist`.",
        "Call the service through `TripsStub`, with `TripRequest.getDriverId()`.",
    ],
)
def test_what_only_looks_like_a_dead_symbol(diagnose, text):
    assert diagnose(text, FLEET).alarms == []


@pytest.mark.parametrize(
    ("file", "content", "alarms"),
    [
        ("fleet/tolls.py", "class TollCounter: ...\n", []),
        ("fleet/tolls.py", "from roads import TollCounter\n", []),
        ("fleet/tolls.py", "# TollCounter did this.\n", [("dead-symbol", 1)]),
        ("fleet/tolls.py", '"""Replaces TollCounter."""\n', [("dead-symbol", 1)]),
        ("fleet/tolls.py", "class TollCounterV2: ...\n", [("dead-symbol", 1)]),
        ("HISTORY.md", "- Drop TollCounter\n", [("dead-symbol", 1)]),
        ("tests/cassettes/trip.yaml", "body: TollCounter\n", [("dead-symbol", 1)]),
        ("web/AGENTS.md", "```js\nclass TollCounter {}\n```\n", [("dead-symbol", 1)]),
        ("web/tolls.ts", "/*\n  Like TollCounter.\n*/\n", [("dead-symbol", 1)]),
    ],
)
def test_only_code_keeps_a_name_alive(diagnose, file, content, alarms):
    was = {"fleet/old.py": "class TollCounter: ...\n", file: None}
    assert diagnose("Tolls go through `TollCounter`.", FLEET | {file: content}, was=was).alarms == alarms


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("Use `RoutePlanner` (previously `TollCounter`).", "class TollCounter: ...\n"),
        ("Do not reintroduce `TollCounter`.", "class TollCounter: ...\n"),
        ("Run jobs in a `ThreadPoolExecutor`.", "from concurrent.futures import ThreadPoolExecutor\n"),
        ("`TollCounter` was folded into `RoutePlanner`.", "class TollCounter: ...\n"),
    ],
)
def test_history_spares_notes_and_borrowed_names(diagnose, text, old):
    assert diagnose(text, FLEET, was={"fleet/old.py": old}).alarms == []


def test_a_name_that_moved_to_another_package_is_gone_from_its_own(twins):
    files = {"depot/depot.go": "package depot\n", "roads/roads.go": "package roads\n\nfunc NewAtlas() {}\n"}
    was = {"depot/depot.go": "package depot\n\nfunc NewAtlas() {}\n", "roads/roads.go": None}
    assert twins("Start with `<<roads|depot>>.NewAtlas`.", files, was=was) == ([], ["dead-symbol"])


def test_an_inherited_method_belongs_to_the_subclass(diagnose):
    files = {
        "a/Base.java": "class Base {\n  void planRoute() {}\n}",
        "a/Van.java": "class Van extends Base {}",
    }
    assert diagnose("Call `Van.planRoute()`.", files).alarms == []


@pytest.mark.parametrize(
    ("file", "source", "written"),
    [
        ("app/truck.rb", "class Truck < ApplicationRecord\nend", "Truck.find_each"),
        ("app/Truck.php", "<?php\nclass Truck extends Model {}", "Truck::findOrFail()"),
        ("src/Truck.java", "@Data\nclass Truck {\n  String plate;\n}", "Truck.getPlate()"),
        ("src/Trucks.java", "interface Trucks extends JpaRepository<T, Long> {}", "Trucks.findById()"),
        ("src/truck.rs", "#[derive(Parser)]\nstruct Truck {}", "Truck::try_parse()"),
        ("src/FleetDb.cs", "class FleetDb : DbContext {}", "FleetDb.SaveChangesAsync()"),
        ("src/truck.ts", "export const TruckSchema = z.object({});", "TruckSchema.safeParse()"),
        ("src/truck.go", "package fleet\n\ntype Truck struct {\n\tsync.RWMutex\n}", "Truck.TryLock()"),
        ("Sources/Truck.swift", "enum Truck: CaseIterable { case van }", "Truck.allCases"),
        ("src/truck.h", "class Truck : public QObject {};", "Truck::deleteLater()"),
    ],
)
def test_a_member_from_a_library_or_a_generator_is_unverifiable(diagnose, file, source, written):
    assert diagnose(f"Always use `{written}`.", {file: source}).alarms == []


@pytest.mark.parametrize(("lead", "alarms"), [("`FLEET_WITH_*`", []), ("Flags", [("dead-symbol", 1)])])
def test_a_list_after_a_prefix_holds_only_endings(diagnose, lead, alarms):
    files = {"src/flags.h": "#define GPS_INPUT 1\n#define FLEET_WITH_GPS_OUTPUT 1\n"}
    assert diagnose(f"{lead}: `GPS_INPUT`, `GPS_OUTPUT`", files).alarms == alarms


def test_a_page_does_not_save_the_one_missing_member_of_a_family(twins):
    names = ["RoadPlanner", "RailPlanner", "SeaPlanner", "AirPlanner", "FootPlanner"]
    files = {"all.py": "".join(f"class {name}: ...\n" for name in names), "docs/a.md": "BikePlanner"}
    listed = "".join(f"- `{name}`\n" for name in names[:4])
    assert twins(f"{listed}- `<<Foot|Bike>>Planner`", files) == ([], ["dead-symbol"])


def test_a_slash_may_join_only_endings(twins):
    text = "Classes: `RoutePlanner`, `StopSorter`, `FuelGauge`<</|, >>`FuelMeter`"
    assert twins(text, FLEET) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("class Depot {\n  public static NAME() {}\n}", "Depot.<<open|drain>>()"),
        ("export function NAME() {}", "<<open|drain>>()"),
        ("export const NAME = 1;", "<<SideMenu|NavBar>>"),
        ("connect(process.env.NAME);", "process.env.<<MAP_URL|MAP_KEY>>"),
    ],
)
def test_history_convicts_a_plain_name(twins, source, written):
    kept, lost = written.partition("<<")[2].partition(">>")[0].split("|")
    now, was = ({"src/a.ts": source.replace("NAME", name)} for name in (kept, lost))
    assert twins(f"Use `{written}`.", now, was=was) == ([], ["dead-symbol"])


def test_a_name_in_another_letter_case(twins):
    files = {"src/a.ts": "export function userById() {}\n"}
    assert twins("Call `<<userById|userByID>>()`.", files) == ([], ["dead-symbol"])


def test_the_language_gives_some_members_unasked(twins):
    files = {"a/State.java": "public enum State {\n  OPEN,\n}"}
    assert twins("Call `State.<<valueOf|parseFrom>>()`.", files) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Put events in the past tense (e.g. `TripEnded`).", []),
        ("At a stop (e.g. the depot), raise `TripEnded`.", [1]),
    ],
)
def test_an_example_outlives_its_class(diagnose, text, lines):
    found = diagnose(text, {"a.py": "class TripBegan: ...\n"}, was={"a.py": "class TripEnded: ...\n"})
    assert found.lines("dead-symbol") == lines


@pytest.mark.parametrize(("source", "lines"), [("example.com/app/internal", [1]), ("example.com/kit", [])])
def test_a_go_package_may_have_a_namesake(diagnose, source, lines):
    files = {
        "internal/flow/flow.go": "package flow\n",
        "main.go": f'package main\n\nimport (\n\t"{source}/flow"\n)\n',
    }
    assert diagnose("Call `flow.SideEffect()`.", files).lines("dead-symbol") == lines


@pytest.mark.parametrize(("mark", "lines"), [("`", [1]), ("**", [])])
def test_a_term_in_bold_is_not_held_to_its_spelling(diagnose, mark, lines):
    files = {"timesheet.py": "class Timesheet: ...\n"}
    assert diagnose(f"A {mark}TimeSheet{mark} has rows.", files).lines("dead-symbol") == lines


@pytest.mark.parametrize(("cell", "lines"), [("`set_mode`", [3]), ("`TripMode` + `set_mode`", [])])
def test_a_file_beside_several_names_need_not_hold_each(diagnose, cell, lines):
    files = {"src/mode.py": "class TripMode: ...\n", "src/trip.py": "def set_mode(): ...\n"}
    assert diagnose(f"| a | b |\n|-|-|\n| {cell} | `src/mode.py` |", files).lines("dead-symbol") == lines


@pytest.mark.parametrize(("aside", "lines"), [("(`mode.py`)", [1]), ("(`mode.py` is shared)", [])])
def test_a_remark_about_a_file_does_not_put_the_name_there(diagnose, aside, lines):
    files = {"mode.py": "x = 1\n", "trip.py": "def set_mode(): ...\n"}
    assert diagnose(f"Call `set_mode` {aside}.", files).lines("dead-symbol") == lines


@pytest.mark.parametrize(("is_nested", "lines"), [(False, [1]), (True, [])])
def test_a_nested_repository_has_names_that_are_not_searched(project, is_nested, lines):
    project.write("AGENTS.md", "Use `kit::small_map`.\n")
    project.write("deps/kit/a.h", "int a;\n")
    if is_nested:
        project.git("-C", "deps/kit", "init", "-q")
    assert project.doctor().lines("dead-symbol") == lines


@pytest.mark.parametrize(
    "text",
    [
        "```\nsrc/\n├── pool.rs  # the <<WorkerPool|PoolManager>>, in TypeScript for OpenMp\n└── lib.rs\n```",
        "| a | b | c |\n|-|-|-|\n| `<<WorkerPool|PoolManager>>` | struct | `src/pool.rs` |",
        "- `src/pool.rs` - `<<WorkerPool|PoolManager>>` and its parts",
    ],
)
def test_a_file_is_said_to_hold_a_name(twins, text):
    files = {"src/pool.rs": "use openmp;\npub struct WorkerPool;\n", "src/lib.rs": ""}
    assert twins(text, files) == ([], ["dead-symbol"])


@pytest.mark.parametrize(("file", "lines"), [("rows.ts", [1]), ("notes.txt", [])])
def test_notes_never_made_a_name_the_projects(diagnose, file, lines):
    assert (
        diagnose("Export `FAKE_ROWS`.", {"a.ts": ""}, was={file: "use(FAKE_ROWS)"}).lines("dead-symbol")
        == lines
    )


@pytest.mark.parametrize(("source", "lines"), [("port: int", [1]), ("api_key: str", [])])
def test_a_variable_may_be_read_as_a_field(diagnose, source, lines):
    found = diagnose("Set `API_KEY`.", {"settings.py": source}, was={"deploy.yml": "env: API_KEY"})
    assert found.lines("dead-symbol") == lines


@pytest.mark.parametrize(
    ("row", "lines"),
    [
        ("`set_mode` | `mode.py`", [3]),
        ("`set_mode` | `mode.py` fast path", []),
        ("`mode.py` | `set_mode`", [3]),
        ("`trip.py` / `mode.py` | `set_mode`", []),
    ],
)
def test_only_a_file_alone_in_its_cell_has_to_hold_the_name(diagnose, row, lines):
    files = {"mode.py": "x = 1\n", "trip.py": "def set_mode(): ...\n"}
    assert diagnose(f"| a | b |\n|-|-|\n| {row} |", files).lines("dead-symbol") == lines


def test_a_name_may_be_short_for_the_one_beside_it(twins):
    files = {"a.go": "func NewPool() {}\nfunc NewPoolWithLimit() {}\n"}
    assert twins("Call `NewPool`, `NewPoolWithLimit` or `<<WithLimit|NewQueue>>`.", files) == (
        [],
        ["dead-symbol"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Fares go through <<FareTable|TollCounter>>, and then to GitHub.",
        "### <<FareTable|TollCounter>> (the core)",
        "```\nRequest → <<FareTable|TollCounter>> → Reply\n```",
        "```\nsrc/\n├── core/  # (<<FareTable|TollCounter>>, and more)\n└── a.py\n```",
        "| a | b |\n|-|-|\n| `src/a.py` | `<<FareTable|TollCounter>>` class |",
    ],
)
def test_history_convicts_a_name_in_passing(twins, text):
    files = {"src/a.py": "class FareTable: ...\n", "src/core/b.py": ""}
    assert twins(text, files, was={"src/b.py": "class TollCounter: ...\n"}) == ([], ["dead-symbol"])


def test_a_product_in_prose_is_no_claim(diagnose):
    found = diagnose("We host on GitHub and BitBucket.", {"a.py": "url = GitHub()"})
    assert (found.alarms, found["claims"]) == ([], {"verified": 0, "broken": 0, "unverifiable": 0})


@pytest.mark.parametrize(("comment", "lines"), [("", [1, 4]), ("// Instead of ", [1])])
def test_a_sample_goes_stale_with_the_name_that_it_repeats(diagnose, comment, lines):
    text = f"Use `TollCounter`.\n\n```js\n{comment}TollCounter().add();\nnew TollCounter2();\n```"
    found = diagnose(text, {"a.js": ""}, was={"a.js": "class TollCounter {}"})
    assert found.lines("dead-symbol") == lines


def test_a_field_was_the_projects(twins):
    source = "class Block {{\n  private Integer {};\n}}"
    files, was = ({"Block.java": source.format(name)} for name in ("startLevel", "startPower"))
    assert twins("Ramps set `<<startLevel|startPower>>`.", files, was=was) == ([], ["dead-symbol"])


def test_a_variable_in_powershell(twins):
    files, was = ({"a.py": f'environ["{name}"]'} for name in ("MAP_URL", "MAP_KEY"))
    assert twins('```powershell\n$env:<<MAP_URL|MAP_KEY>>="a"\n```', files, was=was) == ([], ["dead-symbol"])


def test_a_method_whose_name_is_in_many_strings(twins):
    files = {"a.dart": 'say("load", "open");\n' * 40, "z.dart": "class PagePreview {\n  Future load() {}\n}"}
    assert twins("Call `PagePreview.<<load|open>>()`.", files) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("trip.go", "type Trip struct {\n\tNAME time.Time\n}"),
        ("trip.go", "func run() {\n\tNAME := map[string]bool{}\n}"),
        ("trip.py", "class Trip:\n    def start(self):\n        self.NAME = 0"),
        ("trip.ts", "interface Trip {\n  NAME?: string;\n}"),
        ("trip.rs", "enum Event {\n    NAME(Stop),\n}"),
        ("trip.proto", "message Trip {\n  string NAME = 2;\n}"),
    ],
)
def test_history_convicts_a_field(twins, file, source):
    now, was = ({file: source.replace("NAME", name)} for name in ("firstStop", "lastDriver"))
    assert twins("Set `<<firstStop|lastDriver>>`.", now, was=was) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    "old",
    ["export default makeHandler(async () => {});", "import {\n  type makeHandler,\n} from 'kit';"],
)
def test_exporting_or_importing_a_name_does_not_define_it(diagnose, old):
    assert diagnose("Call `makeHandler`.", {"a.ts": ""}, was={"a.ts": old}).alarms == []


@pytest.mark.parametrize(
    ("sample", "lines"),
    [
        ("```js\nconst fare = countTolls(trip);\n```", [2]),
        ("```js\nfares.countTolls = null;\n```", [2]),
        ("```sh\nrunner --only fares.countTolls\n```", [2]),
        ("```js\nfunction countTolls() {}\ncountTolls();\n```", []),
        ("```js\n// Wrong:\ncountTolls(trip); // was removed\n```", []),
        ("```js\nsend(countTolls);\n```", []),
        ("```diff\n-countTolls(trip);\n```", []),
    ],
)
def test_history_convicts_a_name_that_a_sample_relies_on(diagnose, sample, lines):
    found = diagnose(sample, {"a.js": ""}, was={"a.js": "function countTolls() {}"})
    assert found.lines("dead-symbol") == lines


def test_a_sample_may_call_what_never_was(diagnose):
    assert not diagnose("```js\ncountTolls(trip);\n```", {"a.js": "function countStops() {}"}).alarms


def test_history_convicts_a_name_with_underscores_in_prose(twins):
    now, was = ({"a.py": f"def {name}(): ..."} for name in ("count_stops", "count_tolls"))
    assert twins("Fares come from <<count_stops|count_tolls>>.", now, was=was) == ([], ["dead-symbol"])


def test_a_denial_far_from_a_name_does_not_outweigh_history(twins):
    now, was = ({"a.py": f"class {name}: ..."} for name in ("FareTable", "TollCounter"))
    text = "A trip with no driver goes to `<<FareTable|TollCounter>>`."
    assert twins(text, now, was=was) == ([], ["dead-symbol"])


def test_a_renamed_package_of_the_workspace(twins):
    now, was = ({"packages/ui/package.json": {"name": name}} for name in ("@fleet/views", "@fleet/ui"))
    assert twins("Buttons are in `@fleet/<<views|ui>>`.", now, was=was) == ([], ["dead-symbol"])


def test_a_package_that_was_only_a_dependency_is_no_name_of_the_project(diagnose):
    was = {"package.json": {"dependencies": {"@kit/ui": "1"}}}
    assert not diagnose("See `@kit/ui`.", {"package.json": {}}, was=was).lines("dead-symbol")


@pytest.mark.parametrize(("other", "lines"), [("stops.js", [1]), ("more.js", [])])
def test_one_file_defines_the_rest_of_a_row(diagnose, other, lines):
    files = {"stops.js": "function addStop() {}\n"}
    files[other] = files.get(other, "") + "function dropStop() {}\n"
    assert diagnose("Helpers: `addStop`, `dropStop`, `sortRoute`", files).lines("dead-symbol") == lines


def test_the_files_own_package_is_searched_however_much_else_changed(diagnose):
    noise = [f"fare/fare_{index}.py" for index in range(620)]
    files = {"cli/query.py": ""} | dict.fromkeys(noise, "")
    was = {"cli/query.py": "def build_fare_sql(): ..."} | dict.fromkeys(noise, "x = 1")
    assert diagnose("Call `build_fare_sql`.", files, was=was, file="cli/AGENTS.md").lines("dead-symbol") == [
        1
    ]


def test_a_sample_that_declares_a_lost_name_does_not_repeat_it(diagnose):
    text = "Call `countTolls`.\n\n```js\nfunction countTolls() {}\n```"
    assert diagnose(text, {"a.js": ""}, was={"a.js": "function countTolls() {}"}).lines("dead-symbol") == [1]


@pytest.mark.parametrize(("remark", "lines"), [("Wrong", []), ("Right", [3])])
def test_an_import_that_is_shown_as_wrong_needs_no_living_name(diagnose, remark, lines):
    text = f"```js\n// {remark}:\nimport {{ countTolls }} from '~/a';\n```"
    assert (
        diagnose(text, {"a.js": ""}, was={"a.js": "function countTolls() {}"}).lines("dead-symbol") == lines
    )


def test_dotted_words_beside_a_file_may_be_an_event(twins):
    files = {"page.js": "", "timer.js": "function stop() {}\nconst typing = 1;"}
    assert twins("`typing.<<stop|stop()>>` in `page.js`", files) == ([], ["dead-symbol"])


def test_what_a_name_was_is_no_claim(twins):
    files = {"trip_view.js": "class TripView {}"}
    assert twins("`TripLedgerView` <<was|is>> a second list.", files) == ([], ["dead-symbol"])


@pytest.mark.parametrize(("verb", "lines"), [("was added", []), ("is there", [1])])
def test_why_a_thing_was_done_stays_true(diagnose, verb, lines):
    found = diagnose(
        f"The retry {verb} to calm `TollCounter`.", {"a.py": ""}, was={"a.py": "class TollCounter: ..."}
    )
    assert found.lines("dead-symbol") == lines


def test_a_constant_among_real_ones(twins):
    names = ["TRIP_START", "FARE_PAID", "STOP_ADDED", "MAP_SHOWN"]
    text = ", ".join(f"`{name}`" for name in names) + ", `<<TRIP_START|QUOTA_CHECKED>>`"
    assert twins(text, {"events.py": "".join(f"{name} = 1\n" for name in names)}) == ([], ["dead-symbol"])


def test_a_sentence_of_another_language_may_say_that_a_name_went(twins):
    text = "<<Já saíram da página|We have>> `TripLedgerView`."
    assert twins(text, {"trip_view.js": "class TripView {}"}) == ([], ["dead-symbol"])


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("`NetError::is_empty_answer()` in `src/dns.rs`", {"src/dns.rs": "fn f() { e.is_empty_answer(); }"}),
        ("`src/a.rs::plan_trip`", {"src/a.rs": 'include!("b.rs");', "src/b.rs": "fn plan_trip() {}"}),
        ("```py\nfrom jwt.errors import BadToken\n```", {"app/utils/jwt/errors.py": ""}),
        ("```py\nfrom app.trips import NewTrip\n```\n```py\nclass NewTrip: ...\n```", {"app/trips.py": ""}),
        ("- `src/live.ts` - the WebSocket path", {"src/live.ts": ""}),
        ("`@kit/files` or `@kit/mail`", {"src/a.ts": "run('@kit/files')"}),
    ],
)
def test_what_a_file_need_not_spell(diagnose, text, files):
    assert not diagnose(text, files).alarms


@pytest.mark.parametrize(
    "others", [{"a_fare_table.txt": "class FareTable: ..."}, {"fare_table.py": "f(FareTable)\n" * 50}]
)
def test_a_quotation_or_many_uses_do_not_hide_a_former_definition(diagnose, others):
    was = others | {"z.py": "class FareTable: ..."}
    assert diagnose("Use `FareTable`.", {"z.py": ""}, was=was).lines("dead-symbol") == [1]


def test_what_is_not_to_be_passed_any_more(diagnose):
    was = {"a.py": "def toll_table(): ..."}
    assert not diagnose("Import it instead of passing `toll_table`.", {"a.py": ""}, was=was).alarms


def test_a_former_definition_after_hundreds_of_other_changes(diagnose):
    noise = dict.fromkeys((f"fare/fare_{index}.py" for index in range(300)), "f(build_fare_sql)")
    was = noise | {"z.py": "def build_fare_sql(): ..."}
    assert diagnose("Call `build_fare_sql`.", {"z.py": ""}, was=was).lines("dead-symbol") == [1]


def test_a_field_that_is_indented_with_a_tab(twins):
    now, was = ({"a.py": f"class Trip:\n\t{name}: int"} for name in ("stop_count", "toll_count"))
    assert twins("Set `<<stop_count|toll_count>>`.", now, was=was) == ([], ["dead-symbol"])


def test_what_a_name_once_did(diagnose):
    was = {"a.py": "def sync_filters(): ..."}
    assert not diagnose("Mind the split `sync_filters` once caused.", {"a.py": ""}, was=was).alarms
