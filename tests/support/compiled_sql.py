"""Lets each test's server begin with the SQL that earlier ones compiled, as an old server would."""

from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache


class _SharedByDialect(LRUCache):
    """SQLAlchemy's keys begin with the engine's own dialect object; here its name stands in."""

    def get(self, key, default=None):
        return super().get((key[0].name, key[0].driver, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, key[0].driver, *key[1:]), compiled)


_COMPILED = _SharedByDialect(capacity=3000)


@event.listens_for(Engine, "engine_connect")
def _share_compiled_sql(connection):
    connection.execution_options(compiled_cache=_COMPILED)
