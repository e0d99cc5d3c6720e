/** Of two classes that are 0 and 1, no and yes, or false and true: the second. */
export function plainlyTrue(classes: readonly string[]): number | undefined {
  const placeOf = (words: RegExp): number => classes.findIndex((name) => words.test(name.trim()));
  const [no, yes] = [placeOf(/^(?:0(?:\.0*)?|no?|f(?:alse)?)$/i), placeOf(/^(?:1(?:\.0*)?|y(?:es)?|t(?:rue)?)$/i)];
  return classes.length === 2 && no >= 0 && yes >= 0 ? yes : undefined;
}
