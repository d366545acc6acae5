"""Lets Python import modules that are held as text.

They go into a package with a private name, so that they never clash with a student's modules.
This text is put in the middle of other programs, where `from __future__` is not allowed.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class BundledModules:
    """A finder and loader, as importlib describes them. A name without a text is a package."""

    def __init__(self, sources: "dict[str, str]") -> None:
        self.sources = sources

    def find_spec(self, name: str, *_: Any) -> "ModuleSpec | None":
        if name.split(".")[0] != "_overflow_grid":
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=name not in self.sources)

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        source = self.sources.get(module.__name__, "")
        exec(compile(source, f"<{module.__name__}>", "exec"), vars(module))  # noqa: S102


def install_modules(sources: "dict[str, str]") -> None:
    finder: Any = BundledModules({f"_overflow_grid.{name}": text for name, text in sources.items()})
    sys.meta_path.insert(0, finder)
