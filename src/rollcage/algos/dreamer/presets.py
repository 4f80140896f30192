"""The sizes, and the training settings that suit each."""

from collections.abc import Sequence
from typing import Any

from rollcage.algos.dreamer.agent import DreamerSpec
from rollcage.algos.dreamer.rssm import Size
from rollcage.algos.dreamer.settings import ResolvedDreamer
from rollcage.algos.interface import Plan
from rollcage.nets.encoders.custom import with_graphs
from rollcage.nets.inputs import Inputs, choose_inputs
from rollcage.settings.base import ScheduleValue
from rollcage.settings.net import CustomEncoderSetting
from rollcage.settings.tree import Settings
from rollcage.spaces.game import Role

SIZES = {
    "small": Size(deter=128, units=64, classes=4, depth=4, latents=16, blocks=1, layers=2),
    "size1m": Size(deter=512, units=64, classes=4, depth=4),
    "size12m": Size(deter=2048, units=256, classes=16, depth=16),
    "size25m": Size(deter=3072, units=384, classes=24, depth=24),
    "size50m": Size(deter=4096, units=512, classes=32, depth=32),
    "size200m": Size(deter=8192, units=1024, classes=64, depth=64),
}
_SMALL = {
    "train_ratio": 256.0,
    "batch": 32,
    "imagined": 4,
    "length": 16,
    "lr": 1e-3,
    "warmup": 20,
    "entropy": 3e-3,  # at this learning rate, the paper's lets the actor settle before the model knows anything
    "gamma": 0.99,  # at the paper's, a wasted step costs no more than that bonus pays, so the actor dawdles
}
_SMALL_ON_IMAGES = {"train_ratio": 64.0, "batch": 16}  # a frame costs several times what a vector does
# With only a few numbers to reproduce, the small model saves more by leaving them out of its latents than it loses.
SMALL_LEAST_NUMBERS = 32
# Beside a whole observation's loss, one reward's is too faint to shape a small model's state (Ma et al., 2024).
SMALL_REWARD_WEIGHT = 10.0
_PAPER = {
    "train_ratio": 256.0,
    "batch": 16,
    "length": 64,
    "lr": 4e-5,
    "warmup": 1000,
    "entropy": 3e-4,
    "gamma": 1 - 1 / 333,
}
_IMAGE_SIZE = 64
DEFAULT_STEPS = 100_000
_MOST_OPEN_STEPS = 10_000


def defaults(settings: Settings, roles: Sequence[Role], on_gpu: bool) -> dict[str, Any]:
    size = settings.dreamer.size or ("size12m" if on_gpu else "small")
    is_targeted = size == "small" and settings.dreamer.entropy is None
    model = {
        "size": size,
        "convolutions": "full" if on_gpu else "light",
        "entropy_target": _entropy_target(settings) if is_targeted else 0.0,
    }
    if size != "small":
        return model | _PAPER
    has_images = any(item.is_spatial for role in roles for item in _inputs(role, settings).items)
    if has_images:
        return model | _SMALL | _SMALL_ON_IMAGES
    return model | _SMALL


def choose_net_spec(role: Role, plan: Plan[ResolvedDreamer]) -> DreamerSpec:
    return DreamerSpec(_inputs(role, plan.settings), SIZES[plan.own.size], plan.own.convolutions, normalise=True)


def _entropy_target(settings: Settings) -> ScheduleValue:
    """High at first. A model knows nothing of what the policy never tries, so the policy finds no reason to try it.

    A trained policy starts lower: it still plays well, yet tries the actions that its game has gained.
    """
    steps = settings.steps or DEFAULT_STEPS
    start, held = (0.3, 0.3) if settings.start_from else (0.9, 0.8)
    points = [(0.0, start), (min(0.6 * steps, float(_MOST_OPEN_STEPS)), held), (float(steps), 0.0)]
    return settings.default_schedule(points, steps)


def _inputs(role: Role, settings: Settings) -> Inputs:
    encoders = settings.net.encoders
    image_size = settings.net.image_size or _IMAGE_SIZE
    clip = settings.out_of_bounds == "clip"

    def choose(overrides: dict[str, Any]) -> Inputs:
        inputs = choose_inputs(role.observation, overrides, image_size, clip, leave_out=role.mask_leaf)
        return with_graphs(
            inputs, {key: each for key, each in overrides.items() if isinstance(each, CustomEncoderSetting)}
        )

    # A board is too small for the image stacks, and every one of its cells matters, so it is read as a vector.
    boards = {item.name: "mlp" for item in choose(encoders).items if item.encoder == "grid" and not item.graph}
    return choose(encoders | boards)
