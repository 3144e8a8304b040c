"""No worker may keep news to itself, or answer from what it remembers."""

from concurrent.futures import ThreadPoolExecutor

from tests.faults.remote import Browser, Game

READERS = 9


def test_every_roll_reaches_every_reader_whichever_worker_answers(server_on, database, tmp_path):
    with server_on(database, tmp_path / "data") as server, ThreadPoolExecutor(READERS) as pool:
        game, browser = Game(server), Browser(server)
        browser.form(game.made["personal_url"], "claim")()

        def read(since):
            revision = game.gm.get(f"{game.campaign}revision/?since={since}")["revision"]
            latest = game.gm.get(game.campaign + "log/")["results"][0]["id"]
            return revision, latest, browser.open(game.made["url"]).text

        revision = game.gm.get(game.campaign + "revision/")["revision"]
        for number in range(8):
            label = f"Omen {number}"
            made = game.player.post(game.campaign + "rolls/", expression="d6", label=label)
            seen = list(pool.map(read, [revision] * READERS))
            revision += 1

            assert {(now, latest, label in page) for now, latest, page in seen} == {
                (revision, made["id"], True)
            }
