"""From a config to jobs: which files there are, and what each one is made from."""

import argparse
import hashlib
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from steadfit.data.scenario import Scenario
from steadfit.files import write_json
from steadfit.methods import Method
from steadfit.methods.registry import registry
from steadfit.spec import Spec
from steadfit.study.config import Config, ConfigError, check
from steadfit.study.estimate import TUNED
from steadfit.study.fingerprint import fingerprint
from steadfit.study.metrics import METRICS
from steadfit.study.panels import SUMMARY_TABLES, Panel, panels_of, sweeps

MAIN = "main"
SYMBOLS = {"lambda0": "λ₀"}


def _label(spec: Spec) -> str:
    options = (f"{SYMBOLS.get(key, key)} = {value}" for key, value in spec.pairs)
    return ", ".join([registry()[spec.name][0].label, *options])


class Plan:
    """What the rules ask. Methods and scenarios are named by their text, as in wildcards."""

    def __init__(self, config: Config, root: Path) -> None:
        check(config, root / "workflow" / "schemas" / "config.schema.yaml")
        self.config, self.root, self.out = config, root, f"results/{config['name']}"
        self.panels = panels_of(config)
        self.blocks = self._blocks(self.panels)
        self.environments = sorted({MAIN, *(self.method(m).environment for m in self.blocks)})
        for name in self.environments:
            if not self._environment_file(name).is_file():
                raise ConfigError(
                    [f"methods: one of them needs envs/{name}.yaml, which is missing"]
                )

    def _blocks(self, panels: list[Panel]) -> dict[str, dict[str, list[str]]]:
        """For each method and block, its sample files.

        A scenario belongs to the first panel that asks for it, and replicates are cut at fixed
        multiples, so later panels and more replicates leave finished blocks as they are.
        """
        homes: dict[tuple[Spec, Scenario], str] = {}
        counts: dict[tuple[Spec, Scenario], int] = defaultdict(int)
        for panel in panels:
            for method in [*panel.methods, *panel.unshown]:
                for pair in [(method, scenario) for scenario in panel.scenarios]:
                    homes.setdefault(pair, panel.name)
                    counts[pair] = max(counts[pair], panel.replicates)
        size, by_panel = self.config["block_replicates"], self.config["block_span"] == "panel"
        blocks: dict[str, dict[str, list[str]]] = {}
        for (method, scenario), count in counts.items():
            for first in range(0, count, size):
                block = f"{homes[method, scenario] if by_panel else 'all'}-{first}"
                file = f"{self.out}/samples/{scenario}/{first}-{min(first + size, count) - 1}.npz"
                blocks.setdefault(str(method), {}).setdefault(block, []).append(file)
        return blocks

    def method(self, text: str) -> Method:
        return registry()[Spec.parse(text).name][0]

    def module(self, text: str) -> str:
        return registry()[Spec.parse(text).name][1]

    def settings(self, text: str) -> str:
        method = self.method(text)
        return str(Spec(method.name, tuple((key, self.config[key]) for key in method.settings)))

    def _environment_file(self, name: str) -> Path:
        return self.root / "envs" / f"{name}.yaml"

    def conda(self, name: str = MAIN) -> str | None:
        """What Snakemake deploys. It runs in the main environment, which needs no second copy."""
        return None if name == MAIN else str(self._environment_file(name))

    def code(self, *modules: str, environment: str = MAIN) -> str:
        """Changes when the modules, what they import, or the environment's versions do."""
        versions = hashlib.sha256(self._environment_file(environment).read_bytes())
        return f"{fingerprint(*modules)}-{versions.hexdigest()[:8]}"

    def simulation_code(self, scenario: str) -> str:
        return self.code("steadfit.study.simulate", *Scenario.parse(scenario).modules)

    def method_code(self, text: str) -> str:
        environment = self.method(text).environment
        return self.code("steadfit.study.estimate", self.module(text), environment=environment)

    def samples(self, *methods: str) -> list[str]:
        blocks = (block for m in methods or self.blocks for block in self.blocks[m].values())
        return sorted({file for block in blocks for file in block})

    def fits(self, *methods: str) -> list[str]:
        pairs = ((m, block) for m in methods or self.blocks for block in self.blocks[m])
        return [f"{self.out}/fits/{method}/{block}.npz" for method, block in pairs]

    def sweep(self, name: str) -> list[str]:
        return [str(variant) for variant in sweeps(self.config)[name]]

    def tuned(self, *methods: str) -> list[str]:
        """The outcomes of sweeps: those that the methods wait for, or else all."""
        names = [s.name for s in map(Spec.parse, methods) if TUNED in s.options.values()]
        return [f"{self.out}/tuned/{n}.json" for n in (names if methods else sweeps(self.config))]

    def tuning_norm(self, name: str) -> str:
        return (self.method(name).norms or ["frobenius"])[0]

    def tables(self) -> list[str]:
        return [*(name for panel in self.panels for name in panel.tables), *SUMMARY_TABLES]

    def figures(self) -> dict[str, dict[str, Any]]:
        figures: dict[str, dict[str, Any]] = {
            "figure2": {"script": "population"},
            "comparison": {"script": "comparison"},
            "wines": {"script": "wines"},
        }
        if sweeps(self.config):
            figures["figureS1"] = {"script": "tuning"}
        return figures | {k: v for panel in self.panels for k, v in panel.figures().items()}

    def design(self) -> dict[str, Any]:
        """All that tables, figures and the paper need to know about the study."""
        methods = {
            text: {
                "name": self.method(text).name,
                "options": Spec.parse(text).options,
                "label": _label(Spec.parse(text)),
                "bare_label": self.method(text).label,
                "colour": self.method(text).colour,
                "family": self.method(text).family,
                "norms": self.method(text).norms,
                "environment": self.method(text).environment,
            }
            for text in self.blocks
        }
        return {
            **{key: self.config[key] for key in ("name", "draft", "seed", "replicates", "solver")},
            "use_tuned": self.config["tuning"]["use_tuned"],
            "methods": methods,
            "norms": {name: label for name, (*_, label) in METRICS.items()},
            "environments": self.environments,
            "sweeps": {
                name: {
                    "variants": self.sweep(name),
                    "published": sweep["published"],
                    "label": self.method(name).label,
                }
                for sweep in self.config["tuning"]["sweeps"]
                for name in sweep["methods"]
            },
            "figures": self.figures(),
            "panels": {panel.name: panel.describe() for panel in self.panels},
        }

    def design_digest(self) -> str:
        return hashlib.sha256(json.dumps(self.design()).encode()).hexdigest()[:16]

    def illustrated(self) -> list[str]:
        """The sample files whose first replicate the figures of ellipses show."""
        scenarios = (s for p in self.panels for name in p.ellipses for s in p.illustrated(name))
        shown = {f"{self.out}/samples/{scenario}/0" for scenario in scenarios}
        return [file for file in self.samples() if file.rpartition("-")[0] in shown]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Describe a study for those who present it.")
    parser.add_argument("config", type=json.loads)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    write_json(args.out, Plan(args.config, Path.cwd()).design())
