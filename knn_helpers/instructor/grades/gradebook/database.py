"""Opening gradebook.db, so that each transaction happens whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.orm import Session

from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course

_SECONDS_TO_WAIT_FOR_THE_FORMGRADER = 60

_OURS = sql.MetaData()
RECORDS = sql.Table(
    "knn_record",
    _OURS,
    sql.Column("assignment", sql.Text, primary_key=True),
    sql.Column("student", sql.Text, primary_key=True),
    sql.Column("record", sql.Text, nullable=False),
    # The total before a regrade, until a run has lived to report the change.
    sql.Column("earlier_total", sql.Float),
)


def _create_tables(connection: sql.Connection) -> None:
    # nbgrader's own way runs an `alembic` from PATH, and a kill can leave it half done.
    if not sql.inspect(connection).get_table_names():
        from alembic.migration import MigrationContext
        from alembic.script import ScriptDirectory

        api.Base.metadata.create_all(connection)
        migrations = ScriptDirectory(str(Path(api.__file__).with_name("alembic")))
        MigrationContext.configure(connection).stamp(migrations, "head")
    _OURS.create_all(connection)


@contextmanager
def open_database(course: Course, create: bool = True) -> Iterator[Session]:
    """A session. Work within `session.begin()`, which keeps other writers waiting.

    Without `create`, a missing gradebook reads as an empty one.
    """
    path = course.gradebook
    engine = sql.create_engine(
        sql.URL.create("sqlite", database=str(path) if create or path.exists() else None),
        connect_args={"isolation_level": None, "timeout": _SECONDS_TO_WAIT_FOR_THE_FORMGRADER},
    )
    sql.event.listen(engine, "begin", lambda link: link.exec_driver_sql("BEGIN IMMEDIATE"))
    try:
        with engine.begin() as connection:
            _create_tables(connection)
        with Session(engine) as session:
            yield session
    except sql.exc.DatabaseError as error:
        raise UserError(
            f"{path} cannot be used: {error.orig}. Earlier copies are in backups/."
        ) from error
    finally:
        engine.dispose()
