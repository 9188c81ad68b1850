import ast
import re
from collections import defaultdict
from string import Formatter

import pytest

from i18n.update import AREAS, linguist_file, retold_in, sources, translations
from iris_core.retelling import retold
from iris_core.text import pack, unpack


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
    used = {call.args[0].value for _, call in calls} | set(retold_in(area))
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


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Keep a task list", "维护任务清单"),
        ("it did not start within 0.5 s (last {words})", "未能在 0.5 秒内启动 (last {words})"),
        ("the Python interpreter a (b) cannot be started (ENOENT)", "无法启动 Python 解释器 a (b)（ENOENT）"),
        ("Keep a task list in Jira", "Keep a task list in Jira"),
        pytest.param(*["Keep a task list: " + "x" * 2_000] * 2, id="too long to be Iris's"),
        ("ImportError: {name}", "ImportError: {name}"),
    ],
)
def test_words_for_the_model_are_retold_only_if_they_are_iris_s_own(english, chinese, monkeypatch):
    assert retold(english) == english
    monkeypatch.setattr("iris_core.text._language", "zh_CN")
    assert retold(english) == unpack(pack(retold(english))) == chinese
