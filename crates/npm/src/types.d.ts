/** A leaf, as `packlens fields --json` gives it. */
export interface Field {
  path: string;
  space: string;
  /** `[start, end)` ranges, counted from the top bit of byte 0 of the space. */
  bits: [number, number][];
  /** As it is stored. `null` for a run of bytes. */
  value: number | string | null;
}

/** All occurrences of one kind of fault or oddity. */
export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  count: number;
  /** The first 200. */
  places: { path: string; offset: number; message: string }[];
}

export interface Packet {
  number: number;
  kind: "literal" | "literals" | "match" | "rep0" | "rep1" | "rep2" | "rep3" | "shortrep" | "block" | "stored" | "member" | "end" | "damaged";
  /** The lowest offset of the bytes that it gives. */
  offset: number;
  length: number;
  distance: number | null;
  /** In bits. */
  cost: number;
  bytes: number[];
}

/** A frame of a movie. */
export interface Drawing {
  svg: string;
  /** Its number, from 1. */
  frame: number;
  /** The character whose frame it is. `null` for the movie's own timeline. */
  id: number | null;
  /** How it differs from what a player shows. */
  remarks: string[];
}

/** A file inside another. */
export interface Member {
  /** Its path in an archive or on a disk, with unsafe characters escaped. It is not safe as a file name. */
  name: string;
  /** The path of the field that holds it. */
  path: string;
}
