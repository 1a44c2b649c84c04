import { download } from '../../api';

export function downloadFile(mission: string, snapshot: string, path: string): void {
  const parts = path.split('/');
  const address = `/missions/${mission}/files/${parts.map(encodeURIComponent).join('/')}?snapshot=${snapshot}`;
  void download(address, parts.at(-1) ?? path);
}
