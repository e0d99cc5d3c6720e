// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- a module's declaration cannot be imported
/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";

/** An attribute of the tag that has just opened. */
export type Attribute = (name: string) => string | undefined;

interface Handlers {
  readonly open: (tag: string, attribute: Attribute) => void;
  readonly close?: (tag: string) => void;
  readonly text?: (text: string) => void;
}

const local = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Goes through a document's tags. Tags and attributes are named without their namespace. */
export function walkXml(xml: string, { open, close, text }: Handlers): void {
  if (xml === "") return;
  const parser = new Parser();
  parser.on("openTag", (tag, attributes, decode) =>
    open(local(tag), (name) => {
      const all = attributes();
      const value = all[name] ?? Object.entries(all).find(([key]) => local(key) === name)?.[1];
      return value && decode(value);
    }),
  );
  if (close) parser.on("closeTag", (tag) => close(local(tag)));
  if (text) parser.on("text", text);
  parser.parse(xml);
}
