import { SHOWN } from "../limits.js";
import { clipped, type Content, leftOut, markup } from "../markup.js";
import type { UnfamiliarRow } from "../results.js";

const MOST_REMARKS = 3;

/** On a phone each row becomes a block, and its cells are named by `data-name`. */
export function unfamiliarTable({ rows }: { readonly rows: readonly UnfamiliarRow[] }): Content {
  const lines = rows.slice(0, SHOWN.rows).map(
    ({ place, unfamiliar, prediction, unusual }) => markup`<tr><th scope="row">${clipped(place, 20)}</th>
<td data-name="Unfamiliar">${Number.isFinite(unfamiliar) && unfamiliar.toFixed(2)}</td>
<td data-name="Prediction">${prediction}</td>
<td>${unusual.slice(0, MOST_REMARKS).map((remark) => markup`<div>${remark}</div>`)}</td></tr>`,
  );
  return markup`<table><thead><tr><th>Row</th><th>Unfamiliar</th><th>Prediction</th><th>What stands out</th></tr></thead>
<tbody>${lines}</tbody></table>${leftOut(rows.length, SHOWN.rows)}`;
}
