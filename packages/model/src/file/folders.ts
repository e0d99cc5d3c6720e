// A file's tensors and metadata have flat names. Those of one part start with its folder: `distance/centres`.

export const intoFolder = <Value>(folder: string, contents: Readonly<Record<string, Value>>): Record<string, Value> =>
  Object.fromEntries(Object.entries(contents).map(([name, value]) => [`${folder}/${name}`, value]));

export const fromFolder = <Value>(folder: string, all: Readonly<Record<string, Value>>): Record<string, Value> =>
  Object.fromEntries(
    Object.entries(all).flatMap(([path, value]) =>
      path.startsWith(`${folder}/`) ? [[path.slice(folder.length + 1), value]] : [],
    ),
  );

export const predictorFolder = (place: number): string => `predictor${place}`;
