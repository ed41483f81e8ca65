"""Train resources/text/tagger.onnx, on invented pages alone."""

from collections.abc import Sequence
from multiprocessing import Pool
from random import Random

import numpy as np
import torch
from tqdm import tqdm

from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.lexicon import UNKNOWN
from privacy_guard.findings.text.tagger import DETAILS, TAGGER_FILE
from privacy_guard.findings.text.tokens import Encoded, encode
from privacy_guard.lab.reading.corpus import LANGUAGES
from privacy_guard.lab.reading.invented import Page
from privacy_guard.lab.reading.network import Tagger
from privacy_guard.lab.reading.to_onnx import export

Lesson = tuple[Encoded, np.ndarray]

_BATCHES, _PAGES_IN_A_BATCH, _EPOCHS = 4000, 16, 3
_RATE = 3e-3
# So that it learns to tell a name by its place too, and not only from the lists.
_FORGOTTEN = 0.06


def batch(seed: int) -> Lesson:
    """Several pages as one."""
    random, pages, truths, words, lines = Random(seed), [], [], 0, 0
    for _ in range(_PAGES_IN_A_BATCH):
        page = Page(random.choice(("en", "en", *LANGUAGES)), random)
        while not page.lines or random.random() < 0.5:
            page.add_anything()
        tokens, one = encode(Layout(page.lines))
        # A word that OCR ran together with a value has to be covered with it.
        details = (page.truth[token.line][token.start : token.end] for token in tokens)
        truths += [max(map(DETAILS.index, each), default=0) for each in details]
        beside = np.where(one.neighbours > 0, one.neighbours + lines, 0)
        pages.append(Encoded(one.cues, one.rows, one.lines + lines, one.ends + words, beside))
        words, lines = words + len(tokens), lines + len(page.lines)
    joined = (np.concatenate(each, dtype=np.int32) for each in zip(*pages, strict=True))
    return Encoded(*joined), np.array(truths, np.int8)


def fit(lessons: Sequence[Lesson], device: str) -> Tagger:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    tagger = Tagger(lessons[0][0].inputs()["known"].shape[1]).to(device)
    order = np.concatenate([random.permutation(len(lessons)) for _ in range(_EPOCHS)])
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(order), pct_start=0.05)
    for number in tqdm(order, "Training the tagger", mininterval=30):
        encoded, truth = lessons[number]
        rows = np.where(random.random(len(truth)) < _FORGOTTEN, UNKNOWN, encoded.rows)
        logits = tagger(**_tensors(encoded._replace(rows=rows), device))
        wanted = torch.from_numpy(truth).to(device).long()
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(logits, wanted))
        optimiser.step()
        schedule.step()
    return tagger.cpu().eval()


def _tensors(encoded: Encoded, device: str) -> dict[str, torch.Tensor]:
    tensors = {name: torch.from_numpy(each).to(device) for name, each in encoded.inputs().items()}
    return {name: each if name == "known" else each.long() for name, each in tensors.items()}


def refresh(batches: int = _BATCHES) -> None:
    with Pool() as pool:
        lessons = pool.map(batch, range(batches), chunksize=50)
    tagger = fit(lessons, "cuda" if torch.cuda.is_available() else "cpu")
    inputs = _tensors(lessons[0][0], "cpu")
    export(tagger, inputs, inputs.keys(), TAGGER_FILE)
