"""Builds an 8-bit ONNX encoder from a model's safetensors weights, without torch.

Most embedding models publish only weights. The graph reads one text at a time, so a text's vector
never depends on what it was batched with.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

from iris_core.base.errors import InputError
from iris_core.base.text import tr
from iris_core.search.models import MAX_TOKENS

_RUNTIME = "com.microsoft"


class _Graph:
    """Collects nodes; each method returns the name of the value that it computes."""

    def __init__(self, weights: Any) -> None:
        self._weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(name), dtype=np.float32)

    def op(self, kind: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: ArrayLike) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def token_vectors(self, name: str) -> str:
        table, scales = _quantize(self.tensor(name), 127)
        rows = self.op("Cast", self.op("Gather", table, "input_ids"), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scales, "input_ids"))

    def per_position(self, table: NDArray[Any], axes: tuple[int, ...] = (0,)) -> str:
        """The part of a precomputed table that covers the text's length."""
        lengths = self.op("Concat", *[self.op("Shape", "input_ids", start=1)] * len(axes), axis=0)
        return self.op("Slice", table.astype(np.float32), np.zeros(len(axes), np.int64), lengths, axes)

    def project(self, x: str, matrix: NDArray[np.float32]) -> str:
        # Weights keep 7 bits, as 8 overflow AVX2's multiply-add. Each token is scaled by its own
        # peak first: recent encoders give a few tokens values so large that the rest would round to 0.
        values, scales = _quantize(matrix, 63)
        peak = self.op("Max", self.op("ReduceMax", self.op("Abs", x), axes=[-1]), np.float32(1e-9))
        scaled = self.op("Div", x, peak)
        product = self.op("DynamicQuantizeMatMul", scaled, values.T, scales.ravel(), domain=_RUNTIME)
        return self.op("Mul", product, peak)

    def dense(self, x: str, name: str) -> str:
        return self.op("Add", self.project(x, self.tensor(f"{name}.weight")), self.tensor(f"{name}.bias"))

    def attend(self, query: str, key: str, value: str, heads: int, bias: str = "") -> str:
        return self.op(
            "MultiHeadAttention", query, key, value, "", "", bias, num_heads=heads, domain=_RUNTIME
        )


def _quantize(values: NDArray[np.float32], top: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.maximum(values.max(-1, keepdims=True), -values.min(-1, keepdims=True)), 1e-9) / top
    scaled = values / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales


def _bert(graph: _Graph, config: dict[str, Any]) -> str:
    def norm(x: str, residual: str, name: str) -> str:
        weight, bias = graph.tensor(f"{name}.LayerNorm.weight"), graph.tensor(f"{name}.LayerNorm.bias")
        total = graph.op("Add", x, residual)
        return graph.op("LayerNormalization", total, weight, bias, epsilon=config["layer_norm_eps"])

    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    positions = graph.tensor("embeddings.position_embeddings.weight")[first : first + MAX_TOKENS]
    positions = positions + graph.tensor("embeddings.token_type_embeddings.weight")[0]
    words = graph.token_vectors("embeddings.word_embeddings.weight")
    x = norm(words, graph.per_position(positions), "embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        q, k, v = (graph.dense(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        attended = graph.attend(q, k, v, config["num_attention_heads"])
        x = norm(graph.dense(attended, f"{layer}.attention.output.dense"), x, f"{layer}.attention.output")
        inner = _activate(graph, graph.dense(x, f"{layer}.intermediate.dense"), config["hidden_act"])
        x = norm(graph.dense(inner, f"{layer}.output.dense"), x, f"{layer}.output")
    return x


def _modern_bert(graph: _Graph, config: dict[str, Any]) -> str:
    heads = config["num_attention_heads"]
    width = config["hidden_size"] // heads
    places = np.arange(MAX_TOKENS)

    def norm(x: str, name: str) -> str:
        return graph.op("LayerNormalization", x, graph.tensor(f"{name}.weight"), epsilon=config["norm_eps"])

    def rotate(x: str, theta: float) -> str:
        angles = np.outer(places, theta ** (-np.arange(0, width, 2) / width))
        cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        return graph.op("RotaryEmbedding", x, np.zeros(1, np.int64), cos, sin, domain=_RUNTIME)

    near = np.abs(places[:, None] - places) <= config["local_attention"] // 2
    window = graph.per_position(np.where(near, 0, -1e9)[None, None], axes=(2, 3))
    x = norm(graph.token_vectors("embeddings.tok_embeddings.weight"), "embeddings.norm")
    for number in range(config["num_hidden_layers"]):
        layer = f"layers.{number}"
        local = number % config["global_attn_every_n_layers"] != 0
        theta = config["local_rope_theta" if local else "global_rope_theta"]
        y = norm(x, f"{layer}.attn_norm") if number else x
        q, k, v = (graph.project(y, part) for part in np.split(graph.tensor(f"{layer}.attn.Wqkv.weight"), 3))
        attended = graph.attend(rotate(q, theta), rotate(k, theta), v, heads, window if local else "")
        x = graph.op("Add", x, graph.project(attended, graph.tensor(f"{layer}.attn.Wo.weight")))
        y = norm(x, f"{layer}.mlp_norm")
        inner, gate = (graph.project(y, part) for part in np.split(graph.tensor(f"{layer}.mlp.Wi.weight"), 2))
        inner = graph.op("Mul", _activate(graph, inner, config["hidden_activation"]), gate)
        x = graph.op("Add", x, graph.project(inner, graph.tensor(f"{layer}.mlp.Wo.weight")))
    return norm(x, "final_norm")


def _activate(graph: _Graph, x: str, name: str) -> str:
    if name == "silu":
        return graph.op("Mul", x, graph.op("Sigmoid", x))
    return graph.op({"gelu": "Gelu", "gelu_new": "FastGelu"}[name], x, domain=_RUNTIME)


_ARCHITECTURES: dict[str, Callable[[_Graph, dict[str, Any]], str]] = {
    "bert": _bert,
    "xlm-roberta": _bert,
    "modernbert": _modern_bert,
}


def convert(folder: Path) -> bytes:
    """The serialized graph, from `input_ids` of one text to the state of each of its tokens."""
    config = json.loads((folder / "config.json").read_bytes())
    if (architecture := config.get("model_type")) not in _ARCHITECTURES:
        message = tr("The model is of type {type} and has no ONNX file. Iris converts only: {known}.")
        raise InputError(message.format(type=architecture, known=", ".join(_ARCHITECTURES)))
    with safe_open(folder / "model.safetensors", "numpy") as weights:
        graph = _Graph(weights)
        states = _ARCHITECTURES[architecture](graph, config)
    body = helper.make_graph(
        graph.nodes,
        "encoder",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "tokens", config["hidden_size"]])],
        graph.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return bytes(helper.make_model(body, opset_imports=opsets, ir_version=9).SerializeToString())
