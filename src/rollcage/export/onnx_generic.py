"""The generic ONNX model: observations in and actions out, as the game gives and takes them."""

from collections.abc import Iterator
from pathlib import Path

from rollcage.export.onnx_writer import OnnxModel
from rollcage.export.step import AGENT, LEVEL, NOISE, SLIPS, PolicyStep
from rollcage.export.usage import describe, quoted, title
from rollcage.export.verify import Answer, Question, play_graph
from rollcage.spaces.game import AGENT_LEAF


class GenericModel(OnnxModel):
    """It has an input for each leaf that the policy reads, for its mask and state, and for noise if it samples.

    Every input is required, because ONNX Runtime's JavaScript packages pass on no other kind.
    """

    target = "generic"

    def __init__(self, step: PolicyStep, path: Path) -> None:
        self.can_override = not step.is_greedy
        self.has_levels = step.takes_level
        graph = step.trace(step.takes_mask, samples=not step.is_greedy, has_levels=step.takes_level)
        super().__init__(step, path, graph, _usage(step))

    def play(self, questions: list[Question]) -> list[Answer]:
        return play_graph(self.step, self.run, questions)


def _usage(step: PolicyStep) -> Iterator[str]:
    yield title(step)
    yield "Every input and output has a batch axis first, and the dtype that the model declares."
    observations = {leaf: quoted(name) for leaf, name in step.obs_names.items() if leaf != AGENT_LEAF}
    actions = {leaf: quoted(name) for leaf, name in step.action_names.items()}
    yield from describe(step, observations, actions, has_mask=step.takes_mask)
    for name in step.state:
        now = quoted(f"state/{name}")
        yield f"Give {now} zeros at the start of an episode, and then the last {quoted(f'next_state/{name}')}."
    if step.role.agents:
        yield f'Give "{AGENT}" the number of the agent whose move it is:'
        yield from (f"  {number} for {quoted(name)}" for number, name in enumerate(step.role.agents))
    if step.search:
        yield f"It is the network alone, without the policy's search. {step.origin.network_strength}".rstrip()
    if step.takes_level:
        yield f'Give "{LEVEL}" a number from 0, a beginner, to 1, full strength.'
        yield f'Give "{SLIPS}" {step.slip_width} fresh uniform numbers from 0 to 1 for each row.'
    if step.is_greedy:
        yield "For a model that samples, export with --sample."
    else:
        yield f'Give "{NOISE}" {step.noise.uniform_width} fresh uniform numbers from 0 to 1 for each row.'
        yield "A row of zeros gives the likeliest action."
