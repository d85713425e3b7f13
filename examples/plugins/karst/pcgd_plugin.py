"""Serves pcgd stages that are written in Python with NumPy.

Copy this file and plugin.binpb, the compiled protocol, beside a plugin. Compute with
integers only: NumPy's floats differ between processors and releases.
"""

from __future__ import annotations

import mmap
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import grpc
import numpy as np
from google.protobuf import descriptor_pb2, message_factory
from numpy.typing import ArrayLike, NDArray

MAX_HEIGHT = 1_000_000_000
MASK_ONE = 1 << 15
RATIO_ONE = 1_000_000

Kind = Literal["height", "mask", "label", "count", "direction"]
Unit = Literal["integer", "length", "ratio", "angle", "bool"]

_SAMPLES = {"height": "<i4", "mask": "<u2", "label": "<i4", "count": "<i4", "direction": "u1"}
_UNITS = {"integer": 1, "length": 1000, "ratio": RATIO_ONE, "angle": 1000, "bool": 1}
_MAX_MESSAGE_BYTES = 512 << 20
# Above the host's most workers, so that runs never leave a health check waiting for a thread.
_THREADS = 300

_files = descriptor_pb2.FileDescriptorSet.FromString(Path(__file__).with_name("plugin.binpb").read_bytes())
_pb: dict[str, Any] = {name.rpartition(".")[2]: c for name, c in message_factory.GetMessages(_files.file).items()}


@dataclass(frozen=True)
class Number:
    """A parameter, given as a recipe writes it. It arrives in millimetres, millionths or thousandths of a degree."""

    name: str
    unit: Unit
    doc: str
    low: float
    high: float
    default: float | None = None


@dataclass(frozen=True)
class Raster:
    """An input or an output. A switched-off stage passes its main input on."""

    name: str
    kind: Kind
    doc: str
    optional: bool = False
    main: bool = False


@dataclass(frozen=True)
class Call:
    """One run. Rasters are indexed [row, column], and optional ones may be absent."""

    params: dict[str, int]
    inputs: dict[str, NDArray[Any]]
    outputs: dict[str, NDArray[Any]]
    x: NDArray[np.int64]  # each column's position, in millimetres
    z: NDArray[np.int64]  # each row's
    spacing: int
    seed: int
    stage_id: int
    warnings: list[str] = field(default_factory=list)

    def random(self, x: ArrayLike, z: ArrayLike, event: int = 0, dimension: int = 0) -> NDArray[np.int64]:
        """Four random 32-bit words, along the first axis, for each lattice point: those that a Go stage gets."""
        counter = (_zigzag(x), _zigzag(z), self.stage_id, (event << 8 | dimension) & 0xFFFFFFFF)
        return philox(counter, (self.seed & 0xFFFFFFFF, self.seed >> 32))


@dataclass(frozen=True)
class Stage:
    """A stage type. run yields the thousandths done, every few milliseconds; it can be cancelled only there."""

    name: str
    version: int
    doc: str
    run: Callable[[Call], Iterator[int]]
    outputs: Sequence[Raster]
    inputs: Sequence[Raster] = ()
    params: Sequence[Number] = ()
    reach: int | None = None  # in samples: 0 is pointwise, and None global
    scratch: int = 0  # the bytes a sample that run allocates


class StageError(Exception):
    """Fails the build with a message for the recipe's author, and no traceback."""


def _zigzag(n: ArrayLike) -> NDArray[np.int64]:
    wrapped = np.asarray(n).astype(np.int32).astype(np.int64)
    return ((wrapped << 1) ^ (wrapped >> 31)) & 0xFFFFFFFF


def philox(counter: Sequence[ArrayLike], key: tuple[int, int]) -> NDArray[np.int64]:
    """Philox4x32-10, over four counter words that broadcast together."""
    a, b, c, d = (word.astype(np.uint64) for word in np.broadcast_arrays(*counter))
    low, shift = np.uint64(0xFFFFFFFF), np.uint64(32)
    for i in range(10):
        k0, k1 = np.uint64(key[0] + i * 0x9E3779B9) & low, np.uint64(key[1] + i * 0xBB67AE85) & low
        p, q = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = (q >> shift) ^ b ^ k0, q & low, (p >> shift) ^ d ^ k1, p & low
    return np.stack([a, b, c, d]).astype(np.int64)


def _number(p: Number) -> dict[str, Any]:
    def exact(written: float) -> int:
        return round(Fraction(str(+written)) * _UNITS[p.unit])

    kind = "TYPE_" + p.unit.upper()
    param = {"name": p.name, "doc": p.doc, "type": kind, "min": exact(p.low), "max": exact(p.high)}
    if p.default is None:
        return {**param, "required": True}
    return {**param, "default": {"number": {"type": kind, "value": exact(p.default)}}}


def _schema(s: Stage) -> dict[str, Any]:
    def port(r: Raster) -> dict[str, Any]:
        return {"name": r.name, "doc": r.doc, "kind": "KIND_" + r.kind.upper()}

    inputs = [{**port(r), "type": "TYPE_INPUT", "required": not r.optional, "main": r.main} for r in s.inputs]
    return {
        "name": s.name,
        "version": s.version,
        "doc": s.doc,
        "extent": {None: "EXTENT_UNSPECIFIED", 0: "EXTENT_POINTWISE"}.get(s.reach, "EXTENT_STENCIL"),
        "reach_samples": s.reach or 0,
        "scratch": s.scratch,
        "params": inputs + [_number(p) for p in s.params],
        "outputs": [{**port(r), "optional": r.optional} for r in s.outputs],
    }


