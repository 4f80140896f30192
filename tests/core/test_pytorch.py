"""Encoders that are written in PyTorch. Capturing compares each stored graph with the module itself."""

import subprocess
import sys

import jax
import numpy as np
import pytest
from export.rig import export_and_run
from helpers import game

import rollcage
from rollcage.device.namespace import xp
from rollcage.nets.custom.capture import capture
from rollcage.runs.checkpoints import Checkpoints

torch = pytest.importorskip("torch")
nn = torch.nn
F = nn.functional
pytestmark = pytest.mark.slow


class Net(nn.Module):
    def __init__(self, body, **layers):
        super().__init__()
        self.body = body
        for name, layer in layers.items():
            setattr(self, name, layer)

    def forward(self, x):
        return self.body(self, x).flatten(1)


def trained_batch_norm(channels):
    norm = nn.BatchNorm2d(channels)
    norm(torch.randn(8, channels, 3, 3) * 9 + 5)
    return norm


def resnet():
    def body(net, x):
        x = net.stem(x.permute(0, 3, 1, 2))
        return F.adaptive_avg_pool2d(F.relu(x + net.block(x), inplace=True), 1)

    stem = nn.Sequential(nn.Conv2d(3, 4, 7, 2, 3, bias=False), trained_batch_norm(4), nn.ReLU(), nn.MaxPool2d(3, 2, 1))
    block = nn.Sequential(nn.Conv2d(4, 4, 3, padding="same", groups=2), nn.GroupNorm(2, 4), nn.Dropout(), nn.SiLU())
    return Net(body, stem=stem, block=block)


def transformer():
    def body(net, x):
        mask = nn.Transformer.generate_square_subsequent_mask(5)
        return net.layer(net.embed(x) + net.places(torch.arange(5)), mask, x[..., 0] * 0).mean(1)

    layer = nn.TransformerEncoderLayer(8, 2, 12, activation="gelu", batch_first=True)
    return Net(body, embed=nn.LazyLinear(8), places=nn.Embedding(5, 8), layer=layer)


def pools():
    def body(net, x):
        parts = [
            F.max_pool2d(x, 2, ceil_mode=True),
            F.avg_pool2d(x, 3, 2, 1, True, False),
            F.avg_pool2d(x, 4, 3, 1, True),
        ]
        parts += [F.adaptive_avg_pool2d(x, (3, 2)), F.adaptive_max_pool2d(x, 3), F.interpolate(x, scale_factor=2)]
        parts += [F.interpolate(x, (9, 3), mode="bilinear", align_corners=each) for each in (False, True)]
        parts += [net.up(x), net.norm(F.pad(x, (1, 0, 2, 1), "reflect")), net.line(x.flatten(2))]
        return torch.cat([each.flatten(1) for each in parts], 1)

    up = nn.ConvTranspose2d(2, 4, 3, 2, 1, output_padding=1, groups=2)
    line = nn.Sequential(nn.Conv1d(2, 2, 3, dilation=2), nn.MaxPool1d(2))
    return Net(body, up=up, norm=nn.InstanceNorm2d(2, affine=True), line=line)


def functions():
    def body(net, x):
        y = x.clone()
        y[:, 1] = 3
        y[:, 2::2] += x[:, :2]
        parts = [F.elu(x), F.selu(x), F.leaky_relu(x), F.hardswish(x), F.mish(x), F.softplus(x), F.relu6(x), F.glu(x)]
        parts += [x.flip(1), x[:, [3, 0]], x.max(1, True)[0], x.std(1, keepdim=True), F.normalize(x), x.cumsum(1), y]
        parts += [F.log_softmax(x, 1), x.masked_fill(~(x > 0), 2), x.clamp(max=0.3) ** 2, *x.chunk(2, 1), net.prelu(x)]
        return torch.cat([*parts, net.norm(x), net.gru(x.view(-1, 3, 2))[0][:, -1], (x < 0).float()], 1)

    return Net(body, prelu=nn.PReLU(), norm=nn.RMSNorm(6), gru=nn.GRU(2, 3, batch_first=True))


