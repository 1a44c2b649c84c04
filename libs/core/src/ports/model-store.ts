/** An address with the key that was typed for it. Neither is ever used without the other. */
export interface Connection {
  baseUrl: string;
  apiKey?: string;
}

export interface SavedModels {
  defaultModel?: string;
  /** By the provider's name. */
  providers: Partial<Record<string, Connection>>;
}

/** The model settings that people save. They hold keys, so they never enter the log. */
export interface ModelStore {
  /** As this process last saw them. It is the same object until they change. */
  current(): SavedModels;
  /** Why saved settings cannot be read or written, with the cure. */
  problem(): string | undefined;
  /** `edit` is run again if another process changed them first. Throws a `Refusal` where nothing can be saved. */
  change(edit: (saved: SavedModels) => SavedModels): Promise<void>;
  /** Gives a function that removes the listener. */
  onChange(listener: () => void): () => void;
  close(): Promise<void>;
}
