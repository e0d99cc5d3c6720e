"""Pyro's side of the end-to-end benchmark: both stages on Decoy MNIST, as src/decoy-process.ts runs them.

Takes the recipe as JSON, and prints the accuracy and the peak memory as JSON.
"""

import gzip
import json
import math
import os
import resource
import sys
from pathlib import Path

import numpy as np
import pyro
import pyro.distributions as dist
import torch
from pyro.infer import SVI, TraceMeanField_ELBO

RECIPE = json.loads(sys.argv[1])
SIDE, PATCH, CLASSES, BATCH, DRAWS = 28, 4, 10, 256, 32
FIRST_SCALE = 0.03
WIDTHS = [SIDE * SIDE, RECIPE["width"], RECIPE["width"], CLASSES]
# Each layer's kernel and then its bias, in one flat vector of weights.
SHAPES = [shape for pair in zip(WIDTHS, WIDTHS[1:]) for shape in (pair, pair[1:])]
SIZES = [math.prod(shape) for shape in SHAPES]


def per_weight(values):
    return torch.cat([torch.full((size,), float(value)) for size, value in zip(SIZES, values)])


KERNEL_SCALES = [math.sqrt(gain / inputs) for gain, inputs in zip((2, 2, 1), WIDTHS)]
NATURAL = per_weight([each for scale in KERNEL_SCALES for each in (scale, max(scale, 0.5))])


def read_idx(name, header):
    folders = [Path(root, "mnist") for root in os.environ["SHIFTWISE_DATA"].split(os.pathsep) if root]
    path = next(path for folder in folders for path in (folder / f"{name}.gz", folder / name) if path.exists())
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return np.frombuffer(file.read(), np.uint8, offset=header)


def load(split, rows, shades_of):
    """The images of `rows`, each with a patch in a random corner."""
    y = torch.from_numpy(read_idx(f"{split}-labels-idx1-ubyte", 8)[rows].astype(np.int64))
    pixels = read_idx(f"{split}-images-idx3-ubyte", 16).reshape(-1, SIDE, SIDE)[rows]
    x = torch.from_numpy(pixels.astype(np.float32)).div_(255)
    corners, shades = torch.randint(4, y.shape), shades_of(y)
    for corner in range(4):
        top, left = (end * (SIDE - PATCH) for end in divmod(corner, 2))
        x[corners == corner, top : top + PATCH, left : left + PATCH] = shades[corners == corner, None, None]
    return x.flatten(1), y


def network(weights, x):
    parts = [part.view(shape) for part, shape in zip(weights.split(SIZES), SHAPES)]
    for layer, (kernel, bias) in enumerate(zip(parts[::2], parts[1::2])):
        x = torch.addmm(bias, x.relu() if layer else x, kernel)
    return x


def train(model, guide, rows, steps, peak, beta2):
    def share_of_peak(step):
        progress = step / steps
        height = progress / 0.02 if progress < 0.02 else (1 + math.cos(math.pi * (progress - 0.02) / 0.98)) / 2
        return 0.01 + 0.99 * height

    settings = {"lr": peak, "betas": (0.9, beta2)}
    schedule = pyro.optim.LambdaLR({"optimizer": torch.optim.Adam, "optim_args": settings, "lr_lambda": share_of_peak})
    svi = SVI(model, guide, schedule, TraceMeanField_ELBO())
    order = torch.cat([torch.randperm(rows) for _ in range(math.ceil(steps * BATCH / rows))])
    for batch in order.split(BATCH)[:steps]:
        svi.step(batch)
        schedule.step()


def learn_prior(x):
    """Stage 1: scales for the first kernel, under which the frame has a small share of the input gradient."""
    frame = torch.ones(SIDE, SIDE)
    frame[PATCH:-PATCH, PATCH:-PATCH] = 0
    zeros, held = torch.zeros_like(NATURAL), torch.zeros(sum(SIZES[1:]))
    base = RECIPE["gain"] * NATURAL

    def scales():
        return base * torch.cat([pyro.param("narrowing", lambda: torch.zeros(SIZES[0])), held]).exp()

    def model(batch):
        weights = pyro.sample("weights", dist.Normal(zeros, base).to_event(1))
        images = x[batch].requires_grad_()
        signs = 2.0 * torch.randint(2, (len(batch), CLASSES)) - 1
        probe = (network(weights, images).log_softmax(1) * signs).sum()
        squares = torch.autograd.grad(probe, images, create_graph=True)[0].square()
        phi = squares @ frame.flatten() / (squares.sum(1) + 1e-12)
        pyro.factor("knowledge", -len(x) * phi.mean() / RECIPE["priorTau"])

    def guide(_):
        pyro.sample("weights", dist.Normal(zeros, scales()).to_event(1))

    train(model, guide, len(x), RECIPE["priorSteps"], peak=0.05, beta2=0.9)
    return scales().detach()


def fit(x, y, prior_scale):
    """Stage 2: a mean-field posterior, trained in units of the smaller of the prior's scale and the natural one."""
    unit = torch.minimum(prior_scale, NATURAL)
    prior = dist.Normal(torch.zeros_like(unit), prior_scale / unit).to_event(1)
    pyro.param("loc", torch.randn_like(unit) * per_weight([len(shape) > 1 for shape in SHAPES]))
    pyro.param("log_scale", torch.full_like(unit, math.log(FIRST_SCALE)))

    def model(batch):
        with pyro.poutine.scale(scale=RECIPE["klWeight"]):
            weights = unit * pyro.sample("u", prior)
        with pyro.plate("rows", len(x), subsample=batch):
            pyro.sample("y", dist.Categorical(logits=network(weights, x[batch])), obs=y[batch])

    def guide(_):
        with pyro.poutine.scale(scale=RECIPE["klWeight"]):
            return pyro.sample("u", dist.Normal(pyro.param("loc"), pyro.param("log_scale").exp()).to_event(1))

    train(model, guide, len(x), math.ceil(RECIPE["epochs"] * len(x) / BATCH), RECIPE["learningRate"], beta2=0.999)
    return lambda: unit * guide(None)


pyro.enable_validation(False)
pyro.set_rng_seed(RECIPE["seed"])
x, y = load("train", slice(RECIPE["trainRows"]), lambda labels: (255 - 25 * labels) / 255)
test_x, test_y = load("t10k", slice(RECIPE["testRows"]), lambda labels: torch.rand(labels.shape))
draw = fit(x, y, learn_prior(x))
with torch.no_grad():
    chances = sum(network(draw(), test_x).softmax(1) for _ in range(DRAWS))
accuracy = (chances.argmax(1) == test_y).double().mean().item()
peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"accuracy": accuracy, "megabytes": peak_bytes / 1e6}))
