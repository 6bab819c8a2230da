"""Everything that is kept in the database, on SQLite or PostgreSQL."""