@pytest.mark.parametrize(
    ("build", "shape"), [(resnet, (12, 12, 3)), (transformer, (5, 3)), (pools, (2, 7, 5)), (functions, (6,))]
)
def test_a_graph_gives_what_its_module_does(build, shape):
    graph = capture(build, shape)
    x = np.random.default_rng(1).standard_normal((3, *shape), np.float32)
    torch.manual_seed(0)
    expected = build().eval()(torch.tensor(x)).detach().numpy()
    assert graph(np, list(graph.draw(0).values()), x) == pytest.approx(expected, abs=1e-4)


def test_gradients_are_pytorchs_with_frozen_shared_and_detached_parts():
    def body(net, x):
        with torch.no_grad():
            still = net.still(x)
        return net.frozen(net.first(x)) * net.twin(x).detach() + still + net.twin(x)

    first = nn.Linear(3, 3)
    net = Net(body, first=first, twin=first, frozen=nn.Linear(3, 3).requires_grad_(False), still=nn.Linear(3, 3))
    graph = capture(net, (3,))
    x = np.random.default_rng(0).standard_normal((4, 3), np.float32)
    found = jax.grad(lambda weights: graph(xp, weights, x).sum())(list(graph.draw(7).values()))
    assert net.training
    net(torch.tensor(x)).sum().backward()
    for ours, theirs in zip(found, net.parameters(), strict=True):
        assert np.asarray(ours) == pytest.approx(0 if theirs.grad is None else theirs.grad.numpy(), abs=1e-5)


def test_each_seed_draws_its_own_parameters_unless_a_buffer_depends_on_them():
    plain = capture(lambda: nn.Linear(3, 3), (3,))
    assert not np.array_equal(plain.draw(1)["weight"], plain.draw(2)["weight"])
    normed = capture(lambda: nn.utils.parametrizations.spectral_norm(nn.Linear(9, 9, bias=False)), (9,))
    matrix = normed(np, list(normed.draw(1).values()), np.eye(9, dtype=np.float32))
    assert np.linalg.norm(matrix, 2) == pytest.approx(1, abs=0.05)


class Sorter(nn.Module):
    def forward(self, x):
        return x.sort(1)[0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (lambda net, x: net.head(x), r"uses 'sort' in its layer 'head.1' \(Sorter\)"),
        (lambda net, x: net.table(x.abs().long() % 2), r"'embedding' in its layer 'table' \(Embedding\), with indices"),
        (lambda net, x: x if x.sum() > 0 else -x, r"(?s)failed in torch.export.*test_pytorch.py.*torch.where"),
        (lambda net, x: x - x.mean(0), "mixes the rows of a batch"),
        (lambda net, x: nn.functional.linear(x, torch.ones(2, 9)), r"failed in forward, with x of shape \(1, 4\)"),
    ],
)
def test_what_a_graph_cannot_hold_is_named(body, words):
    with pytest.raises(rollcage.InputError, match=words) as refusal:
        capture(Net(body, head=nn.Sequential(nn.ReLU(), Sorter()), table=nn.Embedding(2, 2)), (4,))
    assert not getattr(refusal.value, "__notes__", None)


def test_it_trains_beside_frozen_weights_and_then_needs_no_pytorch(tmp_path):
    net = nn.Sequential(nn.LazyLinear(32), nn.Tanh(), nn.Linear(32, 32).requires_grad_(False))
    settings = {"net": {"encoders": {"obs": net}}, "workers": 0, "quiet": True}
    run = rollcage.train(game("Signal"), steps=4000, out=tmp_path / "run", record=True, **settings)
    assert rollcage.evaluate(run).mean_return > 0.9
    clone = rollcage.train(
        algo="bc", data=run.path, out=tmp_path / "bc", bc={"epochs": 1, "weight_decay": 1}, **settings
    )
    for each in (run, clone):
        [policy] = Checkpoints(each.path).load().policies.values()
        assert np.array_equal(policy.arrays["encoder.0.2.weight"], net[2].weight)
    export_and_run(run.path, ".h")
    script = "import sys; sys.modules['torch'] = None; import rollcage; rollcage.resume(sys.argv[1], 5000)"
    subprocess.run([sys.executable, "-c", script, run.path], check=True)
