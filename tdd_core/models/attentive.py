"""A bidirectional LSTM that classifies a post by a weighted mean of its words' states."""

import torch
from torch import Tensor, nn

from tdd_core.models.language import PAD

WIDTH = 64
DROPOUT = 0.4


class Attentive(nn.Module):
    """Attention as in Raffel and Ellis (2016). A batch has the class in its first column."""

    def __init__(self, vocabulary: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(vocabulary, WIDTH) * 0.1)
        self.ahead, self.back = (nn.LSTM(WIDTH, WIDTH, batch_first=True) for _ in range(2))
        self.attention = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.Tanh(), nn.Linear(WIDTH, 1))
        self.output, self.dropout = nn.Linear(2 * WIDTH, classes), nn.Dropout(DROPOUT)

    def forward(self, batch: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, and (posts, positions): each word's weight."""
        words = batch[:, 1:].to(self.embedding.device)
        x = self.dropout(nn.functional.embedding(words.clamp_min(0), self.embedding))
        # Reversed within each post, so that padding comes last in both directions.
        places = torch.arange(words.shape[1], device=x.device)
        turned = ((words != PAD).sum(1, keepdim=True) - 1 - places).remainder(len(places))
        turned = turned[..., None].expand_as(x)
        states = torch.cat(
            [self.ahead(x)[0], self.back(x.gather(1, turned))[0].gather(1, turned)], 2
        )
        weights = self.attention(states)[..., 0].masked_fill(words == PAD, -torch.inf).softmax(1)
        return self.output(self.dropout((weights[:, None] @ states)[:, 0])), weights

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        logits = self(batch)[0]
        true = batch[:, 0].to(logits.device)
        return nn.functional.cross_entropy(logits, true, reduction="sum"), len(batch)
