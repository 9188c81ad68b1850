"""From the bytes of a settings file to checked settings, with errors that give the line and the key."""

import difflib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from iris_core.base.errors import ConfigError, IrisError
from iris_core.base.text import tr
from iris_core.config.settings import VERSION, Config
from iris_core.config.yaml_editor import UneditableError
from iris_core.config.yaml_reader import MAX_DEPTH, MAX_VALUES, YamlText

MAX_BYTES = 2 << 20


def read_yaml(content: bytes, path: Path) -> YamlText:
    if len(content) > MAX_BYTES:
        raise ConfigError(tr("{path} is larger than {limit} MB.").format(path=path, limit=MAX_BYTES >> 20))
    with yaml_errors(path, content):
        return YamlText(decoded(content))


@contextmanager
def yaml_errors(path: Path, content: bytes = b"", kind: type[IrisError] = ConfigError) -> Iterator[None]:
    """Words what goes wrong while a file's `content` is parsed or rewritten."""
    try:
        yield
    except UneditableError:
        message = tr("Iris cannot make this change to {path} safely. Edit it by hand.")
        raise kind(message.format(path=path)) from None
    except MaxDepthExceededError, RecursionError:
        message = tr("{path} nests deeper than {depth} levels or holds over {values} values.")
        raise kind(message.format(path=path, depth=MAX_DEPTH, values=MAX_VALUES)) from None
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line
        raise kind(_at_line(path, line + 1, _look_alike(content, line) or _yaml_problem(error))) from None
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        message = tr("{path} is not YAML in UTF-8: {problem}")
        raise kind(message.format(path=path, problem=str(error).partition("\n")[0])) from None


def decoded(content: bytes, errors: str = "strict") -> str:
    return re.sub("\r(?!\n)", "\n", content.decode(json.detect_encoding(content), errors))


def _yaml_problem(error: MarkedYAMLError) -> str:
    """Without the library's quotations from the text, any of which may be part of a secret."""
    problem = str(error.problem or error.context)
    if re.search(r"(alias|handle|character|found) ['\"](?!<[a-z ]+>)", problem):
        return tr("a value that starts with * or holds another special character needs single quotes")
    return problem


def check[Schema: BaseModel](source: YamlText, path: Path, schema: type[Schema]) -> Schema:
    document = source.value
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        message = tr("{path} has format version {version}, which needs a newer Iris.")
        raise ConfigError(message.format(path=path, version=version))
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        # In `{KEY:secret}` and `{KEY: a,secret}`, YAML takes the secret for a key without a value.
        is_cut = first["input"] is None and first["loc"][-2:-1] in (("env",), ("headers",), ("config",))
        key = ".".join(map(str, first["loc"][: -1 if is_cut else None])) or "iris"
        problem = tr("{key}: {problem}").format(key=key, problem=explain(first))
        raise ConfigError(_at_line(path, _line_of(source.root, first["loc"]), problem)) from None


def _look_alike(content: bytes, last: int) -> str | None:
    """YAML's own errors are cryptic when the cause is a character that only looks right."""
    lines = content.decode(errors="replace").split("\n")
    nearby = "\n".join(line.partition("#")[0] for line in lines[max(last - 1, 0) : last + 1])
    if re.search(r"(?m)^```", nearby):
        return tr("remove the ``` lines around the settings")
    if re.search(r"(?m)^ *\t", nearby):
        return tr("indent with spaces, not tabs")
    if re.search(r"(?m)^[ \w-]*:?[\xa0\u3000：]", nearby):
        return tr("this line or the one above has a full-width colon or an unusual space; retype it")
    return None


def _at_line(path: Path, line: int, problem: str) -> str:
    return tr("{path}, line {line}: {problem}").format(path=path, line=line, problem=problem)


def _line_of(node: Node | None, location: Sequence[str | int]) -> int:
    line = 0
    for part in location:
        if isinstance(node, MappingNode) and (found := [e for e in node.value if e[0].value == part]):
            line, node = found[0][0].start_mark.line, found[0][1]
        elif isinstance(node, SequenceNode) and isinstance(part, int):
            line, node = node.value[part].start_mark.line, node.value[part]
        else:
            break
    return line + 1


def explain(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "extra_forbidden":
            close = difflib.get_close_matches(str(error["loc"][-1]), sorted(_keys(Config)), 1)
            if close and close[0] != error["loc"][-1]:
                return tr("unknown key; did you mean {key}?").format(key=close[0])
            return tr("this key does not belong here")
        case "missing":
            return tr("this key is required")
        case "literal_error":
            return tr("expected {choices}").format(choices=context["expected"])
        case "bool_type" | "bool_parsing":
            return tr("expected true or false")
        case "int_type" | "int_parsing" | "int_from_float":
            return tr("expected a whole number")
        case "float_type" | "float_parsing" | "finite_number":
            return tr("expected a number")
        case "string_type":
            return tr("expected text; put it in quotes")
        case "tuple_type" | "list_type":
            return tr("expected a list, such as [a, b]")
        case "dict_type" | "model_type":
            return tr("expected keys and values")
        case "greater_than_equal":
            return tr("expected at least {limit}").format(limit=context["ge"])
        case "less_than_equal":
            return tr("expected at most {limit}").format(limit=context["le"])
        case "value_error":
            reason = context["error"].args[0]
            return reason if isinstance(reason, str) else str(reason)
    return error["msg"]


def _keys(annotation: Any) -> set[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        return {key for name, f in fields.items() for key in (f.alias or name, *_keys(f.annotation))}
    return {key for argument in get_args(annotation) for key in _keys(argument)}
