// The package has no types of its own.
declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      handler: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: "closeTag" | "text", handler: (nameOrText: string) => void): void;
    parse(xml: string): void;
  }
}
