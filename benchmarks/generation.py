"""Fine-tuning and sampling, beside transformers and CTranslate2. Takes about 20 minutes.

    python -m benchmarks.generation [FILE] [--only NAME ...]

Each contender runs alone in a fresh process, under the same environment and so the same allocator
settings. Clocks start after the imports. A training time includes loading the model.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import ctranslate2
import torch
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    DataCollatorForSeq2Seq,
    Trainer,
    TrainingArguments,
)

import tdd_core as tdd
from benchmarks.common import has_bfloat16, real_posts, timed, trained_on
from tdd_core.generation import gpt2  # noqa: F401  (so that no clock includes its import)
from tdd_core.generation.settings import DEFAULT_MODEL, Training
from tdd_core.models.tilt import Tilt

TRAINING, HELD_OUT, WRITTEN = 2000, 500, 1000
BATCH = 50  # of generate()

TUNED = {
    "per_device_train_batch_size": 16,
    "learning_rate": 2e-4,
    "train_sampling_strategy": "group_by_length",
    "bf16": has_bfloat16(),
}

tokeniser = AutoTokenizer.from_pretrained(DEFAULT_MODEL, pad_token="<|endoftext|>")
END = tokeniser.eos_token_id


def encode(posts):
    return [[END, *ids, END] for ids in tokeniser(posts).input_ids]


def trainer(settings, train, held_out, folder):
    def work():
        model = AutoModelForCausalLM.from_pretrained(DEFAULT_MODEL)
        arguments = TrainingArguments(
            folder, num_train_epochs=1, save_strategy="no", use_cpu=True, **settings
        )
        data = [{"input_ids": ids, "labels": ids} for ids in encode(train)]
        Trainer(model, arguments, DataCollatorForSeq2Seq(tokeniser), data).train()
        return model.eval()

    seconds, model = timed(work)
    if settings:
        model.save_pretrained(folder / "peer")
        tokeniser.save_pretrained(folder / "peer")
    posts = [torch.tensor([ids]) for ids in encode(held_out)]
    with torch.no_grad():
        total = sum(model(ids, labels=ids).loss.item() * (ids.numel() - 1) for ids in posts)
    return {"seconds": seconds, "loss": total / sum(ids.numel() - 1 for ids in posts)}


def ours(epochs, train, held_out, folder):
    seconds, generator = timed(lambda: trained_on(train, held_out, Training(epochs=epochs)))
    if epochs == 1:
        generator.save(folder / "ours")
    return {"seconds": seconds, "loss": generator.loss(held_out)}


def rates(train, held_out, seconds, posts):
    """The speed, and how well the posts match."""
    found = tdd.compare(train, posts, held_out=held_out)
    tokens = sum(len(ids) - 1 for ids in encode(posts))
    return {
        "seconds": seconds,
        "posts a second": len(posts) / seconds,
        "tokens a second": tokens / seconds,
        "KL-TDC": found.kl_tdc,
        "AUC": found.auc,
    }


def longest(train):
    return max(map(len, encode(train))) - 1


def sample_generate(train, held_out, folder):
    model = AutoModelForCausalLM.from_pretrained(folder / "peer")
    start = torch.full((BATCH, 1), END)
    settings = {"do_sample": True, "top_k": 0, "max_new_tokens": longest(train)}

    def batch():
        ids = model.generate(start, attention_mask=torch.ones_like(start), **settings)
        return tokeniser.batch_decode(ids, skip_special_tokens=True)

    return rates(
        train, held_out, *timed(lambda: [post for _ in range(WRITTEN // BATCH) for post in batch()])
    )


def sample_ctranslate2(batch, lanes, train, held_out, folder):
    converter = ctranslate2.converters.TransformersConverter(str(folder / "peer"))
    path = converter.convert(str(folder / "ct2"), quantization="int8", force=True)
    model = ctranslate2.Generator(
        path,
        compute_type="int8",
        inter_threads=lanes,
        intra_threads=torch.get_num_threads() // lanes,
    )
    prompts = [[tokeniser.eos_token]] * WRITTEN
    settings = {"max_batch_size": batch, "sampling_topk": 0, "max_length": longest(train)}

    def work():
        ids = [result.sequences_ids[0] for result in model.generate_batch(prompts, **settings)]
        return tokeniser.batch_decode(ids, skip_special_tokens=True)

    return rates(train, held_out, *timed(work))


def sample_ours(train, held_out, folder):
    generator = tdd.load_generator(folder / "ours")
    found = rates(train, held_out, *timed(lambda: generator.sample(WRITTEN, aligned=False)))
    return {**found, "% of draws changed": 100 * shortlist_error(generator)}


@torch.no_grad()
def shortlist_error(generator):
    """The mean total variation between the draws and the model's exact distribution."""
    model, errors = generator.model, []
    for ids in map(torch.tensor, generator.encode(generator.sample(100, aligned=False, seed=1))):
        states = model.states(ids[None, :-1])[0, 1:]
        asked = (states, ids[1:-1, None], Tilt())
        bound = model.shortlist.odds(*asked)[1]
        errors.append((model.shortlist.rest(*asked).sum(1) - bound).clamp_min(0))
    return torch.cat(errors).mean().item()


def whole_job(effort, train, held_out, folder):
    def work():
        posts = trained_on(train, held_out, Training(effort=effort)).sample(WRITTEN)
        return tdd.compare(train, posts, held_out=held_out)

    seconds, found = timed(work)
    return {"seconds": seconds, "KL-TDC": found.kl_tdc, "AUC": found.auc}


CONTENDERS = {
    "trainer-default": partial(trainer, {}),
    "trainer-tuned": partial(trainer, TUNED),
    "ours-0.4-epochs": partial(ours, 0.4),
    "ours-0.6-epochs": partial(ours, 0.6),
    "ours-1-epoch": partial(ours, 1),
    "generate": sample_generate,
    "ctranslate2-128": partial(sample_ctranslate2, 128, 1),
    "ctranslate2-128-two-lanes": partial(sample_ctranslate2, 128, 2),
    "ctranslate2-500": partial(sample_ctranslate2, 500, 1),
    "ours-sampling": sample_ours,
    "ours-job-quick": partial(whole_job, "quick"),
    "ours-job-standard": partial(whole_job, "standard"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="vaccine.csv")
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--folder", type=Path, help="where trained models are kept between runs")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        posts = real_posts(options.file, seed=1)
        found = CONTENDERS[options.only[0]](posts[:TRAINING], posts[-HELD_OUT:], options.folder)
        found["peak GB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        return print(json.dumps({name: round(value, 3) for name, value in found.items()}))
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only:
            command = [sys.executable, "-m", __spec__.name, options.file, "--child", "--only", name]
            command += ["--folder", str(options.folder or scratch)]
            run = subprocess.run(command, capture_output=True, text=True)
            print(
                f"{name:26}",
                run.stderr if run.returncode else run.stdout.splitlines()[-1],
                flush=True,
            )


if __name__ == "__main__":
    main()
