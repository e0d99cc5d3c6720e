/** One angle's z in the model that never trained on the angle `heldOut`. */
export interface AnglePoint {
  readonly heldOut: number;
  readonly angle: number;
  readonly z: number;
  readonly sd: number;
}

/** An SVG document of z against the angle, with a panel for each model. */
export async function anglePlot(points: readonly AnglePoint[]): Promise<string> {
  // Loaded here, so that no other benchmark waits for them.
  const [Plot, { parseHTML }] = await Promise.all([import("@observablehq/plot"), import("linkedom")]);
  const role = ({ angle, heldOut }: AnglePoint): string => (angle === heldOut ? "unseen" : "source");
  const place = { fx: "heldOut", x: "angle" };
  const svg = Plot.plot({
    document: parseHTML("<html><body></body></html>").document,
    width: 840,
    height: 260,
    marginTop: 45,
    marginBottom: 40,
    ariaLabel: "The first principal component of z against the angle",
    x: { label: "Angle (degrees)", ticks: [0, 30, 60], inset: 8, labelAnchor: "center" },
    y: { label: "z along its first principal component", grid: true, inset: 6 },
    fx: { label: null, tickFormat: (angle: number) => `${angle}° held out` },
    color: { domain: ["source", "unseen"], range: ["#3b6fb6", "#d1495b"] },
    symbol: { domain: ["source", "unseen"], range: ["circle", "diamond2"] },
    marks: [
      Plot.frame({ stroke: "#ccc" }),
      Plot.ruleX(points, {
        ...place,
        y1: ({ z, sd }: AnglePoint) => z - sd,
        y2: ({ z, sd }: AnglePoint) => z + sd,
        stroke: role,
      }),
      Plot.dot(points, { ...place, y: "z", fill: role, symbol: role, r: 4 }),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "background: white; color: #222; font-size: 12px");
  return svg.outerHTML.replaceAll(/(\d\.\d{2})\d+/g, "$1");
}
