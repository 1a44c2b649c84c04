import { download } from '../../api';

export const exportSkill = (name: string, version: number): void =>
  void download(`/skills/${encodeURIComponent(name)}?version=${version}`, `${name}.zip`);
