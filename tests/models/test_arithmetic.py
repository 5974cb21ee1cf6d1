"""Each shortcut of the fast path, against the plain arithmetic that it stands for."""

import pytest
import torch
from scipy.stats import chisquare
from transformers import AutoModelForCausalLM

from tdd_core.models import attention, frozen
from tdd_core.models import draw as drawing
from tdd_core.models.adapters import AdaptedLinear
from tdd_core.models.device import best_device, has_fast_int8
from tdd_core.models.draw import draw
from tdd_core.models.loading import load_causal
from tdd_core.models.optimiser import Orthogonal
from tdd_core.models.pretrained import Pretrained
from tdd_core.models.sampling import sample
from tdd_core.models.tilt import Tilt, number_runs


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


@pytest.fixture
def in_floats(monkeypatch):
    monkeypatch.setattr(frozen, "has_fast_int8", lambda device: False)


def error(found, exact):
    return ((found - exact).norm() / exact.norm()).item()


def pretrained(folder):
    source, _, end = load_causal(folder)
    return Pretrained(
        source, [[end, *torch.randint(1, 3000, (20,)).tolist(), end] for _ in range(40)]
    )


@pytest.mark.skipif(not has_fast_int8(torch.device("cpu")), reason="this processor has no AVX2")
def test_int8_products_survive_outlier_channels_and_extreme_values():
    weight, bias, x = torch.randn(96, 128), torch.randn(96), torch.randn(200, 128)
    x[:, 5] += 300
    exact = x @ weight.T + bias
    assert (
        error(frozen.Int8Matrix(weight, bias, x)(x) - exact.mean(0), exact - exact.mean(0)) < 0.03
    )
    ones = torch.ones(8, 128)  # would overflow a 16-bit sum of pairs
    assert error(frozen.Int8Matrix(ones, None, None)(ones), ones @ ones.T) < 1e-4


def test_the_loaded_model_computes_what_the_library_does(tiny_model):
    tokens, ours = torch.randint(3000, (2, 9)), load_causal(tiny_model())[0].cpu()
    plain = AutoModelForCausalLM.from_pretrained(tiny_model())
    x = torch.linspace(-12, 12, 99)
    assert (ours.transformer.h[0].mlp.act(x) - plain.transformer.h[0].mlp.act(x)).abs().max() < 5e-4
    assert error(ours(tokens).logits, plain(tokens).logits) < 1e-4


def test_adapter_gradients_match_autograd():
    weight, x = torch.randn(48, 64), torch.randn(3, 10, 64, requires_grad=True)
    layer = AdaptedLinear(weight, None, x.detach().flatten(0, 1))
    layer.up.data.normal_()
    inputs, direction = (x, layer.down, layer.up), torch.randn(3, 10, 48)
    found = torch.autograd.grad(layer(x), inputs, direction)
    exact = torch.autograd.grad(x @ weight.T + x @ layer.down.T @ layer.up, inputs, direction)
    assert max(map(error, found, exact)) < 0.03
    assert error(layer.merged()(x.detach()), layer(x)) < 0.03


def test_the_optimiser_steps_along_the_polar_factor():
    factor = torch.zeros(8, 100, requires_grad=True)
    factor.grad = torch.randn(8, 100)
    Orthogonal([factor], lr=0.1).step()
    left, _, right = torch.linalg.svd(factor.grad, full_matrices=False)
    assert error(factor.detach(), -left @ right) < 1e-3


def test_draws_follow_the_probabilities():
    probabilities = torch.zeros(600)
    columns = torch.tensor([0, 255, 256, 400, 599])
    probabilities[columns] = torch.tensor([0.1, 0.2, 0.3, 0.15, 0.25])
    uniforms = torch.rand(20_000, 2)
    uniforms[:2] = torch.tensor([[0.0], [1 - 2**-24]])
    counts = draw(probabilities.expand(20_000, -1), uniforms).bincount(minlength=600)[columns]
    assert counts.sum() == 20_000
    assert chisquare(counts, [2000, 4000, 6000, 3000, 5000]).pvalue > 0.01


