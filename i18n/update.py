"""Collects the `tr("…")` strings of each area into its own Qt Linguist file.

    python i18n/update.py [AREA]

Translate the new entries in Qt Linguist or any editor. Iris reads the .ts files as they are.
"""

import argparse
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from iris_core.retelling import templates

ROOT = Path(__file__).resolve().parent.parent
# A source file belongs to the first area that claims it.
AREAS = {
    "insight": ("iris_core/insight/", "iris_desktop/pages/capabilities/", "iris_desktop/pages/ledger/"),
    "providers": ("iris_core/providers/", "iris_core/config/providers.py", "iris_desktop/pages/providers/"),
    "profiles": ("iris_core/profiles/", "iris_core/config/profiles.py", "iris_desktop/pages/profiles/"),
    "core": ("iris_core/", "iris_desktop/cli/", "iris_desktop/checkup.py"),
    "window": ("iris_desktop/",),
}


def area_of(path: Path) -> str:
    name = path.relative_to(ROOT).as_posix()
    return next(area for area, prefixes in AREAS.items() if name.startswith(prefixes))


def sources(area: str) -> list[Path]:
    return [path for path in sorted(ROOT.glob("iris_*/**/*.py")) if area_of(path) == area]


def retold_in(area: str) -> tuple[str, ...]:
    """Text for the model has no `tr` around it."""
    return templates() if area == "core" else ()


def linguist_file(area: str) -> Path:
    return ROOT / "i18n" / f"{area}_zh_CN.ts"


def translations(path: Path) -> dict[str, str]:
    messages = ElementTree.parse(path).iter("message") if path.exists() else ()
    return {message.findtext("source", ""): message.findtext("translation", "") for message in messages}


def _extract(area: str) -> list[str]:
    lupdate = Path(sysconfig.get_path("scripts"), "pyside6-lupdate")
    with tempfile.TemporaryDirectory() as folder:
        found = Path(folder, "found.ts")
        subprocess.run([lupdate, "-silent", "-extensions", "py", *sources(area), "-ts", found], check=True)
        return sorted({*translations(found), *retold_in(area)})


def update(area: str) -> None:
    """Iris looks a string up by its text alone, so each stands once, and areas share what they translated."""
    files = [*map(linguist_file, AREAS), linguist_file(area)]
    known = {source: text for path in files for source, text in translations(path).items() if text}
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = area
    found = _extract(area)
    for source in found:
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if source in known else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(source)
    ElementTree.indent(root)
    body = ElementTree.tostring(root, "unicode")
    linguist_file(area).write_bytes(
        f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{body}\n'.encode()
    )
    print(f"{area}: {len(found)} strings, {len(set(found) - known.keys())} to translate")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("area", nargs="?", choices=AREAS)
    chosen = parser.parse_args().area
    for each in [chosen] if chosen else AREAS:
        update(each)
