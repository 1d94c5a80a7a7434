"""KaTrain's real engine class, game and bots against `deiri analysis`, with no window."""

import importlib
import shlex
import sys
import time
from types import SimpleNamespace
from unittest.mock import MagicMock

for name in ("kivy", "kivy.clock", "kivy.utils", "katrain.core.lang", "katrain.gui.theme"):
    sys.modules[name] = MagicMock()
sys.modules["kivy.utils"].platform = "linux"
sys.modules["katrain.core.lang"].i18n = SimpleNamespace(_=lambda text: text)
constants, engines, games, ai = (
    importlib.import_module(f"katrain.core.{name}")
    for name in ("constants", "engine", "game", "ai")
)
Move = importlib.import_module("pysgf").Move
ERRORS = []


class Host(MagicMock):
    def log(self, message, level=constants.OUTPUT_INFO):
        if level == constants.OUTPUT_ERROR:
            ERRORS.append(message)

    def config(self, name, default=None):
        return {"game/size": 9, "game/komi": 6.5, "game/rules": "japanese"}.get(name, default)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, ERRORS
        time.sleep(0.02)


def whole_game(game):
    nodes = game.root.nodes_in_tree
    wait_for(lambda: all(node.analysis_complete for node in nodes))
    for node in nodes:
        assert 0 <= node.winrate <= 1 and abs(node.score) < 100
        assert len(node.ownership) == 81 and len(node.policy) == 82
        assert node.candidate_moves and (node.is_root or node.points_lost is not None)
    print(f"analysed {len(nodes)} positions")


def ponder(game, engine):
    node = game.root
    before = node.root_visits
    node.analyze(engine, ponder=True, time_limit=False, report_every=0.05)
    wait_for(lambda: node.root_visits > 4 * before)
    engine.stop_pondering()
    wait_for(engine.is_idle)
    print(f"pondered to {node.root_visits} visits")


def illegal_move(game, engine):
    first, refusals = game.root.children[0], []
    engine.request_analysis(
        first,
        callback=lambda *_: None,
        error_callback=refusals.append,
        next_move=Move(first.move.coords, first.next_player),
    )
    wait_for(lambda: refusals)
    assert "Illegal move" in refusals[0]["error"]


def ranked_bot(game):
    game.set_current_node(game.root)
    for _ in range(10):
        move, node = ai.generate_ai_move(game, constants.AI_RANK, {"kyu_rank": 8})
        assert not move.is_pass
    print(f"the 8 kyu bot played {node.depth} moves")


def main():
    binary, record = sys.argv[1:]
    config = {
        "altcommand": f"exec {shlex.quote(binary)} analysis",
        "max_visits": 50,
        "fast_visits": 25,
        "max_time": 8.0,
        "wide_root_noise": 0.04,
        "_enable_ownership": True,
        "allow_recovery": False,
    }
    host = Host()
    engine = engines.KataGoEngine(host, config)
    try:
        game = games.Game(host, engine, games.KaTrainSGF.parse_file(record))
        whole_game(game)
        ponder(game, engine)
        illegal_move(game, engine)
        ranked_bot(game)
        assert not ERRORS, ERRORS
    finally:
        engine.shutdown(finish=None)


main()
