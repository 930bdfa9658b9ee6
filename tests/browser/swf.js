// Small movies that are written in a test.

export const u16 = (value) => Buffer.from([value & 255, value >> 8]);
export const u32 = (value) => Buffer.concat([u16(value & 0xffff), u16(value >>> 16)]);
export const text = (string) => Buffer.from(`${string}\0`);
export const tag = (code, ...parts) => Buffer.concat([u16((code << 6) | 63), u32(Buffer.concat(parts).length), ...parts]);

/** A file for Playwright to choose. */
export const upload = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });

/** A movie of `version` with no size, rate or frames, and the bytes of its tags. */
export function movie(name, version, tags) {
  const buffer = Buffer.concat([Buffer.from("FWS"), Buffer.from([version]), Buffer.alloc(9), Buffer.from(tags), u16(0)]);
  buffer.writeUInt32LE(buffer.length, 4);
  return upload(name, buffer);
}
