import type { FileMetaData, SchemaElement } from "hyparquet";
import { base64ToUint8Array } from "uint8array-extras";
import { durationUnits } from "./arrow-schema.js";

const PER_SECOND: Readonly<Record<string, number>> = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

/**
 * For each of the file's fields that is a duration or a time of day: how many of its units make a second. Parquet has no
 * type for a duration, so Arrow's writers store a whole number, and its unit in a schema of their own.
 */
export function ticksPerSecond(
  { key_value_metadata = [] }: FileMetaData,
  fields: readonly SchemaElement[],
): (number | undefined)[] {
  const schema = key_value_metadata.find(({ key }) => key === "ARROW:schema")?.value;
  const durations = schema ? durationUnits(base64ToUint8Array(schema), fields.length) : [];
  return fields.map(({ type, logical_type: logical, converted_type: converted }, at) => {
    const unit = logical?.type === "TIME" ? logical.unit : /^TIME_(\w+)$/.exec(converted ?? "")?.[1];
    return unit ? PER_SECOND[unit] : type === "INT64" ? durations[at] : undefined;
  });
}
