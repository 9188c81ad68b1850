"""Small tools for text.

An example provider: each plain annotated function is a tool, and its docstring the description.
"""


def text_word_count(text: str) -> dict[str, int]:
    """Count the words, characters and lines of a text."""
    return {"words": len(text.split()), "characters": len(text), "lines": len(text.splitlines())}
