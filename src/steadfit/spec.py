"""Names with options, such as ``js_l2@lambda0=0.05`` or ``cluster@distance=7@spread=0.1``."""

import re
from dataclasses import dataclass

Value = int | float | str
TUNED = "tuned"
"""As an option's value: take the best of the sweep."""

_FORM = re.compile(r"[A-Za-z]\w*(@[a-z]\w*=[\w.+-]+)*", re.ASCII)


def _value(text: str) -> Value:
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number


@dataclass(frozen=True)
class Spec:
    """A method, model or contamination. Equal options give equal text, however they were typed."""

    name: str
    pairs: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Spec":
        if not _FORM.fullmatch(text):
            raise ValueError(f"{text!r} is not of the form name or name@option=value")
        name, *settings = text.split("@")
        options = dict(setting.split("=") for setting in settings)
        return cls(name, tuple((key, _value(options[key])) for key in sorted(options)))

    @property
    def options(self) -> dict[str, Value]:
        return dict(self.pairs)

    def without(self, option: str) -> "Spec":
        return Spec(self.name, tuple(pair for pair in self.pairs if pair[0] != option))

    def __str__(self) -> str:
        return "".join([self.name, *(f"@{key}={value}" for key, value in self.pairs)])
