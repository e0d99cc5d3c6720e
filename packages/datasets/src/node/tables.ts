import type { Table } from "../table/table.js";
import { findDataFile } from "./data-folders.js";
import { readTable } from "./files.js";

function load(title: string, name: string, url: string): Promise<Table> {
  const file = `${name}.csv`;
  return readTable(findDataFile({ title, folder: name, files: [file], url }, file));
}

/** Becker and Kohavi's extract of the 1994 US census. The label is `income`, and `split` is `train` or `test`. */
export function loadAdult(): Promise<Table> {
  const url = "https://archive.ics.uci.edu/dataset/2/adult (join its two files, and add a header and a split column)";
  return load("Adult", "adult", url);
}

/**
 * 8,000 intensive-care stays (Silva et al., 2012), with the features of Johnson et al. (2012). The label is
 * `In-hospital_death`, and `set` is `a` or `b`.
 */
export function loadPhysionet(): Promise<Table> {
  const url = "https://github.com/alistairewj/challenge2012 (join sets a and b, and add a set column)";
  return load("PhysioNet 2012", "physionet-2012", url);
}

/** 1,503 wind-tunnel measurements (Brooks et al., 1989). The label is `sound_pressure`, after five numeric inputs. */
export function loadAirfoil(): Promise<Table> {
  const url =
    "https://archive.ics.uci.edu/dataset/291/airfoil+self+noise (turn tabs into commas, and add the header " +
    "frequency,angle_of_attack,chord_length,velocity,displacement_thickness,sound_pressure)";
  return load("Airfoil self-noise", "airfoil", url);
}
