import { zipSync } from 'fflate';
import { OfficePackage } from '../read/office-package.js';
import { escapeMarkup } from '../write/markup.js';

/**
 * A copy that points at nothing outside itself. LibreOffice runs outside the sandbox, so a linked picture could
 * otherwise bring a file of the host, or an address on its network, into a page.
 */
export async function sealOffice(content: Uint8Array): Promise<Uint8Array> {
  const office = await OfficePackage.open(content);
  const parts = new Map(office.parts);
  for (const name of parts.keys()) {
    if (!name.endsWith('.rels')) continue;
    const links = office.xml(name).children.map(({ attributes }) => {
      const kept =
        attributes.TargetMode === 'External' ? { ...attributes, Target: 'about:blank' } : attributes;
      return `<Relationship ${Object.entries(kept)
        .map(([key, value]) => `${key}="${escapeMarkup(value ?? '')}"`)
        .join(' ')}/>`;
    });
    const namespace = 'http://schemas.openxmlformats.org/package/2006/relationships';
    parts.set(name, Buffer.from(`<Relationships xmlns="${namespace}">${links.join('')}</Relationships>`));
  }
  return zipSync(Object.fromEntries(parts), { level: 0 });
}
