import { Button, FileButton, Group } from '@mantine/core';
import { Upload } from 'lucide-react';
import { useState } from 'react';
import { fetchFromGateway, messageOf } from '../../api';
import { Notice } from '../../ui';

const WIDTHS = { cover: 1200, avatar: 256 };

/** Only the pixels are sent, scaled down: a photo from a phone then fits, and its location stays behind. */
async function redrawn(file: File, most: number): Promise<Blob> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a PNG, JPEG, WebP or GIF image.`);
  });
  const scale = Math.min(1, most / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: most > WIDTHS.avatar ? 'image/jpeg' : 'image/png', quality: 0.85 });
}

interface Props {
  kind: keyof typeof WIDTHS;
  value: string | null;
  onChange: (id: string | null) => void;
}

export function ImageButton({ kind, value, onChange }: Props) {
  const [pending, setPending] = useState(false);
  const [problem, setProblem] = useState<string>();
  async function upload(file: File) {
    setPending(true);
    setProblem(undefined);
    try {
      const response = await fetchFromGateway('/images', {
        method: 'POST',
        body: await redrawn(file, WIDTHS[kind]),
      });
      onChange(((await response.json()) as { id: string }).id);
    } catch (error) {
      setProblem(messageOf(error));
    }
    setPending(false);
  }
  return (
    <Group gap="xs">
      <FileButton
        key={value}
        accept="image/png,image/jpeg,image/webp,image/gif"
        onChange={(file) => void (file && upload(file))}
      >
        {(props) => (
          <Button {...props} size="xs" variant="default" loading={pending} leftSection={<Upload size={14} />}>
            Upload {kind}
          </Button>
        )}
      </FileButton>
      {value && (
        <Button size="xs" variant="subtle" color="gray" onClick={() => onChange(null)}>
          Remove {kind}
        </Button>
      )}
      <Notice>{problem}</Notice>
    </Group>
  );
}
