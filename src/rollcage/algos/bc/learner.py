"""One policy being cloned: epochs, checks against the validation split, and the best weights so far."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import jax
import numpy as np

from rollcage.algos.bc.update import CloningState, CloningUpdate
from rollcage.algos.common import adam
from rollcage.algos.common.cloning import CloningSums
from rollcage.algos.common.flat import Packing
from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.interface import LearnerState
from rollcage.data.demo_sampler import DemoSampler
from rollcage.data.demos import DemoDataset, Split
from rollcage.device.compiling import compile_update, replicated
from rollcage.errors import RunError
from rollcage.nets.layers import Array
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.cloning import CloningSettings

_CHECK_EVERY = 50  # gradient steps, at least
_USUAL_EPOCHS = 100
_USUAL_GRADIENT_STEPS = 10_000
_IMPROVEMENT = 1e-3  # nats per step; less doesn't renew the patience
_STALE_PER_HALVING = 3
_CALL_BYTES = 2**24
_CALL_MINIBATCHES = 64


@dataclass
class _CloningProgress:
    """How far a clone has come. Checkpoints store these fields by name."""

    epochs: int = 0
    halvings: int = 0  # of the learning rate
    stale: int = 0  # checks in a row with no improvement
    best_loss: float | None = None
    loss_to_beat: float | None = None
    best_metrics: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class CloningResumeState:
    """What a resume needs besides tensors. Checkpoints store these fields by name."""

    rng: Mapping[str, Any]
    rows: int  # steps in the demonstrations
    progress: _CloningProgress

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["rng"], data["rows"], _CloningProgress(**data["progress"]))


class Cloner:
    """Fits one policy to its demonstrations. Its policy is the best that any check has found."""

    def __init__(
        self,
        net_spec: NetworkSpec,
        demos: DemoDataset,
        settings: CloningSettings,
        seed: tuple[int, ...],
        warn: Callable[[str], None],
    ) -> None:
        """Compiles and tries the update, so that an accelerator that can't run it is found at once."""
        self.role = demos.role
        self.demos = demos
        self.settings = settings
        self.network = Network(net_spec, self.role)
        self.rng = np.random.default_rng(seed)
        self.training, self.validation = demos.split(self.rng, settings.validation)

        size = settings.minibatch or (64 if self.network.encoder.is_heavy else 256)
        self._sampler = DemoSampler(demos, self.training, size, settings.sequence if self.network.cell else None)
        per_epoch = math.ceil(self.training.size / self._sampler.size)
        fitting = _CALL_BYTES // (self._sampler.size * net_spec.frames * demos.rows.itemsize)
        self._per_call = max(1, min(per_epoch, _CALL_MINIBATCHES, fitting))  # minibatches
        self.most_epochs = settings.epochs or max(_USUAL_EPOCHS, math.ceil(_USUAL_GRADIENT_STEPS / per_epoch))
        self._epochs_per_check = math.ceil(_CHECK_EVERY / per_epoch)

        self._normaliser = Normaliser(self.network.encoder, warn=warn)
        for obs in demos.observations_in_parts(self.training):
            self._normaliser.update(obs)
        params = self.network.init(self.rng)
        self._fixed = self._normaliser.stats | {"log_std": params.pop("log_std")}
        self._packing = Packing(params)
        self._best_weights = self._packing.pack(params)
        self._best_log_std = self._fixed["log_std"]
        self._state = self._fresh_state()
        self._progress = _CloningProgress()
        self._trained: list[CloningSums] = []  # since the last check

        update = CloningUpdate(self.network, self._packing, settings.weight_decay)
        self._learn = compile_update(update.learn)
        self._score = compile_update(update.score)
        self._warm_up()

    @property
    def epochs(self) -> int:
        return self._progress.epochs

    @property
    def best_metrics(self) -> dict[str, float]:
        return self._progress.best_metrics

    @property
    def has_converged(self) -> bool:
        return self._progress.stale >= self.settings.patience

    @property
    def is_done(self) -> bool:
        return self.has_converged or self.epochs >= self.most_epochs

    def train(self) -> Iterator[int]:
        """Learn until a check is due, yielding the count of steps after each short stretch."""
        for _ in range(min(self._epochs_per_check, self.most_epochs - self.epochs)):
            memory = self._no_memory()
            for batch, count in self._sampler.epoch(self.rng, self.training, self._per_call):
                self._state, memory, sums = self._learn(self._state, self._fixed, memory, batch, count, self._lr)
                self._trained.append(sums)
                yield int(sums.rows)
            self._progress.epochs += 1

    def check(self) -> dict[str, float]:
        """Score the validation split, and keep the weights if they are the best yet."""
        metrics, log_std = self._measure(self._trained)
        self._trained = []
        loss = metrics["loss"]
        if self.validation:
            held_out, log_std = self._measure(self._scores_of(self.validation))
            metrics |= {f"validation_{name}": value for name, value in held_out.items()}
            loss = held_out["loss"]
        metrics |= {"epochs": self.epochs, "lr": self._lr}
        weights = np.asarray(self._state.weights)
        if not (math.isfinite(loss) and np.isfinite(weights).all()):
            self._state = self._fresh_state()  # to resume from
            raise RunError("The loss of cloning isn't finite.\n  Lower bc.lr, or scale the actions down.")
        self._fixed["log_std"] = log_std
        self._keep_if_best(loss, weights, metrics)
        self._count_patience(loss)
        return metrics

    def policy(self) -> SavedPolicy:
        arrays = self._packing.unpack(self._best_weights)
        arrays |= {"log_std": self._best_log_std}
        arrays |= self._normaliser.arrays()
        return SavedPolicy("network", self.role, self.network.spec.to_json(), arrays, self.demos.masked)

    def state(self) -> LearnerState:
        """The policy holds the best weights, so the latest are stored here."""
        arrays = self._packing.to_stored("latest", self._state.weights)
        arrays |= {"latest/log_std": self._fixed["log_std"]}
        arrays |= adam.to_stored(self._state.optimiser, self._packing)
        details = CloningResumeState(self.rng.bit_generator.state, self.demos.steps, self._progress)
        return LearnerState(arrays, asdict(details))

    def restore(self, policy: SavedPolicy, state: LearnerState) -> None:
        """The demonstrations must be the same, so that the split is."""
        self._normaliser = Normaliser(self.network.encoder, policy.arrays)
        self._best_weights = self._packing.pack(policy.arrays)
        self._best_log_std = policy.arrays["log_std"]
        weights = self._packing.from_stored("latest", state.arrays)
        self._state = replicated(CloningState(weights, adam.from_stored(state.arrays, self._packing)))
        self._fixed = self._normaliser.stats | {"log_std": state.arrays["latest/log_std"]}
        details = CloningResumeState.from_json(state.details)
        self.rng.bit_generator.state = details.rng
        self._progress = details.progress

    @property
    def _lr(self) -> float:
        return self.settings.lr / 2**self._progress.halvings

    def _fresh_state(self) -> CloningState:
        return replicated(CloningState(self._best_weights, adam.fresh_state(self._packing)))

    def _warm_up(self) -> None:
        batch, _ = next(self._sampler.epoch(np.random.default_rng(0), self.training, self._per_call))
        jax.block_until_ready(self._learn(self._state, self._fixed, self._no_memory(), batch, 0, self._lr))

    def _keep_if_best(self, loss: float, weights: np.ndarray, metrics: dict[str, float]) -> None:
        """With nothing held out, the latest weights count as the best."""
        progress = self._progress
        if not self.validation or progress.best_loss is None or loss < progress.best_loss:
            self._best_weights = weights
            self._best_log_std = self._fixed["log_std"]
            progress.best_loss = loss
            progress.best_metrics = metrics

    def _count_patience(self, loss: float) -> None:
        progress = self._progress
        if not self.validation or progress.loss_to_beat is None or loss < progress.loss_to_beat - _IMPROVEMENT:
            progress.loss_to_beat = loss
            progress.stale = 0
        else:
            progress.stale += 1
            if progress.stale % _STALE_PER_HALVING == 0:
                progress.halvings += 1

    def _scores_of(self, split: Split) -> list[CloningSums]:
        memory = self._no_memory()
        scores = []
        for batch, count in self._sampler.epoch(np.random.default_rng(0), split, self._per_call):
            memory, sums = self._score(self._state.weights, self._fixed, memory, batch, count)
            scores.append(sums)
        return scores

    def _measure(self, parts: list[CloningSums]) -> tuple[dict[str, float], np.ndarray]:
        """Metrics, and the deviations that fit the errors best.

        Those have a closed form, where gradients would take thousands of steps to reach them while the means overfit.
        """
        sums = CloningSums(*(np.sum(values, axis=0, dtype=np.float64) for values in zip(*parts, strict=True)))
        error = sums.squared_error / sums.rows
        used = self._fixed["log_std"]
        log_std = np.log(np.maximum(np.sqrt(error), self.settings.min_std)).astype(np.float32)

        def misfit(log_std: np.ndarray) -> float:
            return float((0.5 * error * np.exp(-2 * log_std) + log_std).sum())

        metrics = {"loss": float(sums.loss / sums.rows) - misfit(used) + misfit(log_std)}
        if self.network.distribution.choices:
            metrics["accuracy"] = float(sums.agreed / sums.rows)
        if error.size:
            metrics["error"] = math.sqrt(error.mean())
        return metrics, log_std

    def _no_memory(self) -> Array:
        return replicated(np.zeros((self._sampler.sequences, self.network.memory_width), np.float32))
