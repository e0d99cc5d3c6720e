import { type Tensor, tf } from "@shiftwise/backend";
import { type Key, randomStream } from "@shiftwise/core";

/** Both angles from the vertical, then both angular velocities. Masses and lengths are 1. */
export type State = readonly [number, number, number, number];

const GRAVITY = 9.81;
const FRICTION = 0.1;
const STEP_SECONDS = 0.01;
const STEPS_AHEAD = 10;

function rates([first, second, firstSpeed, secondSpeed]: State, friction: number): State {
  const [cos, sin] = [Math.cos(first - second), Math.sin(first - second)];
  const torque = -sin * secondSpeed ** 2 - 2 * GRAVITY * Math.sin(first) - friction * firstSpeed;
  const otherTorque = sin * firstSpeed ** 2 - GRAVITY * Math.sin(second) - friction * secondSpeed;
  // The mass matrix is [[2, cos], [cos, 1]].
  const determinant = 2 - cos ** 2;
  return [
    firstSpeed,
    secondSpeed,
    (torque - cos * otherTorque) / determinant,
    (2 * otherTorque - cos * torque) / determinant,
  ];
}

/** The state 0.1 seconds on, by fourth-order Runge-Kutta. */
export function advance(start: State, friction = FRICTION): State {
  const along = (state: State, rate: State, share: number): State =>
    state.map((value, at) => value + share * STEP_SECONDS * rate[at]!) as unknown as State;
  let state = start;
  for (let step = 0; step < STEPS_AHEAD; step++) {
    const k1 = rates(state, friction);
    const k2 = rates(along(state, k1, 0.5), friction);
    const k3 = rates(along(state, k2, 0.5), friction);
    const k4 = rates(along(state, k3, 1), friction);
    state = along(along(along(along(state, k1, 1 / 6), k2, 1 / 3), k3, 1 / 3), k4, 1 / 6);
  }
  return state;
}

/** `[n, 4]` to `[n]`. */
export function energy(states: Tensor): Tensor {
  const [first, second, firstSpeed, secondSpeed] = tf.unstack(states, 1) as [Tensor, Tensor, Tensor, Tensor];
  const kinetic = firstSpeed
    .square()
    .add(secondSpeed.square().mul(0.5))
    .add(firstSpeed.mul(secondSpeed).mul(first.sub(second).cos()));
  return kinetic.sub(first.cos().mul(2).add(second.cos()).mul(GRAVITY));
}

/** Angles uniform in ±π and velocities in ±2, each with its next state. */
export function simulate(key: Key, rows: number): { x: State[]; y: State[] } {
  const random = randomStream(key);
  const within = (limit: number): number => limit * (2 * random.uniform() - 1);
  const x = Array.from({ length: rows }, (): State => [within(Math.PI), within(Math.PI), within(2), within(2)]);
  return { x, y: x.map((state) => advance(state)) };
}
