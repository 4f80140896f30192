"""What a game looks like along a route."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from rollcage.envs.routes import Route
from rollcage.evaluation.video import USUAL_RATE, from_observation, from_render, image_observation
from rollcage.playtesting.driver import Blocked, Failure, GameFailed
from rollcage.playtesting.following import follow
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.tester import Tester

Picture = np.ndarray | str | None


def pictures_along(tester: Tester, route: Route, is_paced: bool) -> Iterator[Picture]:
    """From the reset until the route ends or the game fails. Each is a call of its own, so that a crash costs none."""
    interval = 1 / (tester.game.spec.frame_rate or USUAL_RATE)
    for tick in range(route.steps + 1):
        began = time.monotonic()
        pictures = tester.ask(
            partial(_next_picture, route.seed, route.actions[tick - 1] if tick else None), avoids=False
        )
        if isinstance(pictures, Failure) or not pictures:
            return
        yield pictures[0]
        if is_paced:
            time.sleep(max(0.0, interval - (time.monotonic() - began)))


def last_picture(route: Route, kit: Kit) -> Picture:
    with contextlib.suppress(GameFailed):
        if follow(route, kit).steps == route.steps:
            return _picture(kit)
    return None


def _next_picture(seed: int, row: np.ndarray | None, kit: Kit) -> list[Picture]:
    with contextlib.suppress(Blocked, GameFailed):
        if row is None:
            kit.driver.begin(seed)
        else:
            kit.driver.follow(row)
        return [_picture(kit)]
    return []


def _picture(kit: Kit) -> Picture:
    frame: Any = kit.driver.render()
    if isinstance(frame, str):
        return frame
    if frame is not None and (array := np.asarray(frame)).ndim in (2, 3) and array.dtype.kind in "biuf":
        return np.array(from_render(array))
    if not (image := image_observation(kit.driver.spec)):
        return None
    role, item = image
    return np.array(from_observation(item, item.channels_last(np, kit.driver.buffers[role].obs[item.name][:1])[0]))
