import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from clinch import InputError
from clinch_service.cli import main
from clinch_service.store.database import database_url
from clinch_service.store.migrate import MIGRATIONS, migrate
from clinch_service.store.opening import connected
from clinch_service.store.tables import metadata
from tests.service.storage.direct import enter, new_section, on, results

# On SQLite this makes the table afresh, under the rows that refer to it.
ALTERING = """
    with op.batch_alter_table("sections") as table:
        table.alter_column("name", nullable=True)
"""


@pytest.fixture
def section(database):
    section = on(database, new_section)
    on(database, enter, section, 1)
    return section


@pytest.fixture
def upgrade(database, tmp_path):
    """Migrates as a later release would, whose one more migration has this body."""

    def upgrade(body):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "later")
        head = max(folder.glob("versions/r*.py")).name[1:5]
        (folder / "versions" / "later.py").write_text(
            f"from alembic import op\nrevision, down_revision = '9999', '{head}'\n"
            f"def upgrade():{body}"
        )
        asyncio.run(migrate(database_url(database), folder))

    return upgrade


def test_the_head_matches_the_tables(database):
    def differences(connection):
        options = {"compare_type": True, "compare_server_default": True}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    async def compare(store):
        async with store.reading() as connection:
            return await connection.run_sync(differences)

    assert on(database, compare) == []


def test_a_later_migration_keeps_the_data(database, section, upgrade):
    upgrade(ALTERING)

    async def read():
        async with connected(database_url(database)) as store:
            return await results(store, section)

    assert asyncio.run(read()) == ["1-0", None, None]
    if "://" not in database:
        (before,) = Path(database).parent.glob("*.before-upgrade-*.db")
        assert on(before, results, section) == ["1-0", None, None]


def test_a_migration_that_orphans_rows_is_undone_whole(database, section, upgrade):
    with pytest.raises(InputError, match="events"):
        upgrade(ALTERING + '    op.execute("DELETE FROM sections")')
    assert on(database, results, section) == ["1-0", None, None]


def test_a_newer_release_s_database_is_refused_untouched(database, section, upgrade, capsys):
    async def contents():
        async with connected(database_url(database)) as store, store.reading() as connection:
            names = ("alembic_version", *metadata.tables)
            return [(await connection.execute(text(f"SELECT * FROM {n}"))).all() for n in names]

    def state():
        return asyncio.run(contents()) if "://" in database else Path(database).read_bytes()

    upgrade(ALTERING)
    before = state()
    assert main(["export", "--db", database]) == 2
    assert "newer release" in capsys.readouterr().err
    assert state() == before


def test_instances_that_start_together_migrate_once(postgresql):
    address = postgresql.new_database()

    async def race():
        await asyncio.gather(*(migrate(database_url(address)) for _ in range(3)))

    asyncio.run(race())
    assert postgresql.execute(address, "SELECT count(*) FROM service") == [(1,)]


def test_what_is_not_our_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE members (name)")
    (tmp_path / "notes.txt").write_text("Round 5 starts at two. " * 20)
    for name, cause in (("other.db", "another program's"), ("notes.txt", "not a database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            on(tmp_path / name, new_section)
        assert (tmp_path / name).read_bytes() == before


def test_a_database_that_is_not_there_is_named_without_its_password(postgresql):
    address = postgresql.address("absent").replace("postgres@", "postgres:hush@")
    with pytest.raises(InputError, match='database "absent" does not exist') as raised:
        on(address, new_section)
    assert "hush" not in str(raised.value)
