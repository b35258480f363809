"""Least squares by Levenberg–Marquardt, from many starts at once. Each start is a row of numbers."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from geokit.engine.model.measuring import Array

NUDGE = 1e-6  # the step of the finite differences


def descend(residuals: Callable[[Array], Array], rows: Array, free: Array, rounds: int) -> tuple[Array, Array]:
    """Improve the `free` columns of every row. Returns the rows, and the sum of each one's squared residuals."""
    width = rows.shape[1]
    axes = np.eye(width)[free]
    nudges = np.vstack([np.zeros(width), NUDGE * axes])

    def linearise(rows: Array) -> tuple[Array, Array]:
        nudged = (rows[:, None] + nudges).reshape(-1, width)
        found = residuals(nudged).reshape(len(rows), len(nudges), -1)
        jacobian = (found[:, 1:] - found[:, :1]) / NUDGE
        return found[:, 0].copy(), np.clip(jacobian, -1e3, 1e3)

    rows = rows.copy()
    damping = np.full(len(rows), 0.3)
    residual, jacobian = linearise(rows)
    active = np.arange(len(rows))
    for _ in range(rounds):
        normal = jacobian[active] @ jacobian[active].transpose(0, 2, 1)
        normal += damping[active, None, None] * np.eye(len(axes))
        gradient = jacobian[active] @ residual[active, :, None]
        moved = rows[active] - np.linalg.solve(normal, gradient)[..., 0] @ axes
        new_residual, new_jacobian = linearise(moved)

        cost = (residual[active] ** 2).sum(1)
        gain = cost - (new_residual**2).sum(1)
        better = gain > 0
        rows[active[better]] = moved[better]
        residual[active[better]] = new_residual[better]
        jacobian[active[better]] = new_jacobian[better]
        damping[active] = np.maximum(damping[active] * np.where(better, 0.3, 5), 1e-6)

        stalled = (better & (gain < 0.01 * cost)) | (damping[active] >= 1e3)
        active = active[~stalled & (cost > 1e-9)]
        if not len(active):
            break
    return rows, (residual**2).sum(1)
