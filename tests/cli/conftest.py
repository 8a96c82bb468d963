import json

import numpy as np
import pandas as pd
import pytest

from steadfit.cli.main import main


@pytest.fixture
def table():
    X = np.random.default_rng(5).normal(1500, 100, (80, 3)).round(2)
    X[:8] += [900, -3000, 800]
    return pd.DataFrame(X, columns=["a", "b", "größe"])


class Command:
    def __init__(self, capsys):
        self.capsys = capsys

    def text(self, *words):
        code, shown = main([str(word) for word in words]), self.capsys.readouterr()
        assert code == 0, shown.err
        return shown.out + shown.err

    def json(self, *words):
        code, shown = main([*map(str, words), "--json"]), self.capsys.readouterr()
        assert code == 0, shown.err
        return json.loads(shown.out)

    def error(self, *words):
        code, shown = main([str(word) for word in words]), self.capsys.readouterr()
        assert (code, shown.out, shown.err.count("\n")) == (1, "", 1)
        return shown.err


@pytest.fixture
def steadfit(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)
