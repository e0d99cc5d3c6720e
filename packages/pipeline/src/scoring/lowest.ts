const GOLDEN = (3 - Math.sqrt(5)) / 2;

interface Point {
  readonly at: number;
  readonly loss: number;
}

/** From the first point to the turn of the parabola through all three. It is not finite if they lie on a line. */
function toTurn(best: Point, second: Point, third: Point): number {
  const [near, far] = [best.at - second.at, best.at - third.at];
  const [first, other] = [near * (best.loss - third.loss), far * (best.loss - second.loss)];
  return (near * first - far * other) / (2 * (other - first));
}

/** Where a function with one dip is lowest, to a 2,000th of the range: by parabolas while they close in, and else by golden sections (Brent, 1973). */
export function lowestOf(lossAt: (value: number) => number, from: number, to: number): number {
  const least = (to - from) / 4000;
  const tryAt = (at: number): Point => ({ at, loss: lossAt(at) });
  let best = tryAt(to - GOLDEN * (to - from));
  let [second, third, step, earlier] = [best, best, 0, 0];
  while (Math.max(best.at - from, to - best.at) > 2 * least) {
    const room = best.at - from > to - best.at ? from - best.at : to - best.at;
    const turn = toTurn(best, second, third);
    const closesIn = Math.abs(turn) < Math.abs(earlier) / 2 && best.at + turn > from && best.at + turn < to;
    [earlier, step] = closesIn ? [step, turn] : [room, GOLDEN * room];
    const isTooNear = Math.abs(step) < least || Math.min(best.at + step - from, to - best.at - step) < least;
    const next = tryAt(best.at + (isTooNear ? Math.sign(room) * least : step));
    const [kept, end] = next.loss < best.loss ? [next, best] : [best, next];
    if (end.at < kept.at) from = end.at;
    else to = end.at;
    if (kept === next) [best, second, third] = [next, best, second];
    else if (next.loss <= second.loss || second === best) [second, third] = [next, second];
    else if (next.loss <= third.loss || third === best || third === second) third = next;
  }
  return best.at;
}
