import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { connectShelves, type Shelves } from '#credentials';
import { busSettings, SETTINGS, type Settings } from '#platform';

/** What A2A keeps beside the log: callers' context ids, and their push configurations, which hold credentials. */
@Injectable()
export class A2aStore implements OnApplicationShutdown {
  private connected?: Promise<Shelves>;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  get canSeal(): boolean {
    return this.settings.MUSTERLOG_SECRET !== undefined;
  }

  shelves(): Promise<Shelves> {
    const { settings } = this;
    return (this.connected ??= connectShelves(
      busSettings(settings),
      'musterlog-a2a',
      settings.MUSTERLOG_SECRET,
    ).catch((error: unknown) => {
      this.connected = undefined;
      throw error;
    }));
  }

  async onApplicationShutdown(): Promise<void> {
    await (await this.connected)?.close();
  }
}
