// The settings in the page's address.

const HEAD_START = 55500n; // ticks: a summer morning, with the first houses up
const LONGEST_QUOTE = 40;

export interface Settings {
  seed: bigint;
  ticks: number;
  speed: number;
  /** A sentence for each setting that was passed over. */
  faults: string[];
}

export function readAddress(): Settings {
  const faults: string[] = [];
  const setting = (name: string, usual: bigint, most: bigint): bigint => {
    const text = new URLSearchParams(location.search).get(name) ?? String(usual);
    if (/^\d+$/.test(text) && BigInt(text) <= most) {
      return BigInt(text);
    }
    const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
    faults.push(
      `In the address, ${name} must be a whole number from 0 to ${String(most)}, not "${quote}". This town uses ${String(usual)}.`,
    );
    return usual;
  };
  return {
    seed: setting("seed", 1n, 2n ** 64n - 1n),
    ticks: Number(setting("ticks", HEAD_START, 100_000_000n)),
    speed: Number(
      setting("speed", matchMedia("(prefers-reduced-motion)").matches ? 0n : 1n, 1000n),
    ),
    faults,
  };
}

/** So that a reload, or a copy of the address, gives this town. */
export function writeAddress(seed: bigint, ticks: number): void {
  const address = new URL(location.href);
  address.searchParams.set("seed", String(seed));
  address.searchParams.set("ticks", String(ticks));
  history.replaceState(null, "", address);
}
