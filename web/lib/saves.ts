// Unpacks a compressed save, within the limits that src/files/compress.c sets for native programs.
import * as check from "./check.js";
import { bytesOf } from "./engine.js";
import { ERROR_DAMAGED, SAVE_MAX_SIZE } from "./generated/constants.js";
import { ThorpError } from "./types.js";
import { Decompress } from "./zstd.js";

const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const FREE_GROWTH = 96 << 20;
const GROWTH_PER_BYTE = 32;
const LARGEST_WINDOW = 1 << 26;
const FZSTD_CUT_SHORT = 5;

/** The memory that the frame asks its reader to set aside (RFC 8878, 3.1.1.1). */
function windowSize(frame: Uint8Array): number {
  const [flags = 0, window = 0] = frame.subarray(4);
  if (!(flags & 0x20)) {
    return 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
  }
  const start = 5 + ([0, 1, 2, 4][flags & 3] ?? 0);
  const size = frame.subarray(start, start + (1 << (flags >> 6)));
  return size.reduceRight((sum, byte) => sum * 256 + byte, 0);
}

function blocksOf(frame: Uint8Array): Uint8Array[] {
  const tooLarge = new ThorpError(
    "The save is too large: it would decompress to more than the limit for a file of its size.",
    ERROR_DAMAGED,
  );
  let room = Math.min(FREE_GROWTH + frame.length * GROWTH_PER_BYTE, SAVE_MAX_SIZE);
  const blocks: Uint8Array[] = [];
  if (windowSize(frame) > LARGEST_WINDOW) {
    throw tooLarge;
  }
  try {
    new Decompress((block) => {
      if ((room -= block.length) < 0) {
        throw tooLarge;
      }
      blocks.push(block);
    }).push(frame, true);
  } catch (error) {
    const { code, message } = error as { code?: number; message: string };
    const sentence =
      code === FZSTD_CUT_SHORT
        ? "The save is cut short: its compressed data does not end."
        : `The compressed save is damaged: ${message}.`;
    throw error === tooLarge ? tooLarge : new ThorpError(sentence, ERROR_DAMAGED);
  }
  return blocks;
}

export function unpacked(save: Uint8Array | ArrayBuffer): Uint8Array {
  const bytes = bytesOf(save) ?? check.refuse(save, "a save", "bytes");
  if (MAGIC.some((byte, i) => bytes[i] !== byte)) {
    return bytes;
  }
  const blocks = blocksOf(bytes);
  const whole = new Uint8Array(blocks.reduce((sum, block) => sum + block.length, 0));
  let at = 0;
  for (const block of blocks) {
    whole.set(block, at);
    at += block.length;
  }
  return whole;
}
