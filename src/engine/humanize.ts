// Formats numbers and lists for messages that people read.

/** 11095 as "11,095". Intl would do, but loading it costs more than a small run. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A count with its noun: "1 step", "2,000 steps". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A cell's value with a true minus sign, for prose. */
export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `${value}`;
}

/** Joins items as a sentence does: "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}`;
}
