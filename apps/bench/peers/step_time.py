"""JAX's side of the step-time benchmark: the three workloads of src/benchmarks/step-time.ts, each under jax.jit.

Takes the number of steps (200), and prints each workload's median milliseconds as JSON.
"""

import json
import statistics
import sys
import time

import jax
import jax.numpy as jnp
import numpy as np
import optax

STEPS, WARM_UP_STEPS = int(sys.argv[1]) if sys.argv[1:] else 200, 5
HIDDEN, CLASSES, SIDE, FRAME, TAU = [50, 50], 10, 28, 4, 1e4
IN_FRAME = jnp.pad(jnp.zeros((SIDE - 2 * FRAME,) * 2), FRAME, constant_values=1).ravel()


def shapes_of(inputs, outputs):
    """Each layer's kernel and then its bias."""
    widths = [inputs, *HIDDEN, outputs]
    return [shape for kernel in zip(widths, widths[1:]) for shape in (kernel, kernel[1:])]


def draw(guide, key):
    """One flat vector of weights, and the guide's KL from a standard normal."""
    own_key, shared_key = jax.random.split(key)
    scale = jnp.exp(guide["log_scale"])
    weights = guide["mean"] + scale * jax.random.normal(own_key, scale.shape)
    trace, log_determinant = jnp.sum(scale**2), 2 * jnp.sum(guide["log_scale"])
    if "factor" in guide:
        factor = guide["factor"]
        weights += jax.random.normal(shared_key, factor.shape[:1]) @ factor
        trace += jnp.sum(factor**2)
        whitened = factor / scale
        capacitance = jnp.eye(len(factor)) + whitened @ whitened.T
        log_determinant += 2 * jnp.sum(jnp.log(jnp.diagonal(jnp.linalg.cholesky(capacitance))))
    return weights, (trace + jnp.sum(guide["mean"] ** 2) - scale.size - log_determinant) / 2


def network_of(weights, shapes):
    ends = np.cumsum([np.prod(shape) for shape in shapes])
    parts = [part.reshape(shape) for part, shape in zip(jnp.split(weights, ends[:-1]), shapes)]

    def network(x):
        for kernel, bias in zip(parts[:-2:2], parts[1:-2:2]):
            x = jax.nn.relu(x @ kernel + bias)
        return x @ parts[-2] + parts[-1]

    return network


def squared_error(network, x, y):
    return (network(x)[:, 0] - y) ** 2 / 2


def cross_entropy(network, x, y):
    return optax.softmax_cross_entropy_with_integer_labels(network(x), y)


def frame_penalty(network, x, _):
    slopes = jax.vmap(jax.jacrev(lambda image: jax.nn.log_softmax(network(image))))(x)
    phi = jnp.mean((slopes * IN_FRAME) ** 2, axis=(1, 2))
    return (phi / TAU) ** 2 / 2


def median_ms(row_loss, batch, *, outputs, rows, rank=0):
    """`rows` is the size of the data set that the batch stands for."""
    shapes = shapes_of(batch[0].shape[1], outputs)
    size = sum(int(np.prod(shape)) for shape in shapes)
    guide = {"mean": normal(size) / 20, "log_scale": jnp.full(size, -3.0, jnp.float32)}
    if rank:
        guide["factor"] = normal(rank, size) / 100
    optimiser = optax.adam(0.01)

    def loss(guide, key, batch):
        weights, kl = draw(guide, key)
        return row_loss(network_of(weights, shapes), *batch).mean() + kl / rows

    def step(state, batch):
        guide, moments, key = state
        key, step_key = jax.random.split(key)
        updates, moments = optimiser.update(jax.grad(loss)(guide, step_key, batch), moments)
        return optax.apply_updates(guide, updates), moments, key

    compiled, state, seconds = jax.jit(step, donate_argnums=0), (guide, optimiser.init(guide), jax.random.key(0)), []
    for _ in range(WARM_UP_STEPS + STEPS):
        start = time.perf_counter()
        state = jax.block_until_ready(compiled(state, batch))
        seconds.append(time.perf_counter() - start)
    if not jnp.isfinite(state[0]["mean"]).all():
        sys.exit("A step was not finite, so its time proves nothing.")
    return round(1000 * statistics.median(seconds[WARM_UP_STEPS:]), 3)


def normal(*shape):
    return jnp.asarray(random.standard_normal(shape, np.float32))


random = np.random.default_rng(0)
images = jnp.asarray(random.random((256, SIDE * SIDE), np.float32)), jnp.asarray(random.integers(CLASSES, size=256))
times = {
    "tableMs": median_ms(squared_error, (normal(64, 12), normal(64)), outputs=1, rows=1000),
    "posteriorMs": median_ms(cross_entropy, images, outputs=CLASSES, rows=60_000, rank=10),
    "priorMs": median_ms(frame_penalty, images, outputs=CLASSES, rows=60_000),
}
print(json.dumps(times))
