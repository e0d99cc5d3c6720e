/** Stands for the object that `make` gives, which is called when a property is first read or listed. */
export function onFirstUse<Exports extends object>(make: () => Exports): Exports {
  let made: Exports | undefined;
  const own = (): Exports => (made ??= make());
  return new Proxy({} as Exports, {
    get: (_, name) => Reflect.get(own(), name),
    has: (_, name) => name in own(),
    ownKeys: () => Reflect.ownKeys(own()),
    getOwnPropertyDescriptor(_, name) {
      const found = Reflect.getOwnPropertyDescriptor(own(), name);
      // A proxy may not call a property fixed unless its target has it.
      return found && { ...found, configurable: true };
    },
  });
}
