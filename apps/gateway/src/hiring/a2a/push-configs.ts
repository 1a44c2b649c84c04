import { randomUUID } from 'node:crypto';
import type { TaskPushNotificationConfig } from '@a2a-js/sdk';
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotFoundError,
} from '@a2a-js/sdk/errors';
import type { Shelf } from '#credentials';
import { digest } from '#domain';
import { pushKey, type Push } from './push-deliveries.js';
import { addressesOf } from './post-notification.js';
import type { Visit } from './visit.js';

const MOST_PER_TASK = 10;

/** One caller's configurations. Each call first asks the API whether that caller may see the task. */
export class PushConfigs {
  private readonly owner: string;

  constructor(private readonly visit: Visit) {
    this.owner = digest(20, visit.caller.actor.id);
  }

  /** Throws if it could never be used, so that no mission is started for it. */
  async check({ id, url, token, authentication }: TaskPushNotificationConfig): Promise<void> {
    this.shelf();
    const { scheme = '', credentials = '' } = authentication ?? {};
    if (
      ![id, token, credentials].every((text) => /^[ -~]{0,8000}$/.test(text)) ||
      !/^[\w-]{0,100}$/.test(scheme)
    )
      throw new RequestMalformedError(
        'An id, a token and credentials are printable ASCII, and a scheme is one word.',
      );
    await addressesOf(url);
  }

  async put(given: TaskPushNotificationConfig): Promise<TaskPushNotificationConfig> {
    const { token, url, deliveries } = this.visit;
    // The same address again, as in a repeated message, is the same configuration.
    const config = { ...given, id: given.id || digest(20, given.url) };
    const others = (await this.list(config.taskId)).filter(({ id }) => id !== config.id);
    if (others.length >= MOST_PER_TASK)
      throw new RequestMalformedError(`A task may have ${MOST_PER_TASK} push configurations.`);
    const push: Push = { config, token, url, edition: randomUUID().replaceAll('-', '') };
    await this.shelf().put(pushKey(config.taskId, this.nameOf(config.id)), push);
    await deliveries.begin(config.taskId, this.nameOf(config.id), push.edition);
    return config;
  }

  async list(task: string): Promise<TaskPushNotificationConfig[]> {
    await this.authorise(task);
    const keys = await this.shelf().keys(pushKey(task, '*'));
    const own = keys.filter((key) => key.startsWith(pushKey(task, this.owner)));
    const pushes = await Promise.all(own.map((key) => this.shelf().get<Push>(key)));
    return pushes.flatMap((push) => push?.config ?? []);
  }

  async get(task: string, id: string): Promise<TaskPushNotificationConfig> {
    const config = (await this.list(task)).find((one) => one.id === id);
    if (!config) throw new TaskNotFoundError(`Task ${task} has no push configuration ${JSON.stringify(id)}.`);
    return config;
  }

  async remove(task: string, id: string): Promise<void> {
    await this.authorise(task);
    await this.shelf().remove(pushKey(task, this.nameOf(id)));
  }

  private nameOf(id: string): string {
    return this.owner + digest(20, id);
  }

  private async authorise(task: string): Promise<void> {
    await this.visit.client.missions.get(task, { signal: this.visit.signal });
  }

  private shelf(): Shelf {
    const { sealed } = this.visit.shelves;
    if (!sealed)
      throw new PushNotificationNotSupportedError('Push notifications need MUSTERLOG_SECRET to be set.');
    return sealed;
  }
}
