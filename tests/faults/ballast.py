"""Long logs and old records, made in SQL that both databases take."""

_COPIED = (
    "campaign_id, character_id, character_name, seat_id, actor, by_gm, at, adventure, kind, "
    "advancement, secret, imported, source, target, summary, note, reason, messages, rolls, detail"
)
LONG_AGO = "2020-01-01 00:00:00"


def _numbers(count):
    return f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"


def _random(site, length):
    """Ids are random, which spreads a batch of rows over many pages of their index."""
    text = "md5(random()::text)" if site.env.get("DATABASE_URL") else "hex(randomblob(16))"
    return f"substr({text}, 1, {length})"


def lengthen_log(game, entries):
    """With copies of a check. Each has a mention, and every fourth a change."""
    site, check = game.server, game.player.post(game.character + "checks/", target="climbing")
    [(last,)] = site.sql(f"SELECT id FROM characters_entry WHERE public_id = '{check['id']}'")
    site.sql(
        f"{_numbers(entries)} INSERT INTO characters_entry (public_id, {_COPIED}) "
        f"SELECT {_random(site, 16)}, {_COPIED} FROM n, characters_entry WHERE id = {last}"
    )
    site.sql(
        "INSERT INTO characters_mention (entry_id, character_id, key, kind, advancement) "
        "SELECT id, character_id, target, kind, advancement FROM characters_entry "
        f"WHERE id > {last}"
    )
    site.sql(
        'INSERT INTO characters_change (entry_id, character_id, field, name, "before", "after") '
        "SELECT id, character_id, 'gold', 'Gold', 100, 100 FROM characters_entry "
        f"WHERE id > {last} AND id % 4 = 0"
    )


def add_records(site, count, at=LONG_AGO):
    site.sql(
        f"{_numbers(count)} INSERT INTO campaigns_idempotencyrecord "
        "(token_digest, request_digest, result, at) "
        f"SELECT {_random(site, 32)}, {_random(site, 32)}, {_random(site, 16)}, '{at}' FROM n"
    )


def make_due(game):
    """For the purge of the server's next sweep."""
    game.server.sql(
        f"UPDATE campaigns_campaign SET deleted_at = '{LONG_AGO}' "
        f"WHERE public_id = '{game.made['id']}'"
    )


def count(site, rows):
    return site.sql(f"SELECT count(*) FROM {rows}")[0][0]
