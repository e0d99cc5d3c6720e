import { type Cell, type Forest, linksOf } from "@shiftwise/boost/forest";
import type { Safetensors } from "@shiftwise/core";
import { upTo } from "@shiftwise/core/statistics";
import { forestNamed, type Tail, type TreeColumn, type TreesDescription } from "@shiftwise/model/parts";
import { type Attribute, concat, constant, nodeOf, Value } from "../graph/value.js";
import type { Batch, Drawn } from "./drawn.js";

/** `[rows, 1]`, with NaN for a blank, as `treeColumnsOf` gives it. */
function columnOf(x: Value, { features, isCoded, flag }: TreeColumn): Value {
  if (!isCoded)
    return flag === undefined
      ? x.take(features.slice(0, 1), 1)
      : x
          .take([flag], 1)
          .equals(1)
          .pick(NaN, x.take(features.slice(0, 1), 1));
  const place = x
    .take(features, 1)
    .greater(0.5)
    .pick(constant(upTo(features.length)), -1)
    .max();
  return place.less(0).pick(NaN, place);
}

function cellOf(column: Value, { blank, table }: Cell): Value {
  if (!table) return column.isNaN().pick(Math.fround(blank), column);
  const places = column.less(table.length).pick(column, -1).as("int64");
  return constant([...table, blank].map(Math.fround)).take(places);
}

const doubles = (data: ArrayLike<number>): Attribute => ({ tensor: { type: "double", shape: [data.length], data } });

/** `[members, rows, outputs]`. The thresholds are doubles, as the cells are. */
function scoresOf(forest: Forest, columns: readonly Value[], zeros: Value): Value {
  const { members, outputs, cells, base, splits, values } = forest;
  const start = constant(base, [members, 1, outputs]);
  if (splits.length === 0) return start.add(zeros);
  const { roots, children } = linksOf(forest);
  const trees = new Int32Array(splits.length);
  roots.forEach((root, tree) => trees.fill(tree, root, roots[tree + 1]));
  // ONNX counts the nodes of each tree from 0.
  const within = (node: number, of = node): number => of - roots[trees[node]!]!;
  const [nodes, isLeaf] = [upTo(splits.length), (node: number): boolean => splits[node]! < 0];
  const leaves = nodes.filter(isLeaf);
  const child = (side: number): Attribute => ({
    ints: nodes.map((node) => (isLeaf(node) ? 0 : within(node, children[node]! + side))),
  });
  const read = concat([...cells.map((cell) => cellOf(columns[cell.column]!, cell)), zeros]);
  const node = nodeOf("ai.onnx.ml.TreeEnsembleRegressor", [read], {
    n_targets: base.length,
    nodes_treeids: { ints: trees },
    nodes_nodeids: { ints: nodes.map((each) => within(each)) },
    nodes_featureids: { ints: splits.map((cell) => Math.max(0, cell)) },
    nodes_modes: { strings: nodes.map((each) => (isLeaf(each) ? "LEAF" : "BRANCH_LEQ")) },
    nodes_values_as_tensor: doubles(values),
    nodes_truenodeids: child(0),
    nodes_falsenodeids: child(1),
    target_treeids: { ints: leaves.map((leaf) => trees[leaf]!) },
    target_nodeids: { ints: leaves.map((leaf) => within(leaf)) },
    target_ids: { ints: leaves.map((leaf) => trees[leaf]! % base.length) },
    target_weights_as_tensor: doubles(leaves.map((leaf) => values[leaf]!)),
  });
  return new Value(node, "float").as("double").reshape(-1, members, outputs).transpose(1, 0, 2).add(start);
}

/** `[members, rows, outputs]`: the straight lines past the training rows. */
function tailsOf(tails: readonly Tail[], columns: readonly Value[], { members, outputs }: Forest): Value {
  const past = concat(tails.map(({ column }) => columns[column]!)).sub(constant(tails.map(({ edge }) => edge)));
  const isPast = past.mul(constant(tails.map(({ side }) => side))).greater(0);
  const slopes = constant(
    tails.flatMap((tail) => tail.slopes),
    [tails.length, members, outputs],
  );
  return isPast.pick(past, 0).matMul(slopes.transpose(1, 0, 2));
}

export function treesOf({ tensors, metadata }: Safetensors, { x, zeros }: Batch): Drawn {
  const description = JSON.parse(metadata.trees!) as TreesDescription;
  const [{ tails, noise, noiseForest, isBinary }, forest] = [description, forestNamed("forest", description, tensors)];
  const columns = description.columns.map((column) => columnOf(x, column));
  const steps = scoresOf(forest, columns, zeros);
  const scores = tails.length > 0 ? steps.add(tailsOf(tails, columns, forest)) : steps;
  const [draws, location] = [forest.members, isBinary ? concat([scores.mul(0), scores]) : scores];
  if (!noise) return { draws, location };
  if (!noiseForest) return { draws, location, noise: scores.mul(0).add(noise) };
  const logs = scoresOf(forestNamed("noiseForest", description, tensors), columns, zeros).take(
    upTo(draws).map((at) => at % noiseForest.members),
  );
  return { draws, location, noise: logs.div(2).exp().mul(noise) };
}
