"""A small controllable VAE for posts, with its discriminator (Hu et al., 2017)."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss, one_hot, softmax

from tdd_core.models.language import PAD
from tdd_core.models.lstm import UNKNOWN

WIDTH, LATENT, FILTERS = 128, 32, 48
WORD_DROPOUT = 0.4  # of the decoder's input, which it would otherwise rely on alone
FREE_NATS = 0.5  # that each latent number may carry at no cost
BALANCE = 0.1  # the weight of the losses on generated posts
SOFT_POSTS, SOFT_LENGTH, SOFT_TEMPERATURE = 16, 16, 0.5


class Discriminator(nn.Module):
    """Convolutions over 2, 3 and 4 words (Kim, 2014)."""

    def __init__(self, vocabulary: int, authors: int) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(vocabulary, WIDTH // 2) * 0.1)
        self.filters = nn.ModuleList(
            nn.Conv1d(WIDTH // 2, FILTERS, n, padding=n) for n in (2, 3, 4)
        )
        self.output = nn.Sequential(nn.Dropout(0.5), nn.Linear(3 * FILTERS, authors))

    def forward(self, posts: Tensor) -> Tensor:
        x = _embedded(posts, self.embedding).mT
        return torch.as_tensor(
            self.output(torch.cat([f(x).relu().amax(2) for f in self.filters], 1))
        )


class Vae(nn.Module):
    """A batch has the author's number in its first column, and then each post's tokens."""

    def __init__(self, counts: Tensor, authors: int, end: int) -> None:
        super().__init__()
        self.authors, self.end = authors, end
        self.embedding = nn.Parameter(torch.randn(len(counts), WIDTH) * 0.1)  # input and output
        self.bias = nn.Parameter((counts + 0.1).log())
        self.reader = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.latent = nn.Linear(WIDTH, 2 * LATENT)
        self.writer = nn.LSTM(WIDTH + LATENT + authors, WIDTH, batch_first=True)
        self.discriminator = Discriminator(len(counts), authors)

    def encode(self, posts: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and the log variance of z, from tokens or from soft words."""
        states = self.reader(_embedded(posts, self.embedding))[0]
        if posts.dim() == 2:
            states = states.masked_fill((posts == PAD)[..., None], -1)
        mean, log_variance = self.latent(states.amax(1)).chunk(2, 1)
        return mean, log_variance

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        """Of rebuilding the posts, and of the discriminator on them."""
        batch = batch.to(self.bias.device)
        authors, posts = batch[:, 0], batch[:, 1:]
        mean, log_variance = self.encode(posts)
        z = mean + torch.randn_like(mean) * (log_variance / 2).exp() * self.training
        before = torch.cat([torch.full_like(posts[:, :1], self.end), posts[:, :-1]], 1)
        before[(torch.rand_like(before.float()) < WORD_DROPOUT) & self.training] = UNKNOWN
        states = self._states(_embedded(before, self.embedding), z, authors)[0]
        scored = posts > UNKNOWN
        rebuilt = cross_entropy(self._logits(states[scored]), posts[scored], reduction="sum")
        divergence = ((mean**2 + log_variance.exp() - 1 - log_variance) / 2).mean(0)
        told = cross_entropy(self.discriminator(posts), authors, reduction="sum")
        return rebuilt + divergence.clamp_min(FREE_NATS).sum() * len(z) + told, int(scored.sum())

    def controlled_loss(self, batch: Tensor) -> tuple[Tensor, int]:
        """As `loss`; and generated posts must show their author, and keep their z."""
        summed, count = self.loss(batch)
        z = torch.randn(SOFT_POSTS, LATENT, device=self.bias.device)
        authors = torch.randint(self.authors, (SOFT_POSTS,), device=z.device)
        soft = self.write(z, authors, SOFT_LENGTH, SOFT_TEMPERATURE, soft=True)
        with _fixed(self.discriminator, self.reader, self.latent):
            steering = cross_entropy(self.discriminator(soft), authors)
            steering = steering + mse_loss(self.encode(soft)[0], z)
        sleep = cross_entropy(self.discriminator(soft.detach()), authors)
        return summed + BALANCE * count * (steering + BALANCE * sleep), count

    def write(
        self, z: Tensor, authors: Tensor, length: int, temperature: float, soft: bool = False
    ) -> Tensor:
        """(posts, length) of tokens; or `soft`, their chances, through which gradients pass."""
        word, state, words = torch.full_like(authors, self.end)[:, None], None, []
        for _ in range(length):
            states, state = self._states(_embedded(word, self.embedding), z, authors, state)
            word = softmax(self._logits(states) / temperature, 2)
            words.append(word := word if soft else word[:, 0].multinomial(1))
        return torch.cat(words, 1)

    def _states(
        self, x: Tensor, z: Tensor, authors: Tensor, state: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        code = torch.cat([z, 3 * one_hot(authors, self.authors)], 1)  # 3, to be heard beside z
        x = torch.cat([x, code[:, None].expand(-1, x.shape[1], -1)], 2)
        states, (hidden, cell) = self.writer(x, state)
        return states, (hidden, cell)

    def _logits(self, states: Tensor) -> Tensor:
        unknown = torch.tensor([UNKNOWN], device=states.device)
        return nn.functional.linear(states, self.embedding, self.bias.index_fill(0, unknown, -1e4))


def _embedded(posts: Tensor, table: Tensor) -> Tensor:
    if posts.dim() == 3:
        return posts @ table
    return nn.functional.embedding(posts.clamp_min(0), table)


@contextmanager
def _fixed(*modules: nn.Module) -> Iterator[None]:
    """Gradients pass through these, and do not change them."""
    parts = nn.ModuleList(modules).requires_grad_(False)
    yield
    parts.requires_grad_(True)
