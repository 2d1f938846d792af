"""What a paper asserts and prints, as `findings.json` and `values.json` hold it.

A field with a default came with format 3, and earlier folders lack it.
"""

from typing import Literal

from pydantic import BaseModel

FINDINGS, VALUES = "findings.json", "values.json"

Basis = Literal["exhaustive", "proved", "bounded", "simulated"]


class Finding(BaseModel):
    id: str
    statement: str
    #: As its author wrote it. A sentence that only prints computed values has none.
    condition: str | None = None
    basis: Basis
    scope: str
    tables: list[str]


class Source(BaseModel):
    """The part of one table that is behind a value. Rows are counted from 1 below the header."""

    file: str
    rows: list[int]  # those that the value came from
    among: list[int] = []  # those, and all that they were chosen from
    keys: list[str] = []  # the columns that tell the table's rows apart
    columns: list[str] = []  # those that the value was read from


class Value(BaseModel):
    text: str  # as it is printed
    value: str  # as exactly as the run has it
    decimal: str | None = None  # of a fraction
    rounded: bool = False  # whether `value` itself is not exact
    sentence: str
    meaning: str
    tables: list[Source]
    code: str
