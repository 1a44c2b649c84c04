import { useDebouncedCallback } from '@mantine/hooks';
import { ACCENTS } from '../../ui';
import classes from './controls.module.css';
import { Swatches } from './swatches';

const NAMES = ['Indigo', 'Sky', 'Teal', 'Green', 'Yellow', 'Orange', 'Red', 'Pink', 'Purple'];
const CHOICES = ACCENTS.map((accent, index) => ({
  value: accent,
  paint: accent,
  name: NAMES[index] ?? accent,
}));

/** `value` is the colour that shows, as `accentOf` gives it. */
export function AccentPicker({ value, onChange }: { value: string; onChange: (accent: string) => void }) {
  const accent = value.toLowerCase();
  const custom = !ACCENTS.includes(accent);
  // The browser's picker speaks at every move of the pointer, and a caller may save each change.
  const pick = useDebouncedCallback(onChange, { delay: 200, flushOnUnmount: true });
  return (
    <Swatches label="Accent colour" choices={CHOICES} chosen={accent} onChange={onChange}>
      <label
        className={`${classes.swatch} ${classes.custom}`}
        style={custom ? { background: accent } : undefined}
        data-chosen={custom || undefined}
        title="Another colour"
      >
        <input
          type="color"
          aria-label="Another colour"
          defaultValue={accent}
          onChange={(event) => pick(event.currentTarget.value)}
        />
      </label>
    </Swatches>
  );
}
