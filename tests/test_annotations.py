"""From Python 3.14 on, annotations are read late, in the finished class's own scope."""

import ast
from pathlib import Path

SERVER = Path(__file__).parents[1] / "server"


def hidden_types(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ClassDef):
            fields = [line for line in node.body if isinstance(line, ast.AnnAssign)]
            used = [part for field in fields for part in ast.walk(field.annotation)]
            names = {part.id for part in used if isinstance(part, ast.Name)}
            members = [getattr(line, "target", line) for line in node.body]
            own = {getattr(member, "id", getattr(member, "name", None)) for member in members}
            yield from (f"{node.name}.{name}" for name in names & own)


def test_no_field_hides_a_type_that_its_class_uses():
    assert list(hidden_types("class Day:\n    date: date")) == ["Day.date"]
    sources = [path.read_text(encoding="utf-8") for path in SERVER.rglob("*.py")]
    assert [name for source in sources for name in hidden_types(source)] == []
