"""Real frames above the ones that the model predicts. In NumPy, so that nothing more is compiled."""

from collections.abc import Iterator

import numpy as np

from rollcage.algos.dreamer.pixels import Canvas
from rollcage.algos.dreamer.rows import DreamerBatch
from rollcage.algos.dreamer.world_model import WorldModel
from rollcage.data.chunks import as_rows
from rollcage.spaces.spec import Arrays

SEQUENCES = 3
_STEPS = 16
_SHOWN_STEPS = 4
_SHOWN = (60, 180, 90)
_PREDICTED = (230, 120, 40)
_GAP = 2
_BAR = 3


def predictions(
    world: WorldModel, params: Arrays, batch: DreamerBatch, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """A picture for each image. The model is shown a few frames, and each episode's first; then it has only actions."""
    shown = batch.first[:_STEPS].copy()
    shown[:_SHOWN_STEPS] = True
    drawn = [world.decoder.draw(np, params, features) for features in _follow(world, params, batch, shown, rng)]
    arranged = world.agent.encoder.arrange(
        np, params, {name: as_rows(each[:_STEPS]) for name, each in batch.obs.items()}
    )
    pictures = {}
    for index, (name, stack) in enumerate(world.agent.encoder.images.items()):
        canvas = stack.canvas
        real = stack.restore(canvas.scale(np, arranged[name]))
        predicted = stack.restore(np.concatenate([each[name] for each in drawn]))
        title = f"predictions{index + 1}" if index > 0 else "predictions"
        pictures[title] = _sheet(canvas, real, predicted, shown)
    return pictures


def _follow(
    world: WorldModel, params: Arrays, batch: DreamerBatch, shown: np.ndarray, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """The model's features at each step: from the posterior where a frame is shown, and from the prior elsewhere."""
    agent = world.agent
    rssm = world.rssm
    deter = batch.deter
    stoch = rssm.one_hot(np, batch.classes)
    for time, is_shown in enumerate(shown):
        goes_on = ~batch.first[time][:, None]
        action = agent.actions.encode(np, batch.previous[time]) * goes_on
        deter = rssm.advance(np, params, deter * goes_on, stoch * goes_on, rssm.embed_action(np, params, action))
        arranged = agent.encoder.arrange(np, params, {name: array[time] for name, array in batch.obs.items()})
        tokens = agent.encoder(np, params, arranged)
        posterior = rssm.posterior(np, params, deter, rssm.embed_tokens(np, params, tokens))
        probabilities = np.where(is_shown[:, None, None], posterior, rssm.prior(np, params, deter))
        stoch = rssm.one_hot(np, rssm.pick(np, probabilities, rng.random(batch.classes.shape)))
        yield np.concatenate([deter, stoch], axis=1)


def _sheet(canvas: Canvas, real: np.ndarray, predicted: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """Time runs to the right. A bar between each pair tells whether the model saw that frame."""
    height, width = canvas.item.sides
    low, high = (0, 1) if canvas.is_bounded else (real.min(), real.max())
    channels = _shown_channels(canvas)
    tiles = np.full((shown.size, 2 * height + _BAR + 3 * _GAP, width + _GAP, 3), 255, np.uint8)
    for top, frames in ((0, real), (height + _BAR, predicted)):
        levels = (frames[:, :height, :width, channels] - low) / max(high - low, 1e-6)
        tiles[:, top : top + height, :width] = np.rint(255 * np.nan_to_num(levels).clip(0, 1))
    tiles[:, height : height + _BAR, :width] = np.where(shown.reshape(-1, 1, 1, 1), _SHOWN, _PREDICTED)
    tiles = tiles.reshape(*shown.shape, *tiles.shape[1:]).transpose(1, 2, 0, 3, 4)
    return tiles.reshape(-1, len(shown) * (width + _GAP), 3)


def _shown_channels(canvas: Canvas) -> slice:
    """The newest frame's. Four channels that come last are taken for RGBA; four that come first, for grey frames."""
    if canvas.channels % 3 == 0:
        return slice(-3, None)
    if canvas.channels == 4 and not canvas.item.channels_first:
        return slice(3)
    return slice(-1, None)