class _Service:
    def __init__(self, name: str, version: str, stages: Sequence[Stage]) -> None:
        self.description = _pb["DescribeResponse"](name=name, version=version, schemas=[_schema(s) for s in stages])
        self.stages = {(s.name, s.version): s for s in stages}
        self.maps: dict[tuple[str, bool], mmap.mmap] = {}
        self.cancelled: set[int] = set()

    def describe(self, _request: Any, _context: Any) -> Any:
        return self.description

    def cancel(self, request: Any, _context: Any) -> Any:
        self.cancelled.add(request.run)
        return _pb["CancelResponse"]()

    def run(self, request: Any, _context: Any) -> Iterator[Any]:
        respond = _pb["RunResponse"]
        try:
            stage = self.stages[request.type, request.version]
            call, sent = self.call(stage, request), 0
            for permille in stage.run(call):
                if request.run in self.cancelled:
                    raise StageError("cancelled")
                if permille > sent:
                    sent = permille
                    yield respond(progress=permille)
            written = [{"name": o.name, "kind": o.field.kind, "grid": o.field.grid} for o in request.outputs]
            yield respond(done={"outputs": written, "warnings": call.warnings})
        except StageError as error:
            yield respond(failed=str(error))
        except Exception as error:  # noqa: BLE001 - the host has to be told of any
            wrote = isinstance(error, ValueError) and "read-only" in str(error)
            yield respond(failed=("it wrote to an input: " if wrote else "panic: ") + traceback.format_exc())
        finally:
            self.cancelled.discard(request.run)

    def call(self, stage: Stage, request: Any) -> Call:
        args = {a.name: a.value for a in request.args}
        inputs = {
            r.name: self.view(i.field, r.kind, writable=False)
            for r in stage.inputs
            for i in request.inputs
            if r.name in args and i.link == args[r.name].link
        }
        kinds = {r.name: r.kind for r in stage.outputs}
        window = request.window
        return Call(
            params={p.name: args[p.name].number.value for p in stage.params},
            inputs=inputs,
            outputs={o.name: self.view(o.field, kinds[o.name], writable=True) for o in request.outputs},
            x=window.x_mm + window.spacing_mm * np.arange(window.cols, dtype=np.int64),
            z=window.z_mm + window.spacing_mm * np.arange(window.rows, dtype=np.int64),
            spacing=window.spacing_mm,
            seed=request.seed,
            stage_id=request.id,
        )

    def view(self, raster: Any, kind: Kind, *, writable: bool) -> NDArray[Any]:
        key, grid = (raster.buffer.path, writable), raster.grid
        if key not in self.maps:
            with open(raster.buffer.path, "r+b" if writable else "rb") as file:
                self.maps[key] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_WRITE if writable else mmap.ACCESS_READ)
        samples = np.frombuffer(self.maps[key], np.dtype(_SAMPLES[kind]), grid.rows * grid.cols, raster.buffer.offset)
        return samples.reshape(grid.rows, grid.cols)


def serve(name: str, version: str, stages: Sequence[Stage]) -> None:
    """Serves a plugin until pcgd is done with it. Nothing may be printed to standard output before this."""
    if os.environ.get("PCGD_PLUGIN") != "stages":
        sys.exit(f"This is a plugin, for pcgd to start: pcgd build RECIPE --plugin {name}={sys.argv[0]}")
    if "PLUGIN_CLIENT_CERT" in os.environ:
        sys.exit("pcgd asks for mutual TLS, as it does on Windows, and pcgd_plugin.py does not serve that")
    service = _Service(name, version, stages)

    def handler(shape: Any, method: Any, request: str) -> Any:
        return shape(method, _pb[request].FromString, lambda response: response.SerializeToString())

    unary, stream = grpc.unary_unary_rpc_method_handler, grpc.unary_stream_rpc_method_handler
    methods = {
        "Describe": handler(unary, service.describe, "DescribeRequest"),
        "Run": handler(stream, service.run, "RunRequest"),
        "Cancel": handler(unary, service.cancel, "CancelRequest"),
    }
    serving = b"\x08\x01"  # a HealthCheckResponse, encoded
    server = grpc.server(
        ThreadPoolExecutor(_THREADS),
        handlers=[
            grpc.method_handlers_generic_handler("pcgd.plugin.v1.PluginService", methods),
            grpc.method_handlers_generic_handler("grpc.health.v1.Health", {"Check": unary(lambda *_: serving)}),
        ],
        options=[("grpc.max_receive_message_length", _MAX_MESSAGE_BYTES)],
    )
    socket = os.path.join(os.environ["PLUGIN_UNIX_SOCKET_DIR"], "plugin.sock")
    server.add_insecure_port("unix:" + socket)
    server.start()
    print(f"1|1|unix|{socket}|grpc", flush=True)
    sys.stdin.buffer.read()  # the host holds the other end, and never writes to it
    os._exit(0)
