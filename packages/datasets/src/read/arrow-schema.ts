// Reads the durations' units from an Arrow schema message, which is a FlatBuffer (Arrow's Message.fbs and Schema.fbs).
// A library would decode all of it, and trust the lengths in it: one wrong byte can then fill the memory.

/** The places of fields in their tables. */
const SLOTS = { messageHeader: 2, schemaFields: 1, fieldKind: 2, fieldType: 3, durationUnit: 0 };
const DURATION = 18;
const MILLISECONDS = 1;

/** For each of the first `count` fields that is a duration: how many of its units make a second. Damage is a RangeError. */
export function durationUnits(message: Uint8Array, count: number): (number | undefined)[] {
  const view = new DataView(message.buffer, message.byteOffset, message.length);
  const follow = (place: number): number => place + view.getUint32(place, true);
  /** Where a table's field is, or -1 if it has its default. */
  function placeOf(table: number, slot: number): number {
    const layout = table - view.getInt32(table, true);
    const entry = 4 + 2 * slot;
    const offset = entry < view.getUint16(layout, true) ? view.getUint16(layout + entry, true) : 0;
    return offset > 0 ? table + offset : -1;
  }
  // A length comes first, and since Arrow 0.15 a marker before it.
  const root = follow(view.getInt32(0, true) === -1 ? 8 : 4);
  const fields = follow(placeOf(follow(placeOf(root, SLOTS.messageHeader)), SLOTS.schemaFields));
  return Array.from({ length: Math.min(count, view.getUint32(fields, true)) }, (_, at) => {
    const field = follow(fields + 4 + 4 * at);
    if (view.getUint8(placeOf(field, SLOTS.fieldKind)) !== DURATION) return undefined;
    const unit = placeOf(follow(placeOf(field, SLOTS.fieldType)), SLOTS.durationUnit);
    const perSecond = [1, 1e3, 1e6, 1e9][unit < 0 ? MILLISECONDS : view.getInt16(unit, true)];
    if (perSecond === undefined) throw new RangeError("a duration has no known unit");
    return perSecond;
  });
}
