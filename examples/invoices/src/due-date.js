/** The same day some months later, or the last day of that month if it is shorter. */
export function dueDate(issued, months) {
  const date = new Date(issued);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 10);
}