@pytest.mark.usefixtures("in_floats")
@pytest.mark.parametrize(("temperature", "spread"), [(1.0, 0), (0.7, 0), (1.0, 0.3)])
def test_the_shortlist_draws_from_the_whole_vocabulary(
    tiny_model, monkeypatch, temperature, spread
):
    monkeypatch.setattr(drawing, "LISTED", 2200)
    monkeypatch.setattr(drawing, "PROBES", 200)
    model = pretrained(tiny_model())
    states, uniforms = torch.randn(1, 64).to(model.device), torch.rand(30_000, 3).to(model.device)
    last = torch.zeros(30_000, 2, dtype=torch.long, device=model.device)
    bias, after_0 = spread * torch.randn(2, model.vocabulary).to(model.device)
    after_0[torch.arange(model.vocabulary) % 10 > 0] = 0  # few pairs, which is quicker
    after_0 *= 3
    tilt = Tilt(temperature, bias, ((after_0.nonzero()[:, 0], after_0[after_0 != 0]),))
    tilt = tilt if spread else Tilt(temperature)
    assert model.shortlist.odds(states, last[:1], tilt)[1] < 0.6
    tokens = model.draw(states.expand(30_000, -1), last, tilt, uniforms).cpu()
    wanted = (model.logits(states)[0] / temperature + bias + after_0).cpu().double().softmax(
        0
    ) * 30_000
    assert chisquare(tokens.bincount(minlength=len(wanted)), wanted).pvalue > 0.001


def test_a_tilt_adds_the_biases_of_the_pair_and_the_triple_that_a_token_would_end():
    dense = [torch.randn([6] * n) * (torch.rand([6] * n) < 0.4) for n in (2, 3)]
    runs = tuple((number_runs(table.nonzero(), 6), table[table != 0]) for table in dense)
    logits, bias, last = torch.randn(50, 6), torch.randn(6), torch.randint(6, (50, 2))
    exact = logits + bias + dense[0][last[:, 1]] + dense[1][last[:, 0], last[:, 1]]
    tilt, some = Tilt(1.0, bias, runs), torch.tensor([4, 0, 3])
    assert error(tilt.probabilities(logits.clone(), last), exact.softmax(1)) < 1e-6
    assert error(tilt.probabilities(logits[:, some], last, some), exact[:, some].softmax(1)) < 1e-6


def test_the_sampled_softmax_is_right_on_average(tiny_model):
    model = pretrained(tiny_model())
    states, targets = torch.randn(30, 64).to(model.device), torch.arange(30).to(model.device)
    exact = model.eval().summed_loss(states, targets).item()
    sampled = [model.train().summed_loss(states, targets).item() for _ in range(20)]
    assert len(set(sampled)) > 1
    assert sum(sampled) / 20 == pytest.approx(exact, rel=0.005)


@pytest.mark.usefixtures("in_floats")
@pytest.mark.parametrize("kind", ["gpt2", "llama"])
def test_each_post_is_continued_from_its_own_past_as_others_end(tiny_model, kind):
    model = pretrained(tiny_model(kind))
    model.shortlist.short_head.bias[0] += 3  # posts end often, so rows move
    seen, next_token = [], model.draw
    model.draw = lambda states, *rest: seen.append(states.clone()) or next_token(states, *rest)
    settings = {"count": 40, "max_tokens": 60, "tilt": Tilt(), "memory": model.new_memory()}
    sample(model, [0, 9, 9], 0, rng=torch.Generator().manual_seed(1), **settings)  # leaves traces
    seen.clear()
    posts = sample(model, [0, 7], 0, rng=torch.Generator().manual_seed(0), **settings)
    assert len({len(post) for post in posts}) > 8
    for post in posts:
        with torch.no_grad():
            plain = model.states(torch.tensor([[0, 7, *post]], device=model.device))[0, 2:]
        for used, state in zip(seen, plain, strict=False):
            assert (used - state).abs().amax(1).min() < 1e-3


@pytest.mark.parametrize(("cuda", "mps", "name"), [(1, 1, "cuda"), (0, 1, "mps"), (0, 0, "cpu")])
def test_an_accelerator_is_preferred(monkeypatch, cuda, mps, name):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert best_device().type == name


@pytest.mark.parametrize(("posts", "length", "room"), [(1, 1, 1), (3, 5, 9), (4, 7, 7)])
@torch.no_grad()
def test_attention_for_one_token_equals_the_fused_kernel(monkeypatch, posts, length, room):
    monkeypatch.setattr(attention, "sdpa_attention_forward", None)  # the general case is not used
    torch.manual_seed(0)
    query = torch.randn(posts, 2, 1, 8)
    key, value = torch.randn(2, posts, 2, room, 8)[:, :, :, :length]
    ours = attention.attend(None, query, key, value, None, scaling=0.3)[0]
    theirs = torch.nn.functional.scaled_dot_product_attention(query, key, value, scale=0.3)
    assert torch.allclose(ours, theirs.transpose(1, 2), atol=1e-5)
