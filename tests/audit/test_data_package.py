"""`datapackage.json` gives every column of every table a type that its cells have, and a meaning."""

import csv
import json

import frictionless
import pytest
from support import edit


def resources(folder):
    return {
        each["title"]: each for each in json.loads((folder / "datapackage.json").read_bytes())["resources"]
    }


def errors(folder):
    return frictionless.validate(folder / "datapackage.json").flatten(["type", "fieldName"])


def test_frictionless_accepts_it(small_run):
    assert errors(small_run) == []


def test_frictionless_refuses_cells_of_another_type(copy):
    package = json.loads((copy / "datapackage.json").read_bytes())
    (copy / "datapackage.json").write_text(json.dumps(package | {"resources": [resources(copy)["csirik"]]}))
    edit(copy / "tables/csirik.csv", "9/14,9/14,true", "9/14,0.64,maybe")
    assert sorted(errors(copy)) == [["constraint-error", "computed"], ["type-error", "holds"]]


def test_it_has_every_column_of_every_table_with_a_meaning(small_run):
    described = {each["path"]: each["schema"]["fields"] for each in resources(small_run).values()}
    assert described.keys() == {f"tables/{path.name}" for path in (small_run / "tables").iterdir()}
    for path, fields in described.items():
        with (small_run / path).open(encoding="utf-8", newline="") as file:
            assert [field["name"] for field in fields] == next(csv.reader(file))
        assert [field["name"] for field in fields if len(field["description"]) < 10] == [], path
    assert resources(small_run)["penney-pairs"]["study"] == "penney-pairs"
    assert [
        name for name, each in resources(small_run).items() if len(each["description"].split()) < 10
    ] == []


@pytest.mark.parametrize(
    ("table", "column", "kind", "words"),
    [
        ("penney-duels", "win_2", "string", "for the second pattern"),
        ("penney-duels", "win_2_decimal", "number", "`win_2` rounded"),
        ("penney-pairs", "wins", "integer", "simulated games"),
        ("fingers-slips", "wins", "integer", "Positions"),
        ("formulas", "gain", "string", "`edge - coin_edge`"),
        ("formulas", "rough", "number", "`edge_decimal * 2`"),
        ("fingers-slips", "simulated", "object", "intervals"),
        ("pairs", "pairs", "integer", "pair"),
        ("family", "rejected", "boolean", "Holm"),
    ],
)
def test_a_column_has_its_own_type_and_meaning(small_run, table, column, kind, words):
    (field,) = (each for each in resources(small_run)[table]["schema"]["fields"] if each["name"] == column)
    assert (field["type"], words in field["description"]) == (kind, True)
