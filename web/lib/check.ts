// Checks of arguments, which JavaScript callers can get wrong in ways that types would catch.

function shown(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") {
    return String(value);
  }
  return typeof value === "string" || value === null ? JSON.stringify(value) : typeof value;
}

export function refuse(value: unknown, name: string, wanted: string): never {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  const Kind = isNumber && wanted.includes("number") ? RangeError : TypeError;
  throw new Kind(`Expected ${name} to be ${wanted}, not ${shown(value)}.`);
}

export function integer(value: unknown, name: string, least: number, most: number): number {
  return typeof value === "number" && Number.isInteger(value) && value >= least && value <= most
    ? value
    : refuse(value, name, `a whole number from ${String(least)} to ${String(most)}`);
}

export function wide(value: unknown, name: string): bigint {
  const whole = typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
  return typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole
    ? whole
    : refuse(value, name, "a whole number from 0 to 2^64 - 1");
}

export function bool(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(value, name, "true or false");
}

export function text(value: unknown, name: string): string {
  if (typeof value === "string" && value.includes("\0")) {
    throw new RangeError(`${shown(value)} holds a zero character, which Thorp cannot take.`);
  }
  return typeof value === "string" ? value : refuse(value, name, "a string");
}

export function object(value: unknown, name: string): object {
  return typeof value === "object" && value !== null ? value : refuse(value, name, "an object");
}

/** A misspelt option would otherwise be left at its default. */
export function options<Options extends object>(
  value: Options,
  name: string,
  known: (keyof Options & string)[],
): Options {
  for (const key of Object.keys(object(value, name))) {
    if (!(known as string[]).includes(key)) {
      refuse(key, `a key of ${name}`, `one of ${known.join(", ")}`);
    }
  }
  return value;
}
