"""A game with more on record than a test has time to send by mail."""

from judge.game.model.records import NoteKind


def prose(size):
    return ("Peace is good for trade, and so for all of us.\n" * size)[:size]


def fill(table, size, many):
    """So many broadcasts, log lines and pieces of England's press; and all diaries full."""
    text = prose(size)
    db = table.home.store.db
    table.player("France", f"BROADCAST\n{text}\nENDPRESS")
    with db.conn:
        db.conn.execute("BEGIN")
        db.conn.executemany(
            "INSERT INTO history (game, number, at, subject, press, text)"
            " SELECT game, number, at, subject, press, text FROM history WHERE id = ?",
            db.execute("SELECT max(id) FROM history").fetchall() * (many - 1),
        )
        add_notes(table, NoteKind.LOG, "gm@example.org", [text[:20_000]] * many)
        add_notes(table, NoteKind.PRESS, "England", [f"Press from France\n{text}"] * many)
        for seat in table.game.seats:
            add_notes(table, NoteKind.DIARY, seat.name, [text] * min(500, 500_000 // size))


def add_notes(table, kind, author, texts):
    table.home.store.db.conn.executemany(
        "INSERT INTO notes (game, key, kind, author, at, text)"
        " VALUES ('alpha', hex(randomblob(10)), ?, ?, ?, ?)",
        [(kind, author, table.now.timestamp(), text) for text in texts],
    )
