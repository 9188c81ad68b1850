import ast
import re
from collections import defaultdict
from string import Formatter

import pytest

from i18n.update import AREAS, linguist_file, sources, translations


def calls_of_tr(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr":
            yield node


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("area", AREAS)
def test_every_string_is_translated(area):
    """Reads the code itself, so that a string which lupdate overlooks fails too."""
    calls = [(path, call) for path in sources(area) for call in calls_of_tr(path)]
    assert [f"{p}:{call.lineno}" for p, call in calls if not isinstance(call.args[0], ast.Constant)] == []
    used = {call.args[0].value for _, call in calls}
    translated = translations(linguist_file(area))
    assert sorted(source for source in used if not translated.get(source)) == []
    assert sorted(translated.keys() - used) == [], f"run python i18n/update.py {area}"


@pytest.mark.parametrize("area", AREAS)
def test_translations_are_chinese_with_the_same_placeholders(area):
    translated = {source: text for source, text in translations(linguist_file(area)).items() if text}
    assert [source for source, text in translated.items() if placeholders(source) != placeholders(text)] == []
    sentences = {s: text for s, text in translated.items() if len(re.findall(r"(?<!\S)[a-z]+\b", s)) > 1}
    assert [source for source, text in sentences.items() if not re.search("[一-鿿]", text)] == []


def test_a_string_has_one_translation():
    found = defaultdict(set)
    for area in AREAS:
        for source, text in translations(linguist_file(area)).items():
            found[source] |= {text} - {""}
    assert {source: texts for source, texts in found.items() if len(texts) > 1} == {}
