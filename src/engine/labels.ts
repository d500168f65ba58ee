/** Numbers the labels that would read the same: `Ada`, `Ada` become `Ada 1`, `Ada 2`. */
export function distinctLabels(labels: readonly string[]): string[] {
  const readings = labels.map(readingOf);
  const taken = new Set(readings);
  return labels.map((label) => {
    if (readings.indexOf(readingOf(label)) === readings.lastIndexOf(readingOf(label))) return label;
    let number = 1;
    while (taken.has(readingOf(`${label} ${number}`))) number++;
    taken.add(readingOf(`${label} ${number}`));
    return `${label} ${number}`;
  });
}

function readingOf(label: string): string {
  return label.normalize().trim();
}

/** Spaces, controls, marks with nothing to sit on, and the few symbols and letters that are drawn as nothing. */
const BLANK =
  /^[\p{Z}\p{Cc}\p{Cf}\p{Mn}\p{Default_Ignorable_Code_Point}\u2800\uFFFC\u{13441}\u{13442}\u{1D159}]*$/u;

/** Whether a reader would see nothing of it. */
export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

/** The form in which names and labels are compared: without letter case, composition or outer spaces. */
export function folded(text: string): string {
  // Going through upper case also unites ß with ss and the two forms of sigma.
  return text.trim().normalize('NFD').toLowerCase().toUpperCase().toLowerCase().normalize();
}
