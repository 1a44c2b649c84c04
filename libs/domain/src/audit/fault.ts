export interface Fault {
  /** `file`: its bytes, hashes or signature. `log`: its chains and events. Else the guarantee that is broken. */
  kind: 'file' | 'signer' | 'log' | 'artefact' | 'G2' | 'G3' | 'G11' | 'rerun';
  message: string;
  /** The commit at fault, counted from 1. */
  position?: number;
}

/** A fault for each message whose condition holds. */
export function faultsIf(kind: Fault['kind'], ...rules: [broken: boolean, message: string][]): Fault[] {
  return rules.filter(([broken]) => broken).map(([, message]) => ({ kind, message }));
}
