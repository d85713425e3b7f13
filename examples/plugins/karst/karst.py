"""An outside plugin whose one stage pits the ground with sinkholes."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from pcgd_plugin import MASK_ONE, MAX_HEIGHT, RATIO_ONE, Call, Number, Raster, Stage, serve

BITS = 12
ONE = 1 << BITS
GENERATIONS = 3  # each has holes half as wide as the last, and four times as many
BAND_SAMPLES = 1 << 15  # a few milliseconds of work


def hollows(call: Call, z: NDArray[np.int64], generation: int) -> NDArray[np.int64]:
    """How far one generation's holes lower some rows, where ONE is the depth of its widest."""
    # Each cell of a lattice may hold one hole, which reaches no farther than the cells around it.
    cell = max(call.params["width"] >> generation, 1)
    x_cells, x_index = np.unique(call.x // cell, return_inverse=True)
    z_cells, z_index = np.unique(z // cell, return_inverse=True)
    x_within, z_within = call.x % cell * ONE // cell, z % cell * ONE // cell
    each_sample = np.ix_(z_index, x_index)
    deepest = np.zeros((len(z), len(call.x)), np.int64)
    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            words = call.random(x_cells[None, :] + across, z_cells[:, None] + down, generation)
            present = words[0] % RATIO_ONE < call.params["density"]
            radius = (ONE * 3 // 10 + words[1] % (ONE * 4 // 10))[each_sample]
            dx = x_within[None, :] - across * ONE - (words[2] % ONE)[each_sample]
            dz = z_within[:, None] - down * ONE - ((words[2] >> BITS) % ONE)[each_sample]
            # A stretch and a shear make an ellipse that lies in any direction.
            stretch, shear = ((((words[3] >> at) % ONE - ONE // 2) * 2 // 5)[each_sample] for at in (0, BITS))
            u, v = dx + (stretch * dx + shear * dz) // ONE, dz + (shear * dx - stretch * dz) // ONE
            inside = np.maximum(ONE - (u * u + v * v) * ONE // (radius * radius), 0)
            bowl = inside * inside // ONE * radius // (ONE * 7 // 10)
            deepest = np.maximum(deepest, bowl * present[each_sample])
    return deepest


def sinkholes(call: Call) -> Iterator[int]:
    rows, depth = len(call.z), call.params["depth"]
    band_rows = max(BAND_SAMPLES // len(call.x), 1)
    for first in range(0, rows, band_rows):
        band = slice(first, first + band_rows)
        sunk = np.zeros((len(call.z[band]), len(call.x)), np.int64)
        for generation in range(GENERATIONS):
            # Smaller holes are shallower still, so that the large ones read first.
            sunk += hollows(call, call.z[band], generation) * depth // (ONE * 3**generation)
            yield first * 1000 // rows
        if "depth_mask" in call.inputs:
            sunk = sunk * call.inputs["depth_mask"][band] // MASK_ONE
        call.outputs["height"][band] = np.maximum(call.inputs["height"][band] - sunk, -MAX_HEIGHT)
        if "hollow" in call.outputs:
            call.outputs["hollow"][band] = np.minimum(sunk * MASK_ONE // max(depth, 1), MASK_ONE)


SINKHOLES = Stage(
    name="sinkholes",
    version=1,
    doc="Pits the ground with overlapping oval sinkholes of three sizes, as on limestone. They are closed basins.",
    run=sinkholes,
    reach=0,
    inputs=[
        Raster("height", "height", "The ground.", main=True),
        Raster("depth_mask", "mask", "Where the rock dissolves; scales the depth.", optional=True),
    ],
    params=[
        Number("width", "length", "Width of a typical large sinkhole.", low=1, high=10_000, default=110),
        Number("depth", "length", "Depth of the largest.", low=0, high=1000, default=24),
        Number("density", "ratio", "The share of possible places that have one.", low=0, high=1, default=0.55),
    ],
    outputs=[
        Raster("height", "height", "The pitted ground."),
        Raster("hollow", "mask", "How far it sank, as a share of depth: where soil gathers.", optional=True),
    ],
)

if __name__ == "__main__":
    serve("karst", "0.1", [SINKHOLES])
