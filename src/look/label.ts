// Shortens a cell's number until it fits in the cell.
import { signed } from '../engine/humanize';

/** Font sizes, in CSS pixels. Type gets smaller than `comfortable` only if no shorter form helps. */
const SIZES = { comfortable: 9, smallest: 6 };

/**
 * The most exact form of a value that is legible: "−1234567", "−1.23M", "−1M" or, at worst, "−…".
 * @param sizeOf The largest font size at which a text fits.
 */
export function chooseLabel(value: number, sizeOf: (text: string) => number): string {
  const whole = signed(value);
  const wanted = Math.min(SIZES.comfortable, sizeOf('0'));
  if (sizeOf(whole) >= wanted) return whole;
  const forms = [whole, ...abbreviations(value)];
  return (
    forms.find((form) => sizeOf(form) >= wanted) ??
    forms.find((form) => sizeOf(form) >= SIZES.smallest) ??
    (value < 0 ? '−…' : '…')
  );
}

/** 1234567 gives "1.23M", "1.2M" and "1M". Each has a letter, so none looks like an exact value. */
function abbreviations(value: number): string[] {
  const items = Math.abs(value);
  if (items < 1000) return [];
  return [3, 2, 1].map((digits) => {
    const [leading, exponent] = items.toExponential(digits - 1).split('e');
    const power = Number(exponent);
    const unit = ['K', 'M', 'B', 'T'].at(Math.floor(power / 3) - 1);
    const text = unit ? `${Number(`${leading}e${power % 3}`)}${unit}` : `${+leading}e${power}`;
    return value < 0 ? `−${text}` : text;
  });
}
