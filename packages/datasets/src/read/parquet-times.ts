import type { FileMetaData, SchemaElement } from "hyparquet";
import { base64ToUint8Array } from "uint8array-extras";

const PER_SECOND: Readonly<Record<string, number>> = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

/** Parquet has no type for a duration. Arrow's writers store a whole number, and its unit in a schema of their own. */
async function durationsIn({ key_value_metadata = [] }: FileMetaData): Promise<Map<string, number>> {
  const schema = key_value_metadata.find(({ key }) => key === "ARROW:schema")?.value;
  if (!schema) return new Map();
  const { tableFromIPC, Type } = await import("@uwdata/flechette");
  const { fields } = tableFromIPC(base64ToUint8Array(schema)).schema;
  return new Map(
    fields.flatMap(({ name, type }) => {
      const own = type.typeId === Type.Dictionary ? type.dictionary : type;
      return own.typeId === Type.Duration ? [[name, 1000 ** own.unit]] : [];
    }),
  );
}

/** For each field that is a duration or a time of day: how many of its units make a second. */
export async function ticksPerSecond(
  metadata: FileMetaData,
  fields: readonly SchemaElement[],
): Promise<(number | undefined)[]> {
  const durations = fields.some(({ type }) => type === "INT64") ? await durationsIn(metadata) : undefined;
  return fields.map(({ name, type, logical_type: logical, converted_type: converted }) => {
    const unit = logical?.type === "TIME" ? logical.unit : /^TIME_(\w+)$/.exec(converted ?? "")?.[1];
    return unit ? PER_SECOND[unit] : type === "INT64" ? durations?.get(name) : undefined;
  });
}
